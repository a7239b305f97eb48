use super::{Kind, Note, Start};
use crate::error::cannot;
use crate::game::Stimuli;
use crate::{Error, Result};
use bluetick_clock::Rate;
use bluetick_replay::{Ending, Reader, Step, Summary};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::{Path, PathBuf};

/// A recording that is being played and verified.
pub(crate) struct Playback {
    pub seed: u64,
    pub rate: Rate,
    pub start: Start,
    reader: Reader<BufReader<File>>,
    summary: Summary,
    path: PathBuf,
    current: Option<Step>,
}

impl Playback {
    /// Reads the whole file first, so that a damaged one is refused before anything is played.
    pub fn open(path: &Path, game: &str, version: &str) -> Result<Self> {
        let checked = || -> Result<Self> {
            let mut file = BufReader::new(File::open(path)?);
            let summary = Reader::new(&mut file)?.for_game(game)?.check()?;
            file.rewind().map_err(|_| Error::new("it must be a file that can be read twice"))?;
            let reader = Reader::new(file)?;
            let header = reader.header();
            let (numerator, denominator) = header.step_length();
            let rate = Rate::from_fraction(numerator, denominator).ok_or_else(|| {
                Error::new(format!("its step of {numerator}/{denominator} s is out of range"))
            })?;
            let (seed, start) = (header.seed(), Start::from_bytes(header.extra())?);
            Ok(Self { seed, rate, start, reader, summary, path: path.into(), current: None })
        };
        let playback = checked().map_err(cannot("replay", path))?;

        let (name, recorded) = (path.display(), playback.reader.header().game_version());
        if recorded != version {
            log::warn!("{name} was recorded by version {recorded:?} of the game, not {version:?}");
        }
        if playback.summary.ending() == Ending::Truncated {
            log::warn!("{name} is truncated; playing its {} whole steps", playback.steps());
        }
        Ok(playback)
    }

    pub fn steps(&self) -> u64 {
        self.summary.steps()
    }

    /// The answers that the first state's `init` was given.
    pub fn start_answers(&self) -> Result<VecDeque<Note>> {
        self.notes(self.reader.start_notes()).collect()
    }

    /// Reads the next step into `stimuli`, and gives the answers for it.
    pub fn next_step(&mut self, stimuli: &mut Stimuli) -> Result<VecDeque<Note>> {
        let step = self.reader.next_step().map_err(cannot("replay", &self.path))?;
        let ended = || cannot("replay", &self.path)(Error::new("it changed while it was played"));
        let step = step.ok_or_else(ended)?;
        stimuli.changes.extend_from_slice(step.changes());
        let mut answers = VecDeque::new();
        for note in self.notes(step.notes()) {
            match note? {
                note if note.kind.is_asked_for() => answers.push_back(note),
                note => stimuli.arrivals.push(note),
            }
        }
        self.current = Some(step);
        Ok(answers)
    }

    /// Holds the step just taken to the recording.
    pub fn verify(&self, checksum: u64, asked_for_all: bool, quit: bool) -> Result {
        let Some(step) = &self.current else { return Ok(()) };
        let quit_early = quit && step.tick() + 1 < self.steps();
        if !step.is_finished() {
            log::warn!("the recorded run failed in tick {}, and this one did not", step.tick());
        } else if quit_early || !asked_for_all || !step.matches(checksum) {
            return Err(Error::new(format!(
                "the replay of {} diverged at tick {}: the game has changed since it was recorded, \
                 or a step reads something, such as the wall clock, without Context::outside",
                self.path.display(),
                step.tick()
            )));
        }
        Ok(())
    }

    fn notes(&self, notes: &[bluetick_replay::Note]) -> impl Iterator<Item = Result<Note>> {
        notes.iter().map(|note| {
            let kind = Kind::from_number(note.kind()).map_err(cannot("replay", &self.path))?;
            Ok(Note { kind, bytes: note.bytes().to_vec() })
        })
    }
}
