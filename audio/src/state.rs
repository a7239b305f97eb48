use crate::bank::Clip;
use crate::bus::BusSettings;
use crate::voice::Playhead;
use crate::{Audio, Bus, Playback, Voice};
use std::mem;

/// The voices and volumes of an [`Audio`] at one moment, from [`Audio::save`].
///
/// ```
/// use bluetick_audio::Audio;
///
/// let mut audio = Audio::new();
/// let pop = audio.load_samples("pop", 100, 1, &[0.5, -0.5])?;
/// let saved = audio.save();
/// let voice = audio.play(pop);
///
/// audio.restore(&saved);
/// assert!(!audio.is_playing(voice));
/// assert_eq!(audio.play(pop), voice);
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedAudio(pub(crate) AudioState);

/// Everything about [`Audio`] that a step can see or change, apart from the loaded sounds.
#[derive(Debug, PartialEq)]
pub(crate) struct AudioState {
    /// Oldest first, and so sorted by handle.
    pub(crate) voices: Vec<Playhead>,
    last_voice: Voice,
    pub(crate) buses: Vec<(Bus, BusSettings)>,
    pub(crate) master_volume: f32,
    pub(crate) muted: bool,
    played_this_step: Vec<Playback>,
    pub(crate) played_last_step: Vec<Playback>,
}

impl AudioState {
    pub(crate) fn play(&mut self, playback: Playback, clip: Option<&Clip>) -> Voice {
        self.played_this_step.push(playback);
        self.last_voice = self.last_voice.next();
        let playhead = clip.and_then(|clip| Playhead::new(self.last_voice, &playback, clip));
        if let Some(playhead) = playhead
            && self.make_room()
        {
            self.voices.push(playhead);
        }
        self.last_voice
    }

    /// Cutting the voice that is nearest its end loses the least, and spares the music.
    fn make_room(&mut self) -> bool {
        if self.voices.len() < Audio::MAX_VOICES {
            return true;
        }
        let times = self.voices.iter().map(Playhead::time_left).enumerate();
        let nearest = times.filter(|(_, left)| left.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(index, _)| self.voices.remove(index)).is_some()
    }

    pub(crate) fn index_of(&self, voice: Voice) -> Option<usize> {
        self.voices.binary_search_by_key(&voice, |playhead| playhead.voice).ok()
    }

    pub(crate) fn playhead(&self, voice: Voice) -> Option<&Playhead> {
        self.index_of(voice).map(|index| &self.voices[index])
    }

    pub(crate) fn change(&mut self, voice: Voice, change: impl FnOnce(&mut Playhead)) {
        if let Some(index) = self.index_of(voice) {
            change(&mut self.voices[index]);
        }
    }

    pub(crate) fn is_paused(&self, playhead: &Playhead) -> bool {
        is_paused(playhead, &self.buses)
    }

    pub(crate) fn bus(&self, bus: Bus) -> BusSettings {
        settings_of(&self.buses, bus)
    }

    pub(crate) fn bus_mut(&mut self, bus: Bus) -> &mut BusSettings {
        let index = self.buses.iter().position(|(known, _)| *known == bus).unwrap_or_else(|| {
            self.buses.push((bus, BusSettings::default()));
            self.buses.len() - 1
        });
        &mut self.buses[index].1
    }

    /// Becomes what is heard of two states together: the voices of both, as far as there is room,
    /// at the product of their volumes. Each pauses only its own.
    pub(crate) fn merge(&mut self, base: &Self, overlay: &Self) {
        self.voices.clear();
        let own = base.voices.iter().map(|head| Playhead { paused: base.is_paused(head), ..*head });
        let others = overlay.voices.iter().map(|head| Playhead {
            voice: head.voice.in_overlay(),
            paused: overlay.is_paused(head),
            ..*head
        });
        self.voices.extend(own.chain(others).take(Audio::MAX_VOICES));
        self.buses.clear();
        for &(bus, settings) in base.buses.iter().chain(&overlay.buses) {
            let BusSettings { volume, effects, .. } = self.bus_mut(bus);
            *volume *= settings.volume * settings.ducked;
            effects.low_pass = settings.effects.low_pass.or(effects.low_pass);
            effects.reverb = settings.effects.reverb.or(effects.reverb);
        }
        self.master_volume = base.master_volume * overlay.master_volume;
        self.muted = base.muted || overlay.muted;
    }

    pub(crate) fn end_step(&mut self, seconds: f64) {
        self.duck(seconds as f32);
        self.voices.retain_mut(|head| is_paused(head, &self.buses) || head.advance(seconds));
        mem::swap(&mut self.played_this_step, &mut self.played_last_step);
        self.played_this_step.clear();
    }

    fn duck(&mut self, seconds: f32) {
        for index in 0..self.buses.len() {
            let Some(ducking) = self.buses[index].1.ducking else { continue };
            let is_heard = |head: &Playhead| head.bus == ducking.under && !self.is_paused(head);
            let goal = if self.voices.iter().any(is_heard) { ducking.volume } else { 1.0 };
            let (ducked, most) = (&mut self.buses[index].1.ducked, ducking.rate * seconds);
            *ducked = goal.clamp(*ducked - most, *ducked + most);
        }
    }
}

fn is_paused(playhead: &Playhead, buses: &[(Bus, BusSettings)]) -> bool {
    playhead.paused || settings_of(buses, playhead.bus).paused
}

fn settings_of(buses: &[(Bus, BusSettings)], bus: Bus) -> BusSettings {
    buses.iter().find(|(known, _)| *known == bus).map(|(_, settings)| *settings).unwrap_or_default()
}

impl Default for AudioState {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            last_voice: Voice::default(),
            buses: Vec::new(),
            master_volume: 1.0,
            muted: false,
            played_this_step: Vec::new(),
            played_last_step: Vec::new(),
        }
    }
}

impl Clone for AudioState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    // The derived one would allocate, and rollback copies the state on every step.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            voices,
            last_voice,
            buses,
            master_volume,
            muted,
            played_this_step,
            played_last_step,
        } = source;
        self.voices.clone_from(voices);
        self.last_voice = *last_voice;
        self.buses.clone_from(buses);
        self.master_volume = *master_volume;
        self.muted = *muted;
        self.played_this_step.clone_from(played_this_step);
        self.played_last_step.clone_from(played_last_step);
    }
}
