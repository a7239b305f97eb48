//! `mix` and `mix-effects`.

use crate::workloads::measure::Sim;
use crate::workloads::mix::{self, BLOCK, CLIP_RATE, OUT_RATE};
use bluetick_audio::{Audio, Bus, Mixer, Reverb};
use std::time::Duration;

pub fn new(n: usize, has_effects: bool) -> Box<dyn Sim> {
    let (mut audio, (clips, voices)) = (Audio::new(), mix::scene(n));
    let mut mixer = Mixer::new(&mut audio, OUT_RATE, 2).expect("the format is valid");
    let load = |(index, clip): (usize, &Vec<mix::Frame>)| {
        audio
            .load_samples(&index.to_string(), CLIP_RATE, 2, clip.as_flattened())
            .expect("so is the clip")
    };
    let sounds: Vec<_> = clips.iter().enumerate().map(load).collect();
    for voice in voices {
        let offset = Duration::from_secs(voice.start as u64) / CLIP_RATE;
        audio.play(sounds[voice.clip].looping().offset(offset).volume(voice.volume).pan(voice.pan));
    }
    audio.set_low_pass(Bus::EFFECTS, has_effects.then_some(mix::CUTOFF));
    audio.set_reverb(Bus::EFFECTS, has_effects.then_some(Reverb::HALL));
    let output = mix::output(move |block| {
        audio.update(Duration::from_secs(BLOCK as u64) / OUT_RATE);
        mixer.fill(block);
    });
    if has_effects { Box::new(mix::WithEffects(output)) } else { output }
}
