//! The game in a real window, with real keys.
#![cfg(all(target_os = "linux", feature = "default"))]

use crate::{PROGRAM, match_of};
use bluetick::prelude::*;
use bluetick_rigs::{Desktop, Process, Sink, Trace};
use linesweeper::{Title, sound};
use std::process::Command;

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_game_played_with_real_keys_at_an_uneven_frame_rate_replays_headless() {
    let (desktop, sink, folder) = (Desktop::start(), Sink::start(), tempfile::tempdir().unwrap());
    let [recording, trace] = ["played.btr", "trace"].map(|name| folder.path().join(name));
    let recorder = sink.record();
    let mut command = Command::new(PROGRAM);
    command.arg("--no-vsync").arg("--record").arg(&recording).arg("--trace").arg(&trace);
    let mut game = Process::spawn(desktop.apply(sink.apply(&mut command)));
    let window = desktop.window_of(&mut game);
    window.resize(480, 320);
    window.activate();
    game.wait_for("a frame", || !Trace::read(&trace).frames.is_empty());

    desktop.tap("Return");
    for (round, key) in ["Left", "Right", "Down", "Left", "Right"].into_iter().enumerate() {
        desktop.key_down(key);
        ["c", "Up", "z", "Up"].into_iter().for_each(|key| desktop.tap(key));
        // Freezing the game makes one long frame, and keys that arrive in a heap.
        game.hang();
        desktop.tap("space");
        std::thread::sleep(Duration::from_millis(70 + 30 * round as u64));
        game.resume();
        desktop.key_up(key);
        game.wait_for("the drop", || Trace::read(&trace).releases("Space").len() > round);
    }
    desktop.tap("Escape");
    game.wait_for("the pause", || !Trace::read(&trace).releases("Escape").is_empty());
    assert!(recorder.wait_for_sound(1.0).left.rms() > 0.005);
    window.close();
    let played = game.succeed();

    let frames = Trace::read(&trace).frames;
    let mut gaps: Vec<_> = frames.windows(2).map(|pair| pair[1].at_us - pair[0].at_us).collect();
    gaps.sort();
    assert!(gaps[gaps.len() - 1] > gaps[0] + 50_000, "the frames were even: {gaps:?}");

    let mut replay = Command::new(PROGRAM);
    let replayed =
        Process::spawn(replay.args(["--headless", "--replay"]).arg(&recording)).succeed();
    assert!(played.contains("checksum="));
    assert_eq!(replayed.lines().last(), played.lines().last());

    let seen = Harness::replay(linesweeper::app(), Title::default, recording).unwrap();
    assert_eq!((seen.times_played(sound::DROP), seen.times_played(sound::PAUSE)), (5, 1));
    assert!(match_of(&seen).held.is_some());
}
