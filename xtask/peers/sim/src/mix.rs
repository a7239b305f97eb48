//! `mix`: looping 44.1 kHz stereo voices, resampled to 48 kHz. A tick is one block.

use crate::measure::{Impl, Sim};
use crate::workloads::mix::*;
use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackPosition;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use std::{num::NonZero, sync::Arc, time::Duration};
use wide::f32x4;

pub const IMPLS: &[Impl] = &[
    ("kira", |n| kira(n, MainTrackBuilder::new())),
    ("rodio", rodio),
    ("limit-cubic", limit::<true>),
    ("limit-linear", limit::<false>),
];

pub const WITH_EFFECTS: &[Impl] = &[("kira", |n| {
    let filter = kira::effect::filter::FilterBuilder::new().cutoff(f64::from(CUTOFF));
    let reverb = kira::effect::reverb::ReverbBuilder::new().mix(kira::Mix(0.1));
    Box::new(WithEffects(kira(n, MainTrackBuilder::new().with_effect(filter).with_effect(reverb))))
})];

/// A kira backend that only holds on to the renderer.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _internal_buffer_size: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), OUT_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn kira(n: usize, track: MainTrackBuilder) -> Box<dyn Sim> {
    let (clips, voices) = scene(n);
    let convert = |clip: &Vec<Frame>| clip.iter().map(|f| kira::Frame::new(f[0], f[1])).collect();
    let clips: Vec<Arc<[kira::Frame]>> = clips.iter().map(convert).collect();
    let mut manager = kira::AudioManager::<Offline>::new(kira::AudioManagerSettings {
        main_track_builder: track.sound_capacity(n),
        internal_buffer_size: BLOCK,
        ..Default::default()
    })
    .unwrap();
    for voice in voices {
        let settings = StaticSoundSettings::new()
            .loop_region(..)
            .start_position(PlaybackPosition::Samples(voice.start))
            .volume(kira::Decibels(20.0 * voice.volume.log10()))
            .panning(kira::Panning(voice.pan));
        let frames = clips[voice.clip].clone();
        let sound = StaticSoundData { sample_rate: CLIP_RATE, frames, settings, slice: None };
        manager.play(sound).unwrap();
    }
    output(move |block| {
        let renderer = manager.backend_mut().0.as_mut().unwrap();
        renderer.on_start_processing();
        renderer.process(block, 2);
    })
}

/// Loop, volume and pan as one rodio source: rodio has no pan that keeps both channels.
struct Looped {
    samples: Arc<[f32]>,
    at: usize,
    gains: Frame,
}

impl Iterator for Looped {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        let sample = self.samples[self.at] * self.gains[self.at % 2];
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
        Some(sample)
    }
}

const STEREO: rodio::ChannelCount = NonZero::new(2).unwrap();

impl rodio::Source for Looped {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        NonZero::new(CLIP_RATE).unwrap()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

fn rodio(n: usize) -> Box<dyn Sim> {
    let (clips, voices) = scene(n);
    let clips: Vec<Arc<[f32]>> = clips.iter().map(|c| c.as_flattened().into()).collect();
    let (mixer, mut source) = rodio::mixer::mixer(STEREO, NonZero::new(OUT_RATE).unwrap());
    for v in voices {
        mixer.add(Looped { samples: clips[v.clip].clone(), at: 2 * v.start, gains: v.gains() });
    }
    output(move |block| block.fill_with(|| source.next().unwrap().clamp(-1.0, 1.0)))
}

/// A voice of the hand-written mixer. Positions are 32.32 fixed point.
struct Cursor {
    clip: usize,
    position: u64,
    step: u64,
    gains: f32x4,
}

impl Cursor {
    /// Adds a block to `bus`. A bus entry holds two stereo frames that are summed at the end.
    fn add_to<const CUBIC: bool>(&mut self, clip: &[f32], bus: &mut [f32x4; BLOCK]) {
        let Self { mut position, step, gains, .. } = *self;
        let pair = |a: f32, b: f32| f32x4::from_array([a, a, b, b]);
        let load = |at: usize| f32x4::from_array(*clip[at..at + 4].as_array().unwrap());
        for out in bus {
            let at = 2 * (position >> 32) as usize;
            let t = f32x4::splat(position as u32 as f32) * (1.0 / 4_294_967_296.0);
            *out += gains
                * if CUBIC {
                    // Catmull-Rom weights of the two frames before and the two after.
                    let early = ((pair(-0.5, 1.5) * t + pair(1.0, -2.5)) * t + pair(-0.5, 0.0)) * t;
                    let late = ((pair(-1.5, 0.5) * t + pair(2.0, -0.5)) * t + pair(0.5, 0.0)) * t;
                    load(at) * (early + pair(0.0, 1.0)) + load(at + 4) * late
                } else {
                    load(at + 2) * (pair(-1.0, 1.0) * t + pair(1.0, 0.0))
                };
            position += step;
        }
        self.position = position % ((CLIP_FRAMES as u64) << 32);
    }
}

fn limit<const CUBIC: bool>(n: usize) -> Box<dyn Sim> {
    let (clips, voices) = scene(n);
    // One frame before the start and a block after the end, so that a block never wraps.
    let pad = |clip: &Vec<Frame>| {
        let frames = clip.iter().cycle().skip(CLIP_FRAMES - 1).take(CLIP_FRAMES + BLOCK + 4);
        frames.flatten().copied().collect()
    };
    let clips: Vec<Vec<f32>> = clips.iter().map(pad).collect();
    let cursor = |voice: &Voice| {
        let [left, right] = voice.gains();
        Cursor {
            clip: voice.clip,
            position: (voice.start as u64) << 32,
            step: (u64::from(CLIP_RATE) << 32) / u64::from(OUT_RATE),
            gains: f32x4::from_array([left, right, left, right]),
        }
    };
    let mut cursors: Vec<Cursor> = voices.iter().map(cursor).collect();
    output(move |block| {
        let mut bus = [f32x4::ZERO; BLOCK];
        cursors.iter_mut().for_each(|c| c.add_to::<CUBIC>(&clips[c.clip], &mut bus));
        for (frame, sum) in block.as_chunks_mut::<2>().0.iter_mut().zip(bus) {
            let [l0, r0, l1, r1] = sum.to_array();
            *frame = [(l0 + l1).clamp(-1.0, 1.0), (r0 + r1).clamp(-1.0, 1.0)];
        }
    })
}
