//! An intro, and then a loop between two points.

use crate::harness::*;
use bluetick_audio::{Playback, Sound};
use std::time::Duration;

/// Each sample tells its own frame.
const COUNT: Sound = Sound::named("count");

fn frames_heard(playback: Playback, count: usize) -> Vec<u32> {
    let mut harness = Harness::new();
    let samples: Vec<_> = (0..1000).map(|frame| frame as f32 / 1024.0).collect();
    harness.audio.load_samples(COUNT, RATE, 1, &samples).unwrap();
    harness.audio.play(playback);
    harness.audio.update(STEP);
    harness.left(count).iter().map(|sample| (sample * 1024.0) as u32).collect()
}

#[test]
fn the_intro_plays_once_and_the_loop_is_exact_to_the_frame() {
    let expected = |start, end| Vec::from_iter((0..start).chain((start..end).cycle()).take(5000));
    let time = |frame: u32| Duration::from_secs(1) * frame / RATE;
    for (start, end) in [(301, 707), (0, 10), (999, 1000), (5, 6)] {
        let by_frames = COUNT.loop_between_frames(start.into(), end.into());
        assert_eq!(frames_heard(by_frames, 5000), expected(start, end));
        let by_time = COUNT.loop_between(time(start), time(end)).looping();
        assert_eq!(frames_heard(by_time, 5000), expected(start, end));
    }
    assert_eq!(
        frames_heard(COUNT.loop_between(time(600), Duration::MAX), 5000),
        expected(600, 1000)
    );
    for (start, end) in [(7, 7), (9, 3), (2000, 3000)] {
        assert_eq!(frames_heard(COUNT.loop_between_frames(start, end), 5000), expected(0, 1000));
    }
}

#[test]
fn a_resampled_loop_has_no_click_where_it_joins() {
    let mut harness = Harness::new();
    // Silence, and then whole waves.
    let samples = [vec![0.0; 500], tone(441.0, 44_100, 1000)].concat();
    let sound = harness.audio.load_samples("tone", 44_100, 1, &samples).unwrap();
    harness.audio.play(sound.loop_between_frames(500, 1500));
    let heard = harness.steps(30);
    let wave = |n: usize| {
        0.5 * libm::sin((n as f64 * 44.1 / 48.0 - 500.0) * std::f64::consts::TAU / 100.0)
    };
    let expected: Vec<_> = (600..heard.len()).map(|n| wave(n) as f32).collect();
    assert_all_near(&heard[600..], &expected, 1e-4);
}

#[test]
fn a_step_sees_the_position_go_back_to_the_start_of_the_loop() {
    let mut audio = audio();
    let music = RISE.loop_between(seconds(2.0), seconds(5.0));
    let (voice, late) = (audio.play(music), audio.play(music.offset(seconds(9.0))));
    assert_eq!(audio.position(late), Some(seconds(3.0)));
    run(&mut audio, 6 * 60);
    assert_near(audio.position(voice).unwrap().as_secs_f32(), 3.0, 1e-4);
}
