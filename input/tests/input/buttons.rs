use bluetick_input::{Button, Input, InputEvent, InputQueue, Key, MouseButton, PadButton};
use glam::{Vec2, vec2};

use crate::{Game, every_button, names};

#[test]
fn a_press_is_seen_by_one_step_and_held_in_the_rest() {
    assert_eq!(Game::default().down(Key::Space).watch(Key::Space, 3), "PHH");
}

#[test]
fn a_tap_between_steps_is_down_for_one_step() {
    for button in every_button() {
        assert_eq!(Game::default().tap(button).watch(button, 3), "PR.", "{button}");
    }
}

#[test]
fn two_taps_between_steps_take_four_steps() {
    assert_eq!(Game::default().tap(Key::Space).tap(Key::Space).watch(Key::Space, 5), "PRPR.");
}

#[test]
fn letting_go_and_pressing_again_between_steps_is_a_second_press() {
    let mut game = Game::default();
    game.down(Key::A).step();
    assert_eq!(game.up(Key::A).down(Key::A).watch(Key::A, 3), "RPH");
}

#[test]
fn going_down_twice_is_one_press_and_a_stray_release_is_none() {
    let mut game = Game::default();
    assert_eq!(game.up(Key::A).watch(Key::A, 1), ".");
    assert_eq!(game.down(Key::A).down(Key::A).watch(Key::A, 2), "PH");
    assert_eq!(game.down(Key::A).watch(Key::A, 1), "H");
}

#[test]
fn strict_sampling_misses_a_tap_and_sees_a_hold() {
    let mut game = Game::default();
    game.queue.set_strict(true);
    assert_eq!(game.tap(Key::A).watch(Key::A, 2), "..");
    assert_eq!(game.tap(PadButton::South).watch(PadButton::South, 2), "..");
    assert_eq!(game.tap(Key::A).down(Key::A).watch(Key::A, 2), "PH");
}

#[test]
fn every_device_crosses_the_same_boundary_whatever_else_is_waiting() {
    let mut game = Game::default();
    game.tap(Key::A).tap(Key::A).down(PadButton::South).tap(MouseButton::Left).down(Key::Space);
    assert_eq!(names(game.step().all_pressed()), ["A", "Space", "MouseLeft", "PadSouth"]);
    assert_eq!(names(game.step().all_released()), ["A", "MouseLeft"]);
    assert!(!game.input.any_pressed());
    assert_eq!(names(game.input.all_held()), ["Space", "PadSouth"]);
    assert!(game.step().any_pressed());
}

#[test]
fn losing_the_focus_releases_everything_once() {
    let mut game = Game::default();
    game.down(Key::D).down(MouseButton::Left).down(PadButton::South).stick(1.0, 0.0).step();
    let input = game.push(InputEvent::FocusLost).step();
    assert_eq!(names(input.all_released()), ["D", "MouseLeft", "PadSouth", "PadLeftStickRight"]);
    assert_eq!(input.direction(), Vec2::ZERO);
    // The real release may still arrive.
    game.up(Key::D);
    assert_eq!(game.queue.step(), []);
}

#[test]
fn a_flood_keeps_32_taps_and_ends_as_the_key_was_left() {
    for (left_down, expected) in [(false, "PR".repeat(32) + "."), (true, "PR".repeat(31) + "PHH")] {
        let mut game = Game::default();
        for _ in 0..10_000 {
            game.tap(Key::A);
        }
        game.push(InputEvent::Key { key: Key::A, down: left_down });
        assert_eq!(game.watch(Key::A, 65), expected);
    }
}

#[test]
fn skipping_the_backlog_leaves_only_how_things_stand() {
    let mut game = Game::default();
    game.down(Key::A).step();
    game.up(Key::A).tap(Key::B).tap(Key::C).down(Key::C).tap(PadButton::Start);
    game.push(InputEvent::Text("bcc".into())).push(InputEvent::Wheel(Vec2::Y));
    game.queue.skip_backlog();
    let input = game.step();
    assert_eq!((names(input.all_pressed()), names(input.all_released())), (vec!["C"], vec!["A"]));
    assert_eq!((input.text(), input.wheel()), ("", Vec2::ZERO));
    assert_eq!(game.queue.step(), []);
}

#[test]
fn direction_takes_any_device_and_is_never_longer_than_one() {
    let direction = |buttons: &[Button]| {
        let mut game = Game::default();
        game.queue.extend(buttons.iter().map(|&button| InputEvent::down(button)));
        game.step().direction()
    };
    assert_eq!(direction(&[Key::Up.into()]), Vec2::NEG_Y);
    assert_eq!(direction(&[Key::S.into()]), Vec2::Y);
    assert_eq!(direction(&[PadButton::Left.into()]), Vec2::NEG_X);
    assert_eq!(direction(&[Key::Left.into(), Key::D.into()]), Vec2::ZERO);
    let diagonal = direction(&[Key::Right.into(), Key::D.into(), Key::Down.into()]);
    assert_eq!(diagonal, vec2(0.707, 0.707));
    assert_eq!(Game::default().stick(0.0, 0.6).step().direction(), vec2(0.0, 0.5));
}

#[test]
fn names_read_back_in_any_case() {
    for button in every_button() {
        assert_eq!(button.to_string().parse::<Button>().unwrap(), button);
        assert_eq!(button.name().to_uppercase().parse::<Button>().unwrap(), button);
    }
    assert_eq!("page_up".parse::<Key>().unwrap(), Key::PageUp);
    assert_eq!("7".parse::<Key>().unwrap(), Key::Digit7);
    let error = "MouseLeft".parse::<Key>().unwrap_err();
    assert_eq!(error.to_string(), r#"expected a key, found "MouseLeft""#);
    assert!("".parse::<Button>().is_err() && "-".parse::<Button>().is_err());
}

#[test]
fn queues_and_snapshots_are_plain_values() {
    fn plain<T: Clone + Default + Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(plain::<Input>() + plain::<InputQueue>() < 5000);
}

#[test]
fn an_ignored_button_is_up_until_it_is_pressed_again() {
    let buttons: [Button; 4] = [
        Key::Enter.into(),
        MouseButton::Left.into(),
        PadButton::South.into(),
        PadButton::LeftStickUp.into(),
    ];
    for button in buttons {
        let mut game = Game::default();
        assert_eq!(game.down(button).watch(button, 1), "P");
        game.input.ignore_held();
        assert!(!game.input.any_pressed() && !game.input.held(button));
        assert_eq!(game.down(button).watch(button, 2), "..");
        assert_eq!(game.up(button).watch(button, 2), "..");
        assert_eq!(game.down(button).watch(button, 2), "PH");
    }
}
