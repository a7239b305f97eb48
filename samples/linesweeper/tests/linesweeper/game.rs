//! A match in the whole engine: controls, effects, checksums and saving.

use crate::{at_title, bot, in_match, match_of, position, tap_all};
use bluetick::input::Button;
use bluetick::prelude::*;
use linesweeper::rules::{Buttons, Kind};
use linesweeper::{GameOver, Particles, Pause, Play, Title};
use position::*;

fn sparks(game: &Harness) -> Vec<(Handle<Particles>, usize)> {
    let objects = game.state::<Play>().effects.scene.iter::<Particles>();
    objects.map(|(handle, particles)| (handle, particles.count())).collect()
}

#[test]
fn each_key_and_pad_button_does_its_own_thing() {
    use PadButton as Pad;
    let table: [(Buttons, &[Button]); _] = [
        (LEFT, &[Key::Left.into(), Pad::Left.into()]),
        (RIGHT, &[Key::Right.into(), Pad::Right.into()]),
        (SOFT, &[Key::Down.into(), Pad::Down.into()]),
        (DROP, &[Key::Space.into(), Pad::Up.into(), Pad::North.into()]),
        (TURN_LEFT, &[Key::Z.into(), Pad::East.into(), Pad::West.into()]),
        (TURN_RIGHT, &[Key::Up.into(), Key::X.into(), Pad::South.into()]),
        (HOLD, &[Key::C.into(), Pad::LeftBumper.into(), Pad::RightBumper.into()]),
    ];
    let mut game = in_match();
    let start = game.save().unwrap();
    for (meaning, buttons) in table {
        for &button in buttons {
            let mut expected = match_of(game.restore(&start)).clone();
            expected.step(meaning);
            assert_eq!(match_of(game.press(button).step(1)), &expected, "{button:?}");
            game.release(button).step(1);
        }
    }
}

#[test]
fn a_pad_alone_plays_from_the_title_to_a_restart() {
    let mut game = at_title();
    tap_all(&mut game, &[PadButton::Start]);
    game.move_stick(0, Side::Left, Vec2::NEG_X).step(30).move_stick(0, Side::Left, Vec2::ZERO);
    assert!(match_of(&game).piece().unwrap().cells().iter().any(|&(x, _)| x == 0));

    assert!(game.tap(PadButton::Start).step(2).is_top::<Pause>());
    assert!(game.tap(PadButton::Start).step(2).is_top::<Play>());
    tap_all(&mut game, &[PadButton::North; 20]);
    game.step_until(100, Harness::is_top::<GameOver>);
    assert!(game.tap(PadButton::South).step(2).is_top::<Play>());
    assert!(!match_of(&game).is_over());
}

#[test]
fn the_shadow_is_drawn_where_the_piece_will_land() {
    let mut game = in_match();
    game.state_mut::<Play>().game = dealt(Kind::I, 1);
    let on_the_floor = |game: &mut Harness, wanted: fn(u8) -> bool| {
        let bottom_row = Rect::new(340.0, 590.0, 280.0, 28.0);
        let blocks = game.draw(1.0).into_iter().filter(|item| {
            let side = item.bounds().size().min_element();
            bottom_row.contains(item.position()) && (24.0..28.0).contains(&side)
        });
        let mut places: Vec<_> =
            blocks.filter(|item| wanted(item.color().a())).map(|item| item.position()).collect();
        places.dedup();
        places
    };
    let shadow = on_the_floor(&mut game, |alpha| (100..255).contains(&alpha));
    assert_eq!(shadow.len(), 4);
    assert_eq!(on_the_floor(game.tap(Key::Space).step(40), |alpha| alpha == 255)[..4], shadow);
}

#[test]
fn all_the_particles_live_in_one_object_that_outlasts_them() {
    let mut game = in_match();
    let [(handle, 0)] = sparks(&game)[..] else { panic!("{:?}", sparks(&game)) };
    game.state_mut::<Play>().game = quad();
    assert_eq!(sparks(game.tap(Key::Space).step(5)), [(handle, 212)]);
    assert!(game.state::<Play>().effects.scene.len() < 10);

    assert_eq!(sparks(game.step(120)), [(handle, 0)]);
    assert_eq!(game.state::<Play>().effects.scene.len(), 1);
}

#[test]
fn a_t_spin_and_back_to_back_are_called_out_for_a_while() {
    let mut game = in_match();
    let play = game.state_mut::<Play>();
    play.game = t_spin_double();
    (play.game.score.last_was_hard, play.game.score.lines) = (true, 9);
    tap_all(&mut game, &[Key::Up, Key::Space]);
    let words = ["BACK-TO-BACK", "T-SPIN", "DOUBLE", "+1,800", "LEVEL 2"];
    assert!(words.iter().all(|words| game.shows(words)));
    game.step(120);
    assert!(!words.iter().any(|words| game.shows(words)));
}

#[test]
fn the_checksum_sees_what_only_the_rules_know() {
    let mut game = in_match();
    let start = game.save().unwrap();
    let changes: [fn(&mut Play); _] = [
        |_| {},
        |play| play.game.score.points += 1,
        |play| play.game.held = Some(Kind::T),
        |play| play.game.board.fill((0, 23), Kind::T),
        |play| _ = play.game.bag.deal(),
        |play| _ = play.game.step(TURN_LEFT),
    ];
    let sums = changes.map(|change| {
        change(game.restore(&start).state_mut());
        game.step(1).checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(sums).len(), sums.len());
    assert_eq!(game.restore(&start).step(1).checksum(), sums[0]);
}

#[test]
fn every_tick_of_every_screen_can_be_rolled_back() {
    let mut game = at_title();
    game.check_rollback();
    bot::play_session(&mut game, 25);
    tap_all(&mut game, &[Key::Escape, Key::Up, Key::Enter]);
    assert!(game.is_top::<Title>());
}

#[test]
fn the_rate_is_pinned() {
    let output = std::process::Command::new(crate::PROGRAM)
        .args(["--headless", "--rate", "30"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pinned at 60"));
}
