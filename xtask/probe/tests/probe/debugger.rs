//! The debugger with a game that fails, or that cannot be saved.
#![cfg(feature = "inspector")]

use crate::*;
use bluetick_rigs::Picture;

fn square(picture: &Picture) -> Option<f32> {
    picture.center_of(|pixel| pixel == [255, 0, 255]).map(|(x, _)| x)
}

fn shows_failure(picture: &Picture) -> bool {
    picture.count(|pixel| pixel == [110, 25, 25]) > 100
}

#[test]
#[ignore = "needs a display"]
fn a_failure_stops_a_tick_before_and_is_the_runs_error_when_the_window_is_closed() {
    let (desktop, folder) = (Desktop::start(), folder());
    for flags in ["--panic-at 30", "--fail-at 30 --loop-thread", "--panic-at 30 --no-save"] {
        let flags = format!("--large --inspect --record run.btr {flags}");
        let mut game = Process::spawn(desktop.apply(no_sound(&mut probe(&folder, &flags))));
        game.wait_for_stderr("tick 30 failed");
        // One that cannot be saved has another window by then.
        game.wait_for("the message", || shows_failure(&desktop.screenshot()));
        desktop.window_of(&mut game).close();
        let Ended { status, stderr, .. } = Ended::of(&mut game);
        let last = stderr.rsplit_once("error: ").unwrap().1;
        assert!(status == Some(1) && last.contains("the probe was told to"), "{stderr}");
        let replay = without_display(&folder, "--headless --replay run.btr");
        assert!(replay.status != Some(0) && replay.stderr.contains("told to"), "{replay:?}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_game_that_cannot_be_saved_goes_back_by_being_launched_again() {
    let (desktop, folder) = (Desktop::start(), folder());
    std::fs::write(folder.path().join("script"), "1 down Right\n101 up Right").unwrap();
    let mut live = Live::start(&desktop, &folder, "--large --inspect --no-save --script script");
    live.wait_for("the move", |trace| trace.steps.len() > 110);
    let moved = square(&live.window.screenshot()).unwrap();
    ["F8", "Home"].iter().for_each(|key| desktop.tap(key));
    live.game.wait_for_stderr("resumed at tick 1: nothing came out differently");

    let window = desktop.window_of(&mut live.game);
    window.activate();
    window.wait_for_picture("the start", |it| square(it).is_some_and(|x| x < moved - 60.0));
    desktop.tap("End");
    window.wait_for_picture("the end", |it| square(it) == Some(moved));
    window.close();
    live.game.succeed();
}

#[test]
#[ignore = "needs a display"]
fn a_click_reaches_the_game_in_its_own_units_unless_it_is_on_a_panel() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut live = Live::start(&desktop, &folder, "--large --inspect");
    let (width, height) = live.window.size();
    let picture = live.window.wait_for_picture("the panels", |it| {
        it.pixel(width - 5, height / 2) == [27; 3]
            && square(it).is_some_and(|x| x < width as f32 / 2.0 - 50.0)
    });
    let (x, y) = picture.center_of(|pixel| pixel == [255, 0, 255]).unwrap();
    for (x, y) in [(width - 5, height / 2), (x as u32, y as u32)] {
        live.window.move_mouse_to(x, y);
        desktop.click(bluetick_rigs::MouseButton::Left);
    }
    let line = live.game.wait_for_line("click");
    let across: f32 = line["click [".len()..].split(',').next().unwrap().parse().unwrap();
    assert!((across - 640.0).abs() < 3.0, "{line}");
}
