//! The recording in the repository, and the test that makes it.

use crate::{PROGRAM, bot, match_of};
use bluetick::prelude::*;
use linesweeper::{Title, sound};
use std::process::Command;

pub const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/match.btr");

fn assert_full_session(game: &Harness) {
    assert!(game.ticks() > 3 * 60 * 60, "{} ticks", game.ticks());
    let least = [(sound::HOLD, 20), (sound::QUAD, 5), (sound::CLEAR, 5), (sound::SPIN, 1)];
    let once =
        [sound::BONUS, sound::LEVEL_UP, sound::PAUSE, sound::TOP_OUT].map(|sound| (sound, 1));
    for (sound, least) in least.into_iter().chain(once) {
        let times = game.times_played(sound);
        assert!(times >= least, "{sound:?} was played {times} times, not {least}");
    }
    assert!(!match_of(game).is_over() && match_of(game).score.points > 0);
}

/// With `BLUETICK_ACCEPT=1`, this rewrites the committed file.
#[test]
fn the_bot_plays_a_session_that_replays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.btr");
    let mut game = Harness::record(linesweeper::app().seed(3), Title::default, &file).unwrap();
    bot::play_session(&mut game, 190);
    assert_full_session(&game);
    let played = (game.ticks(), game.checksum());
    game.finish().unwrap();

    let replayed = Harness::replay(linesweeper::app(), Title::default, &file).unwrap();
    assert_eq!((replayed.ticks(), replayed.checksum()), played);
    if std::env::var("BLUETICK_ACCEPT").is_ok_and(|accept| accept == "1") {
        std::fs::copy(file, RECORDING).unwrap();
    }
}

#[test]
fn the_committed_recording_verifies() {
    assert_full_session(&Harness::replay(linesweeper::app(), Title::default, RECORDING).unwrap());
}

#[test]
fn the_committed_recording_verifies_in_the_program_on_one_thread_and_four() {
    let replayed = Harness::replay(linesweeper::app(), Title::default, RECORDING).unwrap();
    let expected = replayed.finish().unwrap().to_string();
    for threads in ["1", "4"] {
        let mut command = Command::new(PROGRAM);
        command.args(["--headless", "--replay", RECORDING]).env("RAYON_NUM_THREADS", threads);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout).lines().last(), Some(&*expected));
    }
}
