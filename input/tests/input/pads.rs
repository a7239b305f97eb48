use bluetick_input::InputEvent::{PadConnected, PadDisconnected, Trigger};
use bluetick_input::{MAX_PADS, Pad, PadButton, Rumble, Side};
use glam::{Vec2, vec2};

use crate::Game;

#[test]
fn the_dead_zone_is_radial_and_stretches_the_rest() {
    let mut game = Game::default();
    let mut read = |x, y| game.stick(x, y).step().pad(0).stick(Side::Left);
    assert_eq!(read(0.1, 0.1), Vec2::ZERO);
    assert_eq!(read(0.6, 0.0), vec2(0.5, 0.0));
    assert_eq!(read(0.99997, 0.0), Vec2::X);
    assert_eq!(read(1.0, 1.0), vec2(0.707, 0.707));
    assert!(read(0.15, 0.15).min_element() > 0.0);
}

#[test]
fn the_dead_zone_can_be_changed_under_a_stick_that_is_still() {
    let mut game = Game::default();
    game.stick(0.6, 0.0).step();
    for (radius, x) in [(0.0, 0.6), (f32::NAN, 0.6), (0.5, 0.2), (7.0, 0.0)] {
        game.queue.set_dead_zone(radius);
        assert_eq!(game.step().pad(0).stick(Side::Left).x, x);
    }
    assert_eq!(game.queue.dead_zone(), 0.9);
}

#[test]
fn a_trembling_stick_or_trigger_is_one_press() {
    let mut game = Game::default();
    let travel = [0.49, 0.51, 0.49, 0.51, 0.3];
    let stick = travel.map(|x| game.stick(x, 0.0).watch(PadButton::LeftStickRight, 1));
    assert_eq!(stick.concat(), ".PHHR");
    let pull = |value| Trigger { slot: 0, side: Side::Right, value };
    let trigger = travel.map(|value| game.push(pull(value)).watch(PadButton::RightTrigger, 1));
    assert_eq!(trigger.concat(), ".PHHR");
    assert_eq!(game.input.pad(0).trigger(Side::Right), 0.3);
}

#[test]
fn a_flick_between_steps_is_a_tap() {
    let mut game = Game::default();
    assert_eq!(game.stick(0.0, -1.0).stick(0.0, 0.0).watch(PadButton::LeftStickUp, 3), "PR.");
}

#[test]
fn unplugging_rests_the_pad_and_late_events_are_ignored() {
    let mut game = Game::default();
    game.push(PadConnected(0)).stick(1.0, 0.0).down(PadButton::South).step();
    game.push(PadDisconnected(0)).stick(1.0, 0.0).down(PadButton::East);
    let pad = game.step().pad(0);
    assert!(!pad.is_connected() && pad.released(PadButton::South) && !pad.held(PadButton::East));
    assert_eq!(pad.stick(Side::Left), Vec2::ZERO);
    assert_eq!(game.down(PadButton::South).step().pad(0), Pad::default());
    assert_eq!(game.push(PadConnected(0)).down(PadButton::South).watch(PadButton::South, 1), "P");
}

#[test]
fn a_second_pad_s_press_counts_while_the_first_holds_the_button() {
    let mut game = Game::default();
    game.pad_down(0, PadButton::Start).step();
    let input = game.pad_down(3, PadButton::Start).step();
    assert!(input.pressed(PadButton::Start));
    assert_eq!([0, 3].map(|slot| input.pad(slot).pressed(PadButton::Start)), [false, true]);
}

#[test]
fn a_slot_past_the_last_is_empty() {
    let mut game = Game::default();
    assert_eq!(game.pad_down(MAX_PADS, PadButton::South).queue.step(), []);
    assert_eq!(game.input.pad(usize::MAX), Pad::default());
}

#[test]
fn rumble_is_brought_into_range() {
    let rumble = Rumble::new(0, 3.0, f32::INFINITY).with_weak(f32::NAN);
    assert_eq!((rumble.strong(), rumble.weak(), rumble.seconds()), (1.0, 0.0, 60.0));
}
