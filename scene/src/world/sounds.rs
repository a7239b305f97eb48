//! Sounds that have a place in a scene, and are heard from its cameras.

use super::World;
use crate::erased::clone_reusing_memory;
use crate::{ObjectId, Services, Step};
use bluetick_audio::{Playback, Voice};
use glam::Vec2;
use std::time::Duration;

/// How far to one side a sound at the edge of the view is.
const EDGE_PAN: f32 = 0.7;
/// How a loop ends with its object.
const FADE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Sounds {
    pub playing: Vec<PlacedVoice>,
    /// The distances at which a sound starts to fade, and is gone.
    pub range: Option<[f32; 2]>,
}
clone_reusing_memory!(Sounds { playing, range });

#[derive(Clone, Copy)]
pub(crate) struct PlacedVoice {
    voice: Voice,
    object: Option<ObjectId>,
    position: Vec2,
    is_looping: bool,
}

impl World {
    #[track_caller]
    pub(crate) fn play(
        &mut self,
        step: &mut Step,
        sound: Playback,
        position: Vec2,
        object: Option<ObjectId>,
    ) -> Voice {
        let placed = PlacedVoice {
            voice: step.play(sound),
            object,
            position,
            is_looping: sound.is_looping(),
        };
        self.place_voice(step, placed);
        self.sounds.playing.push(placed);
        placed.voice
    }

    #[inline(never)]
    pub(super) fn settle_sounds(&mut self, step: &mut Step) {
        let mut playing = std::mem::take(&mut self.sounds.playing);
        playing.retain(|placed| step.audio().is_playing(placed.voice));
        for placed in &mut playing {
            match placed.object.map(|id| self.slots.find(id)) {
                Some(Some(at)) => placed.position = self.position(at),
                Some(None) if placed.is_looping => {
                    step.audio_mut().fade_out(placed.voice, FADE);
                    placed.object = None;
                }
                _ => {}
            }
            self.place_voice(step, *placed);
        }
        self.sounds.playing = playing;
    }

    /// It is heard from the view that hears it best.
    fn place_voice(&self, step: &mut Step, placed: PlacedVoice) {
        let screen = step.screen();
        let heard = self.views.list.iter().map(|view| {
            let (view, area) = (view.current, view.current.viewport.area(screen));
            let offset = view.world_to_screen(placed.position, screen) - area.center();
            let (half, zoom) = (area.size() * 0.5, view.camera.zoom().abs());
            let [near, far] =
                self.sounds.range.map_or([half.max_element(), 3.0 * half.max_element()], |range| {
                    range.map(|it| it * zoom)
                });
            let left = if offset.length() <= near {
                1.0
            } else {
                ((far - offset.length()) / (far - near).max(1e-6)).max(0.0)
            };
            (left * left, (offset.x / half.x).clamp(-1.0, 1.0) * EDGE_PAN)
        });
        let (gain, pan) = heard.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, 0.0));
        step.audio_mut().set_placement(placed.voice, gain, pan);
    }
}
