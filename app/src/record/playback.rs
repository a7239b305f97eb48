use super::{ENGINE_VERSION, Noted, Start, format1, notes};
use crate::error::cannot;
use crate::game::{Game, StepInput, decode};
use crate::{Error, Result};
use bluetick_files::{AssetFile, FileReader};
use bluetick_replay::{Ending, Note, Reader, ReplayError, Step, Summary};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Seek};
use std::path::{Path, PathBuf};

/// The most assets that a message names.
const MAX_NAMED: usize = 5;

/// A recording that is being read.
pub(crate) struct Playback {
    pub start: Start,
    file: FileReader,
    reader: Reader<BufReader<FileReader>>,
    /// How many steps `reader` has given.
    position: u64,
    summary: Summary,
    /// The hashes that each asset was read with.
    assets: BTreeMap<String, Vec<u32>>,
    path: PathBuf,
    /// The version of the game that is playing it.
    game_version: String,
}

impl Playback {
    /// Reads the whole file first, so that a damaged one is refused before anything is played.
    pub fn open(path: &Path, game: &str, game_version: &str) -> Result<Self> {
        let checked = || -> Result<Self> {
            let file = AssetFile::at(path).open()?;
            let mut reader = Reader::new(BufReader::new(file.try_clone()?))?.for_game(game)?;
            let mut assets = BTreeMap::new();
            add_assets(reader.start_notes(), &mut assets)?;
            while reader.header().format() > 1
                && let Some(step) = reader.next_step()?
            {
                add_assets(step.notes(), &mut assets)?;
            }
            let summary = reader.check()?;
            if summary.steps() == 0 && summary.ending() == Ending::Truncated {
                return Err(ReplayError::Truncated.into());
            }
            let reader = read_from_start(&file)?;
            let start = Start::from_header(reader.header())?;
            let (path, game_version) = (path.into(), game_version.into());
            Ok(Self { start, file, reader, position: 0, summary, assets, path, game_version })
        };
        let playback = checked().map_err(cannot("replay", path))?;

        let (name, recorded) = (path.display(), &playback.start.game_version);
        if recorded != game_version {
            log::warn!(
                "{name} was recorded by version {recorded:?} of the game, not {game_version:?}"
            );
        }
        if playback.summary.ending() == Ending::Truncated {
            log::warn!("{name} is truncated; playing its {} whole steps", playback.steps());
        }
        Ok(playback)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn steps(&self) -> u64 {
        self.summary.steps()
    }

    pub fn is_format_1(&self) -> bool {
        self.reader.header().format() == 1
    }

    /// What the first state's `init` was given.
    pub fn noted_at_start(&self) -> Result<Noted> {
        notes::read(self.reader.start_notes(), &mut StepInput::default())
            .map_err(cannot("replay", &self.path))
    }

    /// Reads the game's next step into `input`, even if the game has been restored to another tick.
    /// Also gives the step as it is stored, for its checksum.
    pub fn read_step(&mut self, game: &Game, input: &mut StepInput) -> Result<(Noted, Step)> {
        self.read_step_at(game.ticks(), game, input)
    }

    /// The same for any step.
    pub fn read_step_at(
        &mut self,
        tick: u64,
        game: &Game,
        input: &mut StepInput,
    ) -> Result<(Noted, Step)> {
        let mut read = || -> Result<_> {
            let step = self.seek(tick)?;
            input.changes.extend_from_slice(step.changes());
            let mut noted = notes::read(step.notes(), input)?;
            if self.is_format_1() {
                format1::move_packets(game, &mut noted, input)?;
            }
            Ok((noted, step))
        };
        read().map_err(cannot("replay", &self.path))
    }

    fn seek(&mut self, tick: u64) -> Result<Step> {
        if tick < self.position {
            (self.reader, self.position) = (read_from_start(&self.file)?, 0);
        }
        while let Some(step) = self.reader.next_step()? {
            self.position += 1;
            if step.tick() == tick {
                return Ok(step);
            }
        }
        Err(Error::new("it changed while it was played"))
    }

    /// Whether the game is as a stored step left it.
    pub fn matches(&self, step: &Step, game: &Game) -> bool {
        let checksum =
            if self.is_format_1() { format1::checksum(game) } else { game.state_checksum() };
        checksum.is_some_and(|checksum| step.matches(checksum))
    }

    /// What is known to differ from the recorded run, given the assets that this one has read.
    pub fn differences(&self, read: &BTreeSet<(String, u32)>) -> Vec<String> {
        let has_changed = |(name, hash): &&(String, u32)| {
            self.assets.get(name).is_some_and(|recorded| !recorded.contains(hash))
        };
        let changed = read.iter().filter(has_changed);
        let name = |(name, _): &(String, u32)| format!("the asset {name:?} has changed");
        let mut found: Vec<_> = changed.clone().take(MAX_NAMED).map(name).collect();
        if let more @ 1.. = changed.skip(MAX_NAMED).count() {
            found.push(format!("so have {more} more"));
        }
        let (recorded, now) = (&self.start.game_version, &self.game_version);
        if recorded != now {
            found.push(format!("it was recorded by version {recorded:?} of the game, not {now:?}"));
        }
        let engine = self.reader.header().engine_version().unwrap_or(format1::ENGINE_VERSION);
        if engine != ENGINE_VERSION {
            found.push(format!(
                "it was recorded by version {engine:?} of the engine, not {ENGINE_VERSION:?}"
            ));
        }
        found
    }
}

fn read_from_start(file: &FileReader) -> Result<Reader<BufReader<FileReader>>> {
    let mut file = file.try_clone()?;
    file.rewind().map_err(|_| Error::new("it must be a file that can be read twice"))?;
    Ok(Reader::new(BufReader::new(file))?)
}

fn add_assets(notes: &[Note], assets: &mut BTreeMap<String, Vec<u32>>) -> Result {
    for note in notes.iter().filter(|note| note.kind() == notes::ASSET) {
        let (name, hash) = decode(note.bytes())?;
        assets.entry(name).or_default().push(hash);
    }
    Ok(())
}
