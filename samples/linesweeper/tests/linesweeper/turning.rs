//! Turns, wall kicks and T-spins. In a picture, `o` is the piece before a turn.

use crate::position::*;
use linesweeper::rules::*;

#[track_caller]
fn assert_turns(mut game: Match, turn: Buttons, after: &[&str]) {
    assert_eq!(game.step(turn), [Happening::Turned]);
    assert_eq!(in_order(game.piece().unwrap()), cells(after, 'o'));
}

/// The spin, lines and points of a piece that is given these buttons and then dropped.
fn earned(mut game: Match, buttons: &[Buttons]) -> Option<(Spin, u32, u32)> {
    buttons.iter().for_each(|&buttons| _ = game.step(buttons));
    clear_in(&game.step(DROP)).map(|clear| (clear.spin, clear.lines, clear.points))
}

#[test]
fn in_the_open_four_turns_come_round_and_opposite_turns_cancel() {
    for kind in Kind::ALL {
        let mut game = dealt(kind, 1);
        run(&mut game, TURN_RIGHT, 4);
        assert_eq!(game.piece(), Some(Piece::new(kind)));
        run(&mut game, TURN_LEFT, 3);
        assert_eq!(game.piece(), Some(Piece { facing: 1, ..Piece::new(kind) }));
        assert_eq!(game.step(Buttons { turn_left: true, ..TURN_RIGHT }), []);
    }
}

/// The Super Rotation System can also be stated as five offsets for each facing, with y up. A kick
/// is the difference of two offsets, less that of the first two.
#[test]
fn every_kick_agrees_with_the_offset_form_of_the_tables() {
    let common = [
        [(0, 0); 5],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0); 5],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    let long = [
        [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
        [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
        [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
    ];
    for (kind, facing) in Kind::ALL.into_iter().flat_map(|kind| [0, 1, 2, 3].map(|n| (kind, n))) {
        let offsets = if kind == Kind::I { long } else { common };
        for (turn, quarters) in [(Turn::Right, 1), (Turn::Left, 3)] {
            let (from, to) = (offsets[facing], offsets[(facing + quarters) % 4]);
            let kick = |n: usize| (from[n].0 - to[n].0, from[n].1 - to[n].1);
            let expected = [0, 1, 2, 3, 4].map(|n| (kick(n).0 - kick(0).0, kick(0).1 - kick(n).1));
            let tried = Piece { kind, x: 0, y: 0, facing }.turned(turn);
            assert_eq!(
                tried.map(|piece| (piece.x, piece.y)),
                expected,
                "{kind:?} {facing} {turn:?}"
            );
        }
    }
}

#[test]
fn a_piece_kicks_off_a_wall() {
    assert_turns(position(Kind::T, 1, &["o", "oo", "o"]), TURN_RIGHT, &["ooo", ".o"]);
    assert_turns(position(Kind::I, 1, &[".........o"; 4]), TURN_LEFT, &["......oooo", "", ""]);
}

#[test]
fn a_piece_kicks_off_the_floor() {
    assert_turns(
        position(Kind::T, 0, &["....o", "...ooo"]),
        TURN_RIGHT,
        &["...o", "...oo", "...o"],
    );
    assert_turns(position(Kind::I, 0, &["...oooo"]), TURN_RIGHT, &["......o"; 4]);
}

#[test]
fn a_square_turns_on_the_spot() {
    assert_turns(position(Kind::O, 0, &["oo#", "oo#"]), TURN_LEFT, &["oo", "oo"]);
}

#[test]
fn a_turn_with_no_room_does_nothing() {
    let mut game = position(Kind::I, 1, &[["####.####."; 4], ["####o####."; 4]].concat());
    let before = game.piece();
    assert_eq!([game.step(TURN_LEFT), game.step(TURN_RIGHT)], [[], []]);
    assert_eq!(game.piece(), before);
}

#[test]
fn a_t_turned_into_its_slot_is_a_t_spin() {
    assert_eq!(earned(t_spin_double(), &[TURN_RIGHT]), Some((Spin::Full, 2, 1200)));

    let no_lines = position(Kind::T, 1, &["...#o", "....oo", "...#o#"]);
    assert_eq!(earned(no_lines, &[TURN_RIGHT]), Some((Spin::Full, 0, 400)));
}

#[test]
fn a_t_spin_counts_when_the_lock_delay_ends_it_too() {
    let mut game = t_spin_double();
    game.step(TURN_RIGHT);
    assert_eq!(clear_in(&run(&mut game, SOFT, LOCK_DELAY)).unwrap().spin, Spin::Full);
}

#[test]
fn the_longest_kick_makes_a_triple() {
    let game = position(
        Kind::T,
        0,
        &[
            "##o.......", //
            "#ooo......",
            "#.########",
            "#..#######",
            "#.########",
        ],
    );
    assert_eq!(earned(game, &[TURN_RIGHT]), Some((Spin::Full, 3, 1600)));
}

#[test]
fn an_open_corner_beside_the_point_makes_a_mini() {
    let game = position(
        Kind::T,
        0,
        &[
            ".o........", //
            "ooo.......",
            ".#########",
        ],
    );
    assert_eq!(earned(game, &[TURN_RIGHT]), Some((Spin::Mini, 1, 200)));
}

#[test]
fn the_longest_kick_makes_a_mini_a_full_spin() {
    let game = position(
        Kind::T,
        0,
        &[
            "##o.......", //
            "#ooo......",
            "#.########",
            "#..#######",
            "#..#######",
        ],
    );
    assert_eq!(earned(game, &[TURN_RIGHT]), Some((Spin::Full, 2, 1200)));
}

#[test]
fn it_is_no_spin_unless_the_turn_came_last() {
    let never_turned = t_spin_double();
    assert_eq!(earned(never_turned, &[]), Some((Spin::None, 1, 100)));

    let then_fell = position(Kind::T, 0, &[".o", "ooo", "", "", ".#########"]);
    assert_eq!(earned(then_fell, &[TURN_RIGHT, LEFT]), Some((Spin::None, 1, 100)));

    let then_slid = position(Kind::T, 1, &["#..o", "...oo", "#.#o"]);
    assert_eq!(earned(then_slid, &[TURN_LEFT, LEFT, IDLE, LEFT]), None);
}

#[test]
fn it_is_no_spin_with_two_corners_or_another_shape() {
    assert_eq!(earned(position(Kind::T, 1, &["....o", "....oo", "...#o#"]), &[TURN_RIGHT]), None);

    let mut square = position(Kind::O, 0, &["oo#", "oo#"]);
    assert_eq!(square.step(TURN_LEFT), [Happening::Turned]);
    assert_eq!(earned(square, &[]), None);
}
