//! Writing input as a script, and taking over from other input.

use bluetick_input::glam::vec2;
use bluetick_input::{
    Change, Input, InputEvent, InputQueue, Key, MouseButton, PadButton, Script, ScriptWriter, Side,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn event() -> impl Strategy<Value = InputEvent> {
    let point = |most: f32| (-most..=most, -most..=most).prop_map(|(x, y)| vec2(x, y));
    let side = || prop::sample::select(&[Side::Left, Side::Right][..]);
    let key = || prop::sample::select(&[Key::A, Key::Digit1, Key::Left, Key::Enter][..]);
    let pad_button = prop::sample::select(PadButton::ALL);
    prop_oneof![
        (key(), any::<bool>()).prop_map(|(key, down)| InputEvent::Key { key, down }),
        (key(), "[é#\"ß]").prop_map(|(key, label)| {
            InputEvent::KeyLabel { key, label: label.chars().next().unwrap() }
        }),
        "[a #\"é\u{8}\u{2028}]{1,5}".prop_map(InputEvent::Text),
        ("[に#\" ]{0,3}", prop::option::of(0..9_usize))
            .prop_map(|(text, caret)| InputEvent::Composition { text, caret }),
        any::<bool>().prop_map(|down| InputEvent::MouseButton { button: MouseButton::Left, down }),
        point(3000.0).prop_map(InputEvent::CursorMoved),
        Just(InputEvent::CursorLeft),
        point(50.0).prop_map(InputEvent::MouseMotion),
        point(3.0).prop_map(InputEvent::Wheel),
        (0..2_usize, pad_button, any::<bool>())
            .prop_map(|(slot, button, down)| InputEvent::PadButton { slot, button, down }),
        (0..2_usize, side(), point(1.0)).prop_map(|(slot, side, value)| InputEvent::Stick {
            slot,
            side,
            value
        }),
        (0..2_usize, side(), 0.0..=1_f32).prop_map(|(slot, side, value)| InputEvent::Trigger {
            slot,
            side,
            value
        }),
        (0..3_usize, point(3000.0))
            .prop_map(|(finger, position)| InputEvent::TouchDown { finger, position }),
        (0..3_usize).prop_map(InputEvent::TouchUp),
        Just(InputEvent::FocusLost),
    ]
}

fn steps() -> impl Strategy<Value = Vec<Vec<InputEvent>>> {
    prop::collection::vec(prop::collection::vec(event(), 0..6), 1..40)
}

/// Which finger is the mouse depends on the past, which `changes_to` does not carry over.
fn without_touch_as_mouse() -> Input {
    let mut input = Input::default();
    input.set_touch_as_mouse(false);
    input
}

/// The script of some steps, their snapshots, and what the writer says of it.
fn write(mut queue: InputQueue, steps: Vec<Vec<InputEvent>>) -> (String, Vec<Input>, Option<u64>) {
    let (mut writer, mut text) = (ScriptWriter::new(queue.clone()), String::new());
    let mut input = without_touch_as_mouse();
    let step = |events| {
        queue.extend(events);
        let changes = queue.step();
        writer.step(changes, &mut text);
        input.apply(changes);
        input.clone()
    };
    let seen = steps.into_iter().map(step).collect();
    (text, seen, writer.first_difference())
}

fn after(steps: Vec<Vec<InputEvent>>) -> Input {
    write(InputQueue::default(), steps).1.pop().unwrap()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_written_script_gives_the_same_input(
        mut steps in steps(),
        strict: bool,
        dead_zone in prop::sample::select(&[0.0, 0.2, 0.35][..]),
    ) {
        // A window never reports a click before it has said where the cursor is.
        steps[0].insert(0, InputEvent::CursorMoved(vec2(1.0, 1.0)));
        let mut queue = InputQueue::default();
        queue.set_strict(strict);
        queue.set_dead_zone(dead_zone);
        let (text, seen, difference) = write(queue.clone(), steps);
        prop_assert_eq!(difference, None, "{}", text);

        let (script, mut input) = (Script::parse(&text).unwrap(), without_touch_as_mouse());
        for (tick, seen) in (0..).zip(seen) {
            queue.extend(script.events(tick));
            input.apply(queue.step());
            prop_assert_eq!(&input, &seen, "at {} of\n{}", tick, text);
        }
    }

    #[test]
    fn the_changes_to_another_input_leave_the_devices_as_it_has_them(a in steps(), b in steps()) {
        let (mut input, other) = (after(a), after(b));
        input.apply(&input.changes_to(&other));
        let seen = |input: &Input| {
            let pads = [0, 1].map(|slot| input.pad(slot));
            let analogue = [Side::Left, Side::Right].map(|side| {
                pads.map(|pad| (pad.is_connected(), pad.stick(side), pad.trigger(side)))
            });
            let mut field = String::from("field");
            input.type_into(&mut field);
            let cursor = input.mouse_inside().then(|| input.mouse_position());
            let mouse = (cursor, input.mouse_motion(), input.wheel());
            let held = input.touches().filter(|touch| touch.held());
            let fingers: Vec<_> = held.map(|touch| (touch.finger(), touch.position())).collect();
            let composition = (input.composition().to_owned(), input.composition_caret());
            (input.all_held().collect::<Vec<_>>(), analogue, mouse, field, composition, fingers)
        };
        prop_assert_eq!(seen(&input), seen(&other));
    }
}

#[test]
fn the_lines_are_those_that_a_person_would_write() {
    let steps = vec![
        vec![InputEvent::down(MouseButton::Left), InputEvent::CursorMoved(vec2(4.5, 3.0))],
        vec![InputEvent::Text("#1 \"Ada\"\u{8}!".into()), InputEvent::CursorLeft],
        vec![InputEvent::Stick { slot: 1, side: Side::Left, value: vec2(-0.6, 0.0) }],
        vec![InputEvent::PadDisconnected(1)],
    ];
    let expected = r##"0 cursor 4.5 3
0 down MouseLeft
1 leave
1 text "#1 ""Ada"""
1 backspace
1 text "!"
2 pad 1 connect
2 pad 1 stick left -0.6 0
3 pad 1 stick left 0 0
3 pad 1 disconnect
"##;
    assert_eq!(write(InputQueue::default(), steps).0, expected);
}

#[test]
fn a_line_end_in_a_recording_cannot_start_a_line_and_is_owned_up_to() {
    let mut bytes = &b"a\x0F\x14b"[..];
    let changes: Vec<_> = std::iter::from_fn(|| Change::decode(&mut bytes)).collect();
    let (mut writer, mut text) = (ScriptWriter::new(InputQueue::default()), String::new());
    writer.step(&[], &mut text);
    writer.step(&changes, &mut text);
    assert_eq!((&*text, writer.first_difference()), ("1 text \"ab\"\n", Some(1)));
}

#[test]
fn a_bad_label_or_composition_names_its_word() {
    for (line, words) in [
        ("0 label MouseLeft a", "MouseLeft"),
        ("0 label A ab", "one character"),
        ("0 compose \"ab\" 3", "from 0 to 2"),
        ("0 backspace 2", "the end of the line"),
    ] {
        let message = Script::parse(line).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
