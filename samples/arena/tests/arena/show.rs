//! What is seen and heard.

use crate::rig::{Match, quiet_match, start};
use arena::sound;
use arena::world::Seat::{self, Azure, Coral};
use arena::world::map;
use bluetick::audio::{Mixer, Playback};
use bluetick::prelude::*;
use bluetick_rigs::Signal;

#[test]
fn each_person_has_a_view_with_their_own_ship_and_hud_in_it() {
    for (people, views) in [(1, 1), (2, 2), (3, 4), (4, 4)] {
        let mut game = start(&["--players", &people.to_string()]);
        let screen = game.step(30).context().screen();
        assert_eq!(game.scene().views().len(), views);
        for seat in Seat::ALL {
            let items = game.draw(1.0);
            let name = items.iter().find(|item| item.text() == Some(seat.name()));
            let name = name.map(|item| item.position());
            assert_eq!(name.is_some(), seat.index() < people);
            if let Some(name) = name {
                let view = game.scene().view(seat.index());
                assert!(view.viewport.area(screen).contains(name));
                assert!(view.visible_area(screen).contains(game.position(seat)));
            }
        }
    }
}

#[test]
fn a_camera_sets_off_after_its_ship_in_the_same_tick() {
    let mut game = quiet_match();
    let camera = |game: &Harness| game.scene().view(0).camera.position();
    let before = camera(game.duel().step(240));
    assert!(before.distance(game.position(Azure)) < 50.0);
    game.put(Azure, vec2(-100.0, -250.0)).step(1);
    assert!(camera(&game).y < before.y - 40.0);
}

/// The loudness of the left and the right channel, while `sound` last played.
fn loudness(game: &Harness, sound: Sound) -> (f32, f32) {
    let played: Playback = *game.sounds().iter().rfind(|it| it.sound() == sound).unwrap();
    let mut audio = bluetick::audio::Audio::new();
    let mut mixer = Mixer::new(&mut audio, 48_000, 2).unwrap();
    audio.load_samples(sound, 48_000, 1, &[0.25; 4800]).unwrap();
    audio.play(played);
    audio.update(std::time::Duration::ZERO);
    let mut samples = [0.0; 2000];
    mixer.fill(&mut samples);
    let channel = |first| samples.iter().copied().skip(first).step_by(2).collect::<Signal>().rms();
    (channel(0), channel(1))
}

#[test]
fn a_shot_is_heard_from_the_side_of_the_screen_that_it_is_seen_on() {
    let mut game = quiet_match();
    game.duel().put(Coral, vec2(100.0, -250.0)).step(60).tap(Key::Up).step(1);
    let (left, right) = loudness(&game, sound::BOLT);
    assert!(left > 1.5 * right, "the first view is on the left: {left} {right}");

    game.tap(PadButton::RightBumper).step(1);
    let (left, right) = loudness(&game, sound::BOLT);
    assert!(right > 1.5 * left, "the second view is on the right: {left} {right}");
}

#[test]
fn a_shot_that_lands_far_off_is_fainter_and_further_to_the_side() {
    let heard = |distance: f32| {
        let mut game = start(&[]);
        for bot in &Seat::ALL[1..] {
            let ship = game.pilot(*bot).ship.unwrap();
            game.scene_mut().remove(ship);
        }
        game.put(Azure, vec2(7.0 * map::TILE - distance, 45.0)).step(60);
        game.tap(Key::Right).step_until(60, |game| game.times_played(sound::TICK) > 0);
        loudness(&game, sound::TICK)
    };
    let (near, far) = (heard(80.0), heard(700.0));
    assert!(far.1 / far.0 > 2.0 * near.1 / near.0, "{near:?} {far:?}");
    assert!(far.0 + far.1 < 0.6 * (near.0 + near.1), "{near:?} {far:?}");
}
