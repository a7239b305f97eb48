use crate::bank::Clip;
use crate::looping::Loop;
use crate::{Bus, Playback, Sound};
use serde::{Deserialize, Serialize};

/// A handle to one playing of a sound.
///
/// No two plays share a handle, so once the voice is over its handle does nothing. The default
/// handle belongs to no play.
///
/// ```
/// use bluetick_audio::Audio;
///
/// let mut audio = Audio::new();
/// let hum = audio.load_samples("hum", 100, 1, &[0.2, -0.2])?;
/// let engine = audio.play(hum.looping());
/// audio.set_pitch(engine, 1.5);
/// audio.stop(engine);
/// assert!(!audio.is_playing(engine));
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Voice(u64);

impl Voice {
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// A handle that comes after all those of the audio under the overlay.
    pub(crate) fn in_overlay(self) -> Self {
        Self(self.0 | 1 << 63)
    }
}

/// Seconds by which an end may come early. A step is rounded to whole nanoseconds, and without
/// this a one-second sound would last 61 steps at 60 a second.
const SLACK: f64 = 1e-5;

/// Where the steps say that a voice is. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Playhead {
    pub voice: Voice,
    pub sound: Sound,
    pub bus: Bus,
    pub looping: Option<Loop>,
    pub loop_start: f64,
    /// Up to the end of the loop, if there is one.
    pub length: f64,
    pub position: f64,
    /// Time spent playing, which is the clock that `fade` runs on.
    pub age: f64,
    pub fade: Fade,
    pub stops_after_fade: bool,
    pub pitch: f32,
    pub pan: f32,
    /// A further gain and pan, from where it is.
    pub placement: (f32, f32),
    pub paused: bool,
}

impl Playhead {
    /// `None` if the playback starts past the end of the sound.
    pub fn new(voice: Voice, playback: &Playback, clip: &Clip) -> Option<Self> {
        let &Playback { sound, volume, pitch, pan, looping, bus, offset, fade_in } = playback;
        let offset = offset.as_secs_f64();
        let looping = looping.map(|points| points.in_clip(clip));
        let frames = looping.map_or([0, clip.frames], |it| [it.start, it.end]);
        let [loop_start, length] = frames.map(|frame| frame as f64 / f64::from(clip.rate));
        let end = fade_in.as_secs_f64();
        (looping.is_some() || offset < length).then_some(Self {
            voice,
            sound,
            bus,
            looping,
            loop_start,
            length,
            position: wrapped(offset, loop_start, length),
            age: 0.0,
            fade: Fade { from: 0.0, to: volume, start: 0.0, end, is_by_power: false },
            stops_after_fade: false,
            pitch,
            pan,
            placement: (1.0, 0.0),
            paused: false,
        })
    }

    pub fn fade_to(&mut self, volume: f32, time: f64) {
        let from = self.fade.volume_at(self.age);
        self.fade =
            Fade { from, to: volume, start: self.age, end: self.age + time, is_by_power: false };
    }

    /// Time until the sound runs out, which a loop never does.
    fn sound_left(&self) -> f64 {
        let left = (self.length - self.position) / f64::from(self.pitch);
        if self.looping.is_some() { f64::INFINITY } else { left }
    }

    pub fn runs_out_within(&self, time: f64) -> bool {
        self.sound_left() <= time + SLACK
    }

    /// Time until the voice ends by itself, whether by running out or by fading out.
    pub fn time_left(&self) -> f64 {
        let fade_left =
            if self.stops_after_fade { self.fade.end - self.age } else { f64::INFINITY };
        self.sound_left().min(fade_left)
    }

    /// Returns whether the voice goes on.
    pub fn advance(&mut self, time: f64) -> bool {
        let goes_on = self.time_left() > time + SLACK;
        self.age += time;
        let position = self.position + time * f64::from(self.pitch);
        self.position = wrapped(position, self.loop_start, self.length);
        goes_on
    }
}

fn wrapped(position: f64, start: f64, end: f64) -> f64 {
    if position < end { position } else { start + (position - start) % (end - start) }
}

/// A straight line from one volume to another, between two ages of a voice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    from: f32,
    to: f32,
    start: f64,
    pub end: f64,
    /// Whether it is the power that moves evenly.
    pub is_by_power: bool,
}

impl Fade {
    pub fn volume_at(&self, age: f64) -> f32 {
        if age + SLACK >= self.end {
            return self.to;
        }
        let part = (age - self.start) / (self.end - self.start);
        let between = |from: f32, to: f32| from + (to - from) * part as f32;
        match self.is_by_power {
            true => between(self.from * self.from, self.to * self.to).max(0.0).sqrt(),
            false => between(self.from, self.to),
        }
    }
}
