use super::{Noted, Start, StepRecord};
use crate::Result;
use crate::error::cannot;
use crate::game::{HostEvent, Kind, StepInput};
use crate::output_file::OutputFile;
use bluetick_input::{InputQueue, Script, ScriptWriter};
use std::fmt::Write as _;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// The `--write-script` file. What a script cannot hold is named in a comment, where it first comes.
pub(crate) struct ScriptFile {
    writer: ScriptWriter,
    file: BufWriter<OutputFile>,
    path: PathBuf,
    text: String,
    size: usize,
    steps: u64,
    left_out: Vec<&'static str>,
}

impl ScriptFile {
    /// `queue` is a new one with the game's settings. `needs_rate` is for a rate that is not the game's.
    pub fn create(
        path: &Path,
        start: &Start,
        noted: &Noted,
        queue: InputQueue,
        needs_rate: bool,
    ) -> Result<Self> {
        let file = BufWriter::new(OutputFile::create(path).map_err(cannot("write", path))?);
        // Quoted, so that no name or value can end its line.
        let Start { game, seed, rate, flags, screen, resumed, .. } = start;
        let (width, height) = screen.physical_size().into();
        let mut text =
            format!("# A run of {game:?} at {rate}, on a screen of {width} by {height}.\n");
        text += &format!("# It needs --seed {seed}");
        if let (true, (1, per_second)) = (needs_rate, rate.fraction()) {
            _ = write!(text, " --rate {per_second}");
        }
        for (name, value) in flags {
            _ = write!(text, " --{}", name.escape_debug());
            _ = if value.is_empty() { Ok(()) } else { write!(text, " {value:?}") };
        }
        text.push('\n');
        if *resumed > 0 {
            _ = writeln!(
                text,
                "# Quitting was ignored in the first {resumed} steps, but ends this script."
            );
        }
        let (writer, path) = (ScriptWriter::new(queue), path.into());
        let mut script = Self { writer, file, path, text, size: 0, steps: 0, left_out: Vec::new() };
        script.end_step(noted)?;
        Ok(script)
    }

    /// Comes before the step, so that one which panics has its input written.
    pub fn begin_step(&mut self, input: &StepInput) -> Result {
        self.steps += 1;
        self.writer.step(&input.changes, &mut self.text);
        for event in &input.events {
            match event {
                HostEvent::Screen(_) => self.leave_out("a change of the window's size"),
                HostEvent::Focused(false) => self.leave_out("the window's losing the focus"),
                HostEvent::Close => self.leave_out("a request to close the window"),
                _ => {}
            }
        }
        if !input.players.is_empty() {
            self.leave_out("the players of a match");
        }
        if !input.tunings.is_empty() {
            self.leave_out("a tuned number");
        }
        if input.shortcut.is_some() {
            self.leave_out("a jump to a checkpoint");
        }
        if !input.posts.is_empty() {
            self.leave_out("an event from another thread");
        }
        self.write()
    }

    pub fn end_step(&mut self, noted: &Noted) -> Result {
        for answer in &noted.answers {
            match answer.kind {
                Kind::Outside => self.leave_out("a value from Context::outside"),
                Kind::Network | Kind::Lobby => self.leave_out("what came over the network"),
                Kind::Store => self.leave_out("what was loaded from the store"),
                Kind::System => self.leave_out("the system's language or the clipboard"),
                Kind::Bindings | Kind::Layout => {}
            }
        }
        self.write()
    }

    /// All of a step that was taken earlier.
    pub fn write_step(&mut self, step: &StepRecord) -> Result {
        self.begin_step(&step.input)?;
        self.end_step(&step.noted)
    }

    pub fn flush(&mut self) -> Result {
        self.file.flush().map_err(cannot("write", &self.path))
    }

    pub fn finish(mut self) -> Result {
        _ = writeln!(self.text, "# The run ended after {} steps.", self.steps);
        self.write()?;
        let name = self.path.display();
        if let Some(tick) = self.writer.first_difference() {
            log::warn!("{name} does not give exactly this run's input at tick {tick}");
        }
        if self.size > Script::MAX_BYTES {
            log::warn!("{name} is over the 16 MiB that --script reads: cut lines from its end");
        }
        self.flush()
    }

    fn leave_out(&mut self, what: &'static str) {
        if !self.left_out.contains(&what) {
            self.left_out.push(what);
            _ = writeln!(self.text, "# Left out here and from here on: {what}.");
        }
    }

    fn write(&mut self) -> Result {
        self.size += self.text.len();
        let written = self.file.write_all(self.text.as_bytes());
        self.text.clear();
        written.map_err(cannot("write", &self.path))
    }
}
