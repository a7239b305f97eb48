//! These bytes are in people's recordings and packets. If a test here fails, change the code.

use bluetick_input::{
    Actions, Binding, BindingTable, Bindings, Change, InputEvent, Key, MouseButton, PadButton, Side,
};
use glam::vec2;

use crate::{Act, Game, every_button};

/// A code, then the names of the buttons from that code on.
const CODES: &str = "
    04 A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    1E Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0
    28 Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash
    33 Semicolon Quote Backquote Comma Period Slash CapsLock
    3A F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    46 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up
    53 NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter
    59 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
    63 NumpadDecimal IntlBackslash ContextMenu
    67 NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    85 NumpadComma
    87 IntlRo KanaMode IntlYen Convert NonConvert
    90 Lang1 Lang2
    E0 ControlLeft ShiftLeft AltLeft SuperLeft ControlRight ShiftRight AltRight SuperRight
    A0 MouseLeft MouseRight MouseMiddle MouseBack MouseForward
    C0 PadSouth PadEast PadWest PadNorth PadLeftBumper PadRightBumper
    C6 PadLeftTrigger PadRightTrigger PadSelect PadStart PadGuide
    CB PadLeftStickClick PadRightStickClick PadLeft PadRight PadUp PadDown
    D1 PadLeftStickLeft PadLeftStickRight PadLeftStickUp PadLeftStickDown
    D5 PadRightStickLeft PadRightStickRight PadRightStickUp PadRightStickDown";

#[test]
fn buttons_keep_their_names_and_codes() {
    let pinned = CODES.trim().lines().flat_map(|line| {
        let mut words = line.split_whitespace();
        words.clone().skip(1).zip(u8::from_str_radix(words.next().unwrap(), 16).unwrap()..)
    });
    let actual = every_button().into_iter();
    let actual = actual.map(|button| (button.name(), postcard::to_allocvec(&button).unwrap()[0]));
    assert_eq!(actual.collect::<Vec<_>>(), pinned.collect::<Vec<_>>());
    assert_eq!(serde_json::to_string(&Key::Left).unwrap(), r#""Left""#);
    assert_eq!(postcard::from_bytes(&[0xA1]), Ok(MouseButton::Right));
}

#[test]
fn changes_keep_their_bytes() {
    use InputEvent::*;
    let stick = |side| Stick { slot: 1, side, value: vec2(0.0, -0.4) };
    let trigger = |side| Trigger { slot: 1, side, value: 0.25 };
    let south = |down| PadButton { slot: 1, button: self::PadButton::South, down };
    let cases: [(InputEvent, &[u8]); _] = [
        (InputEvent::down(self::Key::Space), &[0x01, 0x2C]),
        (InputEvent::up(self::Key::Space), &[0x00, 0x2C]),
        (InputEvent::down(self::MouseButton::Left), &[0x01, 0xA0]),
        (PadConnected(1), &[0x05, 1]),
        (south(true), &[0x03, 1, 0xC0]),
        (south(false), &[0x02, 1, 0xC0]),
        (stick(Side::Left), &[0x06, 1, 0, 0xF3, 0x03]),
        (stick(Side::Right), &[0x07, 1, 0, 0xF3, 0x03]),
        (trigger(Side::Left), &[0x08, 1, 0xF4, 0x03]),
        (trigger(Side::Right), &[0x09, 1, 0xF4, 0x03]),
        (PadDisconnected(1), &[0x04, 1, 6, 1, 0, 0, 8, 1, 0, 7, 1, 0, 0, 9, 1, 0]),
        (CursorMoved(vec2(1.0, -2.0)), &[0x0A, 32, 63]),
        (CursorLeft, &[0x0B]),
        (MouseMotion(vec2(0.5, 0.0)), &[0x0C, 16, 0]),
        (Wheel(vec2(0.0, 1.0)), &[0x0D, 0, 0xF0, 0x01]),
        (KeyLabel { key: self::Key::W, label: 'z' }, &[0x0E, 0x1A, 0xF4, 0x01]),
        (Text("a\u{8}é".into()), &[b'a', 0x0F, 16, 0x0F, 0xD2, 0x03]),
        (Composition { text: "1".into(), caret: Some(1) }, &[0x10, 0x11, 98, 0x12]),
    ];
    let mut game = Game::default();
    for (event, mut pinned) in cases {
        let (changes, mut bytes) = (game.push(event.clone()).queue.step(), Vec::new());
        changes.iter().for_each(|change| change.encode(&mut bytes));
        assert_eq!(bytes, pinned, "{event:?}");
        assert_eq!(std::iter::from_fn(|| Change::decode(&mut pinned)).collect::<Vec<_>>(), changes);
    }
}

#[test]
fn a_change_that_no_queue_makes_is_refused() {
    let long_stick = [0x06, 0, 0xD0, 0x0F, 0xD0, 0x0F];
    for bytes in [&[1, 0xFF][..], &[1, 0xC0], &[5, 8], &[8, 0, 1], &long_stick, &[0x0A, 0], &[0x13]]
    {
        let mut rest = bytes;
        assert_eq!((Change::decode(&mut rest), rest), (None, bytes));
    }
}

#[test]
fn a_binding_table_keeps_its_bytes() {
    let table: BindingTable = Bindings::new()
        .bind(Act::Move, Binding::WASD)
        .bind(Act::Turn, Binding::axis(Key::Q, Key::E))
        .bind(Act::Fire, Key::Space)
        .bind_for(1, Act::Fire, Binding::amount(PadButton::RightTrigger))
        .into();
    let names = &b"\x04\x04Move\x04Turn\x04Fire\x07OpenMap"[..];
    let rows: [&[u8]; _] = [
        &[0, 0, 3, 4, 0x04, 0x07, 0x1A, 0x16],
        &[0, 1, 2, 2, 0x14, 0x08],
        &[0, 2, 0, 1, 0x2C],
        &[1, 2, 1, 1, 0xC7],
    ];
    let pinned = [names, &[4], &rows.concat()].concat();
    assert_eq!(postcard::to_allocvec(&table).unwrap(), pinned);
    assert_eq!(postcard::from_bytes(&pinned), Ok(table));

    for row in [[32, 0, 0, 1, 0x2C], [0, 4, 0, 1, 0x2C], [0, 0, 2, 1, 0x2C], [0, 0, 0, 1, 0xFF]] {
        assert!(postcard::from_bytes::<BindingTable>(&[names, &[1], &row].concat()).is_err());
    }
}

#[test]
fn actions_are_small_and_keep_their_bytes() {
    let actions = Actions::default().with_held(Act::Fire, true).with_axis(Act::Turn, -1.0);
    let pinned = [4, 0, 1, 1, 0xCF, 0x0F, 0];
    assert_eq!(postcard::to_allocvec(&actions).unwrap(), pinned);
    assert_eq!(postcard::from_bytes(&pinned), Ok(actions));
    assert_eq!(size_of::<Actions>(), 48);

    let seven: Vec<_> = (0..7).map(|action| format!("[{action},1,0]")).collect();
    for axes in ["[0,1000,1000]", "[64,1,0]", &seven.join(",")] {
        assert!(serde_json::from_str::<Actions>(&format!("[0,0,[{axes}]]")).is_err());
    }
}
