//! What the loop stores in a recording besides input. `bluetick-replay` has the file format.

mod journal;
mod note;
mod playback;

pub(crate) use journal::Journal;
pub(crate) use note::{Arrival, Kind, Note, Start, decode};
pub(crate) use playback::Playback;
