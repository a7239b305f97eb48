use bluetick_input::InputEvent::{self, Composition, KeyLabel, Text};
use bluetick_input::{Key, PadButton};

use crate::Game;

#[test]
fn text_lasts_one_step_and_has_no_control_characters() {
    let mut game = Game::default();
    assert_eq!(game.push(Text("é\r".into())).push(Text("\t日\u{1b}".into())).step().text(), "é日");
    assert_eq!(game.step().text(), "");
}

#[test]
fn backspace_edits_a_field_in_the_order_typed() {
    let (mut game, mut field) = (Game::default(), String::from("Adé"));
    game.push(Text("\u{8}x\u{8}a!".into())).step().type_into(&mut field);
    assert_eq!(field, "Ada!");
    game.push(Text("\u{8}".repeat(9))).step().type_into(&mut field);
    assert_eq!(field, "");
}

#[test]
fn a_step_types_at_most_1024_characters() {
    let mut game = Game::default();
    game.push(Text("é".repeat(1000))).push(Text("b".repeat(1000)));
    assert_eq!(game.step().text(), "é".repeat(1000) + &"b".repeat(24));
    assert_eq!(game.step().text(), "");
}

#[test]
fn a_composition_stays_until_it_is_changed() {
    let mut game = Game::default();
    game.push(Composition { text: "にほ".into(), caret: Some(4) }).step();
    let input = game.step();
    assert_eq!(
        (input.composition(), input.composition_caret(), input.text()),
        ("にほ", Some(3), "")
    );

    game.push(Composition { text: String::new(), caret: None }).push(Text("日本".into()));
    let input = game.step();
    assert_eq!((input.composition(), input.composition_caret(), input.text()), ("", None, "日本"));

    game.push(Composition { text: "x".into(), caret: Some(99) });
    assert_eq!(game.step().composition_caret(), Some(1));
    assert_eq!(game.push(InputEvent::FocusLost).step().composition(), "");
}

#[test]
fn labels_follow_the_layout_and_fall_back_to_names() {
    let mut game = Game::default();
    let labels = [(Key::W, 'z'), (Key::Minus, 'ß'), (Key::Space, ' ')];
    game.queue.extend(labels.map(|(key, label)| KeyLabel { key, label }));
    let input = game.step();
    let keys = [Key::W, Key::Minus, Key::Space, Key::Digit1];
    assert_eq!(keys.map(|key| input.label(key).to_string()), ["Z", "ß", "Space", "1"]);
    assert_eq!(input.label(PadButton::South).to_string(), "PadSouth");

    assert_eq!(game.push(KeyLabel { key: Key::W, label: 'z' }).queue.step(), []);
    let input = game.push(KeyLabel { key: Key::W, label: 'w' }).step();
    assert_eq!(input.label(Key::W).to_string(), "W");
}
