//! The loop as a whole program: its command line, and real windows, keys, pads and sound.

mod command_line;
mod debugger;
mod devices;
mod in_a_page;
mod menus;
mod recordings;
mod shipped;
mod window;

use bluetick_rigs::{Desktop, Process, Trace, Window, no_display, no_sound};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const BOTH_LOOPS: [&str; 2] = ["", "--loop-thread"];

/// The probe, to be run in `folder`. The flags are split at spaces.
fn probe(folder: &TempDir, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_probe"));
    command.current_dir(folder).args(flags.split_whitespace());
    command
}

fn folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ended {
    fn of(process: &mut Process) -> Self {
        Self { status: process.wait().code(), stdout: process.stdout(), stderr: process.stderr() }
    }

    /// Checks that it succeeded, and gives its last line.
    #[track_caller]
    fn summary(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout.lines().last().unwrap()
    }

    /// Checks for one error that has these words, and no panic.
    #[track_caller]
    fn failed(&self, status: i32, words: &str) {
        let errors: Vec<_> =
            self.stderr.lines().filter(|line| line.starts_with("error: ")).collect();
        let told =
            errors.len() == 1 && errors[0].contains(words) && !self.stderr.contains("panicked");
        assert!(self.status == Some(status) && told, "wanted {status} and {words:?} of {self:?}");
    }
}

fn without_display(folder: &TempDir, flags: &str) -> Ended {
    Ended::of(&mut Process::spawn(no_display(&mut probe(folder, flags))))
}

/// The probe in a window that has the keyboard and has shown a frame.
struct Live {
    game: Process,
    window: Window,
    trace: PathBuf,
}

impl Live {
    fn start(desktop: &Desktop, folder: &TempDir, flags: &str) -> Self {
        Self::of(desktop, folder, no_sound(&mut probe(folder, flags)))
    }

    fn of(desktop: &Desktop, folder: &TempDir, command: &mut Command) -> Self {
        let trace = folder.path().join("trace");
        _ = std::fs::remove_file(&trace);
        let mut game = Process::spawn(desktop.apply(command.arg("--trace").arg(&trace)));
        let window = desktop.window_of(&mut game);
        window.activate();
        let mut live = Self { game, window, trace };
        live.wait_for("a frame", |trace| !trace.frames.is_empty());
        live
    }

    fn wait_for(&mut self, what: &str, wanted: impl Fn(&Trace) -> bool) -> Trace {
        self.game.wait_for_some(what, |_| Some(Trace::read(&self.trace)).filter(&wanted))
    }

    fn trace(&self) -> Trace {
        Trace::read(&self.trace)
    }

    fn wait_steps(&mut self, steps: usize) -> Trace {
        let goal = self.trace().steps.len() + steps;
        self.wait_for("more steps", |trace| trace.steps.len() >= goal)
    }

    fn wait_frames(&mut self, frames: usize) -> Trace {
        let goal = self.trace().frames.len() + frames;
        self.wait_for("more frames", |trace| trace.frames.len() >= goal)
    }

    fn close(mut self) -> Ended {
        self.window.close();
        Ended::of(&mut self.game)
    }
}

fn is_marker(pixel: [u8; 3]) -> bool {
    pixel == [255, 0, 255]
}
