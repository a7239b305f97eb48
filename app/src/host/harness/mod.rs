mod looking;
mod playing;

use super::headless::Headless;
use crate::config::Arguments;
use crate::game::{Entry, Mode};
use crate::runner::{Outcome, Runner, Setup};
use crate::{App, Result, SavedGame, State};
use bluetick_audio::Playback;
use std::{fmt, path::Path};

/// A whole game in a test: the real loop, with no window, GPU or sound device.
///
/// Input waits for the next [`step`](Self::step). Harnesses share nothing, so tests run side by
/// side. A failure of the game panics with its message, unless a method says otherwise.
///
/// ```
/// # use bluetick::prelude::*;
/// #[derive(Default)]
/// struct Counter(u32);
///
/// impl State for Counter {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         self.0 += u32::from(ctx.input().pressed(Key::Space));
///         Ok(())
///     }
/// }
///
/// let mut game = Harness::new(Counter::default);
/// game.tap(Key::Space).tap(Key::Space).step(10);
/// assert_eq!(game.state::<Counter>().0, 2);
/// ```
pub struct Harness {
    pub(super) runner: Runner,
    pub(super) host: Headless,
    sounds: Vec<Playback>,
    #[cfg(feature = "window")]
    renderer: Option<bluetick_render::Renderer>,
}

/// Starting and stepping.
impl Harness {
    /// Starts a game with the default settings and seed 0. The first state's `init` has run.
    #[track_caller]
    pub fn new<S: State>(first: impl FnOnce() -> S) -> Self {
        expect(Self::start(App::new("test"), first))
    }

    /// Starts a game with its own settings. The test program's arguments are never read, but any
    /// from [`App::arguments`] are, so a test can follow a `--script` or set a flag of the game's.
    /// The seed is 0 unless `app` gives one.
    pub fn start<S: State>(app: App, first: impl FnOnce() -> S) -> Result<Self> {
        let arguments = Arguments::parse(app.arguments.clone().unwrap_or_default(), &app.flags)?;
        Self::start_with(app, arguments, || Entry::new(first()))
    }

    pub(super) fn start_with(
        app: App,
        arguments: Arguments,
        first: impl FnOnce() -> Entry,
    ) -> Result<Self> {
        let setup = Setup::new(app, Arguments { in_harness: true, ..arguments })?;
        let mut host = Headless::new();
        let runner = setup.start(first(), &mut host)?;
        Ok(Self {
            runner,
            host,
            sounds: Vec::new(),
            #[cfg(feature = "window")]
            renderer: None,
        })
    }

    /// [`start`](Self::start), writing a recording, which [`finish`](Self::finish) completes.
    pub fn record<S: State>(
        app: App,
        first: impl FnOnce() -> S,
        file: impl AsRef<Path>,
    ) -> Result<Self> {
        Self::start(app.with_file("--record", file.as_ref()), first)
    }

    /// Plays a recording to its end, and fails at the first tick that differs.
    pub fn replay<S: State>(
        app: App,
        first: impl FnOnce() -> S,
        file: impl AsRef<Path>,
    ) -> Result<Self> {
        let mut harness = Self::start(app.with_file("--replay", file.as_ref()), first)?;
        harness.try_step(u64::MAX)?;
        Ok(harness)
    }

    /// From now on, goes back 8 steps after each and runs them again, as `--check-rollback` does.
    /// It fails at the first tick that differs, and names the object and the part. Every state but
    /// the [local](crate::Context::push_local) ones must implement [`State::save`].
    pub fn check_rollback(&mut self) -> &mut Self {
        self.runner.check_rollback();
        self
    }

    /// Takes this many steps, or fewer if the game quits. While the game has paused its clock,
    /// each is a call of [`State::on_clock_paused`].
    #[track_caller]
    pub fn step(&mut self, steps: u64) -> &mut Self {
        expect(self.try_step(steps));
        self
    }

    /// [`step`](Self::step), giving back a failure of the game, which ends it.
    pub fn try_step(&mut self, steps: u64) -> Result {
        for _ in 0..steps {
            if self.is_over() {
                break;
            }
            if self.runner.pass_without_time(&mut self.host)? == Some(Mode::Live) {
                self.sounds.extend(self.runner.game.played());
            }
        }
        Ok(())
    }

    /// Steps until `done` holds.
    ///
    /// # Panics
    /// If it does not within `limit` steps.
    #[track_caller]
    pub fn step_until(&mut self, limit: u64, mut done: impl FnMut(&Self) -> bool) -> &mut Self {
        let happened = done(self) || (0..limit).any(|_| done(self.step(1)));
        assert!(happened, "what was waited for did not happen within {limit} steps");
        self
    }

    /// Copies the whole game. Fails if a state does not implement [`State::save`].
    pub fn save(&self) -> Result<SavedGame> {
        self.runner.save()
    }

    /// Puts a saved game back, with the buttons that were held then. A recording or a replay goes
    /// back with it.
    ///
    /// For as long as the steps that follow get the input that they got before, they are a rerun.
    /// They are given the same posts and outside values, and their sounds and
    /// [effects](crate::Context::effect) are not repeated. Any other input starts a new future.
    ///
    /// # Panics
    /// If the game is online.
    #[track_caller]
    pub fn restore(&mut self, saved: &SavedGame) -> &mut Self {
        expect(self.runner.restore(saved));
        self
    }

    /// Ends the run, and completes any recording or trace.
    pub fn finish(mut self) -> Result<Outcome> {
        self.runner.finish()
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Harness")
            .field("ticks", &self.ticks())
            .field("states", &self.names())
            .finish_non_exhaustive()
    }
}

#[track_caller]
pub(super) fn expect<T>(outcome: Result<T>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
