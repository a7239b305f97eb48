//! The file format of Bluetick's recordings.
//!
//! A recording is a [`Header`] and then, for each step, the input's changes, any [`Note`]s of the
//! caller's and a checksum. This crate writes and reads that on any stream, and runs no game.
//!
//! ```
//! use bluetick_input::{InputEvent, InputQueue, Key};
//! use bluetick_replay::{Ending, Header, Reader, Writer};
//!
//! let mut queue = InputQueue::default();
//! queue.push(InputEvent::down(Key::Space));
//!
//! let mut writer = Writer::new(Vec::new(), &Header::new("pong", "1.0").with_seed(7))?;
//! writer.begin_step(queue.step())?;
//! writer.end_step(0xC0FFEE)?;
//! let file = writer.finish()?;
//!
//! let mut reader = Reader::new(&file[..])?.for_game("pong")?;
//! let step = reader.next_step()?.expect("one step was recorded");
//! assert_eq!(step.changes().len(), 1);
//! assert!(step.matches(0xC0FFEE));
//! assert_eq!(reader.check()?.ending(), Ending::Finished);
//! # Ok::<(), bluetick_replay::ReplayError>(())
//! ```

mod chunk;
mod error;
mod header;
mod item;
mod reader;
mod step;
mod writer;

pub use error::ReplayError;
pub use header::Header;
pub use reader::{Ending, Reader, Summary};
pub use step::{Note, Step};
pub use writer::Writer;

/// The latest version of the format. This release reads every version up to it, and writes the one
/// that its [`Header`] needs.
pub const FORMAT_VERSION: u32 = 2;

/// The most bytes in one note: 8 MiB.
pub const MAX_NOTE_BYTES: usize = 8 << 20;
