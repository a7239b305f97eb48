use serde::{Deserialize, Serialize};

/// Counts ticks down. It moves only when you call [`tick`](Self::tick), so it stops with the
/// object that owns it.
///
/// ```
/// # use bluetick_clock::Timer;
/// let mut spawn = Timer::every(3);
/// let fired: Vec<bool> = (0..6).map(|_| spawn.tick()).collect();
/// assert_eq!(fired, [false, false, true, false, false, true]);
/// ```
///
/// The default timer has finished, which suits a cooldown that starts ready.
/// [`Rate::ticks_in`](crate::Rate::ticks_in) turns seconds into ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Timer {
    length: u32,
    remaining: u32,
    repeats: bool,
}

impl Timer {
    /// Fires once, on the `ticks`th call of [`tick`](Self::tick). 0 counts as 1.
    pub const fn after(ticks: u32) -> Self {
        let length = if ticks == 0 { 1 } else { ticks };
        Self { length, remaining: length, repeats: false }
    }

    /// Fires on every `ticks`th call of [`tick`](Self::tick). 0 counts as 1.
    pub const fn every(ticks: u32) -> Self {
        Self { repeats: true, ..Self::after(ticks) }
    }

    /// Counts one tick, and says whether the timer fired on it.
    pub fn tick(&mut self) -> bool {
        let fires = self.remaining == 1;
        self.remaining = self.remaining.saturating_sub(1);
        if fires && self.repeats {
            self.restart();
        }
        fires
    }

    /// Starts the count again.
    pub fn restart(&mut self) {
        self.remaining = self.length;
    }

    /// Whether the timer will not fire again unless it is restarted.
    pub fn is_finished(&self) -> bool {
        self.remaining == 0
    }

    /// The ticks until it next fires.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    /// How much of the count has gone, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.remaining as f32 / self.length.max(1) as f32
    }
}
