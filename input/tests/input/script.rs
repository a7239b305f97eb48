use bluetick_input::{InputEvent, Key, MouseButton, PadButton, Script, Side};
use glam::vec2;

use crate::Game;

pub const TEXT: &str = r#"# Every kind of line
30 down Left
45 up Left
60 tap Space
70 cursor 100 50.5
70 tap MouseLeft
75 motion -3 4
75 wheel 0 1
80 text "Zoë ""#;

fn all(script: &Script) -> Vec<(u64, InputEvent)> {
    let ticks = 0..=script.last_tick().unwrap_or(0);
    ticks.flat_map(|tick| script.events(tick).map(move |event| (tick, event))).collect()
}

#[test]
fn every_kind_of_line_gives_its_events() {
    let pads = "90 stick left 1 -0.5\n90 pad 1 trigger right 0.25\n\
        91 pad 2 connect\n92 pad 2 down PadSouth\n93 pad 2 disconnect";
    let expected = [
        (30, InputEvent::down(Key::Left)),
        (45, InputEvent::up(Key::Left)),
        (60, InputEvent::down(Key::Space)),
        (61, InputEvent::up(Key::Space)),
        (70, InputEvent::CursorMoved(vec2(100.0, 50.5))),
        (70, InputEvent::down(MouseButton::Left)),
        (71, InputEvent::up(MouseButton::Left)),
        (75, InputEvent::MouseMotion(vec2(-3.0, 4.0))),
        (75, InputEvent::Wheel(vec2(0.0, 1.0))),
        (80, InputEvent::Text("Zoë ".into())),
        (90, InputEvent::Stick { slot: 0, side: Side::Left, value: vec2(1.0, -0.5) }),
        (90, InputEvent::Trigger { slot: 1, side: Side::Right, value: 0.25 }),
        (91, InputEvent::PadConnected(2)),
        (92, InputEvent::PadButton { slot: 2, button: PadButton::South, down: true }),
        (93, InputEvent::PadDisconnected(2)),
    ];
    assert_eq!(all(&Script::parse(format!("{TEXT}\n{pads}")).unwrap()), expected);
}

#[test]
fn taps_on_neighbouring_ticks_are_all_seen_in_any_order_of_lines() {
    for text in ["1 tap A\n2 tap A", "2 tap A\n1 tap A"] {
        let (script, mut game) = (Script::parse(text).unwrap(), Game::default());
        let steps = (0..6).map(|tick| {
            game.queue.extend(script.events(tick));
            game.watch(Key::A, 1)
        });
        assert_eq!(steps.collect::<String>(), ".PRPR.");
    }
}

#[test]
fn a_script_as_people_type_and_save_it_reads_the_same() {
    let clean = Script::parse(TEXT).unwrap();
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 8] = [
        TEXT.replace('\n', "\r\n").into(),
        TEXT.replace('\n', "\r").into(),
        TEXT.replace('\n', "  # so\n\n\t ").into(),
        TEXT.replace("0 ", "0\u{a0}\t ").into(),
        TEXT.replace("down Left", "DOWN arrow_left#go").replace("100 ", "100, ").into(),
        format!("\u{feff}{TEXT}").into(),
        [b"# caf\xe9\n", TEXT.as_bytes()].concat(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(Script::parse(&variant).unwrap(), clean, "{}", variant.escape_ascii());
    }
    assert_eq!(Script::parse("").unwrap().last_tick(), None);
}

#[test]
fn text_is_bare_or_quoted() {
    for (line, text) in [
        ("0 text Hello, World # hi", "Hello, World"),
        (r##"0 text "#1 ""Ada""" # a "name""##, r##"#1 "Ada""##),
    ] {
        assert_eq!(all(&Script::parse(line).unwrap()), [(0, InputEvent::Text(text.into()))]);
    }
}

#[test]
fn errors_name_the_line_and_the_word() {
    for (line, word) in [
        ("soon tap A", r#""soon""#),
        ("-1 tap A", r#""-1""#),
        ("1.5 tap A", r#""1.5""#),
        ("18446744073709551615 tap A", r#""18446744073709551615""#),
        ("5 hit A", r#""hit""#),
        ("5 tap Spcae", r#""Spcae""#),
        ("5 tap # A", "nothing"),
        ("5 tap A B", r#""B""#),
        ("5 stick up 0 1", r#""up""#),
        ("5 stick left 0,5 0", r#""0,5""#),
        ("5 stick left 2 0", r#""2""#),
        ("5 cursor NaN 0", r#""NaN""#),
        ("5 pad 8 tap PadSouth", r#""8""#),
        ("5 pad 1 tap Left", r#""Left""#),
        ("5 pad 1 cursor 0 0", r#""cursor""#),
        ("5 text \"open", r#""\"open""#),
    ] {
        let message = Script::parse(format!("1 tap A\r\n\r\n{line}")).unwrap_err().to_string();
        assert!(message.starts_with("line 3: expected "), "{message}");
        assert!(message.ends_with(&format!(", found {word}")), "{message}");
    }
    assert!(Script::parse(b"0 text caf\xe9").unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn a_missing_or_oversized_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.txt");
    assert!(Script::load(&path).unwrap_err().to_string().contains("demo.txt: "));
    std::fs::File::create(&path).unwrap().set_len(17 << 20).unwrap();
    let message = Script::load(&path).unwrap_err().to_string();
    assert!(message.ends_with("demo.txt: more than 16777216 bytes in the file"), "{message}");
}
