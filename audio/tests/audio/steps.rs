//! What a step can see, with no mixer.

use crate::harness::*;
use bluetick_audio::{Audio, Bus, Mixer, Playback, SavedAudio, Sound, Voice};
use bluetick_rigs::{Process, child};
use std::time::Duration;

fn steps_until_over(audio: &mut Audio, voice: Voice) -> usize {
    let still_playing = |_: &usize| audio.is_playing(voice).then(|| audio.update(STEP)).is_some();
    (0..1000).take_while(still_playing).count()
}

#[test]
fn a_voice_lasts_as_many_steps_as_its_sound() {
    let cases = [
        (LEVEL.into(), 60),
        (LEVEL.pitch(2.0), 30),
        (LEVEL.pitch(0.5), 120),
        (LEVEL.offset(seconds(0.75)), 15),
        (LEVEL.offset(seconds(0.999)), 1),
        (LEVEL.offset(seconds(1.0)), 0),
        (LEVEL.offset(Duration::MAX), 0),
        (LEVEL.offset(Duration::MAX).looping(), 1000),
    ];
    let mut audio = audio();
    for (playback, steps) in cases {
        let voice = audio.play(playback);
        assert_eq!(steps_until_over(&mut audio, voice), steps, "{playback:?}");
    }
}

#[test]
fn a_loop_wraps_its_position() {
    let mut audio = audio();
    let voice = audio.play(LEVEL.looping().offset(seconds(2.25)));
    run(&mut audio, 90);
    assert_near(audio.position(voice).unwrap().as_secs_f32(), 0.75, 1e-5);
}

#[test]
fn a_voice_and_its_bus_pause_separately() {
    let mut audio = audio();
    let (music, effect) = (audio.play(LEVEL.bus(Bus::MUSIC)), audio.play(LEVEL));
    audio.pause(music);
    audio.pause_bus(Bus::MUSIC);
    assert_eq!(steps_until_over(&mut audio, effect), 60);
    audio.resume_bus(Bus::MUSIC);
    run(&mut audio, 100);
    assert!(audio.is_paused(music));
    audio.pause_bus(Bus::MUSIC);
    audio.resume(music);
    run(&mut audio, 100);
    assert!(audio.is_paused(music) && audio.is_bus_paused(Bus::MUSIC));
    audio.resume_bus(Bus::MUSIC);
    assert_eq!(steps_until_over(&mut audio, music), 60);
}

#[test]
fn stopping_a_bus_leaves_the_others() {
    let mut audio = audio();
    let (music, effect) = (audio.play(LEVEL.bus(Bus::MUSIC)), audio.play(LEVEL));
    audio.stop_bus(Bus::EFFECTS);
    assert_eq!((audio.is_playing(music), audio.is_playing(effect)), (true, false));
    audio.stop_all();
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn a_fade_out_asked_for_in_every_step_still_ends_on_time() {
    let mut audio = audio();
    let voice = audio.play(LEVEL.looping());
    for step in 0..30 {
        assert_near(audio.volume(voice).unwrap(), 1.0 - step as f32 / 30.0, 1e-4);
        audio.fade_out(voice, seconds(0.5));
        audio.set_volume(voice, 1.0);
        audio.update(STEP);
    }
    assert!(!audio.is_playing(voice));
}

#[test]
fn a_paused_voice_fades_out_at_once() {
    let mut audio = audio();
    let voice = audio.play(LEVEL.looping());
    audio.pause(voice);
    audio.fade_out(voice, seconds(1.0));
    assert!(!audio.is_playing(voice));
}

#[test]
fn an_old_handle_cannot_touch_a_newer_voice() {
    let mut audio = audio();
    let old = audio.play(LEVEL);
    audio.stop(old);
    let new = audio.play(LEVEL);
    for stale in [old, Voice::default()] {
        audio.set_volume(stale, 0.0);
        audio.stop(stale);
        assert_eq!(audio.position(stale), None);
    }
    assert_eq!(audio.volume(new), Some(1.0));
}

#[test]
fn the_257th_voice_replaces_the_one_nearest_its_end() {
    let mut audio = audio();
    let music = audio.play(RISE);
    let shots: Vec<_> = (0..254).map(|_| audio.play(LEVEL)).collect();
    let nearly_over = audio.play(RISE.offset(seconds(9.5)));
    assert_eq!(audio.voice_count(), Audio::MAX_VOICES);

    let first = audio.play(LEVEL);
    assert!(!audio.is_playing(nearly_over) && audio.is_playing(shots[0]));
    let second = audio.play(LEVEL);
    assert!(!audio.is_playing(shots[0]));
    assert!([music, shots[1], first, second].iter().all(|&voice| audio.is_playing(voice)));
    assert_eq!(audio.voice_count(), Audio::MAX_VOICES);
}

#[test]
fn a_loop_gives_way_only_when_it_is_fading_out() {
    let mut audio = audio();
    let loops: Vec<_> = (0..256).map(|_| audio.play(LEVEL.looping())).collect();
    let refused = audio.play(LEVEL);
    assert!(!audio.is_playing(refused));
    audio.fade_out(loops[7], seconds(3.0));
    let admitted = audio.play(LEVEL);
    assert!(audio.is_playing(admitted) && !audio.is_playing(loops[7]));
}

#[test]
fn the_last_steps_plays_can_be_read_back() {
    let mut audio = audio();
    audio.play(LEVEL.volume(0.5));
    audio.play(RISE);
    assert_eq!(audio.played(), []);
    audio.update(STEP);
    assert_eq!(audio.played(), [LEVEL.volume(0.5), Playback::new(RISE)]);
    audio.update(STEP);
    assert_eq!(audio.played(), []);
}

#[test]
fn an_unloaded_sound_is_silent_and_warned_of_once() {
    let mut command = child(|| {
        print_warnings();
        let mut harness = Harness::new();
        for _ in 0..3 {
            let voice = harness.audio.play(Sound::named("levle"));
            assert!(!harness.audio.is_playing(voice));
            assert_eq!(harness.steps(1), [0.0; STEP_FRAMES]);
        }
    });
    let output = Process::spawn(&mut command).succeed();
    assert_eq!(output.matches("warning:").count(), 1, "{output}");
    assert!(output.contains(r#"not loaded; loaded by name: ["level", "rise"]"#), "{output}");
    assert!(output.contains(concat!("played at ", file!())), "{output}");
}

#[test]
fn handles_are_the_same_everywhere() {
    // The published 64-bit FNV-1a hash of "a".
    let json = 0xaf63_dc4c_8601_ec8c_u64.to_string();
    assert_eq!(serde_json::to_string(&Sound::named("a")).unwrap(), json);
    assert_eq!(serde_json::from_str::<Sound>(&json).unwrap(), Sound::named("a"));
}

const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn sent<T: Send>() {}
    shared::<Audio>();
    shared::<SavedAudio>();
    sent::<Mixer>();
};
