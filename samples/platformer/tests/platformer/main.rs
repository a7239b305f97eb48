//! The sample in a real window.

mod debugger;

use bluetick_rigs::{Desktop, Picture, Process};
use std::process::Command;

fn hero(picture: &Picture) -> Option<(f32, f32)> {
    picture.center_of(|pixel| pixel == [0xff, 0x5c, 0x5c])
}

#[test]
#[ignore = "needs a display"]
fn the_hero_runs_to_a_wall_and_the_camera_follows() {
    let desktop = Desktop::start();
    let mut command = Command::new(env!("CARGO_BIN_EXE_platformer"));
    let store = tempfile::tempdir().unwrap();
    let mut game =
        Process::spawn(desktop.apply(command.args(["--mute", "--store"]).arg(store.path())));
    let window = desktop.window_of(&mut game);
    window.activate();
    window
        .wait_for_picture("the title", |picture| picture.count(|it| it == [0xff, 0xcf, 0x6b]) > 0);
    desktop.tap("Return");
    window.wait_for_picture("the hero", |picture| hero(picture).is_some_and(|(x, _)| x < 150.0));

    // The wall stops the hero at x = 379, which only a camera that has moved shows near the middle.
    desktop.key_down("Right");
    window.wait_for_picture("the hero on the hill", |it| hero(it).is_some_and(|(_, y)| y < 380.0));
    window.wait_for_picture("the hero at the wall", |picture| {
        hero(picture).is_some_and(|(x, y)| (440.0..520.0).contains(&x) && y > 390.0)
    });
    window.close();
    game.succeed();
}
