//! What a game runs on: a window, a page, nothing, or a test.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(feature = "window")]
mod display;
mod harness;
mod headless;
mod history;
#[cfg(feature = "rollback")]
mod peers;
#[cfg(feature = "window")]
mod session;
#[cfg(not(target_family = "wasm"))]
mod shipped;
#[cfg(any(feature = "window", not(target_family = "wasm")))]
mod signals;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod window;

pub use harness::Harness;
#[cfg(feature = "rollback")]
pub use peers::Peers;

use crate::game::Entry;
use crate::{App, State};
use std::process::ExitCode;
#[cfg(not(target_family = "wasm"))]
use {
    crate::Result,
    crate::config::{self, Arguments},
    crate::runner::{Outcome, Setup},
    std::io::Write,
};

impl App {
    /// Runs the game from the state that `first` makes, and gives the status for `main` to return:
    /// 0, or 1 after a failure, or 2 after bad usage. A failure is printed.
    ///
    /// Call it once, on the main thread, as the last thing in `main`: a platform that owns the loop
    /// may return before the game is over, or never. Unless the game has set a logger, warnings go
    /// to standard error, as `RUST_LOG` directs. In a page it returns at once, and what it would
    /// print goes to the console.
    pub fn run<S: State>(self, first: impl FnOnce() -> S + Send + 'static) -> ExitCode {
        self.run_and_report(Box::new(|| Entry::new(first())))
    }

    #[cfg(target_family = "wasm")]
    fn run_and_report(self, first: First) -> ExitCode {
        browser::run(self, first)
    }

    /// Not generic, so that a game does not compile the loop again at each rebuild.
    #[cfg(not(target_family = "wasm"))]
    fn run_and_report(self, first: First) -> ExitCode {
        let quiet = "warn,wgpu=error,naga=error,winit=error,gilrs=error,symphonia=error,\
            renetcode=off,matchbox_socket=off,webrtc=off,rtc=off,sctk_adwaita=off";
        let filter = env_logger::Env::default().default_filter_or(quiet);
        let mut logger = env_logger::Builder::from_env(filter);
        _ = logger.target(shipped::open_output()).format_target(false).try_init();

        // A reader that has gone away, as `head` does, is no reason to panic.
        let ended = self.launch(first).and_then(|outcome| {
            #[cfg(feature = "inspector")]
            if outcome.is_some_and(|outcome| outcome.is_relaunching) {
                return crate::runner::relaunch();
            }
            if let Some(outcome) = outcome.filter(|outcome| outcome.checksum.is_some()) {
                _ = writeln!(std::io::stdout(), "{outcome}");
            }
            Ok(ExitCode::SUCCESS)
        });
        ended.unwrap_or_else(|error| {
            _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::from(if error.is_usage() { 2 } else { 1 })
        })
    }

    /// Gives `None` after `--help`.
    #[cfg(not(target_family = "wasm"))]
    fn launch(self, first: First) -> Result<Option<Outcome>> {
        let given = self.arguments.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect());
        let arguments = Arguments::parse(given, &self.flags)?;
        if arguments.help {
            _ = write!(std::io::stdout(), "{}", config::help(&self.title, &self.flags));
            return Ok(None);
        }
        shipped::watch(self, arguments, |app, arguments| {
            let setup = Setup::new(app, arguments)?;
            if setup.config.arguments.headless {
                headless::run(setup, first())
            } else {
                windowed(setup, first)
            }
        })
        .map(Some)
    }
}

/// Makes the first state, on the thread that will run it.
type First = Box<dyn FnOnce() -> Entry + Send>;

#[cfg(all(feature = "window", not(target_family = "wasm")))]
use window::run as windowed;

#[cfg(not(any(feature = "window", target_family = "wasm")))]
fn windowed(_: Setup, _: First) -> Result<Outcome> {
    Err(no_window())
}

#[cfg(not(feature = "window"))]
fn no_window() -> crate::Error {
    crate::Error::usage("this build has no `window` feature: run it with --headless")
}
