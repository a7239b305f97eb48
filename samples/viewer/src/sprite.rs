//! A sprite, with its tags and slices.

use crate::{corners, outline};
use bluetick::prelude::*;
use bluetick::tiles::AnimatedSprite;

#[derive(Clone)]
pub struct SpriteView {
    sprite: AnimatedSprite,
    /// 0 for every frame, and then each tag.
    choice: usize,
    ticks: u64,
}

impl SpriteView {
    pub fn new(sprite: AnimatedSprite) -> Self {
        Self { sprite, choice: 0, ticks: 0 }
    }

    pub fn area(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.sprite.size())
    }

    pub fn update(&mut self, goes_on: bool) {
        self.ticks += 1;
        if goes_on {
            (self.choice, self.ticks) = ((self.choice + 1) % (self.sprite.tags().len() + 1), 0);
        }
    }

    /// Gives a caption.
    pub fn draw(&self, frame: &mut Frame, camera: Camera, shows_slices: bool) -> String {
        let tag = self.choice.checked_sub(1).and_then(|index| self.sprite.tags().nth(index));
        let (name, first) = tag.map_or(("every frame", 0), |(name, frames)| (name, frames.start));
        let clip = self.sprite.clip(name).unwrap_or_else(|_| self.sprite.whole());
        let shown = first + clip.frame(self.ticks);
        frame.world(camera).draw(clip.sprite(self.ticks).at(self.area().center()));
        let slices = self.sprite.slices().filter_map(|name| self.sprite.slice(name, shown).ok()?);
        for slice in slices.filter(|_| shows_slices) {
            for part in [slice.bounds].into_iter().chain(slice.center) {
                outline(frame, &corners(part), true, camera.zoom(), Color::GREEN);
            }
            slice
                .pivot
                .into_iter()
                .for_each(|it| frame.circle(it, 3.0 / camera.zoom(), Color::RED));
        }
        let end = if clip.is_finished(self.ticks) { ", finished" } else { "" };
        format!("{name}: frame {shown}{end}\n{}", self.sprite.warnings().join("\n")).trim().into()
    }
}
