//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;

use crate::failure::{Result, misuse};

pub const USAGE: &str = "\
Usage: cargo xtask COMMAND

  run NAME [--release] [-- FLAGS]  Play a sample or an example
  run NAME --web                   Serve a sample's page on loopback
  dev NAME [--release] [-- FLAGS]  Play a sample, rebuilt and resumed whenever its source changes
  ship NAME --for PLATFORM         Make what players download, for web, windows, linux or macos
       [--out FOLDER]              in FOLDER and FOLDER.zip
  rooms [IP:PORT]                  Serve WebRTC rooms, at 127.0.0.1:3536 unless told
  test [-- FLAGS]                  Run every test; FLAGS go to the test runner
  test --release                   Verify the committed recordings in a release build
  test --cross                     Verify them on 64-bit Arm and Windows
  test --web [PAGE]                Play the samples and a probe in headless Chromium
  accept                           Make today's pictures the golden images
  lint                             Check format, clippy, docs, features, directions and the template
  lint --cross                     Check that Windows, macOS and wasm32 compile
  bench [WORKLOAD] [--rounds N]    Measure Bluetick beside its peers, and print the ratios
  bench WORKLOAD IMPL N            Measure one of them, and print a line of JSON
  new PATH [--git URL]             Start a game of your own
  semver REV                       Check that the public API of a git revision still holds
  check-release [WORD]             Run the slow checks: semver, other platforms, packaging and shipping";

#[derive(Debug, PartialEq, Eq)]
pub enum Task {
    Help,
    Run { name: Option<String>, release: bool, flags: Vec<OsString> },
    Tools { args: Vec<OsString> },
    Test { flags: Vec<OsString> },
    TestRelease,
    TestCross,
    TestWeb { page: Option<String> },
    Accept,
    Lint,
    LintCross,
    Compare { workload: Option<String>, rounds: usize },
    Measure { workload: String, name: String, n: usize },
    New { path: PathBuf, git: Option<String> },
    Semver { revision: String },
    CheckRelease { word: String },
}

pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Task> {
    let args: Vec<_> = args.into_iter().collect();
    let mut rest = args.iter().cloned();
    let ours: Vec<_> = rest.by_ref().take_while(|arg| arg != "--").collect();
    // These are the commands that a maker's own game has too.
    let is = |command: &str| ours.first().is_some_and(|first| first == command);
    if is("ship") || is("dev") || is("rooms") || is("run") && ours.contains(&"--web".into()) {
        return Ok(Task::Tools { args });
    }
    read(lexopt::Parser::from_args(ours), rest.collect())
        .or_else(|error| misuse(format!("{error}\n\n{USAGE}")))
}

