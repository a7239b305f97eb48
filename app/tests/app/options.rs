//! The ready-made screens, and prompts.

use crate::*;
use bluetick::input::InputEvent;
use bluetick::ui::{Options, Pause, Prompt, Settings};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Jump,
    DropBomb,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Jump, Self::DropBomb];
}

#[derive(Clone, Default)]
struct Play {
    jumping: u32,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let keys = Bindings::new()
            .bind(Act::Move, Binding::WASD)
            .bind(Act::Jump, Key::Space)
            .bind(Act::DropBomb, Key::B);
        Settings::new()
            .bindings(keys.bind(Act::Move, Binding::LEFT_STICK).bind(Act::Jump, PadButton::South))
            .load(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Pause::open_if_asked(ctx);
        self.jumping += u32::from(ctx.input().player(0).held(Act::Jump));
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn start(store: &Path) -> Harness {
    let mut game =
        Harness::start(App::new("game").arguments(["--store".as_ref(), store]), Play::default)
            .unwrap();
    game.check_rollback();
    game
}

fn options(game: &mut Harness) -> &mut Harness {
    game.tap(Key::Escape).step(2).click("Options").step(1)
}

fn prompts(game: &Harness) -> [String; 3] {
    [Act::Move, Act::Jump, Act::DropBomb]
        .map(|it| Prompt::of_action(game.context().input(), 0, it).to_string())
}

#[test]
fn the_press_that_closes_the_pause_menu_is_no_jump() {
    let mut game = Harness::new(Play::default);
    game.tap(PadButton::Start).step(3).press(PadButton::South).step(10);
    assert!(game.is_top::<Play>() && game.state::<Play>().jumping == 0);
    game.release(PadButton::South).step(1).press(PadButton::South).step(3);
    assert_eq!(game.state::<Play>().jumping, 3);
}

#[test]
fn quitting_asks_first() {
    let mut game = Harness::new(Play::default);
    assert!(game.tap(Key::Escape).step(2).click("Quit").tap(Key::Escape).step(2).is_top::<Pause>());
    assert!(game.click("Quit").click("Yes").is_over());
}

#[test]
fn settings_are_applied_at_the_next_start_even_if_the_window_was_closed_on_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = start(folder.path());
    options(&mut game).click("Music");
    (0..10).for_each(|_| _ = game.tap(Key::Left).step(2));
    game.click("Fullscreen").click("Controls").click("Jump");
    game.send(InputEvent::KeyLabel { key: Key::Q, label: 'a' }).tap(Key::Q).step(2);
    assert!(game.is_top::<Options>() && game.shows("Reset") && game.close().step(1).is_over());
    game.finish().unwrap();

    let mut game = start(folder.path());
    assert_eq!(game.context().audio().bus_volume(Bus::MUSIC), 0.25);
    assert_eq!(prompts(&game), ["W A S D", "A", "B"]);
    assert_eq!(game.tap(Key::Q).step(3).state::<Play>().jumping, 1);
    assert_eq!(
        prompts(options(&mut game).click("Controls").click("Reset to defaults"))[1],
        "Space"
    );
}

#[test]
fn stored_settings_of_format_1_load_and_bad_ones_leave_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let started = |data: &str| {
        std::fs::write(
            folder.path().join("settings.json"),
            format!(r#"{{"format": 1, "version": 1, "data": {data}"#),
        )
        .unwrap();
        let game = start(folder.path());
        (game.context().audio().master_volume(), prompts(&game)[1].clone())
    };
    let whole = r#"{"volume": 0.5, "music_volume": null, "effects_volume": 1, "fullscreen": false, "vsync": true, "frame_limit": 60,
        "language": "de", "bindings": [{"Jump": ["W"], "Gone": ["X"]}], "key_labels": {"W": "z"}}}"#;
    assert_eq!(started(whole), (0.25, "Z".into()));
    assert_eq!(started(r#"{"volume": 99, "bindings": [{"Jump": []}]}}"#), (1.0, "Space".into()));
    assert_eq!(started(r#"{"volume": 0.5, "#), (1.0, "Space".into()));
}

#[test]
fn a_key_in_use_is_swapped_and_escape_is_asked_about() {
    let mut game = Harness::new(Play::default);
    options(&mut game).click("Controls").click("Drop bomb").tap(Key::W).step(2);
    assert_eq!(prompts(&game), ["B A S D", "Space", "W"]);
    game.click("Jump").tap(Key::Escape).step(2);
    assert!(game.shows("also pauses") && prompts(game.tap(Key::Escape).step(2))[1] == "Space");
    assert_eq!(prompts(game.click("Jump").tap(Key::Escape).step(2).click("Yes"))[1], "Esc");
    assert!(game.tap(Key::Escape).step(2).is_top::<Pause>());
}

#[test]
fn a_drifting_stick_binds_nothing_and_waiting_gives_up() {
    let mut game = Harness::new(Play::default);
    options(&mut game).click("Controls").click("Keyboard").click("Jump");
    for step in 0..290 {
        game.move_stick(0, Side::Right, Vec2::X * [0.3, 0.7][step % 2]).step(1);
    }
    assert!(game.shows("Press a button") && !game.step(20).shows("Press a button"));
    assert_eq!(prompts(&game), ["Left stick", "A", "B"]);
    assert_eq!(
        prompts(game.click("Jump").move_stick(0, Side::Right, Vec2::NEG_Y).step(2))[1],
        "Right stick ↑"
    );
}

#[test]
fn a_prompt_is_for_the_device_used_last() {
    let mut game = Harness::new(Play::default);
    assert_eq!(prompts(game.tap(PadButton::North).step(2))[..2], ["Left stick", "A"]);
    assert_eq!(prompts(game.move_mouse(Vec2::ONE).step(1))[1], "A");
    game.send(InputEvent::KeyLabel { key: Key::W, label: 'z' }).tap(Key::W).step(1);
    assert_eq!(prompts(&game)[..2], ["Z A S D", "Space"]);
}
