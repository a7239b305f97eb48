//! Sounds made from samples.

use crate::harness::*;
use bluetick_audio::{Audio, AudioError, Mixer};
use std::time::Duration;

#[test]
fn a_second_load_of_a_name_is_shared() {
    let mut audio = audio();
    let again = audio.load_fn("level", seconds(5.0), |_| unreachable!()).unwrap();
    assert_eq!((again, audio.duration(again)), (LEVEL, Some(seconds(1.0))));
}

#[test]
fn a_handle_stands_for_its_name() {
    let mut audio = Audio::new();
    let message = audio.load_samples(LEVEL, RATE, 1, &[]).unwrap_err().to_string();
    assert!(message.starts_with(concat!("the sound given at ", file!())), "{message}");

    assert_eq!(audio.load_fn(LEVEL, seconds(1.0), |_| 0.5).unwrap(), LEVEL);
    audio.load_fn("level", seconds(5.0), |_| unreachable!()).unwrap();
    audio.load_fn(String::from("rise"), seconds(2.0), |_| 0.5).unwrap();
    audio.load_fn(RISE, seconds(5.0), |_| unreachable!()).unwrap();
    assert_eq!([LEVEL, RISE].map(|it| audio.duration(it)), [1.0, 2.0].map(|it| Some(seconds(it))));
}

#[test]
fn unloading_stops_the_sound_and_frees_its_name() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL.looping());
    assert_eq!(harness.settled(), [0.5; 2]);
    harness.audio.unload(LEVEL);
    assert!(!harness.audio.is_playing(voice));
    assert_eq!((harness.audio.duration(LEVEL), harness.settled()), (None, [0.0; 2]));

    harness.audio.load_fn("level", seconds(1.0), |_| 0.25).unwrap();
    harness.audio.play(LEVEL);
    assert_eq!(harness.settled(), [0.25; 2]);
}

#[test]
fn bad_samples_are_refused_with_the_name_and_the_cause() {
    let cases: [(u32, u16, &[f32], &str); 7] = [
        (0, 1, &[0.0], "a sample rate of 0"),
        (768_001, 1, &[0.0], "a sample rate of 768001"),
        (RATE, 0, &[], "0 samples in 0 channels"),
        (RATE, 3, &[0.0; 3], "3 samples in 3 channels"),
        (RATE, 2, &[0.0; 3], "3 samples in 2 channels"),
        (RATE, 1, &[], "no samples"),
        (1, 1, &[0.0; 121], "stream it instead"),
    ];
    let mut audio = Audio::new();
    for (rate, channels, samples, cause) in cases {
        let message = audio.load_samples("zap", rate, channels, samples).unwrap_err().to_string();
        assert!(message.contains("zap") && message.contains(cause), "{message}");
    }
    let longest = audio.load_samples("zap", 1, 1, &[0.0; 120]).unwrap();
    assert_eq!(audio.duration(longest), Some(Audio::MAX_LOADED));
}

#[test]
fn a_function_too_long_is_refused_before_it_is_called() {
    let result = Audio::new().load_fn("drone", Duration::MAX, |_| unreachable!());
    assert!(matches!(result, Err(AudioError::TooLong { .. })));
}

#[test]
fn two_names_with_one_hash_are_refused() {
    let mut audio = Audio::new();
    audio.load_samples("8yn0iYCKYHlIj4-BwPqk", RATE, 1, &[0.0]).unwrap();
    let result = audio.load_samples("GReLUrM4wMqfg9yzV3KQ", RATE, 1, &[0.0]);
    assert!(matches!(result, Err(AudioError::NameClash { .. })));
}

#[test]
fn a_mixer_needs_a_rate_and_a_channel() {
    for (rate, channels) in [(0, 2), (RATE, 0)] {
        let result = Mixer::new(&mut Audio::new(), rate, channels);
        assert!(matches!(result, Err(AudioError::MixerFormat { .. })));
    }
}
