//! What is kept of a run: recordings and scripts on disk, and its history in memory.
//! `bluetick-replay` has the file format.

mod format1;
mod history;
mod journal;
#[cfg(feature = "rollback")]
mod match_log;
mod notes;
mod playback;
mod recorder;
mod script;
#[cfg(feature = "inspector")]
mod snapshots;
mod tailed_file;
#[cfg(feature = "inspector")]
mod tape;
#[cfg(feature = "inspector")]
mod test_source;
mod timeline;

pub(crate) use history::History;
pub(crate) use journal::SharedJournal;
#[cfg(feature = "rollback")]
pub(crate) use match_log::MatchLog;
pub(crate) use notes::Start;
pub(crate) use playback::Playback;
pub(crate) use recorder::Recorder;
pub(crate) use script::ScriptFile;
pub(crate) use timeline::{Mark, Timeline};
#[cfg(feature = "inspector")]
pub(crate) use {snapshots::Snapshots, tape::Tape, test_source::test_source};

use crate::game::{RecordedValue, StepInput};

/// The version that recordings carry.
pub(crate) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// All that it takes to run a step again, or to write it to a recording.
#[derive(Clone, Default)]
pub(crate) struct StepRecord {
    pub input: StepInput,
    pub noted: Noted,
    /// The state checksum after it.
    pub checksum: u64,
}

/// What the outside gave during a step, or during the game's start.
#[derive(Clone, Default)]
pub(crate) struct Noted {
    pub answers: Vec<RecordedValue>,
    /// The name and hash of each asset that was read.
    pub assets: Vec<(String, u32)>,
}
