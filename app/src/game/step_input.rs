use super::{Post, Shortcut, Traffic};
use bluetick_input::{Actions, Change};
use bluetick_render::Screen;
use bluetick_scene::Tuning;
use serde::{Deserialize, Serialize};

/// All that is known before a step.
#[derive(Clone, Default)]
pub(crate) struct StepInput {
    pub changes: Vec<Change>,
    pub events: Vec<HostEvent>,
    pub posts: Vec<Post>,
    pub packets: Vec<Traffic>,
    /// In a match, the players whose actions have changed. One with none has left.
    pub players: Vec<(usize, Option<Actions>)>,
    pub tunings: Vec<Tuning>,
    pub shortcut: Option<Shortcut>,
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
        self.players.clear();
        self.tunings.clear();
        self.shortcut = None;
    }

    #[cfg(feature = "inspector")]
    pub fn is_empty(&self) -> bool {
        let Self { changes, events, posts, packets, players, tunings, shortcut, is_covered: _ } =
            self;
        let lengths =
            [changes.len(), events.len(), posts.len(), packets.len(), players.len(), tunings.len()];
        lengths == [0; 6] && shortcut.is_none()
    }
}

/// What a rollback match starts with, besides what any game does.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub players: usize,
    /// The host's start value.
    pub value: Option<Vec<u8>>,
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
