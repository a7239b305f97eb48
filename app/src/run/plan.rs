use crate::command_line::Arguments;
use crate::game::{MAX_WINDOW_SIDE, Net};
use crate::record::{Journal, Playback, Start};
use crate::{App, Context, Error, Result};
use bluetick_clock::Clock;
use bluetick_input::Script;
use bluetick_render::Screen;
use bluetick_replay::Header;
use bluetick_scene::{Services, Step};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

/// A game's settings with its arguments applied and its input files read: all that can be checked
/// before a window opens.
pub(crate) struct Plan {
    pub app: App,
    pub arguments: Arguments,
    pub script: Option<Script>,
    pub playback: Option<Playback>,
    clock: Clock,
    seed: u64,
}

impl Plan {
    pub fn new(mut app: App, mut arguments: Arguments) -> Result<Self> {
        check(&app, &arguments)?;
        app.vsync &= !arguments.no_vsync;
        app.loop_thread |= arguments.loop_thread;
        app.frame_limit = arguments.frame_limit.map(u32::from).or(app.frame_limit);

        let repeatable =
            !arguments.has_player() || arguments.in_harness || arguments.ticks.is_some();
        let fresh_seed = || if repeatable { 0 } else { RandomState::new().hash_one(0) };
        let mut seed = arguments.seed.or(app.seed).unwrap_or_else(fresh_seed);
        let mut rate = arguments.rate.unwrap_or(app.rate.clone()?);

        let script = arguments.script.as_ref().map(Script::load).transpose()?;
        let playback =
            arguments.replay.as_ref().map(|path| Playback::open(path, &app.name, &app.version));
        let playback = playback.transpose()?;
        if let Some(playback) = &playback {
            follow_recording(&mut arguments, playback)?;
            (seed, rate) = (playback.seed, playback.rate);
        }

        let mut clock = Clock::new(rate);
        clock.set_catch_up(app.catch_up)?;
        Ok(Self { app, arguments, script, playback, clock, seed })
    }

    /// What a game with no window sees.
    pub fn default_screen(&self) -> Screen {
        Screen::new(self.app.size.0, self.app.size.1)
    }

    /// Makes the game's context for a window of this size.
    pub fn context(&self, window: Screen) -> Result<Context> {
        let (Self { app, arguments, .. }, mut step) = (self, Step::new(self.seed));
        let screen = self.playback.as_ref().map_or(window, |playback| playback.start.screen);
        step.set_screen(screen.with_resolution(app.resolution));
        let Arguments { in_harness, ticks, record, replay, .. } = arguments;
        if *in_harness || ticks.is_some() || record.is_some() || replay.is_some() {
            step.start_checksum();
        }

        let mut journal = Journal::default();
        if record.is_some() {
            journal.mark();
        }
        if let Some(playback) = &self.playback {
            journal.answer_with(playback.start_answers()?);
        }
        let mut ctx = Context::new(step, self.clock.clone(), journal, arguments.flags.clone());
        ctx.net = Net::new(app, arguments);
        Ok(ctx)
    }

    /// Starts any recording, of a game that has begun with this context.
    pub fn record(&self, ctx: &mut Context) -> Result {
        let Some(path) = &self.arguments.record else { return Ok(()) };
        let (numerator, denominator) = self.clock.rate().fraction();
        let start = Start { screen: ctx.screen(), flags: self.arguments.flags.given.clone() };
        let header = Header::new(&self.app.name, &self.app.version)
            .with_seed(self.seed)
            .with_step_length(numerator, denominator)
            .with_extra(start.to_bytes()?);
        ctx.journal.record(path, &header)
    }
}

fn check(app: &App, arguments: &Arguments) -> Result {
    let (width, height) = app.size;
    if ![width, height].iter().all(|side| (1..=MAX_WINDOW_SIDE).contains(side)) {
        return Err(Error::new(format!(
            "a window of {width} by {height} is out of range: use 1 to {MAX_WINDOW_SIDE} a side"
        )));
    }
    if app.rate_pinned && arguments.rate.is_some() {
        let (name, rate) = (&app.name, app.rate.clone()?);
        return Err(Error::usage(format!("{name} is pinned at {rate}: leave out --rate")));
    }
    if arguments.replay.is_some() && (arguments.script.is_some() || arguments.record.is_some()) {
        return Err(Error::usage("--replay brings its own input: leave out --script and --record"));
    }
    if arguments.screenshot.is_some() && cfg!(not(feature = "window")) {
        return Err(Error::usage("this build has no `window` feature: leave out --screenshot"));
    }
    check_files_differ(arguments)
}

/// Writing one of the files over another would lose it.
fn check_files_differ(arguments: &Arguments) -> Result {
    let Arguments { script, replay, record, trace, screenshot, .. } = arguments;
    let named = [script, replay, record, trace, screenshot].into_iter().flatten();
    let paths: Vec<_> = named.map(|path| resolved(path).unwrap_or_else(|| path.clone())).collect();
    let is_repeat =
        |&index: &usize| paths[..index].contains(&paths[index]) && !is_device(&paths[index]);
    match (0..paths.len()).find(is_repeat) {
        Some(index) => Err(Error::usage(format!(
            "{} is given for two flags: use a file for each",
            paths[index].display()
        ))),
        None => Ok(()),
    }
}

/// A file's one true name, even if it does not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder)
}

fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

/// A replay starts as its recording did. Arguments that say the same are welcome.
fn follow_recording(arguments: &mut Arguments, playback: &Playback) -> Result {
    let recorded = &playback.start.flags;
    let differs = arguments.seed.filter(|&seed| seed != playback.seed).map(|_| "seed");
    let differs = differs.or(arguments.rate.filter(|&rate| rate != playback.rate).map(|_| "rate"));
    let own = arguments.flags.given.iter().find(|given| !recorded.contains(given));
    if let Some(name) = differs.or(own.map(|(name, _)| name.as_str())) {
        return Err(Error::usage(format!("--{name} differs from the recording's: leave it out")));
    }
    for (name, text) in recorded {
        arguments.flags.find(name).map_or(Ok(()), |flag| flag.check(text)).map_err(|_| {
            Error::new(format!("the recording has --{name} {text:?}, which this game cannot read"))
        })?;
    }
    arguments.flags.given.clone_from(recorded);
    Ok(())
}
