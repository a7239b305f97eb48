//! The program in a real window, played by real keys.

use crate::rig::{Match, host, program};
use arena::world::{Seat, map};
use arena::{Play, sound};
use bluetick::prelude::*;
use bluetick_rigs::{Desktop, MouseButton, Picture, Process, Sink, Trace};

/// How many pixels have a colour.
fn count(picture: &Picture, color: Color) -> usize {
    picture.count(|pixel| pixel.iter().zip(color.to_array()).all(|(a, b)| a.abs_diff(b) <= 2))
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_match_played_in_a_window_is_seen_and_heard_and_replays_headless() {
    let (desktop, sink, folder) = (Desktop::start(), Sink::start(), tempfile::tempdir().unwrap());
    let [recording, trace] = ["match.btr", "trace.jsonl"].map(|name| folder.path().join(name));
    let recorder = sink.record();
    let mut command = program();
    command.args(["--players", "4", "--frame-limit", "23"]);
    command.arg("--record").arg(&recording).arg("--trace").arg(&trace);
    let mut game = Process::spawn(desktop.apply(sink.apply(&mut command)));
    let window = desktop.window_of(&mut game);
    window.wait_for_picture("four ships", |picture| {
        Seat::ALL.iter().all(|seat| count(picture, seat.color()) > 1000)
    });
    window.activate();

    let steps = || Trace::read(&trace).steps.len();
    window.move_mouse_to(20, 200);
    desktop.key_down("s");
    desktop.mouse_down(MouseButton::Left);
    game.wait_for("the click", || !Trace::read(&trace).presses("MouseLeft").is_empty());
    let from = steps();
    game.wait_for("two seconds of fire", || steps() > from + 120);
    desktop.mouse_up(MouseButton::Left);
    desktop.key_up("s");

    // The music is in the middle, and the first view's gun is on the left.
    let heard = recorder.samples();
    let (left, right) = (heard.left.rms(), heard.right.rms());
    assert!(left > 1.1 * right && (0.002..0.2).contains(&right), "{left} {right}");

    desktop.tap("Escape");
    window.wait_for_picture("the menu", |picture| count(picture, Color::hex(0x7c8cff)) > 10_000);
    desktop.tap("Up");
    desktop.tap("Return");
    let played = game.succeed();

    let replay = Harness::replay(arena::app(), Play::default, &recording).unwrap();
    assert!(replay.position(Seat::Azure).y > map::landings().next().unwrap().y + 300.0);
    assert!(replay.times_played(sound::BOLT) > 8);
    assert_eq!(played.lines().last(), Some(&*replay.finish().unwrap().to_string()));
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_play_one_match_until_the_host_closes() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let [recording, trace] = ["host.btr", "client.jsonl"].map(|name| folder.path().join(name));
    let command = || {
        let mut command = program();
        desktop.apply(command.args(["--mute", "--frame-limit", "10"]));
        command
    };
    let (mut server, address) =
        host(command().args(["--players", "3", "--record"]).arg(&recording));
    let server_window = desktop.window_of(&mut server);
    let mut client = Process::spawn(command().args(["--join", &address, "--trace"]).arg(&trace));
    let window = desktop.window_of(&mut client);
    window.activate();
    window.wait_for_picture("the last seat's HUD", |it| count(it, Seat::Amber.color()) > 1500);

    desktop.key_down("w");
    client.wait_for("the key", || !Trace::read(&trace).presses("W").is_empty());
    let from = Trace::read(&trace).steps.len();
    client.wait_for("three seconds of flight", || Trace::read(&trace).steps.len() > from + 180);
    desktop.key_up("w");
    server_window.close();
    server.succeed();
    client.succeed();

    let replay = Harness::replay(arena::app(), Play::default, &recording).unwrap();
    let moved = replay.position(Seat::Amber) - map::landings().nth(3).unwrap();
    assert!(moved.y < -100.0, "{moved}");
    assert!(replay.pilot(Seat::Amber).taken_by.is_some());
}
