use bluetick_input::{
    Binding, Bindings, Change, Input, InputEvent, Key, MouseButton, Script, TouchControls,
};
use glam::{Vec2, vec2};

use crate::{Act, Game};

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];

impl Game {
    fn touch(&mut self, finger: usize, x: f32, y: f32) -> &mut Self {
        self.push(InputEvent::TouchDown { finger, position: vec2(x, y) })
    }

    fn lift(&mut self, finger: usize) -> &mut Self {
        self.push(InputEvent::TouchUp(finger))
    }

    /// Takes a step, and says what each finger does in it.
    fn fingers(&mut self) -> String {
        let touches = self.step().touches().map(|it| {
            let signs = [it.pressed(), it.held(), it.released(), it.cancelled()];
            let what =
                ["lands", "rests", "lifts", "ends"][signs.iter().position(|&is| is).unwrap()];
            format!("{} {what} {}", it.finger(), it.position())
        });
        touches.collect::<Vec<_>>().join("; ")
    }
}

/// On a screen whose shorter side is 1,000.
fn with(controls: TouchControls) -> Game {
    let mut game = Game::default();
    game.input.set_screen_size(vec2(2000.0, 1000.0));
    game.input.set_touch_controls(controls);
    game
}

#[test]
fn fingers_are_followed_apart_and_no_tap_is_lost() {
    let mut game = Game::default();
    game.touch(0, 1.0, 2.0)
        .touch(0, 3.0, 2.0)
        .touch(1, 5.0, 5.0)
        .lift(1)
        .touch(1, 6.0, 6.0)
        .lift(1);
    assert_eq!(game.fingers(), "0 lands [1, 2]; 1 lands [5, 5]");
    assert_eq!(game.fingers(), "0 rests [3, 2]; 1 lifts [5, 5]");
    assert_eq!(game.input.touch(0).unwrap().motion(), vec2(2.0, 0.0));
    assert_eq!(game.push(InputEvent::FocusLost).fingers(), "0 ends [3, 2]; 1 lands [6, 6]");
    game.push(InputEvent::TouchMoved { finger: 0, position: Vec2::ONE });
    assert_eq!(game.touch(10, 0.0, 0.0).touch(2, f32::NAN, 0.0).fingers(), "1 lifts [6, 6]");
    assert_eq!(game.fingers(), "");
}

#[test]
fn a_flood_of_taps_is_bounded_and_a_strict_queue_sees_none() {
    for (strict, presses) in [(false, 32), (true, 1)] {
        let mut game = Game::default();
        game.queue.set_strict(strict);
        (0..1000).for_each(|_| _ = game.touch(0, 1.0, 1.0).lift(0));
        let seen = game.touch(0, 9.0, 9.0).watch(MouseButton::Left, 70);
        assert_eq!(seen.matches('P').count(), presses);
        assert_eq!(game.fingers(), "0 rests [9, 9]");
    }
}

#[test]
fn the_first_finger_is_the_mouse_until_the_real_one_moves() {
    let mouse =
        |input: &Input| (input.mouse_position(), input.mouse_motion(), input.mouse_inside());
    let mut game = Game::default();
    assert_eq!(game.touch(0, 10.0, 20.0).touch(1, 99.0, 99.0).watch(MouseButton::Left, 1), "P");
    assert_eq!(mouse(game.touch(0, 15.0, 20.0).step()), (vec2(15.0, 20.0), Vec2::X * 5.0, true));
    assert_eq!(game.lift(0).watch(MouseButton::Left, 3), "R..");
    assert_eq!(mouse(&game.input), (vec2(15.0, 20.0), Vec2::ZERO, false));
    assert_eq!(mouse(game.push(InputEvent::CursorMoved(Vec2::ONE)).step()).0, Vec2::ONE);

    game.input.set_touch_as_mouse(false);
    assert_eq!(game.touch(0, 50.0, 50.0).watch(MouseButton::Left, 1), ".");
    assert!(game.input.any_pressed() && game.input.mouse_position() == Vec2::ONE);
}

#[test]
fn a_stick_and_a_button_work_actions_whatever_they_are_bound_to() {
    let mut game = with(TouchControls::new().stick(Act::Move).button("Fire", Act::Fire));
    game.input.set_bindings(Bindings::new().bind(Act::Move, Binding::WASD));
    let input = game.touch(0, 280.0, 800.0).touch(1, 1880.0, 800.0).step();
    assert_eq!(input.player(0).axis2(Act::Move), vec2(0.5, 0.0));
    assert!(input.player(0).pressed(Act::Fire) && !input.player(1).held(Act::Fire));
    assert!(input.touches().next().is_none() && !input.held(MouseButton::Left));

    let input = game.touch(0, 200.0, -500.0).lift(1).touch(2, 900.0, 500.0).step();
    assert_eq!(input.player(0).axis2(Act::Move), Vec2::NEG_Y);
    assert!(input.player(0).released(Act::Fire) && input.pressed(MouseButton::Left));
    assert_eq!(game.touch(0, 220.0, 800.0).step().player(0).axis2(Act::Move), Vec2::ZERO);
}

