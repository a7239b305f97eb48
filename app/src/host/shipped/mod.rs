//! What a build from `cargo xtask ship` does for a player, who has no terminal to read.

#[cfg(windows)]
mod console;
#[cfg(feature = "window")]
mod dialog;
#[cfg(feature = "window")]
pub(super) mod icon;
mod log_file;

use crate::config::Arguments;
use crate::{App, Result};
use log_file::LogFile;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The game's name for players, if this is a shipped build. `ship` sets the variable while it
/// compiles. Set at run time, it shows a maker what a player would get.
pub(super) fn name() -> Option<String> {
    let name = option_env!("BLUETICK_SHIPPED").map(String::from);
    name.or_else(|| std::env::var("BLUETICK_SHIPPED").ok()).filter(|name| !name.is_empty())
}

/// Comes before anything is printed, and says where warnings go.
pub(super) fn open_output() -> env_logger::Target {
    if name().is_none() {
        return env_logger::Target::Stderr;
    }
    #[cfg(windows)]
    console::attach();
    env_logger::Target::Pipe(Box::new(log_file::Warnings))
}

/// Runs a game. If a player is at a shipped build, they are told of a failure.
pub(super) fn watch<T>(
    app: App,
    mut arguments: Arguments,
    run: impl FnOnce(App, Arguments) -> Result<T>,
) -> Result<T> {
    // So looking into the last run does not replace its files.
    let is_play = arguments.has_player() && arguments.ticks.is_none() && arguments.resume.is_none();
    let Some(name) = name().filter(|_| is_play) else { return run(app, arguments) };

    let log = LogFile::start(&app).inspect_err(|why| log::warn!("there is no log: {why}")).ok();
    if let Some(log) = log.filter(|_| app.keep_last_run && arguments.record.is_none()) {
        (arguments.record, arguments.is_record_optional) = (Some(log.recording()), true);
    }
    let recording = arguments.record.clone();
    let report = Arc::new(Report { name, log, recording, panic: Mutex::default() });
    let (earlier_hook, hook_report) = (panic::take_hook(), report.clone());
    panic::set_hook(Box::new(move |info| {
        earlier_hook(info);
        hook_report.note_panic(info.to_string());
    }));

    // The window has closed by the time of the dialog, so a fullscreen one cannot hide it.
    match panic::catch_unwind(AssertUnwindSafe(|| run(app, arguments))) {
        Ok(outcome) => outcome.inspect_err(|error| {
            report.note(&format!("error: {error}"));
            report.show(&error.to_string());
        }),
        Err(payload) => {
            report.show(&report.panic.lock().map(|panic| panic.clone()).unwrap_or_default());
            panic::resume_unwind(payload)
        }
    }
}

struct Report {
    name: String,
    log: Option<&'static LogFile>,
    recording: Option<PathBuf>,
    /// The message of the latest. One that is caught, or ends only a thread, is just logged.
    panic: Mutex<String>,
}

impl Report {
    fn note(&self, line: &str) {
        self.log.inspect(|log| log.write_line(line));
    }

    fn note_panic(&self, message: String) {
        self.note(&message);
        if cfg!(panic = "abort") {
            self.show(&message);
        } else if let Ok(mut panic) = self.panic.lock() {
            *panic = message;
        }
    }

    fn show(&self, cause: &str) {
        if io::stderr().is_terminal() {
            return;
        }
        // A dialog does not scroll, and the log has it all.
        let mut lines: Vec<_> = cause.lines().take(12).map(str::trim_end).collect();
        lines.retain(|line| !line.is_empty());
        let cause: String = lines.join("\n").chars().take(1000).collect();
        let mut text = format!("{} has stopped.\n\n{cause}", self.name.trim());
        if let Some(log) = self.log {
            text += &format!("\n\nThe log is in\n{}", log.path.display());
        }
        if let Some(recording) = self.recording.as_ref().filter(|path| path.exists()) {
            text += &format!("\n\nA recording of this run is in\n{}", recording.display());
        }
        std::cfg_select! {
            feature = "window" => dialog::show(&self.name, &text),
            _ => drop(text),
        }
    }
}
