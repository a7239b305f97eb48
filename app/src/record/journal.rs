use super::{Kind, Note, decode};
use crate::error::cannot;
use crate::game::Stimuli;
use crate::{Error, Result};
use bluetick_replay::{Header, ReplayError, Writer};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::VecDeque;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Stands between a game and the outside: it stores what comes in, or hands back what was stored.
///
/// Dropping it writes out a step that never ended, which is how a panic gets into its recording.
#[derive(Default)]
pub(crate) struct Journal {
    file: Option<(Writer<File>, PathBuf)>,
    /// The answers for this step, if it is being replayed.
    answers: Option<VecDeque<Note>>,
    /// The answers given since `mark`.
    given: Option<VecDeque<Note>>,
}

impl Journal {
    /// Replaces the file with a recording, which starts with the answers since `mark`.
    pub fn record(&mut self, path: &Path, header: &Header) -> Result {
        let writer =
            File::create(path).map_err(Into::into).and_then(|file| Writer::new(file, header));
        self.file = Some((writer.map_err(cannot("record to", path))?, path.into()));
        let mut given = self.given.take().into_iter().flatten();
        self.write(|writer| given.try_for_each(|note| writer.note(note.kind as u8, &note.bytes)))
    }

    /// Replays one step, or the game's start, with these answers.
    pub fn answer_with(&mut self, answers: VecDeque<Note>) {
        self.answers = Some(answers);
    }

    /// Ends that, and says whether the game asked for every answer.
    pub fn finish_answering(&mut self) -> bool {
        self.answers.take().is_none_or(|left| left.is_empty())
    }

    /// Starts keeping answers, for `rewind` or `record`.
    pub fn mark(&mut self) {
        self.given = Some(VecDeque::new());
    }

    /// Gives the answers since `mark` again.
    pub fn rewind(&mut self) {
        self.answers = self.given.take();
    }

    pub fn exchange<T>(&mut self, kind: Kind, read: impl FnOnce() -> T) -> Result<T>
    where
        T: Serialize + DeserializeOwned,
    {
        let note = match &mut self.answers {
            Some(answers) => {
                answers.pop_front().filter(|note| note.kind == kind).ok_or_else(|| {
                    Error::new("the game asked for an outside value that the first run did not")
                })?
            }
            None => {
                let note = Note::new(kind, &read())?;
                self.write(|writer| writer.note(kind as u8, &note.bytes))?;
                note
            }
        };
        let value = decode(&note.bytes);
        if let Some(given) = &mut self.given {
            given.push_back(note);
        }
        value
    }

    pub fn begin_step(&mut self, stimuli: &Stimuli) -> Result {
        self.write(|writer| {
            writer.begin_step(&stimuli.changes)?;
            stimuli.arrivals.iter().try_for_each(|note| writer.note(note.kind as u8, &note.bytes))
        })
    }

    pub fn end_step(&mut self, checksum: u64) -> Result {
        self.write(|writer| writer.end_step(checksum))
    }

    pub fn flush(&mut self) -> Result {
        self.write(Writer::flush)
    }

    pub fn finish(&mut self) -> Result {
        let Some((writer, path)) = self.file.take() else { return Ok(()) };
        writer.finish().map(drop).map_err(cannot("record to", &path))
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut Writer<File>) -> Result<(), ReplayError>,
    ) -> Result {
        let Some((writer, path)) = &mut self.file else { return Ok(()) };
        write(writer).map_err(cannot("record to", path))
    }
}