#[test]
fn a_dpad_and_buttons_hold_keys_and_a_thumb_slides_between_them() {
    let controls = TouchControls::new().dpad(ARROWS).button("A", Key::A).button("B", Key::B);
    let mut game = with(controls);
    game.input.set_bindings(Bindings::new().bind(Act::Fire, Key::A));
    assert_eq!(game.touch(0, 300.0, 850.0).step().direction(), Vec2::X);
    assert_eq!(crate::names(game.touch(0, 100.0, 700.0).step().all_held()), ["Left", "Up"]);

    assert!(game.lift(0).touch(1, 1880.0, 800.0).step().player(0).pressed(Act::Fire));
    let input = game.touch(1, 1680.0, 880.0).step();
    assert!(input.released(Key::A) && input.pressed(Key::B));
    assert_eq!(game.down(Key::B).watch(Key::B, 1) + &game.lift(1).watch(Key::B, 1), "HH");
}

/// Recordings hold only the fingers, so they depend on these places.
#[test]
fn the_layout_is_fixed() {
    let controls = TouchControls::new().stick(Act::Move).dpad(ARROWS).button("A", Key::A);
    let game =
        with(controls.button("P", Key::P).at(vec2(0.5, 0.1)).radius(0.05).button("B", Key::B));
    let discs = game.input.touch_controls().map(|it| it.center().extend(it.radius()).round());
    assert_eq!(
        discs.map(|disc| disc.to_string()).collect::<String>(),
        "[200, 800, 160][1800, 800, 160][1880, 440, 80][1000, 100, 50][1680, 520, 80]"
    );
}

#[test]
fn a_finger_that_is_down_does_nothing_to_new_controls_or_after_ignore_held() {
    let button = |key| TouchControls::new().button("", key);
    let mut game = with(button(Key::A));
    game.touch(0, 1880.0, 800.0).step();
    game.input.set_touch_controls(button(Key::A));
    assert_eq!(game.watch(Key::A, 1), "H");
    game.input.set_touch_controls(button(Key::B));
    assert!(game.step().released(Key::A) && !game.input.held(Key::B));

    game.touch(1, 1880.0, 800.0).touch(2, 5.0, 5.0).step();
    game.input.ignore_held();
    assert_eq!((game.input.all_held().count(), game.input.any_pressed()), (0, false));
    assert_eq!(game.touch(2, 6.0, 6.0).fingers() + &game.lift(1).watch(Key::B, 2), "..");
}

#[test]
fn controls_show_from_a_touch_until_a_key() {
    let mut game = with(TouchControls::new().dpad(ARROWS));
    assert!(!game.step().shows_touch_controls());
    assert!(game.touch(0, 300.0, 800.0).lift(0).step().shows_touch_controls());
    assert!(!game.down(Key::A).step().shows_touch_controls());
    assert!(with(TouchControls::new().always_shown()).step().shows_touch_controls());
}

#[test]
fn a_script_touches_and_its_changes_keep_their_bytes() {
    let text = "0 touch 1 down 1 -2\n1 Touch 1 MOVE 2, 0\n2 touch 1 cancel\n3 touch 9 tap 0 0";
    let (script, mut game, mut bytes) = (Script::parse(text).unwrap(), Game::default(), Vec::new());
    for tick in 0..5 {
        game.queue.extend(script.events(tick));
        game.queue.step().iter().for_each(|change| change.encode(&mut bytes));
    }
    assert_eq!(bytes, [0x13, 1, 32, 63, 0x14, 1, 64, 0, 0x16, 1, 0x13, 9, 0, 0, 0x15, 9]);
    for mut bad in [&[0x15, 10][..], &[0x13, 0, 0xFF, 0xFF, 0xFF, 0x7F, 0]] {
        assert_eq!(Change::decode(&mut bad), None);
    }
    for (line, expected) in [("0 touch 10 up", "a finger"), ("0 touch 0 5 5", "down, move, up")] {
        assert!(Script::parse(line).unwrap_err().to_string().contains(expected));
    }
}

#[cfg(feature = "winit-030")]
#[test]
fn the_systems_ids_become_the_lowest_free_fingers() {
    use winit::event::{DeviceId, Touch, TouchPhase::*, WindowEvent};

    let (mut adapter, mut game) = (bluetick_input::WinitAdapter::default(), Game::default());
    let mut step = |touches: &[_]| {
        for &(id, phase, x) in touches {
            let (device_id, location) = (DeviceId::dummy(), (x, 0.0).into());
            let touch = WindowEvent::Touch(Touch { device_id, phase, location, force: None, id });
            adapter.window_event(&touch, |event| game.queue.push(event));
        }
        game.fingers()
    };
    assert_eq!(step(&[(70, Started, 1.0), (71, Started, 2.0)]), "0 lands [1, 0]; 1 lands [2, 0]");
    assert_eq!(step(&[(70, Ended, 5.0), (71, Moved, 3.0)]), "0 lifts [5, 0]; 1 rests [3, 0]");
    let last = [(70, Moved, 6.0), (72, Started, 7.0), (71, Cancelled, 0.0)];
    assert_eq!(step(&last), "0 lands [7, 0]; 1 ends [3, 0]");
}
