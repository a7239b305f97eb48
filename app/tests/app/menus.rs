//! Widgets, worked by each device.

use crate::*;
use bluetick::input::InputEvent;
use bluetick::render::Screen;
use bluetick::ui::{Menu, Ui};
use std::fmt::Write;

#[derive(Clone, Default)]
pub struct Values {
    log: String,
    switch: bool,
    number: f32,
    index: usize,
    text: String,
}

#[derive(Clone)]
pub struct Screenful {
    ui: Ui,
    values: Values,
    build: fn(&mut Menu, &mut Values),
}

impl State for Screenful {
    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.build)(&mut self.ui.menu(ctx, "Title"), &mut self.values);
        let Values { log, switch, number, index, text } = &self.values;
        ctx.add_to_checksum((log, switch, number, index, text));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn screenful(build: fn(&mut Menu, &mut Values)) -> Screenful {
    Screenful { ui: Ui::new(), values: Values::default(), build }
}

fn open(build: fn(&mut Menu, &mut Values)) -> Harness {
    let mut game = Harness::new(|| screenful(build));
    game.check_rollback().step(1);
    game
}

fn values(game: &Harness) -> &Values {
    &game.state::<Screenful>().values
}

fn buttons(menu: &mut Menu, values: &mut Values, labels: &str) {
    for label in labels.chars() {
        values.log.extend(menu.button(label).then_some(label));
    }
}

fn abc(menu: &mut Menu, values: &mut Values) {
    buttons(menu, values, "abc");
    values.log.extend(menu.cancelled().then_some('!'));
}

/// The focus after each press.
fn walk(game: &mut Harness, buttons: &[Key]) -> String {
    buttons.iter().map(|&key| game.tap(key).step(2).focus().unwrap().to_owned()).collect()
}

fn place(game: &mut Harness, label: &str) -> Vec2 {
    game.draw(1.0).iter().find(|item| item.text() == Some(label)).unwrap().bounds().center()
}

#[test]
fn keys_a_pad_the_mouse_and_a_finger_all_press_a_button() {
    let mut game = open(abc);
    game.tap(Key::Enter)
        .step(2)
        .tap(PadButton::Down)
        .step(2)
        .tap(PadButton::South)
        .step(2)
        .click("c");
    let a = place(&mut game, "a");
    game.touch(0, a).step(1).lift(0).step(1).tap(PadButton::East).step(2);
    assert_eq!(values(&game).log, "abca!");
    assert_eq!(game.sounds().len(), 8);
}

#[test]
fn a_press_that_ends_elsewhere_does_nothing() {
    let mut game = open(abc);
    let [a, b] = ["a", "b"].map(|it| place(&mut game, it));
    game.move_mouse(a)
        .press(MouseButton::Left)
        .step(1)
        .move_mouse(b)
        .step(1)
        .release(MouseButton::Left)
        .step(1);
    game.touch(0, a).step(1).send(InputEvent::TouchCancelled(0)).step(2);
    assert_eq!(values(&game).log, "");
}

#[test]
fn something_always_has_the_focus_and_the_keys_win_until_the_mouse_moves() {
    let mut game = open(abc);
    assert_eq!(game.move_mouse(Vec2::ONE).tap(MouseButton::Left).step(2).focus(), Some("a"));
    assert_eq!(game.tap(PadButton::Down).step(2).focus(), Some("b"));
    let a = place(&mut game, "a");
    assert_eq!(game.move_mouse(a).step(1).focus(), Some("a"));
    assert_eq!(game.tap(Key::Up).step(30).focus(), Some("c"));
    assert_eq!(game.move_mouse(a + 1.0).step(1).focus(), Some("a"));
}

#[test]
fn the_focus_goes_by_direction_and_passes_over_what_is_disabled() {
    let mut game = open(|menu, values| {
        menu.grid(3, |menu| buttons(menu, values, "123456"));
        menu.enabled(false, |menu| buttons(menu, values, "x"));
        buttons(menu, values, "z");
    });
    use Key::{Down, Left, Right, Up};
    assert_eq!(
        walk(&mut game, &[Left, Right, Right, Right, Down, Left, Down, Down, Up, Up]),
        "123365z2z5"
    );
    assert_eq!(values(game.click("x")).log, "");
}

