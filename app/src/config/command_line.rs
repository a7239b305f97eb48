use crate::{Error, Result};
use bluetick_clock::Rate;
use lexopt::{Arg, Parser};
use std::path::{Path, PathBuf};
use std::{any::type_name, ffi::OsString, fmt::Display, num::NonZeroU32, str::FromStr};

const STANDARD: [(&str, &str); 21] = [
    ("--ticks N", "quit after exactly N steps"),
    ("--headless", "run with no window and no sound device, as fast as possible"),
    ("--seed N", "the generator's seed"),
    ("--rate HZ", "steps a second, from 1 to 10000"),
    ("--no-vsync", "do not wait for the display"),
    ("--frame-limit FPS", "draw at most this many frames a second"),
    ("--loop-thread", "step and draw on a thread of their own"),
    ("--mute", "play no sound"),
    ("--script FILE", "take input from a text file, with lines such as `30 down Left`"),
    ("--record FILE", "write a recording"),
    ("--replay FILE", "play a recording and verify it"),
    ("--seek TICK", "with --replay, begin showing at that tick"),
    ("--inspect", "open the debugger, as F9 does"),
    ("--resume FILE", "run a recording's input at full speed, unverified, and play on"),
    ("--write-script FILE", "write the run's input as a script"),
    ("--store FOLDER", "keep saves and settings there"),
    ("--room URL", "meet by WebRTC in a room, such as ws://SERVER:3536/NAME"),
    ("--check-rollback", "after every step, go back 8 and run them again"),
    ("--screenshot FILE.png", "save the last frame"),
    ("--trace FILE", "write a line of JSON for each step and frame"),
    ("--help", "show this"),
];

/// A flag that the game has declared.
#[derive(Clone, Debug)]
pub(crate) struct Flag {
    name: String,
    help: String,
    /// What the help calls its value, and a check of one. A switch has none.
    value: Option<(String, Check)>,
    is_path: bool,
}

type Check = fn(&str) -> Result<(), String>;

impl Flag {
    pub fn switch(name: &str, help: &str) -> Self {
        Self { name: bare(name).into(), help: help.into(), value: None, is_path: false }
    }

    pub fn with_value<T: FromStr<Err: Display>>(name: &str, value: &str, help: &str) -> Self {
        let check: Check = |text| text.parse::<T>().map(drop).map_err(|why| why.to_string());
        let is_path = type_name::<T>() == type_name::<PathBuf>();
        Self { value: Some((value.into(), check)), is_path, ..Self::switch(name, help) }
    }

    /// Refuses a value that the game could not read.
    pub fn check(&self, text: &str) -> Result {
        let outcome = self.value.as_ref().map_or(Ok(()), |(_, check)| check(text));
        outcome.map_err(|why| bad_value(&self.name, text, why))
    }
}

/// Whether the flag of this name has a value, if there is such a flag.
#[cfg(any(target_family = "wasm", test))]
pub(super) fn takes_value(name: &str, declared: &[Flag]) -> Option<bool> {
    let own = declared.iter().find(|flag| flag.name == name).map(|flag| flag.value.is_some());
    let standard = STANDARD.iter().find(|(row, _)| row[2..].split(' ').next() == Some(name));
    own.or(standard.map(|(row, _)| row.contains(' ')))
}

fn bare(name: &str) -> &str {
    name.trim_start_matches('-')
}

/// The game's own flags, and the values that they were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    declared: Vec<Flag>,
    pub given: Vec<(String, String)>,
}

impl Flags {
    #[track_caller]
    pub fn get(&self, name: &str) -> Option<&str> {
        let name = bare(name);
        assert!(
            self.find(name).is_some(),
            "--{name} was not declared with App::flag or App::switch"
        );
        self.given.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub fn find(&self, name: &str) -> Option<&Flag> {
        self.declared.iter().find(|flag| flag.name == name)
    }

    /// The values of those that are declared as a `PathBuf`.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let is_path = |name: &str| self.find(name).is_some_and(|flag| flag.is_path);
        self.given.iter().filter(move |(name, _)| is_path(name)).map(|(_, path)| Path::new(path))
    }

    /// Refuses to take the next flag for the value of this one, unless `=` joins them.
    fn check_value_follows(&self, name: &str, is_path: bool, parser: &mut Parser) -> Result {
        let Some(rest) = parser.try_raw_args() else { return Ok(()) };
        let next = rest.peek().and_then(|next| next.to_str()).unwrap_or_default();
        let Some(flag) = next.strip_prefix("--").and_then(|flag| flag.split('=').next()) else {
            return Ok(());
        };
        let is_standard = |(row, _): &(&str, &str)| row[2..].split(' ').next() == Some(flag);
        if is_path || self.find(flag).is_some() || STANDARD.iter().any(is_standard) {
            return Err(Error::usage(format!(
                "--{name} needs a value, and {next} looks like a flag: if it is the value, write \
                 --{name}={next}"
            )));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "audio"), allow(dead_code))]
