use crate::bus::{Ducking, Effects};
use crate::playback::{clamp_pan, clamp_volume};
use crate::{Audio, Bus, Playback, Reverb, Voice};
use std::time::Duration;

/// # Effects
///
/// A bus's voices go through its low-pass filter, and then its reverb.
impl Audio {
    /// How many buses can ever have a filter or a reverb. Any more play without, with a warning.
    pub const MAX_EFFECT_BUSES: usize = 16;

    /// Muffles a bus above so many hertz, from 20 to 20,000, by 12 dB an octave. `None` or NaN
    /// takes the filter off. A change glides, so it can be made in every step.
    pub fn set_low_pass(&mut self, bus: Bus, hertz: impl Into<Option<f32>>) {
        let hertz = hertz.into().filter(|it| !it.is_nan()).map(|it| it.clamp(20.0, Effects::OPEN));
        self.state.bus_mut(bus).effects.low_pass = hertz;
    }

    /// Gives a bus the sound of a room. With `None`, what is still ringing dies away.
    pub fn set_reverb(&mut self, bus: Bus, reverb: impl Into<Option<Reverb>>) {
        self.state.bus_mut(bus).effects.reverb = reverb.into();
    }

    /// Turns `bus` down to `volume`, from 0 to 1, for as long as anything plays on `under`: music
    /// under speech. Each way takes `fade`. A bus ducks under one other, and a volume of 1 ends it.
    pub fn set_ducking(&mut self, bus: Bus, under: Bus, volume: f32, fade: Duration) {
        let (volume, settings) = (clamp_volume(volume).min(1.0), self.state.bus_mut(bus));
        let drop = 1.0 - volume.min(settings.ducked);
        let rate = if fade.is_zero() { f32::MAX } else { drop / fade.as_secs_f32() };
        settings.ducking = Some(Ducking { under, volume, rate });
    }

    /// Plays `next` in place of `old`. One rises as the other falls over `time`, at a steady power.
    #[track_caller]
    pub fn cross_fade(&mut self, old: Voice, next: impl Into<Playback>, time: Duration) -> Voice {
        let is_ending = self.state.playhead(old).is_some_and(|head| head.stops_after_fade);
        self.fade_out(old, time);
        let new = self.play(next.into().fade_in(time));
        for voice in [new].into_iter().chain((!is_ending).then_some(old)) {
            self.state.change(voice, |head| head.fade.is_by_power = true);
        }
        new
    }

    /// Loops `music` on [`Bus::MUSIC`], and cross-fades to it from whatever plays there. If that is
    /// the same sound it plays on, so each state can ask for its own as it starts or resumes.
    #[track_caller]
    pub fn play_music(&mut self, music: impl Into<Playback>, fade: Duration) -> Voice {
        let music = music.into().bus(Bus::MUSIC);
        let heads = self.state.voices.iter();
        let playing = heads.filter(|head| head.bus == Bus::MUSIC && !head.stops_after_fade);
        let mut playing = Vec::from_iter(playing.map(|head| (head.voice, head.sound)));
        let same = playing.iter().position(|&(_, sound)| sound == music.sound());
        let voice = match same {
            Some(place) => playing.remove(place).0,
            None => {
                let (old, _) = playing.pop().unwrap_or((Voice::default(), music.sound()));
                self.cross_fade(old, music.looping(), fade)
            }
        };
        playing.into_iter().for_each(|(other, _)| self.fade_out(other, fade));
        voice
    }

    /// Sets how a voice is heard from where it is: a gain from 0 to 1 on top of its own volume, and
    /// a pan that is added to its own. A scene does this for the sounds that have a place in it.
    #[doc(hidden)]
    pub fn set_placement(&mut self, voice: Voice, gain: f32, pan: f32) {
        self.state
            .change(voice, |head| head.placement = (clamp_volume(gain).min(1.0), clamp_pan(pan)));
    }
}
