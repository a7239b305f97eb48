//! What is heard when the game's time and the mixer's part company.

use crate::harness::*;
use bluetick_audio::{Bus, Mixer};

/// Checks that `RISE` alone is heard, and that it reaches this many seconds in the next step.
#[track_caller]
fn assert_rise_reaches(harness: &mut Harness, seconds: f32) {
    assert_near(harness.settled()[0] * 10.0, seconds, 1e-3);
}

const ONE_STEP: f32 = 1.0 / 60.0;

#[test]
fn the_same_plays_after_a_restore_give_the_same_voices() {
    let mut audio = audio();
    audio.play(RISE.bus(Bus::MUSIC));
    run(&mut audio, 10);
    let saved = audio.save();
    let mut play_on = || {
        audio.restore(&saved);
        assert_eq!(audio.save(), saved);
        audio.set_bus_volume(Bus::MUSIC, 0.5);
        audio.set_master_volume(0.5);
        audio.set_muted(true);
        let voices: Vec<_> = (0..300).map(|_| audio.play(LEVEL)).collect();
        audio.update(STEP);
        (voices, audio.save())
    };
    assert_eq!(play_on(), play_on());
}

#[test]
fn a_rollback_that_changes_nothing_is_not_heard() {
    let play = |roll_back: bool| {
        let mut harness = Harness::new();
        harness.audio.play(RISE.looping().offset(seconds(9.95)).volume(0.4));
        let saved = harness.audio.save();
        harness.audio.play(LEVEL);
        let mut heard = harness.steps(6);
        if roll_back {
            harness.audio.restore(&saved);
            harness.audio.play(LEVEL);
            (0..6).for_each(|_| harness.audio.skip(STEP));
        }
        heard.extend(harness.steps(60));
        heard
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_rollback_swaps_a_wrongly_guessed_sound_for_the_right_one() {
    let mut harness = Harness::new();
    let saved = harness.audio.save();
    let wrong = harness.audio.play(LEVEL);
    harness.steps(6);
    harness.audio.restore(&saved);
    assert_eq!(harness.audio.play(RISE), wrong);
    (0..6).for_each(|_| harness.audio.skip(STEP));
    assert_rise_reaches(&mut harness, 7.0 * ONE_STEP);
}

#[test]
fn restoring_an_old_save_takes_the_music_back() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.steps(60);
    let saved = harness.audio.save();
    harness.steps(120);
    harness.audio.restore(&saved);
    assert_rise_reaches(&mut harness, 1.0 + ONE_STEP);
}

#[test]
fn a_new_mixer_goes_on_from_where_the_steps_are() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.audio.play(LEVEL);
    run(&mut harness.audio, 180);
    harness.mixer = Mixer::new(&mut harness.audio, RATE, 2).unwrap();
    assert_rise_reaches(&mut harness, 3.0 + ONE_STEP);
}

#[test]
fn after_silence_the_music_goes_on_from_where_the_steps_are() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.steps(1);
    harness.audio.set_silenced(true);
    harness.audio.play(LEVEL);
    run(&mut harness.audio, 298);
    assert_eq!(harness.settled(), [0.0; 2]);
    harness.audio.set_silenced(false);
    assert_rise_reaches(&mut harness, 5.0 + ONE_STEP);
}

#[test]
fn holding_needs_no_step_and_keeps_the_place() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.steps(60);
    harness.audio.set_held(true);
    assert!(harness.left(48_000)[480..].iter().all(|&sample| sample == 0.0));
    harness.audio.set_held(false);
    assert_near(harness.left(481)[480], 0.102, 1e-6);
}

#[test]
fn sounds_that_come_and_go_in_held_steps_are_never_heard() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.steps(1);
    harness.audio.set_held(true);
    harness.audio.play(LEVEL);
    harness.steps(119);
    harness.audio.set_held(false);
    assert_rise_reaches(&mut harness, 2.0 + ONE_STEP);
}

#[test]
fn a_mixer_that_stalled_until_its_queue_filled_catches_up() {
    let mut harness = Harness::new();
    let music = harness.audio.play(RISE);
    let others: Vec<_> = (0..200).map(|_| harness.audio.play(LEVEL.looping())).collect();
    for step in 0..120 {
        others.iter().for_each(|&voice| harness.audio.set_pan(voice, step as f32 / 120.0));
        harness.audio.update(STEP);
    }
    others.iter().for_each(|&voice| harness.audio.stop(voice));
    harness.audio.set_volume(music, 1.0);
    harness.steps(60);
    assert_rise_reaches(&mut harness, 3.0 + ONE_STEP);
}
