//! The sample as a whole program.

use bluetick_rigs::{Desktop, Picture, Process};
use std::process::Command;

fn swarm(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_swarm"));
    command.args(flags.split(' '));
    command
}

fn is_lit([red, green, blue]: [u8; 3]) -> bool {
    red.max(green).max(blue) > 40
}

#[test]
fn a_count_past_the_limit_is_refused() {
    let mut game = Process::spawn(&mut swarm("--headless --count 5000001"));
    assert_eq!(game.wait().code(), Some(2));
    assert!(game.stderr().contains("the most is 5000000"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hundred_thousand_sprites_cover_most_of_the_screen() {
    let folder = tempfile::tempdir().unwrap();
    Process::spawn(swarm("--headless --ticks 60 --screenshot a.png").current_dir(&folder))
        .succeed();
    let picture = Picture::open(folder.path().join("a.png"));
    let lit = picture.count(is_lit) as f32 / picture.pixels().len() as f32;
    assert!((0.7..0.9).contains(&lit), "{lit}");
}

#[test]
#[ignore = "needs a display"]
fn the_arrows_blow_the_swarm_and_escape_quits() {
    let desktop = Desktop::start();
    let mut game = Process::spawn(desktop.apply(&mut swarm("--count 2000 --mute")));
    let window = desktop.window_of(&mut game);
    window.activate();
    window.wait_for_picture("the swarm", |picture| picture.count(is_lit) > 20_000);
    desktop.key_down("Right");
    window.wait_for_picture("the swarm to drift right", |picture| {
        picture.center_of(is_lit).is_some_and(|(x, _)| x > 700.0)
    });
    desktop.tap("Escape");
    game.succeed();
}
