use super::tween::between;
use super::{Ease, Lerp};
use serde::{Deserialize, Serialize};

/// Tweens and waits one after another, with cues of type `C` among them: a cutscene, or a boss's
/// pattern.
///
/// ```
/// use bluetick_scene::motion::{Ease, Sequence};
///
/// let mut boss = Sequence::new(0.0).to(100.0, 2, Ease::Linear).cue("fire").wait(1).cue("rest");
/// assert!(boss.tick().is_empty());
/// assert_eq!(boss.value(), 50.0);
/// assert_eq!(boss.tick(), ["fire"]);
/// assert_eq!(boss.tick(), ["rest"]);
/// assert!(boss.is_finished());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Sequence<T = (), C = ()> {
    start: T,
    moves: Vec<Move<T>>,
    /// The tick of each cue.
    times: Vec<u32>,
    cues: Vec<C>,
    ticks: u32,
    repeats: bool,
    /// In this round.
    elapsed: u32,
    /// Whether the last tick moved it.
    is_moving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Move<T> {
    first: u32,
    ticks: u32,
    to: T,
    ease: Ease,
}

impl<T: Lerp, C> Sequence<T, C> {
    /// An empty one, with the value that it starts from. For cues alone, give `()`.
    pub const fn new(start: T) -> Self {
        Self {
            start,
            moves: Vec::new(),
            times: Vec::new(),
            cues: Vec::new(),
            ticks: 0,
            repeats: false,
            elapsed: 0,
            is_moving: false,
        }
    }

    /// Then goes to a value in so many ticks. With 0, it jumps.
    pub fn to(mut self, value: T, ticks: u32, ease: Ease) -> Self {
        self.moves.push(Move { first: self.ticks, ticks, to: value, ease });
        self.wait(ticks)
    }

    /// Then stays as it is for so many ticks.
    pub fn wait(self, ticks: u32) -> Self {
        Self { ticks: self.ticks.saturating_add(ticks), ..self }
    }

    /// Then has [`tick`](Self::tick) give a cue. It takes no time.
    pub fn cue(mut self, cue: C) -> Self {
        self.times.push(self.ticks);
        self.cues.push(cue);
        self
    }

    /// After its end, it starts again.
    pub fn repeat(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Counts one tick, and gives the cues that it reached. Those at the very start come in the first.
    pub fn tick(&mut self) -> &[C] {
        self.is_moving = !self.is_finished();
        if !self.is_moving {
            return &[];
        }
        let before = self.elapsed % self.ticks.max(1);
        self.elapsed = before + 1;
        let up_to = |tick: u32| self.times.partition_point(|&time| time <= tick);
        self.cues
            .get(if before == 0 { 0 } else { up_to(before) }..up_to(self.elapsed))
            .unwrap_or_default()
    }

    /// The value now.
    pub fn value(&self) -> T {
        self.value_at(1.0)
    }

    /// The value part of the way through the last tick, for drawing: pass it `alpha()`.
    pub fn value_at(&self, alpha: f32) -> T {
        let time =
            f64::from(self.elapsed) - if self.is_moving { f64::from(1.0 - alpha) } else { 0.0 };
        let begun = &self.moves[..self.moves.partition_point(|it| f64::from(it.first) <= time)];
        let Some((&Move { first, ticks, to, ease }, earlier)) = begun.split_last() else {
            return self.start;
        };
        let share = if ticks == 0 { 1.0 } else { (time - f64::from(first)) / f64::from(ticks) };
        between(earlier.last().map_or(self.start, |it| it.to), to, ease, share as f32)
    }

    /// Whether it has stopped at its end, with every cue given. One that repeats never does.
    pub fn is_finished(&self) -> bool {
        !self.repeats && self.elapsed >= self.ticks.max(1)
    }

    /// Goes back to its start.
    pub fn restart(&mut self) {
        (self.elapsed, self.is_moving) = (0, false);
    }
}
