use bluetick_input::{
    Binding, Bindings, Change, Input, InputError, InputEvent, Key, MouseButton, PadButton, Script,
    Side,
};
use glam::{Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{Act, Game, every_button};

fn event() -> impl Strategy<Value = InputEvent> {
    let number = || prop_oneof![-1.5..1.5_f32, proptest::num::f32::ANY];
    let pair = || (number(), number()).prop_map(|(x, y)| vec2(x, y));
    let side = || select(&[Side::Left, Side::Right][..]);
    prop_oneof![
        select(every_button()).prop_map(InputEvent::down),
        select(every_button()).prop_map(InputEvent::up),
        Just(InputEvent::down(MouseButton::Left)),
        Just(InputEvent::up(MouseButton::Left)),
        (0..9_usize, side(), pair()).prop_map(|(slot, side, value)| InputEvent::Stick {
            slot,
            side,
            value
        }),
        (0..9_usize, side(), number()).prop_map(|(slot, side, value)| InputEvent::Trigger {
            slot,
            side,
            value
        }),
        (0..9_usize).prop_map(InputEvent::PadConnected),
        (0..9_usize).prop_map(InputEvent::PadDisconnected),
        pair().prop_map(InputEvent::CursorMoved),
        pair().prop_map(InputEvent::MouseMotion),
        pair().prop_map(InputEvent::Wheel),
        any::<String>().prop_map(InputEvent::Text),
        (any::<String>(), proptest::option::of(0..20_usize))
            .prop_map(|(text, caret)| InputEvent::Composition { text, caret }),
        any::<char>().prop_map(|label| InputEvent::KeyLabel { key: Key::W, label }),
        Just(InputEvent::CursorLeft),
        (0..11_usize, pair())
            .prop_map(|(finger, position)| InputEvent::TouchDown { finger, position }),
        (0..11_usize).prop_map(InputEvent::TouchUp),
        Just(InputEvent::FocusLost),
    ]
}

/// `text` with bytes changed, dropped and added.
fn damaged(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b"#\"(),=[]\r\n -.0"[..])];
    vec((any::<Index>(), 0..4_usize, vec(byte, 0..3)), 1..5).prop_map(move |edits| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, dropped, added) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + dropped), added);
        }
        bytes
    })
}

fn names_a_line_of(bytes: &[u8], error: &InputError) -> bool {
    let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
    matches!(error, InputError::Line { line, .. } if (1..=lines).contains(line))
}

fn bindings() -> Bindings<Act> {
    let bindings = Bindings::new().bind(Act::Move, Binding::LEFT_STICK);
    bindings.bind(Act::Move, Binding::WASD).bind(Act::Fire, MouseButton::Left)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bytes_of_the_changes_rebuild_the_snapshot(steps in vec(vec(event(), 0..8), 1..20)) {
        let (mut game, mut replayed) = (Game::default(), Input::default());
        game.input.set_bindings(bindings());
        replayed.set_bindings(bindings());
        for events in steps {
            game.queue.extend(events);
            let (changes, mut bytes) = (game.queue.step(), Vec::new());
            changes.iter().for_each(|change| change.encode(&mut bytes));
            game.input.apply(changes);
            let mut rest = &bytes[..];
            replayed.apply(&std::iter::from_fn(|| Change::decode(&mut rest)).collect::<Vec<_>>());
            prop_assert_eq!(&replayed, &game.input);

            let stick = replayed.pad(0).stick(Side::Left);
            for way in [replayed.direction(), replayed.player(0).axis2(Act::Move), stick] {
                prop_assert!(way.length() <= 1.0 + f32::EPSILON);
            }
        }
        game.push(InputEvent::FocusLost);
        (0..64).for_each(|_| _ = game.step());
        prop_assert_eq!(game.input.all_held().count(), 0);
        prop_assert_eq!(game.queue.step(), []);
    }

    #[test]
    fn no_press_is_lost_or_doubled(steps in vec(vec((0..3_usize, any::<bool>()), 0..6), 1..12)) {
        let buttons = [Key::A.into(), MouseButton::Left.into(), PadButton::LeftTrigger.into()];
        let buttons: [bluetick_input::Button; 3] = buttons;
        let (mut game, mut down, mut made, mut seen) = (Game::default(), [false; 3], [0; 3], [0; 3]);
        for events in steps.into_iter().chain(vec![vec![]; 64]) {
            for (which, is_down) in events {
                made[which] += u32::from(is_down && !down[which]);
                down[which] = is_down;
                if is_down { game.down(buttons[which]) } else { game.up(buttons[which]) };
            }
            let input = game.step();
            (0..3).for_each(|which| seen[which] += u32::from(input.pressed(buttons[which])));
        }
        prop_assert_eq!((seen, buttons.map(|button| game.input.held(button))), (made, down));
    }

    #[test]
    fn a_damaged_script_is_read_or_names_a_line(bytes in damaged(crate::script::TEXT)) {
        match Script::parse(&bytes) {
            Ok(script) => {
                prop_assert!(script.last_tick().is_none_or(|last| script.events(last).count() > 0));
            }
            Err(error) => prop_assert!(names_a_line_of(&bytes, &error), "{error}"),
        }
    }

    #[test]
    fn damaged_bindings_are_read_or_name_a_line(bytes in damaged(crate::bindings_file::TEXT)) {
        match Bindings::<Act>::parse(&bytes) {
            Ok(read) => prop_assert_eq!(Bindings::parse(read.to_string()).unwrap(), read),
            Err(error) => prop_assert!(names_a_line_of(&bytes, &error), "{error}"),
        }
    }
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut game = Game::default();
    game.input.set_bindings(bindings());
    let mut play = |texts: Vec<String>| {
        for text in texts {
            game.push(InputEvent::Text(text)).push(InputEvent::CursorMoved(Vec2::ONE));
            game.tap(Key::W).tap(MouseButton::Left).stick(1.0, 0.0).step();
            game.stick(0.0, 0.0).push(InputEvent::Wheel(Vec2::Y)).step();
        }
    };
    play(vec!["w".into(); 2]);
    let texts = vec!["w".into(); 100];
    assert_eq!(allocation_counter::measure(|| play(texts)).count_total, 0);
}
