//! Lines, points, streaks and levels.

use crate::position::*;
use linesweeper::rules::*;

/// What each of a run of pieces earns, given its lines and its spin.
fn points(level: u32, pieces: &[(u32, Spin)]) -> Vec<u32> {
    let mut score = Score::new(level);
    let earned = pieces.iter().map(|&(lines, spin)| score.count(lines, spin, false));
    let earned: Vec<_> = earned.map(|clear| clear.map_or(0, |clear| clear.points)).collect();
    assert_eq!(score.points, earned.iter().sum::<u32>());
    earned
}

const NOTHING: (u32, Spin) = (0, Spin::None);
const SINGLE: (u32, Spin) = (1, Spin::None);
const QUAD: (u32, Spin) = (4, Spin::None);

#[test]
fn each_clear_has_its_points_times_the_level() {
    let table: [(Spin, &[u32]); 3] = [
        (Spin::None, &[0, 100, 300, 500, 800]),
        (Spin::Mini, &[100, 200, 400]),
        (Spin::Full, &[400, 800, 1200, 1600]),
    ];
    for (spin, by_lines) in table {
        for (lines, &expected) in (0..).zip(by_lines) {
            assert_eq!(points(1, &[(lines, spin)]), [expected]);
            assert_eq!(points(7, &[(lines, spin)]), [7 * expected]);
        }
    }
}

#[test]
fn back_to_back_adds_a_half_until_an_easy_clear() {
    let run = [QUAD, NOTHING, (1, Spin::Mini), NOTHING, SINGLE, NOTHING, QUAD];
    assert_eq!(points(1, &run), [800, 0, 300, 0, 100, 0, 800]);
}

#[test]
fn a_spin_with_no_lines_neither_starts_nor_ends_back_to_back() {
    let spin = (0, Spin::Full);
    assert_eq!(points(1, &[spin, QUAD, spin, QUAD]), [400, 800, 400, 1200]);
}

#[test]
fn a_combo_grows_until_a_piece_fills_no_line() {
    assert_eq!(points(2, &[SINGLE, SINGLE, SINGLE, NOTHING, SINGLE]), [200, 300, 400, 0, 200]);
}

#[test]
fn emptying_the_well_is_a_clean_sweep() {
    let clear = clear_in(&position(Kind::I, 0, &["oooo######"]).step(DROP)).unwrap();
    assert_eq!((clear.clean_sweep, clear.points), (true, 900));
    assert!(!clear_in(&quad().step(DROP)).unwrap().clean_sweep);
}

#[test]
fn the_tenth_line_scores_at_the_old_level_and_starts_the_next() {
    for (lines, level) in [(5, 1), (6, 2)] {
        let mut game = quad();
        game.score.lines = lines;
        let news = game.step(DROP);
        assert_eq!((clear_in(&news).unwrap().points, game.score.level()), (800, level));
        assert_eq!(news.contains(&Happening::LevelUp(2)), level == 2);
    }
}

#[test]
fn full_lines_wait_for_the_sweep_and_then_the_rest_come_down() {
    let mut game = position(
        Kind::I,
        1,
        &[
            "#........o", //
            "#########o",
            ".#.......o",
            "#########o",
        ],
    );
    game.step(DROP);
    run(&mut game, IDLE, SWEEP_TICKS - 1);
    assert_eq!((game.board.full_rows().count(), game.piece()), (2, None));

    game.step(IDLE);
    let left: Vec<_> = game.board.blocks().map(|(cell, _)| cell).collect();
    assert_eq!(left, cells(&["#........#", ".#.......#"], '#'));
    assert!(game.piece().is_some());
}

#[test]
fn the_points_stop_at_their_limit() {
    let mut game = quad();
    game.score.points = u32::MAX - 1;
    game.step(DROP);
    assert_eq!(game.score.points, u32::MAX);
}
