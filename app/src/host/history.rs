//! What a test can do of what the debugger does.

use super::Harness;
use super::harness::expect;
use bluetick_scene::Tunable;

impl Harness {
    /// Gives a number a new value from the next step on, as its slider would.
    #[track_caller]
    pub fn tune(&mut self, tunable: Tunable, value: f32) -> &mut Self {
        expect(self.runner.tune(tunable, value, &mut self.host));
        self
    }

    /// Goes to a tick that the run has reached, or to the nearest. Steps from there have the input that
    /// they had before, until the run's end or a [`take_over`](Self::take_over).
    ///
    /// # Panics
    /// If the game was not started with the argument `--inspect`, its first state has no
    /// [`save`](crate::State::save), or it has since been changed by `restore` or `state_mut`.
    #[cfg(feature = "inspector")]
    #[track_caller]
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        expect(self.runner.seek(tick, &mut self.host));
        self
    }

    /// Forgets the steps after this tick, so that the test gives the input again.
    ///
    /// # Panics
    /// As [`seek`](Self::seek) does.
    #[cfg(feature = "inspector")]
    #[track_caller]
    pub fn take_over(&mut self) -> &mut Self {
        expect(self.runner.take_over());
        self
    }
}

#[cfg(all(test, feature = "inspector"))]
mod tests;