#[test]
fn the_focus_stays_on_its_widget_as_others_come_and_goes_to_a_neighbour_of_one_that_leaves() {
    let mut game = open(|menu, values| {
        if values.index == 1 {
            menu.button("new");
        }
        menu.button("first");
        if values.index < 2 {
            values.index += usize::from(menu.button("own"));
        }
    });
    assert_eq!(walk(&mut game, &[Key::Down, Key::Enter, Key::Enter]), "ownownfirst");
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_stops_at_the_end() {
    let mut game = open(abc);
    game.press(Key::Down);
    assert_eq!(
        [20, 10, 200].map(|steps| game.step(steps).focus().unwrap().to_owned()),
        ["b", "c", "c"]
    );
}

#[test]
fn values_change_by_keys_and_by_the_pointer() {
    let mut game = open(|menu, values| {
        menu.slider("slider", &mut values.number, 0.0..=10.0);
        menu.toggle("toggle", &mut values.switch);
        menu.choice("choice", &mut values.index, ["one", "two", "three"]);
    });
    walk(
        &mut game,
        &[Key::Left, Key::Right, Key::Right, Key::Down, Key::Space, Key::Down, Key::Left],
    );
    assert_eq!((values(&game).number, values(&game).switch, values(&game).index), (1.0, true, 2));

    let middle = place(&mut game, "three").with_y(place(&mut game, "slider").y);
    game.click("toggle").click("three").click("slider");
    assert_eq!((values(&game).number, values(&game).switch, values(&game).index), (1.0, false, 0));
    assert!(
        (values(game.move_mouse(middle).press(MouseButton::Left).step(1)).number - 5.0).abs() < 0.1
    );
    assert_eq!(values(game.move_mouse(vec2(9000.0, 0.0)).step(1)).number, 10.0);
}

#[test]
fn tabs_change_from_anywhere() {
    let mut game = open(|menu, values| {
        menu.tabs(&mut values.index, ["x", "y", "z"]);
        abc(menu, values);
    });
    assert_eq!(walk(&mut game, &[Key::Right, Key::Down, Key::E, Key::E, Key::Q]), "yazxz");
    assert_eq!(values(game.click("y")).index, 1);
}

#[test]
fn a_long_list_asks_only_for_what_shows_and_scrolls_by_keys_wheel_finger_and_bar() {
    let mut game = open(|menu, values| {
        let mut asked = 0;
        if menu.list(&mut values.index, 10_000, 5, |row| {
            asked += 1;
            format!("row {row}")
        }) {
            write!(values.log, "{} ", values.index).unwrap();
        }
        assert_eq!(asked, 5);
    });
    let top = |game: &mut Harness| {
        game.draw(1.0)
            .iter()
            .filter_map(|it| it.text()?.strip_prefix("row ")?.parse::<u32>().ok())
            .min()
            .unwrap()
    };
    walk(&mut game, &[Key::Down; 6]);
    assert_eq!(top(game.tap(Key::Enter).step(2).click("row 3")), 2);
    assert_eq!(top(game.send(InputEvent::Wheel(vec2(0.0, -10.0))).step(1)), 12);
    let [from, to] = ["row 16", "row 13"].map(|it| place(&mut game, it));
    assert_eq!(top(game.touch(0, from).step(1).touch(0, to).step(1).lift(0).step(1)), 15);
    let bar = game.draw(1.0).last().unwrap().bounds().center();
    assert_eq!(
        top(game.move_mouse(bar).press(MouseButton::Left).step(1).move_mouse(bar + 900.0).step(1)),
        9995
    );
    assert_eq!(values(game.release(MouseButton::Left).step(1)).log, "6 3 ");
}

#[test]
fn a_dialog_has_all_the_input_starts_on_no_and_gives_the_focus_back() {
    let mut game = open(|menu, values| {
        abc(menu, values);
        values.switch |= menu.button("ask");
        if let Some(answer) = values.switch.then(|| menu.confirm("Sure?")).flatten() {
            values.switch = false;
            values.log.push(if answer { 'Y' } else { 'N' });
        }
    });
    use Key::{Enter, Escape, Left, Up};
    assert_eq!(
        walk(&mut game, &[Up, Enter, Up, Left, Enter, Enter, Escape, Enter]),
        "askNoNoYesaskNoaskNo"
    );
    assert_eq!(values(game.click("a").click("No")).log, "YNN");
}

fn field(menu: &mut Menu, values: &mut Values) {
    menu.text_field("name", &mut values.text, 8);
    abc(menu, values);
}

#[test]
fn a_field_takes_typing_at_its_caret_up_to_its_limit() {
    let mut game = open(field);
    game.tap(Key::S).tap(Key::Space).type_text("s e\u{301}").step(2);
    assert_eq!(game.focus(), Some("name"));
    game.tap(Key::Left)
        .step(2)
        .type_text("\u{8}日")
        .step(1)
        .tap(Key::Home)
        .step(2)
        .tap(Key::Delete)
        .step(2);
    assert_eq!(values(&game).text, "日e\u{301}");
    game.tap(Key::End).step(2).type_text("\u{8}").step(1).type_text("123456789").step(1);
    assert_eq!(values(&game).text, "日1234567");
    assert_eq!(walk(&mut game, &[Key::Enter]), "a");
    assert_eq!(values(game.type_text("\u{8}").step(1)).text, "日1234567");
}

#[test]
fn an_input_method_has_the_keys_while_it_composes() {
    let mut game = open(field);
    let compose = |text: &str| InputEvent::Composition { text: text.into(), caret: None };
    assert!(game.send(compose("にほ")).step(1).tap(Key::Down).step(2).shows("にほ"));
    game.send(compose("")).type_text("日本").tap(Key::Enter).step(2);
    assert_eq!(values(&game).text, "日本");
    assert_eq!(game.focus(), Some("name"));
}

#[test]
fn a_pad_spells() {
    use PadButton::{Down, East, Left, Right, South, Up};
    let mut game = open(field);
    [South, Down, Down, Right, Right, Up, Left, Down, Down, East]
        .into_iter()
        .for_each(|it| _ = game.tap(it).step(2));
    assert_eq!((&*values(&game).text, &*values(&game).log), ("BC", ""));
    assert_eq!(game.tap(Down).step(1).focus(), Some("a"));
}

#[test]
fn a_dialogue_is_typed_out_and_turned_page_by_page() {
    let mut game = open(|menu, values| {
        let speeches = [&format!("{}end.\n\nSecond.", "word ".repeat(50)), "Bye."];
        values.index += usize::from(menu.dialogue("Ada", speeches[values.index.min(1)]));
    });
    let page = |game: &mut Harness| {
        game.draw(1.0).iter().filter_map(|it| it.text()).next_back().unwrap().to_owned()
    };
    assert_eq!(page(game.step(9)), "word wor");
    let first = page(game.tap(Key::Enter).step(2));
    let second = page(game.tap(Key::Enter).step(300));
    assert_eq!(format!("{first} {second}"), format!("{}end.", "word ".repeat(50)));
    assert_eq!(page(game.click("Ada").step(60)), "Second.");
    assert_eq!((page(game.tap(Key::Enter).step(60)), values(&game).index), ("Bye.".into(), 1));
}

#[test]
fn a_question_stays_up_under_its_answers_and_each_starts_on_the_first() {
    let mut game = open(|menu, values| {
        let answers: &[_] = if values.log.len() < 2 { &["Yes", "No", "Later"] } else { &[] };
        let chosen = menu.question("Ada", "Well.\n\nWill you?", answers);
        values.log.extend(chosen.map(|place| place.to_string()));
    });
    let area = |game: &mut Harness, words| {
        game.draw(1.0).iter().find(|it| it.text() == Some(words)).map(|it| it.bounds())
    };
    let speech = area(game.step(30).tap(Key::Enter).step(30), "Will you?").unwrap();
    assert!(!game.shows("Yes"));
    assert_eq!(game.tap(Key::Enter).step(99).focus(), Some("Yes"));
    assert_eq!(area(&mut game, "Will you?"), Some(speech));
    assert!(area(&mut game, "Later").unwrap().max().y < speech.min().y);
    assert_eq!(game.tap(Key::Up).step(2).focus(), Some("Later"));
    assert!(game.tap(Key::Enter).step(30).shows("Well.") && !game.shows("Yes"));

    assert_eq!(game.click("Ada").step(30).click("Ada").focus(), Some("Yes"));
    game.click("No").step(30).tap(Key::Enter).step(30).tap(Key::Enter).step(2);
    assert_eq!(values(&game).log, "210");
}

#[test]
fn a_line_of_a_hud_stays_put_as_a_wider_one_comes() {
    let mut game = open(|menu, values| {
        values.switch |= menu.button("Tell");
        for (name, anchor) in [("Left", Vec2::ZERO), ("Right", Vec2::X)] {
            menu.anchored(anchor, |hud| {
                hud.label(name);
                values.switch.then(|| hud.label("Found a very large key"));
            });
        }
    });
    let places = |game: &mut Harness| {
        let items = game.draw(1.0);
        ["Left", "Right"]
            .map(|it| items.iter().find(|item| item.text() == Some(it)).unwrap().bounds())
    };
    assert_eq!(places(&mut game), places(game.click("Tell")));
    assert!(game.shows("very large"));
}

#[test]
fn a_menu_fits_any_window() {
    for (width, height) in [(1280, 720), (200, 900), (3000, 90)] {
        let mut game = open(|menu, values| {
            menu.label(
                "A long line that must wrap, since it is far wider than any menu would want to be.",
            );
            buttons(menu, values, "abcdefghijklmnopqrstuvwxyz");
        });
        game.resize(Screen::new(width, height)).step(1);
        let screen = Rect::new(0.0, 0.0, width as f32, height as f32);
        let items = game.step(1).draw(1.0);
        let texts = Vec::from_iter(items.iter().filter(|it| it.text().is_some()));
        assert!(
            texts.len() == 28
                && texts
                    .iter()
                    .all(|it| screen.contains(it.bounds().min())
                        && screen.contains(it.bounds().max())),
            "{width}"
        );
    }
}

#[test]
fn a_recording_outlasts_a_change_of_layout() {
    let (folder, app) = (tempfile::tempdir().unwrap(), App::new("menus"));
    let file = folder.path().join("run.btr");
    let mut game = Harness::record(app.clone(), || screenful(abc), &file).unwrap();
    game.step(1).click("c").tap(Key::Up).step(2).tap(Key::Enter).step(2);
    game.finish().unwrap();
    let moved = || Screenful { ui: Ui::new().in_viewport(Viewport::split(4, 3)), ..screenful(abc) };
    assert_eq!(values(&Harness::replay(app, moved, &file).unwrap()).log, "cb");
}

#[test]
fn a_menu_can_belong_to_one_player() {
    let mut game = Harness::new(|| Screenful { ui: Ui::new().for_player(1), ..screenful(abc) });
    let press = |slot, down| InputEvent::PadButton { slot, button: PadButton::South, down };
    game.step(1).send(press(0, true)).tap(Key::Enter).step(2).click("b");
    assert_eq!(values(&game).log, "");
    assert_eq!(values(game.send(press(1, true)).step(1)).log, "a");
}

#[test]
fn a_menu_that_does_not_change_allocates_nothing() {
    let mut game = Harness::new(|| {
        Updates(|ctx| {
            ctx.push(bluetick::ui::Options::new());
            Ok(())
        })
    });
    let mut count = |steps| allocation_counter::measure(|| _ = game.step(steps)).count_total;
    count(5);
    assert_eq!(count(100), 0);
}
