//! The samples that come out.

use crate::harness::*;
use bluetick_audio::{Bus, Mixer};
use std::f32::consts::SQRT_2;

#[test]
fn a_second_at_44100_is_a_second_at_48000() {
    let mut harness = Harness::new();
    let a = harness.audio.load_samples("a", 44_100, 1, &tone(440.0, 44_100, 44_100)).unwrap();
    harness.audio.play(a);
    let heard = harness.steps(70);
    let length = heard.iter().rposition(|&sample| sample != 0.0).unwrap() + 1;
    assert!(length.abs_diff(48_000) <= 2, "{length}");
    assert_near(signal(&heard[..length]).frequency(), 440.0, 1.0);
}

#[test]
fn any_rate_plays_at_any_other_and_any_pitch() {
    for sound_rate in [8000, 22_050, 44_100, 192_000] {
        for (mixer_rate, pitch) in [(8000, 1.0), (44_100, 0.5), (48_000, 16.0), (96_000, 1.2)] {
            let mut harness = Harness::at(mixer_rate);
            let samples = tone(100.0, sound_rate, sound_rate as usize / 10);
            let hum = harness.audio.load_samples("hum", sound_rate, 1, &samples).unwrap();
            harness.audio.play(hum.looping().pitch(pitch));
            let heard = harness.steps(12);
            // A straight line between samples would be out by 0.0004 at the lowest rate.
            assert_all_near(&heard, &tone(100.0 * f64::from(pitch), mixer_rate, heard.len()), 2e-5);
        }
    }
}

#[test]
fn a_loop_has_no_gap() {
    for length in [1, 2, 3, 511, 1000] {
        let samples: Vec<_> = (0..length).map(|n| (n * 37 % 101) as f32 / 101.0 - 0.4).collect();
        let mut harness = Harness::new();
        let sound = harness.audio.load_samples("loop", RATE, 1, &samples).unwrap();
        harness.audio.play(sound.looping());
        harness.audio.update(STEP);
        let heard: Vec<_> = (0..20).flat_map(|_| harness.left(512)).collect();
        assert!(heard.iter().enumerate().all(|(n, &sample)| sample == samples[n % length]));
    }
}

#[test]
fn a_steps_commands_are_heard_together_after_its_update() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL.volume(0.5));
    assert_eq!(harness.left(100), [0.0; 100]);
    harness.audio.play(LEVEL.volume(0.25));
    assert_eq!(harness.steps(1), [0.375; STEP_FRAMES]);
}

#[test]
fn a_mixer_on_another_thread_never_sees_half_a_step() {
    let Harness { mut audio, mut mixer } = Harness::new();
    let up = audio.load_samples("up", RATE, 1, &[0.5; 8]).unwrap();
    let down = audio.load_samples("down", RATE, 2, &[-0.5, 0.0].repeat(8)).unwrap();
    let listener = std::thread::spawn(move || {
        let (mut heard, mut frame) = (0, [0.0; 2]);
        while heard < 400 {
            mixer.fill(&mut frame);
            assert_eq!(frame[0], 0.0, "the two sounds should cancel on the left");
            heard += usize::from(frame[1] != 0.0);
        }
    });
    while !listener.is_finished() {
        audio.play(up);
        audio.play(down);
        audio.update(STEP);
        std::thread::yield_now();
    }
    listener.join().unwrap();
}

#[test]
fn a_sound_is_heard_to_its_end_when_the_mixer_is_behind() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL);
    run(&mut harness.audio, 70);
    assert_eq!(harness.left(48_001), [vec![0.5; 48_000], vec![0.0]].concat());
}

#[test]
fn in_fast_forward_a_sound_does_not_long_outlive_its_voice() {
    let mut harness = Harness::new();
    harness.audio.play(RISE);
    harness.steps(1);
    run(&mut harness.audio, 16 * 60);
    assert_eq!(harness.settled(), [0.0; 2]);
}

#[test]
fn play_starts_from_its_offset() {
    let mut harness = Harness::new();
    harness.audio.play(RISE.offset(seconds(2.5)));
    assert_near(harness.steps(1)[480], 0.251, 1e-6);
}

#[test]
fn a_paused_voice_goes_on_from_where_it_fell_silent() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(RISE);
    harness.steps(60);
    harness.audio.pause(voice);
    assert!(harness.steps(60)[480..].iter().all(|&sample| sample == 0.0));
    harness.audio.resume(voice);
    assert_near(harness.steps(1)[480], 0.102, 1e-6);
}

#[test]
fn a_voice_stopped_while_paused_at_its_end_stays_stopped() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL.offset(seconds(0.99)));
    harness.audio.pause_bus(Bus::EFFECTS);
    harness.steps(1);
    harness.audio.stop(voice);
    harness.audio.resume_bus(Bus::EFFECTS);
    assert_eq!(harness.steps(1), [0.0; STEP_FRAMES]);
}

