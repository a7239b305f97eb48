//! The run so far, in files.

use super::Debugger;
use crate::error::cannot;
use crate::output_file::OutputFile;
use crate::record::test_source;
use crate::runner::Runner;
use crate::{Error, Result};
use bluetick_inspector::{Export, short_name};
use std::io::Write;
use std::path::PathBuf;

impl Debugger {
    /// Writes a new file in the current folder, or offers one in a page.
    pub(super) fn export(&self, runner: &Runner, export: Export) -> Result<PathBuf> {
        let (tape, steps) = (self.rewind.tape.borrow(), runner.game.ticks());
        let extension = match export {
            Export::Recording => "btr",
            Export::Script => "script",
            Export::Test => "rs",
        };
        let copies = (2..).map(|copy| format!("run-{steps}-{copy}.{extension}"));
        let names = [format!("run-{steps}.{extension}")].into_iter().chain(copies);
        let path =
            names.map(PathBuf::from).find(|path| !path.exists()).expect("there is no end of names");
        match export {
            Export::Recording if self.is_format_1 => {
                return Err(Error::new("a replay of format 1 cannot be saved anew: save a script"));
            }
            Export::Recording => tape.record(&path, steps)?.finish()?,
            Export::Script => {
                let mut script =
                    runner.outputs.new_script(&path, &tape.start_of(steps), &tape.at_start)?;
                (0..steps).try_for_each(|step| script.write_step(&tape.get(step)))?;
                script.finish()?;
            }
            Export::Test => {
                let top = runner.game.entries().last().map_or("", |entry| entry.name);
                let text = test_source(&tape, steps, [self.first_name, top].map(short_name));
                let written =
                    OutputFile::create(&path).and_then(|mut it| it.write_all(text.as_bytes()));
                written.map_err(cannot("write", &path))?;
            }
        }
        Ok(path)
    }

    /// Brings `--record` and `--write-script` to the game's tick.
    pub(super) fn rewrite_files(&mut self, runner: &mut Runner) -> Result {
        if !std::mem::take(&mut self.are_files_stale) {
            return Ok(());
        }
        let tape = self.rewind.tape.borrow();
        let steps = runner.game.ticks().min(tape.settled());
        let records = (0..steps).map(|step| tape.get(step));
        runner.outputs.rewrite(&tape.start_of(steps), &tape.at_start, records)
    }

    /// A run that ends just before a step that failed ends as it would have without the debugger: with
    /// that error, and that step in its recording.
    pub(super) fn finish(&mut self, runner: &mut Runner) -> Result<bool> {
        self.rewrite_files(runner)?;
        let is_relaunching = self.link.finish();
        match self.failure.take().filter(|it| it.0 == runner.game.ticks() && !is_relaunching) {
            Some((step, message)) => {
                let failed = self.rewind.tape.borrow().get(step);
                runner.outputs.journal.borrow_mut().record(|it| it.write_unfinished(&failed))?;
                Err(Error::new(message))
            }
            None => Ok(is_relaunching),
        }
    }
}

#[cfg(target_family = "wasm")]
pub(crate) use page::offer_recording;
#[cfg(target_family = "wasm")]
pub(super) use page::remember;

/// There a panic cannot be caught, and nothing is dropped.
#[cfg(target_family = "wasm")]
mod page {
    use crate::driver::Rewind;
    use crate::record::{SharedJournal, Tape};
    use std::cell::RefCell;
    use std::rc::Rc;

    thread_local! {
        static RUN: RefCell<Option<(Rc<RefCell<Tape>>, SharedJournal)>> = const { RefCell::new(None) };
    }

    pub(in crate::runner) fn remember(rewind: &Rewind, journal: &SharedJournal) {
        RUN.set(Some((rewind.tape.clone(), journal.clone())));
    }

    /// For the panic hook: offers the run, with the step that it died in.
    pub(crate) fn offer_recording() {
        let Some((tape, journal)) = RUN.take() else { return };
        let (Ok(tape), Ok(journal)) = (tape.try_borrow(), journal.try_borrow()) else { return };
        let steps = tape.settled();
        let Ok(mut recorder) = tape.record("panic.btr".as_ref(), steps) else { return };
        if steps < tape.len() {
            let mut failed = tape.get(steps);
            failed.noted = journal.noted.clone();
            _ = recorder.write_unfinished(&failed);
        } else {
            _ = recorder.finish();
        }
    }
}