fn read(
    mut parser: lexopt::Parser,
    flags: Vec<OsString>,
) -> std::result::Result<Task, lexopt::Error> {
    let mut words = Vec::new();
    let (mut release, mut cross, mut git, mut rounds) = (false, false, None, 3);
    let mut web = false;
    while let Some(arg) = parser.next()? {
        match (words.first().map_or("", String::as_str), arg) {
            (_, Value(word)) => words.push(word.string()?),
            (_, Short('h') | Long("help")) => return Ok(Task::Help),
            ("run" | "test", Long("release")) => release = true,
            ("test" | "lint", Long("cross")) => cross = true,
            ("test", Long("web")) => web = true,
            ("new", Long("git")) => git = Some(parser.value()?.string()?),
            ("bench", Long("rounds")) => rounds = count(&parser.value()?.string()?)?,
            ("run", arg) => {
                return Err(format!("{}; the game's flags go after `--`", arg.unexpected()).into());
            }
            (_, arg) => return Err(arg.unexpected()),
        }
    }
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let first = |rest: &[&str]| rest.first().map(|&word| word.to_owned());
    Ok(match words[..] {
        ["run", ref name @ ..] if name.len() < 2 => Task::Run { name: first(name), release, flags },
        ["test"] if !release && !cross && !web => Task::Test { flags },
        _ if !flags.is_empty() => Err("only `run NAME` and plain `test` take flags after `--`")?,
        ["test", ..] if release && cross || web && (release || cross) => {
            Err("give either --release, --cross or --web")?
        }
        ["test", ref page @ ..] if web && page.len() < 2 => Task::TestWeb { page: first(page) },
        ["test"] if release => Task::TestRelease,
        ["test"] => Task::TestCross,
        ["accept"] => Task::Accept,
        ["lint"] if cross => Task::LintCross,
        ["lint"] => Task::Lint,
        ["bench", ref rest @ ..] if rest.len() < 2 => {
            Task::Compare { workload: first(rest), rounds }
        }
        ["bench", workload, name, n] => {
            Task::Measure { workload: workload.into(), name: name.into(), n: count(n)? }
        }
        ["new", path] if !path.is_empty() => Task::New { path: path.into(), git },
        ["semver", revision] => Task::Semver { revision: revision.into() },
        ["check-release"] => Task::CheckRelease { word: String::new() },
        ["check-release", word] => Task::CheckRelease { word: word.into() },
        ["help"] => Task::Help,
        [] => Err("name a command")?,
        [command, ..] if USAGE.contains(&format!("\n  {command} ")) => {
            Err(format!("wrong arguments for `{command}`"))?
        }
        [command, ..] => Err(format!("there is no command `{command}`"))?,
    })
}

fn count(word: &str) -> std::result::Result<usize, String> {
    let number = word.parse().ok().filter(|n| (1..=10_000_000).contains(n));
    number.ok_or_else(|| format!("`{word}` is not a whole number from 1 to 10000000"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::Failure;

    fn task(line: &str) -> Result<Task> {
        parse(line.split_whitespace().map(OsString::from))
    }

    #[test]
    fn everything_after_the_dashes_is_the_games() {
        let flags = ["--help", "--", "--release"].map(OsString::from).to_vec();
        let run = Task::Run { name: Some("swarm".into()), release: false, flags };
        assert_eq!(task("run swarm -- --help -- --release"), Ok(run));
    }

    #[test]
    fn each_form_is_read() {
        let measure = Task::Measure { workload: "step".into(), name: "hecs".into(), n: 10 };
        for (line, expected) in [
            ("test", Task::Test { flags: vec![] }),
            ("test --release", Task::TestRelease),
            ("test --cross", Task::TestCross),
            ("test --web probe", Task::TestWeb { page: Some("probe".into()) }),
            ("lint --cross", Task::LintCross),
            ("bench --rounds=5", Task::Compare { workload: None, rounds: 5 }),
            ("bench step hecs 10", measure),
            ("new --git u p", Task::New { path: "p".into(), git: Some("u".into()) }),
            ("check-release", Task::CheckRelease { word: String::new() }),
            ("check-release ships", Task::CheckRelease { word: "ships".into() }),
            ("lint -h", Task::Help),
        ] {
            assert_eq!(task(line), Ok(expected));
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, cause) in [
            ("", "name a command"),
            ("walk", "no command `walk`"),
            ("run swarm --count 5", "'--count'; the game's flags go after `--`"),
            ("run one two", "wrong arguments for `run`"),
            ("lint --release", "'--release'"),
            ("lint -- x", "take flags after"),
            ("test --cross --release", "either"),
            ("bench step hecs", "wrong arguments for `bench`"),
            ("bench step hecs 0", "`0` is not a whole number"),
            ("bench --rounds many", "`many` is not"),
            ("new p --git", "--git"),
            ("semver", "wrong arguments for `semver`"),
        ] {
            let Err(Failure::Usage(message)) = task(line) else { panic!("{line} is accepted") };
            assert!(message.lines().next().unwrap().contains(cause), "{line}: {message}");
        }
    }
}
