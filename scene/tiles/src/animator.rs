use crate::error::Result;
use crate::{AnimatedSprite, AnimationClip};
use bluetick_render::Sprite;
use std::fmt;
use std::sync::Arc;

/// Plays one tag of an [`AnimatedSprite`] at a time, and counts its ticks. It is cheap to clone, and
/// saves and rolls back with the object that keeps it.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # fn update(animator: &mut bluetick_tiles::Animator, speed: f32) {
/// animator.tick();
/// animator.play(if speed == 0.0 { "idle" } else { "run" });
/// # }
/// ```
#[derive(Clone)]
pub struct Animator {
    sprite: Arc<AnimatedSprite>,
    /// A place among the sprite's tags.
    tag: usize,
    ticks: u64,
    has_warned: bool,
}

impl Animator {
    /// At the start of this tag.
    pub fn new(sprite: &AnimatedSprite, tag: &str) -> Result<Self> {
        let tag = sprite.place_of(tag)?;
        Ok(Self { sprite: Arc::new(sprite.clone()), tag, ticks: 0, has_warned: false })
    }

    /// Starts a tag, unless that is playing already. One that the sprite lacks changes nothing, and
    /// gets a warning.
    pub fn play(&mut self, tag: &str) {
        match self.sprite.place_of(tag) {
            Ok(tag) if tag == self.tag => {}
            Ok(tag) => (self.tag, self.ticks) = (tag, 0),
            Err(_) if self.has_warned => {}
            Err(error) => {
                self.has_warned = true;
                log::warn!("{error}");
            }
        }
    }

    /// Moves on by a tick.
    pub fn tick(&mut self) {
        self.ticks += 1;
    }

    /// Goes back to the tag's start.
    pub fn restart(&mut self) {
        self.ticks = 0;
    }

    /// The tag that is playing.
    pub fn tag(&self) -> &str {
        &self.sprite.tags[self.tag].0
    }

    /// What to draw.
    pub fn sprite(&self) -> Sprite {
        self.clip().sprite(self.ticks)
    }

    /// Whether a frame, counted from 0 in the tag, begins in just this tick.
    pub fn reaches(&self, frame: usize) -> bool {
        self.clip().reaches(frame, self.ticks)
    }

    /// Whether a tag with a repeat count is over.
    pub fn is_finished(&self) -> bool {
        self.clip().is_finished(self.ticks)
    }

    fn clip(&self) -> &AnimationClip {
        &self.sprite.tags[self.tag].2
    }
}

impl fmt::Debug for Animator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animator").field("tag", &self.tag()).field("ticks", &self.ticks).finish()
    }
}
