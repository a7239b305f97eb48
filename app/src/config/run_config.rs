use super::{App, Arguments, MAX_WINDOW_SIDE, files};
use crate::{Error, Result};
use bluetick_clock::{Clock, Rate};
use bluetick_render::Screen;

/// A game's settings, checked, with its arguments applied.
#[derive(Clone)]
pub(crate) struct RunConfig {
    pub app: App,
    pub arguments: Arguments,
    /// Holds the rate and the policy for catching up.
    pub clock: Clock,
    pub seed: u64,
}

impl RunConfig {
    pub fn new(mut app: App, mut arguments: Arguments) -> Result<Self> {
        check(&app, &arguments)?;
        follow_room(&app, &mut arguments)?;
        app.vsync &= !arguments.no_vsync;
        app.loop_thread |= arguments.loop_thread;
        app.frame_limit = arguments.frame_limit.map(u32::from).or(app.frame_limit);

        let repeatable =
            !arguments.has_player() || arguments.in_harness || arguments.ticks.is_some();
        let fresh_seed = || if repeatable { 0 } else { random_seed() };
        let seed = arguments.seed.or(app.seed).unwrap_or_else(fresh_seed);
        let clock = clock(&app, arguments.rate.unwrap_or(app.rate.clone()?))?;
        Ok(Self { app, arguments, clock, seed })
    }

    /// What a game with no window sees.
    pub fn default_screen(&self) -> Screen {
        Screen::new(self.app.size.0, self.app.size.1)
    }

    /// Starts as a recording did. Arguments that say the same are welcome.
    pub fn follow_recording(
        &mut self,
        seed: u64,
        rate: Rate,
        flags: &[(String, String)],
    ) -> Result {
        let arguments = &mut self.arguments;
        let differs = arguments.seed.filter(|&given| given != seed).map(|_| "seed");
        let differs = differs.or(arguments.rate.filter(|&given| given != rate).map(|_| "rate"));
        let own = arguments.flags.given.iter().find(|given| !flags.contains(given));
        if let Some(name) = differs.or(own.map(|(name, _)| name.as_str())) {
            return Err(Error::usage(format!(
                "--{name} differs from the recording's: leave it out"
            )));
        }
        for (name, text) in flags {
            arguments.flags.find(name).map_or(Ok(()), |flag| flag.check(text)).map_err(|_| {
                Error::new(format!(
                    "the recording has --{name} {text:?}, which this game cannot read"
                ))
            })?;
        }
        arguments.flags.given = flags.into();
        files::check_distinct(arguments)?;
        if let Some(own) = self.app.rate.clone().ok().filter(|&own| own != rate) {
            arguments.rate = Some(rate);
            if self.app.rate_pinned {
                log::warn!("the game is pinned at {own}, but runs at the recording's {rate}");
            }
        }
        (self.seed, self.clock) = (seed, clock(&self.app, rate)?);
        Ok(())
    }
}

/// In world sync, `--room` alone is `--join`, which a recording holds.
fn follow_room(app: &App, Arguments { room, flags, .. }: &mut Arguments) -> Result {
    let Some(address) = room.clone() else { return Ok(()) };
    let (syncs, has_matches) = app.ways_online();
    if !syncs && !has_matches {
        return Err(Error::usage(format!("{} cannot go online: leave out --room", app.name)));
    } else if flags.get("join").is_some() {
        return Err(Error::usage("give --join or --room, not both"));
    } else if !address.contains("://") {
        return Err(Error::usage(format!(
            "--room cannot be {address:?}: write ws://SERVER:PORT/NAME"
        )));
    } else if syncs && flags.get("host").is_none() {
        flags.given.extend(room.take().map(|address| ("join".into(), address)));
    }
    Ok(())
}

fn random_seed() -> u64 {
    std::cfg_select! {
        // There the standard library's keys are the same in every run.
        target_family = "wasm" => (js_sys::Math::random() * (1u64 << 53) as f64) as u64,
        _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0),
    }
}

fn clock(app: &App, rate: Rate) -> Result<Clock> {
    let mut clock = Clock::new(rate);
    clock.set_catch_up(app.catch_up)?;
    Ok(clock)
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
    if arguments.replay.is_some() && arguments.resume.is_some() {
        return Err(Error::usage("give --replay or --resume, not both"));
    }
    if arguments.seek.is_some() && arguments.replay.is_none() {
        return Err(Error::usage("--seek needs --replay"));
    }
    if arguments.screenshot.is_some() && cfg!(not(feature = "window")) {
        return Err(Error::usage("this build has no `window` feature: leave out --screenshot"));
    }
    files::check_distinct(arguments)
}
