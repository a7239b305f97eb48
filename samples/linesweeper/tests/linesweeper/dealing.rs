//! The bag, the queue, the hold, and the end of a match.

use crate::position::*;
use bluetick::prelude::Rng;
use linesweeper::rules::*;

fn deal(seed: u64, count: usize) -> Vec<Kind> {
    let mut bag = Bag::new(seed);
    (0..count).map(|_| bag.deal()).collect()
}

fn kind(game: &Match) -> Kind {
    game.piece().unwrap().kind
}

#[test]
fn every_seven_pieces_are_one_of_each() {
    for seed in [0, 1, 2, u64::MAX] {
        for seven in deal(seed, 700).chunks_mut(7) {
            seven.sort();
            assert_eq!(seven, Kind::ALL);
        }
    }
}

#[test]
fn the_seed_decides_the_order_and_no_shape_is_favoured() {
    assert_eq!(deal(3, 70), deal(3, 70));
    assert_ne!(deal(3, 70), deal(4, 70));

    let mut counts = [[0; 7]; 7];
    for (index, kind) in deal(0, 49_000).into_iter().enumerate() {
        counts[index % 7][kind as usize] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn the_queue_always_shows_the_next_five() {
    let mut bag = Bag::new(9);
    for coming in deal(9, 40).windows(5) {
        assert_eq!(bag.preview().collect::<Vec<_>>(), coming);
        bag.deal();
    }
}

#[test]
fn hold_swaps_once_for_each_piece() {
    let (mut game, order) = (Match::new(5, 1), deal(5, 3));
    assert_eq!(game.step(HOLD), [Happening::Held]);
    assert_eq!((game.held, kind(&game)), (Some(order[0]), order[1]));

    assert_eq!(game.step(HOLD), []);
    game.step(DROP);
    game.step(IDLE);
    assert_eq!((game.held, kind(&game)), (Some(order[0]), order[2]));

    game.step(Buttons { left: true, ..TURN_RIGHT });
    game.step(HOLD);
    assert_eq!(game.held, Some(order[2]));
    assert_eq!(game.piece(), Some(Piece::new(order[0]).moved(0, 1)));
}

#[test]
fn a_turn_or_hold_pressed_during_a_sweep_goes_to_the_next_piece_and_a_drop_does_not() {
    let mut game = quad();
    let next = game.bag.preview().next();
    for buttons in [DROP, HOLD, TURN_LEFT, DROP] {
        game.step(buttons);
    }
    assert_eq!(run(&mut game, IDLE, SWEEP_TICKS), [Happening::Held, Happening::Turned]);
    assert_eq!((game.held, game.piece().unwrap().facing), (next, 3));
}

#[test]
fn the_match_ends_when_a_piece_has_no_room_and_then_stands_still() {
    let mut game = position(Kind::O, 0, &["oo", "oo"]);
    game.board.fill((4, HIDDEN_ROWS - 1), Kind::J);
    assert_eq!(game.step(DROP).last(), Some(&Happening::ToppedOut));

    let ended = game.clone();
    assert_eq!(run(&mut game, Buttons { hold: true, ..DROP }, 100), []);
    assert!(game.is_over() && game == ended);
}

#[test]
fn the_match_ends_when_a_piece_locks_wholly_above_the_rim() {
    for (stack, over) in [(19, false), (20, true)] {
        let mut game = position(Kind::O, 0, &[vec!["oo"; 2], vec!["#"; stack]].concat());
        game.step(DROP);
        assert_eq!(game.is_over(), over);
    }
}

#[test]
fn no_mashing_of_buttons_loses_a_block_or_puts_a_piece_inside_another() {
    for seed in 0..60 {
        let (mut game, mut rng, mut pieces) =
            (Match::new(seed, 1 + seed as u32 % 25), Rng::new(seed), 0);
        while !game.is_over() {
            let [left, right, soft_drop, hard_drop, turn_left, turn_right, hold] =
                [0.4, 0.4, 0.5, 0.02, 0.2, 0.2, 0.05].map(|odds| rng.chance(odds));
            let buttons =
                Buttons { left, right, soft_drop, hard_drop, turn_left, turn_right, hold };
            pieces += u32::from(has_lock(&game.step(buttons)));
            if let Some(piece) = game.piece() {
                assert!(game.board.fits(piece));
                assert_eq!(game.board.blocks().count() as u32, 4 * pieces - 10 * game.score.lines);
            }
            assert!(game.ticks < 100_000, "a piece was kept in play for ever");
        }
    }
}

#[test]
fn the_rules_do_not_use_the_engine() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/rules")).unwrap();
    let source: String =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(source.contains("pub fn step"));
    assert!(!source.contains("bluetick") && !source.contains("crate::"));
}
