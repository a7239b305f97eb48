//! The sample as a player meets it: a real window, real keys and a real sound server.

use bluetick_rigs::{Desktop, Picture, Process, Sink, Trace, Wayland};
use std::process::Command;

const BACKGROUND: [u8; 3] = [0x1c, 0x2c, 0x4c];

fn minimal() -> Command {
    Command::new(env!("CARGO_BIN_EXE_minimal"))
}

/// The middle of the gold text, while nothing dims it.
fn greeting(picture: &Picture) -> Option<(f32, f32)> {
    picture.center_of(|[red, green, blue]| red > 240 && green > 180 && blue < 60)
}

#[test]
#[ignore = "needs a display and a sound server"]
fn it_plays_from_real_keys() {
    let (desktop, sink, folder) = (Desktop::start(), Sink::start(), tempfile::tempdir().unwrap());
    let (trace, recorder) = (folder.path().join("trace"), sink.record());
    let mut game = Process::spawn(desktop.apply(sink.apply(minimal().arg("--trace").arg(&trace))));
    let window = desktop.window_of(&mut game);
    window.activate();
    let first = window.wait_for_picture("the greeting", |picture| greeting(picture).is_some());
    let (x, y) = greeting(&first).unwrap();
    assert!((x - 400.0).abs() < 20.0 && (y - 300.0).abs() < 20.0, "{x} {y}");
    assert_eq!(first.pixel(5, 595), BACKGROUND);

    // It moves 400 pixels for each second of steps that saw the key held.
    desktop.tap("Up");
    let held = game.wait_for_some("the tap", |_| {
        let trace = Trace::read(&trace);
        Some(trace.releases("Up").first()? - trace.presses("Up")[0])
    });
    let goal = y - (held as f32 * 400.0 / 60.0).min(300.0);
    window.wait_for_picture("the greeting to move up", |picture| {
        greeting(picture).is_some_and(|at| (at.0 - x).abs() < 2.0 && (at.1 - goal).abs() < 1.5)
    });

    // The sink may take a moment to wake, and a busy machine may tear a chime.
    game.wait_for("a chime at 440 Hz", || {
        let before = recorder.samples().left.seconds();
        desktop.tap("space");
        bluetick_rigs::wait_for("a second of sound", || {
            recorder.samples().left.seconds() > before + 1.0
        });
        let chime = recorder.samples().left.between(before..before + 1.0).trimmed();
        (chime.frequency() - 440.0).abs() < 5.0
    });

    desktop.tap("Escape");
    let asking = window.wait_for_picture("the question", |picture| greeting(picture).is_none());
    let dimmed = asking.pixel(5, 595).into_iter().zip(BACKGROUND);
    assert!(
        dimmed.into_iter().all(|(now, was)| (f32::from(now) - f32::from(was) * 0.4).abs() <= 1.0)
    );
    assert!(asking.count(|[red, _, blue]| (95..105).contains(&red) && blue < 30) > 500);
    desktop.tap("n");
    window.wait_for_picture("the game again", |picture| greeting(picture).is_some());
    desktop.tap("Escape");
    window.wait_for_picture("the question again", |picture| greeting(picture).is_none());
    desktop.tap("Return");
    game.succeed();

    let trace = Trace::read(&trace);
    assert!(trace.steps.iter().map(|step| step.tick).eq(0..trace.steps.len() as u64));
    assert!(
        trace
            .frames
            .iter()
            .all(|frame| frame.steps_before > 0 && (0.0..1.0).contains(&frame.alpha))
    );
    assert_eq!(["Up", "Escape", "N", "Enter"].map(|key| trace.presses(key).len()), [1, 2, 1, 1]);
}

#[test]
#[ignore = "needs a display and Weston"]
fn it_opens_on_wayland() {
    let desktop = Desktop::start();
    let wayland = Wayland::start(&desktop);
    let _game = Process::spawn(wayland.apply(minimal().arg("--mute")));
    let picture = wayland.window().wait_for_picture("the greeting", |it| greeting(it).is_some());
    assert!(picture.count(|pixel| pixel == BACKGROUND) > 400_000);
}

#[test]
fn checking_rollback_names_the_state_that_cannot_be_saved() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_minimal"));
    let output = command.args(["--headless", "--ticks", "5", "--check-rollback"]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("minimal::Play does not implement State::save"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}
