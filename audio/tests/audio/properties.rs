//! Rules that hold for any calls in any order.

use crate::harness::*;
use bluetick_audio::{Audio, Bus, Mixer, SavedAudio, Sound, Voice};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::time::Duration;

#[derive(Default)]
struct Game {
    audio: Audio,
    voices: Vec<Voice>,
    saved: SavedAudio,
}

/// What to do, to which voice, and with what value.
type Call = (u8, usize, f32);

impl Game {
    fn new(rate: u32, samples: &[f32]) -> Self {
        let mut game = Self { voices: vec![Voice::default()], ..Self::default() };
        game.audio.load_samples("sound", rate, 1, samples).unwrap();
        game
    }

    fn call(&mut self, (what, which, value): Call) {
        let Self { audio, voices, saved } = self;
        let (sound, voice) = (Sound::named("sound"), voices[which % voices.len()]);
        let time = Duration::try_from_secs_f32(value.abs() / 50.0).unwrap_or(Duration::MAX);
        match what {
            0 => voices.push(audio.play(sound.volume(value))),
            1 => voices.push(audio.play(sound.looping().pitch(value).offset(time))),
            2 => voices.push(audio.play(sound.pan(value).fade_in(time).bus(Bus::MUSIC))),
            3 => audio.stop(voice),
            4 => audio.pause(voice),
            5 => audio.resume(voice),
            6 => audio.fade(voice, value, time),
            7 => audio.fade_out(voice, time),
            8 => audio.set_pitch(voice, value),
            9 => audio.set_pan(voice, value),
            10 => audio.set_bus_volume(Bus::MUSIC, value),
            11 => audio.set_master_volume(value),
            12 => audio.save_into(saved),
            13 => audio.restore(saved),
            14 => audio.skip(time),
            _ => audio.update(STEP),
        }
    }
}

fn value() -> impl Strategy<Value = f32> {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-40, 0.0];
    prop_oneof![4 => -1.0..4.0_f32, 1 => prop::sample::select(odd.to_vec())]
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    prop::collection::vec((0..22_u8, 0..64_usize, value()), 1..120)
}

fn rate() -> impl Strategy<Value = u32> {
    prop_oneof![Just(1), Just(RATE), Just(768_000), 1..200_000_u32]
}

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 200, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_output_is_in_range_and_a_step_sees_nothing_of_it(
        calls in calls(),
        samples in prop::collection::vec(value(), 1..120),
        (sound_rate, mixer_rate) in (rate(), rate()),
    ) {
        let [mut heard, mut unheard] = [(); 2].map(|()| Game::new(sound_rate, &samples));
        let mut mixer = Mixer::new(&mut heard.audio, mixer_rate, 2).unwrap();
        for call @ (_, which, _) in calls {
            heard.call(call);
            unheard.call(call);
            heard.audio.set_held(which % 11 == 0);
            heard.audio.set_silenced(which % 13 == 0);
            let mut block = vec![f32::NAN; which * 5];
            mixer.fill(&mut block);
            prop_assert!(block.iter().all(|sample| sample.abs() <= 1.0));
            prop_assert_eq!(heard.audio.save(), unheard.audio.save());
        }
    }

    #[test]
    fn the_size_of_the_blocks_does_not_change_the_sound(
        rate in 8000..100_000_u32,
        pitch in 0.1..8.0_f32,
        block in 1..1500_usize,
    ) {
        let render = |block: usize| {
            let mut game = Game::new(rate, &tone(1000.0, rate, 700));
            let mut mixer = Mixer::new(&mut game.audio, RATE, 1).unwrap();
            game.audio.play(Sound::named("sound").looping().pitch(pitch).fade_in(STEP * 2));
            game.audio.update(STEP);
            let mut samples = vec![0.0; 3000];
            samples.chunks_mut(block).for_each(|block| mixer.fill(block));
            samples
        };
        assert_all_near(&render(block), &render(3000), 1e-5);
    }
}