#[test]
fn pan_keeps_the_power_and_leaves_the_centre_alone() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL.looping());
    assert_eq!(harness.settled(), [0.5; 2]);
    for pan in [-1.0, -0.3, 0.7, 1.0] {
        harness.audio.set_pan(voice, pan);
        let [left, right] = harness.settled();
        assert_near(left * left + right * right, 0.5, 1e-6);
        assert_eq!(left < right, pan > 0.0);
    }
    assert_eq!(harness.settled(), [0.0, 0.5 * SQRT_2]);
}

#[test]
fn pitch_can_change_while_playing() {
    let mut harness = Harness::new();
    let a = harness.audio.load_samples("a", RATE, 1, &tone(440.0, RATE, 48_000)).unwrap();
    let voice = harness.audio.play(a);
    harness.steps(5);
    harness.audio.set_pitch(voice, 1.5);
    assert_near(signal(&harness.steps(10)).frequency(), 660.0, 0.1);
}

#[test]
fn voice_bus_and_master_volumes_multiply() {
    let mut harness = Harness::new();
    harness.audio.play(LEVEL.volume(0.5).bus(Bus::MUSIC));
    harness.audio.play(LEVEL);
    harness.audio.set_bus_volume(Bus::MUSIC, 0.5);
    harness.audio.set_master_volume(0.5);
    assert_eq!(harness.settled(), [0.0625 + 0.25; 2]);
    harness.audio.set_muted(true);
    assert_eq!(harness.settled(), [0.0; 2]);
    harness.audio.set_muted(false);
    harness.audio.pause_bus(Bus::EFFECTS);
    assert_eq!(harness.settled(), [0.0625; 2]);
}

#[test]
fn fades_are_straight_lines() {
    let line = |from: f32, to: f32| (0..24_000).map(move |n| from + (to - from) * n as f32 / 24e3);
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL.looping().fade_in(seconds(0.5)));
    let mut heard = harness.steps(60);
    harness.audio.fade(voice, 0.5, seconds(0.5));
    heard.extend(harness.steps(30));
    harness.audio.fade_out(voice, seconds(0.5));
    heard.extend(harness.steps(60));

    let corners = [0.0, 0.5, 0.5, 0.25, 0.0, 0.0];
    let wanted: Vec<_> = corners.windows(2).flat_map(|pair| line(pair[0], pair[1])).collect();
    assert_all_near(&heard, &wanted, 1e-5);
}

#[test]
fn stereo_is_spread_over_any_number_of_channels() {
    let cases: [&[f32]; 3] = [&[0.125], &[0.5, -0.25], &[0.5, -0.25, 0.0, 0.0, 0.0, 0.0]];
    for frame in cases {
        let mut audio = audio();
        let mut mixer = Mixer::new(&mut audio, RATE, frame.len() as u16).unwrap();
        let sound = audio.load_samples("sides", RATE, 2, &[0.5, -0.25]).unwrap();
        audio.play(sound.looping());
        audio.update(STEP);
        let part_of_a_frame = vec![0.0; frame.len() - 1];
        let wanted = [frame.repeat(700), part_of_a_frame].concat();
        let mut heard = vec![9.0; wanted.len()];
        mixer.fill(&mut heard);
        assert_eq!(heard, wanted);
    }
}

#[test]
fn all_256_voices_add_up_untouched_to_full_scale() {
    let mut harness = Harness::new();
    for _ in 0..256 {
        harness.audio.play(LEVEL.volume(1.0 / 128.0));
    }
    assert_eq!(harness.steps(1), [1.0; STEP_FRAMES]);
}

#[test]
fn a_sum_over_full_scale_keeps_its_shape_and_then_its_level_recovers() {
    let wave = tone(110.0, RATE, 48_000);
    let mut harness = Harness::new();
    let bass = harness.audio.load_samples("bass", RATE, 1, &wave).unwrap();
    let voice = harness.audio.play(bass.looping().volume(8.0));
    let heard = harness.steps(60);
    assert!(heard.iter().zip(&wave).all(|(out, sample)| out.abs() <= 1.0 && out * sample >= 0.0));
    let at_full_scale: Vec<_> = wave.iter().map(|sample| 2.0 * sample).collect();
    assert_all_near(&heard[480..], &at_full_scale[480..], 0.002);

    harness.audio.set_volume(voice, 1.0);
    assert_all_near(&harness.steps(60)[24_000..], &wave[24_000..], 1e-12);
}

#[test]
fn a_nan_never_reaches_the_speakers() {
    let mut harness = Harness::new();
    let samples = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e-40];
    let bad = harness.audio.load_samples("bad", RATE, 1, &samples).unwrap();
    harness.audio.play(bad.looping());
    harness.audio.play(LEVEL.volume(f32::NAN));
    let voice = harness.audio.play(LEVEL.pitch(f32::NAN).pan(f32::NAN));
    assert_eq!(harness.steps(1), [0.5; STEP_FRAMES]);
    harness.audio.set_volume(voice, f32::NAN);
    assert_eq!(harness.settled(), [0.0; 2]);
}
