//! Filters, reverb, ducking, cross-fades and placement.

use crate::harness::*;
use bluetick_audio::{Audio, Bus, Reverb, Sound};

const SPEECH: Bus = Bus::named("speech");

fn with_tone(hertz: f64) -> (Harness, Sound) {
    let mut harness = Harness::new();
    let samples = tone(hertz, RATE, RATE as usize);
    let sound = harness.audio.load_samples("tone", RATE, 1, &samples).unwrap();
    (harness, sound)
}

fn decibels(samples: &[f32], of: f32) -> f32 {
    20.0 * libm::log10f(signal(samples).rms() / of)
}

#[test]
fn a_low_pass_is_three_decibels_down_at_its_cutoff_and_only_on_its_own_bus() {
    let cases = [(50.0, Bus::MUSIC, 0.0), (500.0, Bus::MUSIC, -3.0), (2000.0, Bus::MUSIC, -24.2)];
    for (hertz, bus, expected) in cases.into_iter().chain([(2000.0, SPEECH, 0.0)]) {
        let (mut harness, sound) = with_tone(hertz);
        harness.audio.set_low_pass(Bus::MUSIC, 500.0);
        harness.audio.play(sound.looping().bus(bus));
        harness.steps(12);
        assert_near(decibels(&harness.steps(12), 0.125_f32.sqrt()), expected, 0.1);
    }
}

#[test]
fn a_filter_comes_sweeps_and_goes_with_no_click_and_then_changes_nothing() {
    let (mut harness, sound) = with_tone(200.0);
    harness.audio.play(sound.looping());
    let mut heard = harness.steps(2);
    for cutoff in [Some(60.0), Some(1e9), Some(-5.0), Some(f32::NAN), Some(300.0), None] {
        harness.audio.set_low_pass(Bus::EFFECTS, cutoff);
        heard.extend(harness.steps(3));
    }
    // The tone's own is 0.013.
    assert!(signal(&heard).largest_step() < 0.03, "{}", signal(&heard).largest_step());
    assert_all_near(&harness.steps(1), &tone(200.0, RATE, heard.len() + 800)[heard.len()..], 1e-6);
}

fn ringing(reverb: Reverb) -> Harness {
    let (mut harness, mut rng) = (Harness::new(), 1_u32);
    let noise = (0..4800).map(|_| {
        rng = rng.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        rng as f32 / u32::MAX as f32 - 0.5
    });
    let noise = harness.audio.load_samples("noise", RATE, 1, &Vec::from_iter(noise)).unwrap();
    harness.audio.set_reverb(Bus::EFFECTS, reverb);
    harness.audio.play(noise);
    harness.steps(12);
    harness
}

#[test]
fn a_reverb_falls_by_sixty_decibels_in_its_time_and_rings_on_when_taken_off() {
    for time in [1.0, 3.0] {
        let mut harness = ringing(Reverb::new(seconds(time)).damping(0.0));
        harness.audio.set_reverb(Bus::EFFECTS, None);
        let early = signal(&harness.steps(6)).rms();
        assert!((0.01..0.3).contains(&early), "{early}");
        harness.steps((time * 30.0) as usize - 6);
        assert_near(decibels(&harness.steps(6), early), -30.0, 2.0);
        harness.steps((time * 150.0) as usize);
        assert_eq!(harness.steps(1), [0.0; 800]);
    }
}

#[test]
fn muting_silences_the_tail_too() {
    let ways: [fn(&mut Audio); 3] = [
        |it| it.set_muted(true),
        |it| it.set_held(true),
        |it| it.set_bus_volume(Bus::EFFECTS, 0.0),
    ];
    for mute in ways {
        let mut harness = ringing(Reverb::CAVE);
        mute(&mut harness.audio);
        harness.steps(2);
        assert_eq!(harness.steps(1), [0.0; 800]);
    }
}

#[test]
fn the_mixer_allocates_nothing_for_effects_and_buses_past_the_limit_play_without() {
    let (mut harness, mut block) = (Harness::new(), [0.0; 1600]);
    let buses: Vec<_> = (0..20).map(|index| Bus::named(&index.to_string())).collect();
    buses.iter().for_each(|&bus| harness.audio.set_reverb(bus, Reverb::HALL));
    harness.audio.play(LEVEL.bus(buses[19]));
    harness.audio.update(STEP);
    let used = allocation_counter::measure(|| (0..9).for_each(|_| harness.mixer.fill(&mut block)));
    assert_eq!((used.count_total, block), (0, [0.5; 1600]));
}

#[test]
fn music_ducks_while_there_is_speech_and_a_restore_undoes_it() {
    let mut harness = Harness::new();
    harness.audio.set_ducking(Bus::MUSIC, SPEECH, 0.2, seconds(0.5));
    harness.audio.play(LEVEL.looping().bus(Bus::MUSIC));
    assert_eq!(harness.settled(), [0.5; 2]);
    let saved = harness.audio.save();
    harness.audio.play(LEVEL.volume(0.0).bus(SPEECH));
    let levels = [16, 30, 30, 30].map(|steps| *harness.steps(steps).last().unwrap());
    assert_all_near(&levels, &[0.3, 0.1, 0.3, 0.5], 0.015);

    harness.audio.play(LEVEL.volume(0.0).bus(SPEECH));
    harness.steps(40);
    harness.audio.restore(&saved);
    assert_eq!(harness.settled(), [0.5; 2]);
}

#[test]
fn a_cross_fade_keeps_the_power_steady_and_ends_the_old_voice() {
    let mut audio = audio();
    let old = audio.play(LEVEL.looping());
    let new = audio.cross_fade(old, RISE, seconds(1.0));
    for _ in 0..59 {
        run(&mut audio, 1);
        let [old, new] = [old, new].map(|voice| audio.volume(voice).unwrap());
        assert_near(old * old + new * new, 1.0, 1e-5);
    }
    run(&mut audio, 1);
    assert_eq!((audio.volume(old), audio.volume(new)), (None, Some(1.0)));
}

#[test]
fn music_plays_on_when_it_is_asked_for_again_and_gives_way_to_other_music() {
    let mut audio = audio();
    let effect = audio.play(LEVEL.looping());
    let first = audio.play_music(LEVEL, seconds(0.5));
    run(&mut audio, 600);
    assert_eq!((audio.play_music(LEVEL, seconds(0.5)), audio.volume(first)), (first, Some(1.0)));

    audio.play(LEVEL.looping().bus(Bus::MUSIC));
    audio.play_music(RISE, seconds(0.5));
    run(&mut audio, 10);
    // The first is on its way out, so it starts afresh.
    let again = audio.play_music(LEVEL, seconds(0.5));
    run(&mut audio, 31);
    assert_ne!(again, first);
    assert_eq!(audio.voice_count(), 2);
    assert_eq!([effect, again].map(|voice| audio.volume(voice)), [Some(1.0); 2]);
}

#[test]
fn a_placement_is_heard_and_no_step_can_see_it() {
    let mut harness = Harness::new();
    let voice = harness.audio.play(LEVEL);
    harness.audio.set_placement(voice, 0.5, 1.0);
    assert_all_near(&harness.settled(), &[0.0, 0.25 * 2_f32.sqrt()], 1e-6);
    assert_eq!(harness.audio.volume(voice), Some(1.0));
}
