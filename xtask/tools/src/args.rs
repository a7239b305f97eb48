//! The command line.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;

use lexopt::prelude::*;

use crate::failure::{Result, misuse};

pub const USAGE: &str = "\
Usage: cargo xtask COMMAND

  ship [NAME] --for PLATFORM [--out FOLDER]   Make FOLDER, ready to run, and FOLDER.zip
  run [NAME] [--web] [--release] [-- FLAGS]   Play the game; with --web, in a page served on loopback
  dev [NAME] [--release] [-- FLAGS]           Play it, rebuilt and resumed whenever its source changes
  rooms [IP:PORT]                             Serve WebRTC rooms, at 127.0.0.1:3536 unless told

PLATFORM is web, windows, linux or macos. NAME can be left out where there is one game.
With --for web, --no-built-in-font makes the page of a game that brings its own font smaller.";

#[derive(Debug, PartialEq, Eq)]
pub enum Task {
    Help,
    Ship(Ship),
    Run(Run),
    Dev(Run),
    Rooms(SocketAddr),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Ship {
    pub name: Option<String>,
    pub platform: Platform,
    pub out: Option<PathBuf>,
    pub built_in_font: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub name: Option<String>,
    pub web: bool,
    pub release: bool,
    /// The game's own.
    pub flags: Vec<OsString>,
}

impl Run {
    /// Whether the game needs the debugger, which it may not have by default.
    pub fn inspects(&self) -> bool {
        self.flags.contains(&"--inspect".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Web,
    Windows,
    Linux,
    MacOs,
}

impl Platform {
    pub fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Windows => "windows",
            Self::Linux => "linux",
            Self::MacOs => "macos",
        }
    }

    fn named(word: &str) -> std::result::Result<Self, String> {
        let mut all = [Self::Web, Self::Windows, Self::Linux, Self::MacOs].into_iter();
        all.find(|platform| platform.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| format!("there is no platform `{word}`"))
    }
}

pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Task> {
    let mut args = args.into_iter();
    let ours: Vec<_> = args.by_ref().take_while(|arg| arg != "--").collect();
    read(lexopt::Parser::from_args(ours), args.collect())
        .or_else(|error| misuse(format!("{error}\n\n{USAGE}")))
}

fn read(
    mut parser: lexopt::Parser,
    flags: Vec<OsString>,
) -> std::result::Result<Task, lexopt::Error> {
    let mut words = Vec::new();
    let (mut platform, mut out, mut web, mut release) = (None, None, false, false);
    let mut built_in_font = true;
    while let Some(arg) = parser.next()? {
        match (words.first().map_or("", String::as_str), arg) {
            (_, Value(word)) => words.push(word.string()?),
            (_, Short('h') | Long("help")) => return Ok(Task::Help),
            ("ship", Long("for")) if platform.is_some() => Err("give --for once")?,
            ("ship", Long("for")) => platform = Some(Platform::named(&parser.value()?.string()?)?),
            ("ship", Long("out")) => out = Some(PathBuf::from(parser.value()?)),
            ("ship", Long("no-built-in-font")) => built_in_font = false,
            ("run", Long("web")) => web = true,
            ("run" | "dev", Long("release")) => release = true,
            ("run" | "dev", arg) => {
                Err(format!("{}; the game's flags go after `--`", arg.unexpected()))?
            }
            (_, arg) => return Err(arg.unexpected()),
        }
    }
    let name = words.get(1).cloned();
    Ok(match words.first().ok_or("name a command")?.as_str() {
        "ship" | "run" | "dev" if words.len() > 2 => Err("name one game")?,
        "ship" if !flags.is_empty() => Err("only `run` and `dev` take flags after `--`")?,
        "ship" if out == Some(PathBuf::new()) => Err("--out needs a folder")?,
        "ship" if !built_in_font && platform != Some(Platform::Web) => {
            Err("--no-built-in-font needs --for web")?
        }
        "ship" => Task::Ship(Ship {
            name,
            platform: platform.ok_or("`ship` needs --for")?,
            out,
            built_in_font,
        }),
        "run" => Task::Run(Run { name, web, release, flags }),
        "dev" if flags.contains(&"--headless".into()) => Err("`dev` needs a window")?,
        "dev" => Task::Dev(Run { name, web, release, flags }),
        "rooms" if words.len() > 2 || !flags.is_empty() => Err("`rooms` takes one address")?,
        "rooms" => Task::Rooms(
            (name.as_deref().unwrap_or("127.0.0.1:3536").parse())
                .map_err(|_| "write the address as IP:PORT, such as 0.0.0.0:3536")?,
        ),
        "help" => Task::Help,
        command => Err(format!("there is no command `{command}`"))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::Failure;

    fn task(line: &str) -> Result<Task> {
        parse(line.split_whitespace().map(OsString::from))
    }

    #[test]
    fn the_name_and_the_folder_can_be_left_out() {
        let Ok(Task::Ship(ship)) = task("ship --for macOS") else { panic!() };
        assert_eq!((ship.name, ship.platform, ship.out), (None, Platform::MacOs, None));
        let Ok(Task::Run(run)) = task("run --web pong -- --web") else { panic!() };
        assert_eq!((run.name, run.web), (Some("pong".into()), true));
        assert_eq!(run.flags, ["--web"]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, cause) in [
            ("", "name a command"),
            ("walk", "no command `walk`"),
            ("ship", "needs --for"),
            ("ship --for amiga", "no platform `amiga`"),
            ("ship --for web --for linux", "once"),
            ("ship --for web --out=", "needs a folder"),
            ("ship --for linux --no-built-in-font", "needs --for web"),
            ("ship one two --for web", "one game"),
            ("ship --for web -- --seed 1", "only `run`"),
            ("dev -- --headless", "needs a window"),
            ("rooms 3536", "IP:PORT"),
            ("run --seed 1", "go after `--`"),
        ] {
            let Err(Failure::Usage(message)) = task(line) else { panic!("{line} is accepted") };
            assert!(message.lines().next().unwrap().contains(cause), "{line}: {message}");
        }
    }
}
