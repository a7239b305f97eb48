use crate::playback::{clamp_pan, clamp_pitch, clamp_volume};
use crate::{Audio, Bus, Sound, Voice};
use std::time::Duration;

/// # Voices
///
/// Values have the ranges that [`Playback`](crate::Playback) gives. A voice that is over ignores
/// every change. The mixer spreads a change of level over about 10 ms, so that it does not click.
impl Audio {
    /// Whether the voice has yet to end or be stopped. A paused voice has not ended.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.state.index_of(voice).is_some()
    }

    /// Whether the voice is paused, by itself or with its bus.
    pub fn is_paused(&self, voice: Voice) -> bool {
        self.state.playhead(voice).is_some_and(|head| self.state.is_paused(head))
    }

    /// How far into its sound the voice is, or `None` if it is over.
    pub fn position(&self, voice: Voice) -> Option<Duration> {
        self.state.playhead(voice).map(|head| Duration::from_secs_f64(head.position))
    }

    /// The voice's own volume, part of the way through any fade, or `None` if it is over.
    pub fn volume(&self, voice: Voice) -> Option<f32> {
        self.state.playhead(voice).map(|head| head.fade.volume_at(head.age))
    }

    /// The voices that are playing or paused, oldest first, each with its sound.
    pub fn voices(&self) -> impl Iterator<Item = (Voice, Sound)> {
        self.state.voices.iter().map(|head| (head.voice, head.sound))
    }

    /// How many voices are playing or paused.
    pub fn voice_count(&self) -> usize {
        self.state.voices.len()
    }

    /// Holds the voice, and any fade, where it is.
    pub fn pause(&mut self, voice: Voice) {
        self.state.change(voice, |head| head.paused = true);
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self, voice: Voice) {
        self.state.change(voice, |head| head.paused = false);
    }

    /// Ends the voice.
    pub fn stop(&mut self, voice: Voice) {
        if let Some(index) = self.state.index_of(voice) {
            self.state.voices.remove(index);
        }
    }

    /// Ends every voice.
    pub fn stop_all(&mut self) {
        self.state.voices.clear();
    }

    /// Sets the voice's volume, in place of any fade. A voice that is fading out ignores it.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.fade(voice, volume, Duration::ZERO);
    }

    /// Moves the voice's volume evenly to `volume` over `time`. A voice that is fading out
    /// ignores it.
    pub fn fade(&mut self, voice: Voice, volume: f32, time: Duration) {
        self.state.change(voice, |head| {
            if !head.stops_after_fade {
                head.fade_to(clamp_volume(volume), time.as_secs_f64());
            }
        });
    }

    /// Fades the voice to silence over `time`, and then ends it. Asking again can bring the end
    /// forward but never puts it off. A paused voice is silent already, so it ends at once.
    pub fn fade_out(&mut self, voice: Voice, time: Duration) {
        if time.is_zero() || self.is_paused(voice) {
            return self.stop(voice);
        }
        let time = time.as_secs_f64();
        self.state.change(voice, |head| {
            if !head.stops_after_fade || head.age + time < head.fade.end {
                head.fade_to(0.0, time);
                head.stops_after_fade = true;
            }
        });
    }

    /// Sets the voice's [pitch](crate::Playback::pitch).
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.state.change(voice, |head| head.pitch = clamp_pitch(pitch));
    }

    /// Sets the voice's [pan](crate::Playback::pan).
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.state.change(voice, |head| head.pan = clamp_pan(pan));
    }
}

/// # Buses and the master volume
///
/// A voice is heard at its own volume, times its bus's, times the master volume.
impl Audio {
    /// The bus's volume, which starts at 1.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.state.bus(bus).volume
    }

    /// Sets the bus's [volume](crate::Playback::volume).
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.state.bus_mut(bus).volume = clamp_volume(volume);
    }

    /// Whether the bus is paused.
    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.state.bus(bus).paused
    }

    /// Holds every voice on the bus, including those that start later.
    pub fn pause_bus(&mut self, bus: Bus) {
        self.state.bus_mut(bus).paused = true;
    }

    /// Undoes [`pause_bus`](Self::pause_bus). A voice that was itself paused stays so.
    pub fn resume_bus(&mut self, bus: Bus) {
        self.state.bus_mut(bus).paused = false;
    }

    /// Ends every voice on the bus.
    pub fn stop_bus(&mut self, bus: Bus) {
        self.state.voices.retain(|head| head.bus != bus);
    }

    /// The volume of everything, which starts at 1.
    pub fn master_volume(&self) -> f32 {
        self.state.master_volume
    }

    /// Sets the [volume](crate::Playback::volume) of everything.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.state.master_volume = clamp_volume(volume);
    }

    /// Whether the game has muted its sound.
    pub fn is_muted(&self) -> bool {
        self.state.muted
    }

    /// Mutes or unmutes everything. Voices play on unheard, and volumes are kept.
    pub fn set_muted(&mut self, muted: bool) {
        self.state.muted = muted;
    }
}
