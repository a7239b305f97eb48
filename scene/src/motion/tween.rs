use super::{Ease, Lerp};
use serde::{Deserialize, Serialize};

/// Goes from one value to another in so many ticks. It moves only when you call
/// [`tick`](Self::tick), so it stops with the object that owns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Tween<T> {
    from: T,
    to: T,
    ticks: u32,
    ease: Ease,
    ending: Ending,
    elapsed: u64,
    /// Whether the last tick moved it.
    is_moving: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Ending {
    #[default]
    Stop,
    Repeat,
    PingPong,
}

impl<T: Lerp> Tween<T> {
    /// At one speed, once. With 0 ticks it is at its end already.
    pub const fn new(from: T, to: T, ticks: u32) -> Self {
        Self {
            from,
            to,
            ticks,
            ease: Ease::Linear,
            ending: Ending::Stop,
            elapsed: 0,
            is_moving: false,
        }
    }

    /// How it is paced.
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// After its end, it starts again. A ping-pong repeats already, and stays one.
    pub const fn repeat(self) -> Self {
        match self.ending {
            Ending::PingPong => self,
            Ending::Stop | Ending::Repeat => Self { ending: Ending::Repeat, ..self },
        }
    }

    /// After its end it goes back the way that it came, and so on.
    pub const fn ping_pong(self) -> Self {
        Self { ending: Ending::PingPong, ..self }
    }

    /// Counts one tick, and gives the new value.
    pub fn tick(&mut self) -> T {
        self.is_moving = !self.is_finished();
        self.elapsed = self.elapsed.saturating_add(self.is_moving.into());
        self.value()
    }

    /// The value now. At either end it is exactly the one given.
    pub fn value(&self) -> T {
        self.value_at(1.0)
    }

    /// The value part of the way through the last tick, for drawing: pass it `alpha()`.
    pub fn value_at(&self, alpha: f32) -> T {
        let Some(begun) = self.elapsed.checked_sub(1).filter(|_| self.ticks > 0) else {
            return if self.ticks == 0 { self.to } else { self.from };
        };
        let (round, tick) = (begun / u64::from(self.ticks), begun % u64::from(self.ticks));
        let share = (tick as f32 + if self.is_moving { alpha } else { 1.0 }) / self.ticks as f32;
        let is_returning = self.ending == Ending::PingPong && round % 2 == 1;
        between(self.from, self.to, self.ease, if is_returning { 1.0 - share } else { share })
    }

    /// Whether it has stopped at its end. One that repeats never does.
    pub fn is_finished(&self) -> bool {
        self.ending == Ending::Stop && self.elapsed >= self.ticks.into()
    }

    /// Goes back to its start.
    pub fn restart(&mut self) {
        (self.elapsed, self.is_moving) = (0, false);
    }
}

pub(super) fn between<T: Lerp>(from: T, to: T, ease: Ease, share: f32) -> T {
    match share {
        1.0.. => to,
        ..=0.0 => from,
        _ => from.towards(to, ease.at(share)),
    }
}
