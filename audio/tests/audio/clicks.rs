//! No change to a constant 0.5 moves one sample from the last by over 0.005.

use crate::harness::*;
use bluetick_audio::{Audio, Bus, Voice};

type Change = fn(&mut Audio, Voice);

/// Each change, its undoing, and the level in between.
const CHANGES: [(&str, Change, Change, f32); 13] = [
    ("stop", Audio::stop, |audio, _| _ = audio.play(LEVEL.offset(STEP)), 0.0),
    ("pause", Audio::pause, Audio::resume, 0.0),
    ("mute", |audio, _| audio.set_muted(true), |audio, _| audio.set_muted(false), 0.0),
    ("hold", |audio, _| audio.set_held(true), |audio, _| audio.set_held(false), 0.0),
    ("silence", |audio, _| audio.set_silenced(true), |audio, _| audio.set_silenced(false), 0.0),
    ("volume", |audio, v| audio.set_volume(v, 2.0), |audio, v| audio.set_volume(v, 1.0), 1.0),
    ("pan", |audio, v| audio.set_pan(v, 1.0), |audio, v| audio.set_pan(v, 0.0), 0.0),
    ("pitch", |audio, v| audio.set_pitch(v, 3.3), |audio, v| audio.set_pitch(v, 1.0), 0.5),
    ("master", |a, _| a.set_master_volume(0.0), |a, _| a.set_master_volume(1.0), 0.0),
    ("bus", |a, _| a.pause_bus(Bus::EFFECTS), |a, _| a.resume_bus(Bus::EFFECTS), 0.0),
    ("quick fade", |a, v| a.fade(v, 0.0, STEP / 99), |a, v| a.fade(v, 1.0, STEP / 99), 0.0),
    ("fade out", |a, v| a.fade_out(v, STEP), |a, _| _ = a.play(LEVEL.fade_in(STEP / 99)), 0.0),
    ("restore", |a, _| a.restore(&Default::default()), |a, _| _ = a.play(LEVEL.offset(STEP)), 0.0),
];

#[test]
fn no_change_clicks_at_any_rate() {
    for rate in [8000, 48_000, 192_000] {
        for (name, change, undo, level) in CHANGES {
            let mut harness = Harness::at(rate);
            let voice = harness.audio.play(LEVEL.looping());
            let mut heard = harness.steps(2);
            for (change, level) in [(change, level), (undo, 0.5)] {
                change(&mut harness.audio, voice);
                heard.extend(harness.steps(5));
                assert_eq!(heard.last(), Some(&level), "{name} at {rate}");
            }
            assert!(signal(&heard).largest_step() <= 0.005, "{name} at {rate}");
        }
    }
}

#[test]
fn a_change_in_the_middle_of_a_ramp_does_not_click() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL.looping());
    let mut heard = harness.steps(1);
    for (n, change) in [Audio::pause, Audio::resume].iter().cycle().take(40).enumerate() {
        change(&mut harness.audio, voice);
        harness.audio.update(STEP);
        heard.extend(harness.left(n * 17));
    }
    assert!(signal(&heard).largest_step() <= 0.005);
}

#[test]
fn a_sounds_own_attack_is_untouched() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL);
    assert_eq!(harness.steps(1), [0.5; STEP_FRAMES]);
}

#[test]
fn a_replaced_voice_dies_away() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL);
    let mut heard = harness.steps(1);
    for _ in 0..Audio::MAX_VOICES {
        harness.audio.play(RISE.volume(0.0));
    }
    heard.extend(harness.steps(1));
    assert_eq!(heard.last(), Some(&0.0));
    assert!(signal(&heard).largest_step() <= 0.005);
}

#[test]
fn a_mixer_dies_away_when_its_game_is_gone() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL);
    let mut heard = harness.steps(1);
    harness.audio = Audio::new();
    heard.extend(harness.left(STEP_FRAMES));
    assert_eq!(heard.last(), Some(&0.0));
    assert!(signal(&heard).largest_step() <= 0.005);
}
