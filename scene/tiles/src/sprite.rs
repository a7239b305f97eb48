use crate::AnimationClip;
use crate::error::{Result, lacks};
use bluetick_render::{Rect, Sprite};
use glam::Vec2;
use std::ops::Range;

/// A sprite from Aseprite: its frames, with their layers put together, its tags and its slices.
#[derive(Clone, Debug)]
pub struct AnimatedSprite {
    pub(crate) name: String,
    pub(crate) size: Vec2,
    pub(crate) frames: Vec<Sprite>,
    pub(crate) whole: AnimationClip,
    pub(crate) tags: Vec<(String, Range<usize>, AnimationClip)>,
    /// Each with its keys, by the frame from which each holds.
    pub(crate) slices: Vec<(String, Vec<(usize, Slice)>)>,
    pub(crate) warnings: Vec<String>,
}

/// A named part of a frame, such as a hit box. It is in pixels from the frame's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// The whole of it.
    pub bounds: Rect,
    /// The middle part, if it is cut in nine.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

impl Slice {
    /// The other two are from the first's corner.
    pub(crate) fn new(bounds: Rect, center: Option<Rect>, pivot: Option<Vec2>) -> Self {
        let corner = bounds.min();
        Self {
            bounds,
            center: center.map(|it| it.moved_by(corner)),
            pivot: pivot.map(|it| it + corner),
        }
    }
}

impl AnimatedSprite {
    /// The width and height of a frame.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Every frame. Each is placed by the middle of the canvas.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// Every frame in turn, round and round.
    pub fn whole(&self) -> AnimationClip {
        self.whole.clone()
    }

    /// The name of each tag, and its frames.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, Range<usize>)> {
        self.tags.iter().map(|(name, frames, _)| (name.as_str(), frames.clone()))
    }

    /// A tag's frames, with its direction and its repeat count.
    pub fn clip(&self, tag: &str) -> Result<AnimationClip> {
        Ok(self.tags[self.place_of(tag)?].2.clone())
    }

    pub(crate) fn place_of(&self, tag: &str) -> Result<usize> {
        let found = self.tags.iter().position(|(name, ..)| name == tag);
        found.ok_or_else(|| lacks(&self.name, "tag", tag, self.tags().map(|(name, _)| name)))
    }

    /// The name of each slice.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = &str> {
        self.slices.iter().map(|(name, _)| name.as_str())
    }

    /// A slice as it is in a frame of the whole sprite, or `None` if it is not in that frame.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Option<Slice>> {
        let found = self.slices.iter().find(|(own, _)| own == name);
        let (_, keys) = found.ok_or_else(|| lacks(&self.name, "slice", name, self.slices()))?;
        let key = keys.iter().filter(|&&(from, _)| from <= frame).max_by_key(|&&(from, _)| from);
        Ok(key.map(|&(_, slice)| slice).filter(|slice| slice.bounds.size().min_element() > 0.0))
    }

    /// What its file holds that is not supported. Each is also logged.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
