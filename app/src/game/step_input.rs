use super::{Post, Traffic};
use bluetick_input::Change;
use bluetick_render::Screen;

/// All that is known before a step.
#[derive(Clone, Default)]
pub(crate) struct StepInput {
    pub changes: Vec<Change>,
    pub events: Vec<HostEvent>,
    pub posts: Vec<Post>,
    pub packets: Vec<Traffic>,
    /// Whether a local state is over the shared ones. It is all that they know of those, and is
    /// here so that they can be rerun alone.
    pub is_covered: bool,
}

impl StepInput {
    pub fn clear(&mut self) {
        self.changes.clear();
        self.events.clear();
        self.posts.clear();
        self.packets.clear();
    }
}

/// Something that happened to the window or the loop between two steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HostEvent {
    Screen(Screen),
    Focused(bool),
    Visible(bool),
    Close,
    /// No step sees this. It paces a replay.
    TimeScale(f64),
    /// The game is online with no socket, as at the end of a resumed recording.
    Disconnect,
}