pub(crate) struct Arguments {
    pub help: bool,
    pub ticks: Option<u64>,
    pub headless: bool,
    pub seed: Option<u64>,
    pub rate: Option<Rate>,
    pub no_vsync: bool,
    pub frame_limit: Option<NonZeroU32>,
    pub loop_thread: bool,
    pub mute: bool,
    pub script: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub seek: Option<u64>,
    pub inspect: bool,
    pub resume: Option<PathBuf>,
    pub write_script: Option<PathBuf>,
    pub store: Option<PathBuf>,
    pub room: Option<String>,
    pub check_rollback: bool,
    pub screenshot: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub flags: Flags,
    /// Not a flag: whether nobody asked for the recording, so that the game goes on if it fails.
    pub is_record_optional: bool,
    /// Not a flag: whether a test is running the game.
    pub in_harness: bool,
    /// Not a flag: what a test has put in place of sockets.
    #[cfg(feature = "rollback")]
    pub network: Option<bluetick_transport::Network>,
}

impl Arguments {
    /// Whether somebody is at the keys, or a test stands in for them.
    pub fn has_player(&self) -> bool {
        !self.headless && self.script.is_none() && self.replay.is_none()
    }

    #[cfg(feature = "inspector")]
    pub fn has_window(&self) -> bool {
        !self.headless && !self.in_harness
    }

    pub fn parse(given: Vec<OsString>, declared: &[Flag]) -> Result<Self> {
        let flags = Flags { declared: declared.to_vec(), given: Vec::new() };
        let (mut arguments, mut parser) =
            (Self { flags, ..Self::default() }, Parser::from_args(given));
        while let Some(argument) = parser.next().map_err(usage)? {
            match argument {
                Arg::Long(name) => arguments.read(&String::from(name), &mut parser)?,
                Arg::Short('h') => arguments.help = true,
                other => return Err(usage(other.unexpected())),
            }
        }
        Ok(arguments)
    }

    fn read(&mut self, name: &str, parser: &mut Parser) -> Result {
        // The game's come first, so that a standard flag added later cannot take one away.
        if let Some(flag) = self.flags.find(name) {
            let mut text = String::new();
            if flag.value.is_some() {
                self.flags.check_value_follows(name, flag.is_path, parser)?;
                text = value(name, parser)?;
            }
            flag.check(&text)?;
            self.flags.given.push((name.into(), text));
            return Ok(());
        }
        let mut path = || {
            self.flags.check_value_follows(name, true, parser)?;
            parser.value().map(|path| Some(path.into())).map_err(usage)
        };
        match name {
            "help" => self.help = true,
            "headless" => self.headless = true,
            "no-vsync" => self.no_vsync = true,
            "loop-thread" => self.loop_thread = true,
            "mute" => self.mute = true,
            "script" => self.script = path()?,
            "record" => self.record = path()?,
            "replay" => self.replay = path()?,
            "resume" => self.resume = path()?,
            "write-script" => self.write_script = path()?,
            "check-rollback" => self.check_rollback = true,
            "screenshot" => self.screenshot = path()?,
            "store" => self.store = path()?,
            "trace" => self.trace = path()?,
            "room" => {
                self.flags.check_value_follows(name, true, parser)?;
                self.room = Some(value(name, parser)?);
            }
            "inspect" => self.inspect = true,
            "seek" => self.seek = Some(value(name, parser)?),
            "ticks" => self.ticks = Some(value(name, parser)?),
            "seed" => self.seed = Some(value(name, parser)?),
            "frame-limit" => self.frame_limit = Some(value(name, parser)?),
            "rate" => {
                self.rate = Some(Rate::per_second(value(name, parser)?).map_err(Error::usage)?)
            }
            _ => return Err(usage(format_args!("unknown flag --{name}"))),
        }
        Ok(())
    }
}

fn value<T: FromStr<Err: Display>>(name: &str, parser: &mut Parser) -> Result<T> {
    let text = parser.value().and_then(lexopt::ValueExt::string).map_err(usage)?;
    text.parse().map_err(|why| bad_value(name, &text, why))
}

fn bad_value(name: &str, text: &str, why: impl Display) -> Error {
    usage(format_args!("--{name} cannot be {text:?}: {why}"))
}

fn usage(problem: impl Display) -> Error {
    Error::usage(format!("{problem}; --help lists the flags"))
}

pub(crate) fn help(title: &str, declared: &[Flag]) -> String {
    let own = declared.iter().map(|flag| match &flag.value {
        Some((value, _)) => (format!("--{} {value}", flag.name), flag.help.as_str()),
        None => (format!("--{}", flag.name), flag.help.as_str()),
    });
    let rows = own.chain(STANDARD.map(|(flag, help)| (flag.into(), help)));
    rows.fold(format!("{title}\n\n"), |text, (flag, help)| text + &format!("  {flag:23}{help}\n"))
}
