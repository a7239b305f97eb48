use super::store::Write;
use super::{Request, Traffic, Unsent, WindowControl};
use bluetick_input::Rumble;

/// Whether a step has been run before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Live,
    Rerun,
}

/// All that a step wants done, but for its sound, which goes straight to the mixer: that is sent
/// only the difference from what it is playing.
#[derive(Default)]
pub(crate) struct Effects {
    pub rumbles: Vec<Rumble>,
    #[cfg_attr(not(feature = "net"), allow(dead_code))]
    pub packets: Vec<Traffic>,
    /// The last messages of a client that has left.
    pub unsent: Option<Unsent>,
    /// Each server tick that was sent or applied, with the hash of its world.
    pub sync_hashes: Vec<(u64, u64)>,
    pub window: WindowControl,
    pub reset_elapsed_time: bool,
    pub pause_clock: bool,
    pub checkpoint: Option<Vec<u8>>,

    /// These and the rest cannot be taken back, so they wait until the tick is confirmed.
    pub callbacks: Vec<Box<dyn FnOnce()>>,
    pub writes: Vec<Write>,
    pub warnings: Vec<String>,
    #[cfg_attr(not(feature = "rollback"), allow(dead_code))]
    pub requests: Vec<Request>,
    pub quit: bool,
    /// Whether it quits because its last state has popped. A match then goes back to its lobby.
    pub has_popped: bool,
}

impl Effects {
    /// A rerun keeps only what does no harm twice, and what a restored loop has forgotten.
    pub(super) fn in_mode(self, mode: Mode) -> Self {
        let Self { reset_elapsed_time, pause_clock, quit, .. } = self;
        match mode {
            Mode::Live => self,
            Mode::Rerun => Self {
                window: self.window,
                checkpoint: self.checkpoint,
                reset_elapsed_time,
                pause_clock,
                quit,
                ..Self::default()
            },
        }
    }
}
