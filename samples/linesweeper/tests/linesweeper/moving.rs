//! Gravity, drops, auto-repeat and the lock delay.

use crate::position::*;
use linesweeper::rules::*;

fn column(game: &Match) -> i32 {
    game.piece().unwrap().x
}

fn rows_fallen(game: &Match) -> i32 {
    game.piece().unwrap().y - Piece::new(Kind::O).y
}

fn ticks_until_lock(game: &mut Match, buttons: impl Fn(u32) -> Buttons) -> u32 {
    (1..10_000).find(|&tick| has_lock(&game.step(buttons(tick)))).expect("the piece never locked")
}

fn on_the_floor() -> Match {
    position(Kind::O, 0, &["....oo....", "....oo...."])
}

fn wiggle(tick: u32) -> Buttons {
    match tick % 40 {
        20 => LEFT,
        0 => RIGHT,
        _ => IDLE,
    }
}

#[test]
fn level_one_falls_a_row_a_second() {
    let mut game = dealt(Kind::O, 1);
    for row in 0..5 {
        run(&mut game, IDLE, 59);
        assert_eq!(rows_fallen(&game), row);
        game.step(IDLE);
        assert_eq!(rows_fallen(&game), row + 1);
    }
}

#[test]
fn each_level_is_faster_until_a_piece_lands_at_once() {
    let ticks = |level| ticks_until_lock(&mut dealt(Kind::O, level), |_| IDLE);
    assert!((1..19).all(|level| ticks(level + 1) < ticks(level)));
    assert_eq!([ticks(19), ticks(500)], [LOCK_DELAY; 2]);
}

#[test]
fn soft_drop_falls_a_row_every_two_ticks_for_a_point_each() {
    let mut game = dealt(Kind::O, 1);
    run(&mut game, SOFT, 10);
    assert_eq!((rows_fallen(&game), game.score.points), (5, 5));
}

#[test]
fn soft_drop_after_a_wait_does_not_jump() {
    let mut game = dealt(Kind::O, 1);
    run(&mut game, IDLE, 59);
    game.step(SOFT);
    assert_eq!(rows_fallen(&game), 1);
}

#[test]
fn soft_drop_never_slows_a_piece_or_locks_it_early() {
    let ticks = |buttons| ticks_until_lock(&mut dealt(Kind::O, 15), |_| buttons);
    assert_eq!(ticks(SOFT), ticks(IDLE));
}

#[test]
fn hard_drop_locks_on_the_shadow_for_two_points_a_row() {
    let mut game = Match::new(0, 1).with_position(board(&["....#....."]), Piece::new(Kind::O));
    let shadow = game.board.landing(game.piece().unwrap());
    assert_eq!(in_order(shadow), cells(&["....oo", "....oo", ""], 'o'));
    assert_eq!(game.step(DROP), [Happening::Dropped(shadow, 19), Happening::Locked(shadow)]);
    assert_eq!(game.score.points, 38);
}

#[test]
fn a_held_key_moves_once_then_waits_then_repeats_as_far_as_the_wall() {
    let mut game = dealt(Kind::O, 1);
    let moves: Vec<_> = (0..40).filter(|_| game.step(LEFT) == [Happening::Shifted]).collect();
    assert_eq!(moves, [0, 10, 12, 14]);
    assert_eq!(column(&game), 0);
}

#[test]
fn each_tap_moves_one_column() {
    let mut game = dealt(Kind::O, 1);
    for buttons in [RIGHT, IDLE, RIGHT, IDLE, RIGHT, LEFT] {
        game.step(buttons);
    }
    assert_eq!(column(&game), 6);
}

#[test]
fn the_later_of_left_and_right_wins_until_it_is_let_go() {
    let both = Buttons { left: true, ..RIGHT };
    let mut game = dealt(Kind::O, 1);
    assert_eq!(run(&mut game, both, 20), []);
    game.step(LEFT);
    assert_eq!(column(&game), 3);
    run(&mut game, both, REPEAT_DELAY + 1);
    assert_eq!(column(&game), 5);
    run(&mut game, LEFT, REPEAT_DELAY);
    assert_eq!(column(&game), 4);
}

#[test]
fn a_key_held_through_a_sweep_repeats_on_the_next_piece_at_once() {
    let mut game = quad();
    game.step(DROP);
    run(&mut game, LEFT, SWEEP_TICKS);
    assert_eq!(run(&mut game, LEFT, 3 * REPEAT_INTERVAL), [Happening::Shifted; 3]);
}

#[test]
fn a_piece_locks_after_resting_for_thirty_ticks() {
    assert_eq!(ticks_until_lock(&mut on_the_floor(), |_| IDLE), 30);
}

#[test]
fn moves_and_turns_restart_the_lock_delay_fifteen_times() {
    // The tick of the last restart is the first of the thirty.
    let last = 15 * 20 + 29;
    assert_eq!(ticks_until_lock(&mut on_the_floor(), wiggle), last);
    let spin = |tick| if wiggle(tick) == IDLE { IDLE } else { TURN_LEFT };
    assert_eq!(ticks_until_lock(&mut on_the_floor(), spin), last);
}

#[test]
fn a_move_into_a_wall_does_not_restart_it() {
    assert_eq!(ticks_until_lock(&mut position(Kind::O, 0, &["oo", "oo"]), |_| LEFT), LOCK_DELAY);
}

#[test]
fn getting_lower_gives_back_the_delay_and_its_restarts() {
    let mut game = position(Kind::O, 0, &["....oo", "....oo", "#####."]);
    (1..=20 * LOCK_RESETS).for_each(|tick| assert!(!has_lock(&game.step(wiggle(tick)))));
    for buttons in [RIGHT, IDLE, RIGHT, IDLE, RIGHT, SOFT, SOFT] {
        game.step(buttons);
    }
    assert_eq!(game.piece().unwrap().y, ROWS - 2);
    assert_eq!(ticks_until_lock(&mut game, wiggle), 15 * 20 + 29);
}
