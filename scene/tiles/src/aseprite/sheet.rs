//! An exported sheet and its JSON, as a hash or as an array.

use super::{Parts, Tag};
use crate::error::{Result, in_file};
use crate::import::beside;
use crate::{Direction, Slice};
use bluetick_render::{Assets, Rect, Sprite};
use glam::vec2;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::time::Duration;

#[derive(Deserialize)]
struct Sheet {
    frames: Frames,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Area,
    source_size: Area,
    duration: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<FrameTag>,
    #[serde(default)]
    slices: Vec<SliceKeys>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    direction: String,
    /// Aseprite writes the number as a string.
    repeat: Option<Value>,
}

#[derive(Deserialize)]
struct SliceKeys {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Area>,
}

/// In the order that they are written. Sorted by name, frame 10 would come before frame 2.
#[derive(Default)]
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a hash or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some((IgnoredAny, frame)) = frames.next_entry()? {
            self.0.push(frame);
        }
        Ok(self)
    }
}

pub(super) fn read(assets: &mut Assets, name: &str) -> Result<Parts> {
    let Sheet { frames, meta } = serde_json::from_str(&assets.load_text(name)?).map_err(|why| {
        in_file(name, format_args!("it is not a sheet from Aseprite, or is damaged: {why}"))
    })?;
    let image = beside(name, &meta.image);
    let texture = assets.load_texture(&image);
    let texture =
        texture.map_err(|why| in_file(name, format_args!("cannot load {image}: {why}")))?;
    let (whole, mut parts) = (assets.texture_size(texture).unwrap_or_default(), Parts::default());

    for (index, frame) in frames.0.into_iter().enumerate() {
        let (source, canvas) = (Rect::from(frame.frame), Rect::from(frame.source_size).size());
        if frame.rotated {
            return Err(in_file(
                name,
                format_args!("frame {index} is rotated, which is not supported"),
            ));
        } else if source.min().min_element() < 0.0 || source.max().cmpgt(whole).any() {
            return Err(in_file(name, format_args!("frame {index} is outside {image}")));
        }
        // Inner padding makes the frame larger than what was trimmed out, by the same on each side.
        let middle = canvas / 2.0 - Rect::from(frame.sprite_source_size).center();
        let sprite = Sprite::new(texture).source(source).origin(0.5 + middle / source.size());
        parts.frames.push((sprite, Duration::from_millis(frame.duration.into())));
        parts.size = parts.size.max(canvas);
    }
    for FrameTag { name: tag, from, to, direction, repeat } in meta.frame_tags {
        let unknown = |what: &str| {
            in_file(name, format_args!("the tag {tag:?} has {what}, which is not supported"))
        };
        let direction = match &*direction {
            "forward" => Direction::Forward,
            "reverse" => Direction::Reverse,
            "pingpong" => Direction::PingPong,
            "pingpong_reverse" => Direction::PingPongReverse,
            other => return Err(unknown(&format!("the direction {other:?}"))),
        };
        let repeat = repeat.map_or("0".into(), |count| count.to_string());
        let repeat = repeat
            .trim_matches('"')
            .parse()
            .map_err(|_| unknown(&format!("the repeat {repeat}")))?;
        parts.tags.push(Tag { name: tag, first: from, last: to, direction, repeat });
    }
    for SliceKeys { name, keys } in meta.slices {
        let key = |Key { frame, bounds, center, pivot }| {
            (
                frame,
                Slice::new(bounds.into(), center.map(Rect::from), pivot.map(|it| vec2(it.x, it.y))),
            )
        };
        parts.slices.push((name, keys.into_iter().map(key).collect()));
    }
    Ok(parts)
}
