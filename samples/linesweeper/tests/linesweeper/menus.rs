//! The title, the pause and the end of a match.

use crate::{at_title, in_match, match_of, position, tap_all};
use bluetick::prelude::*;
use linesweeper::rules::Kind;
use linesweeper::{GameOver, Pause, Play, Title};

fn top_out(game: &mut Harness) {
    while !match_of(game).is_over() {
        game.tap(Key::Space).step(2);
    }
    game.step_until(100, Harness::is_top::<GameOver>);
}

#[test]
fn the_title_waits_for_enter() {
    let mut game = at_title();
    assert!(game.tap(Key::Space).step(200).is_top::<Title>());
    assert!(game.shows("Play") && game.shows("Hard drop"));
    assert!(game.tap(Key::Enter).step(1).is_top::<Play>());
    assert!(game.shows("NEXT") && !game.shows("Quit"));
}

#[test]
fn the_title_chooses_a_level_that_a_restart_keeps() {
    let mut game = at_title();
    tap_all(&mut game, &[Key::Left]);
    assert!(game.shows("Level 15"));
    tap_all(&mut game, &[Key::Right, Key::Right, Key::Down, Key::Enter, Key::Up, Key::Enter]);
    assert_eq!(match_of(&game).score.level(), 3);

    tap_all(&mut game, &[Key::Space, Key::Escape, Key::Down, Key::Enter]);
    assert!(game.is_top::<Play>());
    assert_eq!((match_of(&game).score.level(), match_of(&game).score.points), (3, 0));
}

#[test]
fn the_title_quits() {
    let mut game = at_title();
    tap_all(&mut game, &[Key::Up, Key::Enter]);
    assert!(game.is_over());
}

#[test]
fn pause_stops_the_match_and_shows_it_underneath() {
    let mut game = in_match();
    let before = match_of(game.step(30).tap(Key::Escape).step(1)).clone();
    tap_all(&mut game, &[Key::Left, Key::Space, Key::C, Key::Z]);
    assert_eq!(match_of(game.step(300)), &before);
    assert!(game.shows("Paused") && game.shows("NEXT"));

    assert!(game.tap(Key::Escape).step(11).is_top::<Play>());
    assert_eq!(match_of(&game).ticks, before.ticks + 10);
}

#[test]
fn losing_the_focus_pauses_once() {
    let mut game = in_match();
    assert!(game.set_focus(false).tap(Key::P).step(5).is_top::<Pause>());
    assert!(game.set_focus(true).step(5).is_top::<Pause>());
    assert!(game.tap(Key::Enter).step(5).is_top::<Play>());
}

#[test]
fn keys_held_from_the_title_do_nothing_until_they_are_pressed_again() {
    let mut game = at_title();
    for key in [Key::Left, Key::Right, Key::Down, Key::Up, Key::Space, Key::Z, Key::C] {
        game.press(key);
    }
    let piece = match_of(game.step(1).press(Key::Enter).step(1)).piece().unwrap();
    let now = match_of(game.release(Key::Right).step(40));
    assert_eq!((now.piece(), now.held, now.score.points), (Some(piece), None, 0));

    game.release(Key::Left).press(Key::Left).step(2);
    assert_eq!(match_of(&game).piece(), Some(piece.moved(-1, 0)));
}

#[test]
fn keys_held_from_the_pause_menu_do_nothing() {
    let mut game = in_match();
    let piece = match_of(game.press(Key::Left).step(1)).piece();
    game.tap(Key::Escape).step(2).press(Key::Down).press(Key::Space).step(2);
    assert!(game.tap(Key::Escape).step(40).is_top::<Play>());
    assert_eq!(match_of(&game).piece(), piece);
}

#[test]
fn the_pad_button_that_starts_a_match_does_not_turn_its_piece() {
    let mut game = at_title();
    assert_eq!(match_of(game.press(PadButton::South).step(20)).piece().unwrap().facing, 0);
}

#[test]
fn game_over_shows_the_score_and_enter_deals_a_new_match() {
    let mut game = in_match();
    let first_queue = match_of(&game).bag.clone();
    top_out(&mut game);
    let points = match_of(&game).score.points.to_string();
    assert!(["Game over", "NEW BEST", &points, "NEXT"].iter().all(|words| game.shows(words)));

    assert!(game.tap(Key::Enter).step(2).is_top::<Play>());
    assert_eq!(match_of(&game).board.blocks().count(), 0);
    assert_ne!(match_of(&game).bag, first_queue);
    assert!(game.shows(&points));
}

#[test]
fn presses_just_after_the_end_choose_nothing() {
    let mut game = in_match();
    game.state_mut::<Play>().game =
        position::position(Kind::O, 0, &[vec!["oo"; 2], vec!["#"; 20]].concat());
    tap_all(&mut game, &[Key::Space, Key::Enter, Key::Escape, Key::Enter]);
    assert!(game.step(200).is_top::<GameOver>());
}

#[test]
fn the_best_score_goes_back_to_the_title_and_a_lower_one_leaves_it() {
    let mut game = in_match();
    game.state_mut::<Play>().game.score.points = 1_002_030;
    tap_all(&mut game, &[Key::Escape, Key::Up, Key::Enter]);
    assert!(game.is_top::<Title>() && game.shows("1,002,030"));

    tap_all(&mut game, &[Key::Enter]);
    top_out(&mut game);
    assert!(!game.shows("NEW BEST"));
    assert!(game.tap(Key::Escape).step(2).is_top::<Title>() && game.shows("1,002,030"));
}

#[test]
fn the_game_can_be_played_by_touch_alone() {
    use bluetick::input::TouchControlKind::{self, Button, DPad};

    fn tap(game: &mut Harness, kind: TouchControlKind, way: Vec2) {
        let control = game.context().input().touch_controls().find(|it| it.kind() == kind).unwrap();
        let place = control.center() + way * control.radius();
        game.touch(0, place).lift(0).step(2);
    }

    let (mut touched, mut typed) = (at_title(), at_title());
    for (kind, way, key) in [
        (DPad, Vec2::X, Key::Right),
        (Button("OK"), Vec2::ZERO, Key::Enter),
        (DPad, Vec2::NEG_X, Key::Left),
        (Button("Turn"), Vec2::ZERO, Key::X),
        (Button("Drop"), Vec2::ZERO, Key::Space),
        (Button("II"), Vec2::ZERO, Key::P),
        (Button("OK"), Vec2::ZERO, Key::Enter),
        (Button("Hold"), Vec2::ZERO, Key::C),
    ] {
        tap(&mut touched, kind, way);
        typed.tap(key).step(2);
    }
    assert!(match_of(&touched).held.is_some() && match_of(&touched).score.points > 0);
    assert_eq!(touched.checksum(), typed.checksum());
}
