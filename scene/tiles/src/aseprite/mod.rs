//! Sprites from Aseprite.
//!
//! The crates for its files each panic on a damaged one, which a page cannot survive, or misread
//! some of its flags, flipped tiles and directions. So the format is read here.

mod blend;
mod compose;
mod file;
mod reader;
mod sheet;

use crate::error::{Result, in_file};
use crate::import::{Warnings, extension};
use crate::{AnimatedSprite, AnimationClip, Direction, Slice};
use bluetick_clock::Rate;
use bluetick_render::{Assets, Sprite, Texture};
use glam::Vec2;
use std::time::Duration;

/// The most frames that the tags of a sprite may have between them.
const MAX_TAGGED: usize = 1 << 20;

struct Tag {
    name: String,
    first: usize,
    last: usize,
    direction: Direction,
    repeat: u32,
}

/// What a file and an exported sheet both give.
#[derive(Default)]
struct Parts {
    size: Vec2,
    frames: Vec<(Sprite, Duration)>,
    tags: Vec<Tag>,
    slices: Vec<(String, Vec<(usize, Slice)>)>,
    warnings: Warnings,
}

pub(crate) fn load(assets: &mut Assets, name: &str, rate: Rate) -> Result<AnimatedSprite> {
    let parts = match &*extension(name) {
        "aseprite" | "ase" => read(assets, name, usize::MAX)?,
        "json" => sheet::read(assets, name)?,
        _ => return Err(in_file(name, "a sprite's file must end in .aseprite, .ase or .json")),
    };
    let Parts { size, frames, tags, slices, mut warnings } = parts;
    if frames.is_empty() {
        return Err(in_file(name, "it has no frames"));
    }
    let (mut clips, mut tagged) = (Vec::new(), 0);
    for Tag { name: tag, first, last, direction, repeat } in tags {
        let Some(own @ [_, ..]) = frames.get(first..=last) else {
            let count = frames.len();
            return Err(in_file(
                name,
                format_args!("the tag {tag:?} has frames {first} to {last} of {count}"),
            ));
        };
        tagged += own.len();
        if tagged > MAX_TAGGED {
            return Err(in_file(
                name,
                format_args!("its tags have over {MAX_TAGGED} frames, which is the limit"),
            ));
        }
        let clip =
            AnimationClip::new(rate, own.iter().copied()).direction(direction).repeat(repeat);
        clips.push((tag, first..last + 1, clip));
    }
    let mut names: Vec<_> = clips.iter().map(|(tag, ..)| tag).collect();
    names.sort_unstable();
    for twins in names.windows(2).filter(|pair| pair[0] == pair[1]) {
        warnings.add(
            name,
            format_args!("only the first of the tags called {:?} can be played", twins[0]),
        );
    }
    Ok(AnimatedSprite {
        name: name.into(),
        size,
        frames: frames.iter().map(|&(sprite, _)| sprite).collect(),
        whole: AnimationClip::new(rate, frames),
        tags: clips,
        slices,
        warnings: warnings.list,
    })
}

pub(crate) fn load_first_frame(assets: &mut Assets, name: &str) -> Result<Texture> {
    read(assets, name, 1).map(|_| Texture::named(&frame_name(name, 0)))
}

fn frame_name(file: &str, frame: usize) -> String {
    format!("{file}#{frame}")
}

/// Makes a texture of each of the first frames.
fn read(assets: &mut Assets, name: &str, most: usize) -> Result<Parts> {
    let (bytes, mut parts) = (assets.load_bytes(name)?, Parts::default());
    let document = file::parse(name, &bytes, &mut parts)?;
    parts.size = document.size.as_vec2();
    for (index, frame) in document.frames.iter().enumerate().take(most) {
        let texture =
            assets.texture_from_image(frame_name(name, index), document.compose(index))?;
        parts.frames.push((Sprite::new(texture), frame.length));
    }
    Ok(parts)
}
