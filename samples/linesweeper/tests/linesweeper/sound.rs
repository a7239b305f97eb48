//! What is heard, and how loud.

use crate::{in_match, position, recording::RECORDING, tap_all};
use bluetick::prelude::*;
use linesweeper::{Play, Title, sound};

#[test]
fn each_move_has_its_sound() {
    let mut game = in_match();
    game.state_mut::<Play>().game = position::t_spin_double();
    let before = game.sounds().len();
    tap_all(&mut game, &[Key::Up, Key::Space]);
    tap_all(game.step(30), &[Key::C, Key::Left]);

    let heard: Vec<_> = game.sounds()[before..].iter().map(|played| played.sound()).collect();
    use sound::*;
    assert_eq!(heard, [TURN, DROP, LOCK, SPIN, CLEAR, HOLD, SHIFT]);
}

#[test]
fn the_music_waits_out_a_pause_and_can_be_switched_off() {
    let music = |game: &Harness| {
        let audio = game.context().audio();
        (audio.voice_count(), audio.is_bus_paused(Bus::MUSIC), audio.bus_volume(Bus::MUSIC))
    };
    let mut game = in_match();
    assert_eq!(music(game.step(50)), (1, false, 1.0));
    assert_eq!(music(game.tap(Key::Escape).step(50)), (1, true, 1.0));

    tap_all(&mut game, &[Key::Down, Key::Down, Key::Enter]);
    assert!(game.shows("Music: off"));
    tap_all(&mut game, &[Key::Up, Key::Enter]);
    assert_eq!(music(game.step(50)), (1, false, 0.0));
    assert!(game.tap(Key::Escape).step(2).shows("Music: off"));
}

#[test]
fn a_match_is_well_heard_and_never_reaches_the_limiter() {
    let mut game = Harness::new(Title::default);
    let mut mixer = game.mixer(48_000).unwrap();
    game.tap(Key::Enter).step(2);
    let mut samples = Vec::new();
    let mut listen = |game: &mut Harness, ticks| {
        for _ in 0..ticks {
            let mut block = [0.0; 1600];
            game.step(1);
            mixer.fill(&mut block);
            samples.extend(block);
        }
    };
    // The loudest thing that one piece can do, at many places in the tune.
    for _ in 0..20 {
        let play = game.state_mut::<Play>();
        play.game = position::quad();
        (play.game.score.last_was_hard, play.game.score.lines) = (true, 9);
        listen(game.tap(Key::Space), 97);
    }

    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let rms =
        (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    assert!((0.4..0.98).contains(&peak) && (0.05..0.2).contains(&rms), "peak {peak}, RMS {rms}");
}

#[test]
fn every_sound_that_is_played_has_been_made() {
    let game = Harness::replay(linesweeper::app(), Title::default, RECORDING).unwrap();
    let mut sounds: Vec<_> = game.sounds().iter().map(|played| played.sound()).collect();
    sounds.sort();
    sounds.dedup();
    assert_eq!(sounds.len(), 15);
    assert!(sounds.iter().all(|&sound| game.context().audio().duration(sound).is_some()));
}
