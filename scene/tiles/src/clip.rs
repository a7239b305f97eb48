use bluetick_clock::Rate;
use bluetick_render::Sprite;
use std::sync::Arc;
use std::time::Duration;

/// The order in which an [`AnimationClip`] shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From the first to the last.
    #[default]
    Forward,
    /// From the last to the first.
    Reverse,
    /// Forward and then back, without showing either end twice.
    PingPong,
    /// The same, from the last.
    PingPongReverse,
}

/// Frames that each have their own length. It has no state: the game counts the ticks since it
/// began. Lengths are kept exactly, so a clip never drifts, whatever the length of a tick.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// use bluetick_tiles::AnimationClip;
///
/// let sheet = SpriteSheet::new(Texture::named("hero.png"), 16, 24, 8);
/// let frames = [(0, 100), (1, 50), (2, 200)];
/// let frames = frames.map(|(cell, ms)| (sheet.sprite(cell), Duration::from_millis(ms)));
/// let swing = AnimationClip::new(Step::default().tick().rate(), frames).repeat(1);
///
/// assert_eq!([0, 6, 9, 99].map(|ticks| swing.frame(ticks)), [0, 1, 2, 2]);
/// assert!(swing.reaches(1, 6) && swing.is_finished(21));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct AnimationClip {
    /// Each with its length in milliseconds.
    frames: Arc<[(Sprite, u64)]>,
    /// One round of the frames' numbers, each with when it ends.
    round: Arc<[(usize, u64)]>,
    direction: Direction,
    /// 0 for ever.
    passes: u32,
    rate: Rate,
}

impl AnimationClip {
    /// Plays these round and round, in a game whose ticks have this rate. A length is in whole
    /// milliseconds, and at least one.
    ///
    /// # Panics
    /// If there are no frames.
    #[track_caller]
    pub fn new(rate: Rate, frames: impl IntoIterator<Item = (Sprite, Duration)>) -> Self {
        let length = |length: Duration| length.as_millis().clamp(1, u32::MAX.into()) as u64;
        let frames: Arc<[_]> =
            frames.into_iter().map(|(sprite, it)| (sprite, length(it))).collect();
        assert!(!frames.is_empty(), "an animation clip needs a frame");
        let direction = Direction::Forward;
        Self { frames, round: Arc::default(), direction, passes: 0, rate }.direction(direction)
    }

    /// The same in another order.
    pub fn direction(self, direction: Direction) -> Self {
        let last = self.frames.len() - 1;
        let back = (1..last).rev().filter(|_| bounces(direction));
        let is_reversed = matches!(direction, Direction::Reverse | Direction::PingPongReverse);
        let order = (0..=last).chain(back).map(|it| if is_reversed { last - it } else { it });
        let round = order.scan(0, |end, frame| {
            *end += self.frames[frame].1;
            Some((frame, *end))
        });
        Self { round: round.collect(), direction, ..self }
    }

    /// Plays so many times and stays on the frame that it ends on, or with 0 for ever. As in
    /// Aseprite, each way of a ping-pong counts as one.
    pub fn repeat(self, times: u32) -> Self {
        Self { passes: times, ..self }
    }

    /// The frame to show this many ticks after the start, counted from 0 in the clip.
    pub fn frame(&self, ticks: u64) -> usize {
        let shown = self.step_at(ticks).min(self.steps() - 1);
        self.round[(shown % self.round.len() as u128) as usize].0
    }

    /// The picture of that frame.
    pub fn sprite(&self, ticks: u64) -> Sprite {
        self.frames[self.frame(ticks)].0
    }

    /// Whether a frame begins in just this tick, even if it is too short to be shown. Use it for
    /// a footstep, or the moment that a blow lands.
    pub fn reaches(&self, frame: usize, ticks: u64) -> bool {
        let first = ticks.checked_sub(1).map_or(0, |before| self.step_at(before) + 1);
        let begun = (first..(self.step_at(ticks) + 1).min(self.steps())).take(self.round.len());
        begun
            .map(|step| self.round[(step % self.round.len() as u128) as usize].0)
            .any(|it| it == frame)
    }

    /// Whether it ends in just this tick or, if it plays for ever, begins again.
    pub fn reaches_end(&self, ticks: u64) -> bool {
        let length = if self.passes == 0 { self.round.len() as u128 } else { self.steps() };
        let ends = |ticks| {
            (self.step_at(ticks) / length).min(if self.passes == 0 { u128::MAX } else { 1 })
        };
        ticks > 0 && ends(ticks) > ends(ticks - 1)
    }

    /// Whether it has shown its last frame in full. One that plays for ever never has.
    pub fn is_finished(&self, ticks: u64) -> bool {
        self.step_at(ticks) >= self.steps()
    }

    /// How many frames it shows in all.
    fn steps(&self) -> u128 {
        match (u128::from(self.passes), self.frames.len() as u128) {
            (0, _) => u128::MAX,
            (passes, count @ 2..) if bounces(self.direction) => 1 + passes * (count - 1),
            (passes, count) => passes * count,
        }
    }

    /// How many frames have ended, if it never did.
    fn step_at(&self, ticks: u64) -> u128 {
        let (seconds, per) = self.rate.fraction();
        let time = (u128::from(ticks) * 1000).saturating_mul(seconds.into()) / u128::from(per);
        let length = u128::from(self.round[self.round.len() - 1].1);
        let ended = self.round.partition_point(|&(_, end)| u128::from(end) <= time % length);
        time / length * self.round.len() as u128 + ended as u128
    }
}

fn bounces(direction: Direction) -> bool {
    matches!(direction, Direction::PingPong | Direction::PingPongReverse)
}
