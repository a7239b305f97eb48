use crate::{PAGES, Start, app};
use bluetick::prelude::*;

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/match.btr");

#[test]
fn every_page_opens_and_rolls_back() {
    let mut game = Harness::start(app(), || Start).unwrap();
    game.check_rollback();
    for page in 1..=PAGES.len() {
        game.step(30).tap(Key::X).step(60);
        assert!(game.shows(&format!("{page} of 11")) && game.draw(0.5).len() > 10, "page {page}");
        game.tap(Key::Right).step(1);
    }
    assert!(game.shows("1 of 11"));
}

#[test]
fn committed_recording_verifies() {
    let mut game = Harness::replay(app(), || Start, RECORDING).unwrap();
    assert!(game.ticks() > 800 && game.shows("9 of 11"));
}

#[test]
fn the_recording_of_physics_verifies() {
    let mut game = Harness::replay(app(), || Start, RECORDING.replace("match", "physics")).unwrap();
    assert!(game.ticks() == 2000 && game.shows("11 of 11"));
}
