//! What is heard when the game's time and the mixer's part company.

use crate::studio::*;
use bluetick_audio::{Bus, Mixer};

/// Checks that `RISE` alone is heard, and that it reaches this many seconds in the next step.
#[track_caller]
fn assert_rise_reaches(studio: &mut Studio, seconds: f32) {
    assert_near(studio.settled()[0] * 10.0, seconds, 1e-3);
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
        let mut studio = Studio::new();
        studio.audio.play(RISE.looping().offset(seconds(9.95)).volume(0.4));
        let saved = studio.audio.save();
        studio.audio.play(LEVEL);
        let mut heard = studio.steps(6);
        if roll_back {
            studio.audio.restore(&saved);
            studio.audio.play(LEVEL);
            (0..6).for_each(|_| studio.audio.skip(STEP));
        }
        heard.extend(studio.steps(60));
        heard
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_rollback_swaps_a_wrongly_guessed_sound_for_the_right_one() {
    let mut studio = Studio::new();
    let saved = studio.audio.save();
    let wrong = studio.audio.play(LEVEL);
    studio.steps(6);
    studio.audio.restore(&saved);
    assert_eq!(studio.audio.play(RISE), wrong);
    (0..6).for_each(|_| studio.audio.skip(STEP));
    assert_rise_reaches(&mut studio, 7.0 * ONE_STEP);
}

#[test]
fn restoring_an_old_save_takes_the_music_back() {
    let mut studio = Studio::new();
    studio.audio.play(RISE);
    studio.steps(60);
    let saved = studio.audio.save();
    studio.steps(120);
    studio.audio.restore(&saved);
    assert_rise_reaches(&mut studio, 1.0 + ONE_STEP);
}

#[test]
fn a_new_mixer_goes_on_from_where_the_steps_are() {
    let mut studio = Studio::new();
    studio.audio.play(RISE);
    studio.audio.play(LEVEL);
    run(&mut studio.audio, 180);
    studio.mixer = Mixer::new(&mut studio.audio, RATE, 2).unwrap();
    assert_rise_reaches(&mut studio, 3.0 + ONE_STEP);
}

#[test]
fn after_silence_the_music_goes_on_from_where_the_steps_are() {
    let mut studio = Studio::new();
    studio.audio.play(RISE);
    studio.steps(1);
    studio.audio.set_silenced(true);
    studio.audio.play(LEVEL);
    run(&mut studio.audio, 298);
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.audio.set_silenced(false);
    assert_rise_reaches(&mut studio, 5.0 + ONE_STEP);
}

#[test]
fn holding_needs_no_step_and_keeps_the_place() {
    let mut studio = Studio::new();
    studio.audio.play(RISE);
    studio.steps(60);
    studio.audio.set_held(true);
    assert!(studio.left(48_000)[480..].iter().all(|&sample| sample == 0.0));
    studio.audio.set_held(false);
    assert_near(studio.left(481)[480], 0.102, 1e-6);
}

#[test]
fn sounds_that_come_and_go_in_held_steps_are_never_heard() {
    let mut studio = Studio::new();
    studio.audio.play(RISE);
    studio.steps(1);
    studio.audio.set_held(true);
    studio.audio.play(LEVEL);
    studio.steps(119);
    studio.audio.set_held(false);
    assert_rise_reaches(&mut studio, 2.0 + ONE_STEP);
}

#[test]
fn a_mixer_that_stalled_until_its_queue_filled_catches_up() {
    let mut studio = Studio::new();
    let music = studio.audio.play(RISE);
    let others: Vec<_> = (0..200).map(|_| studio.audio.play(LEVEL.looping())).collect();
    for step in 0..120 {
        others.iter().for_each(|&voice| studio.audio.set_pan(voice, step as f32 / 120.0));
        studio.audio.update(STEP);
    }
    others.iter().for_each(|&voice| studio.audio.stop(voice));
    studio.audio.set_volume(music, 1.0);
    studio.steps(60);
    assert_rise_reaches(&mut studio, 3.0 + ONE_STEP);
}
