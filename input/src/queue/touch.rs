use std::collections::VecDeque;

use glam::Vec2;

use crate::change::Delta;
use crate::touch::MAX_PLACE;
use crate::units::{PIXEL, Pair};

/// The most strokes that one finger can have waiting.
const MAX_WAITING: usize = 32;

/// What one finger has done that no step has seen the end of. Like a button, it goes down or comes
/// up at most once in a step.
#[derive(Clone, Debug, Default)]
pub(super) struct FingerQueue(VecDeque<Stroke>);

#[derive(Clone, Copy, Debug)]
struct Stroke {
    start: Pair,
    place: Pair,
    /// Where the steps have it, once they have seen it land.
    sent: Option<Pair>,
    end: Option<End>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum End {
    Lifted,
    Cancelled,
}

impl FingerQueue {
    pub fn land(&mut self, position: Vec2) {
        match (self.current(), to_units(position)) {
            (Some(stroke), Some(place)) => stroke.place = place,
            (None, Some(place)) => {
                self.0.truncate(MAX_WAITING - 1);
                self.0.push_back(Stroke { start: place, place, sent: None, end: None });
            }
            (_, None) => {}
        }
    }

    pub fn move_to(&mut self, position: Vec2) {
        if self.current().is_some() {
            self.land(position);
        }
    }

    pub fn end(&mut self, end: End) {
        if let Some(stroke) = self.current() {
            stroke.end = Some(end);
        }
    }

    pub fn drop_taps(&mut self) {
        self.0.retain(|stroke| stroke.sent.is_some() || stroke.end.is_none());
    }

    pub fn step(&mut self, finger: u8, emit: &mut impl FnMut(Delta)) {
        let Some(stroke) = self.0.front_mut() else { return };
        let Some(sent) = &mut stroke.sent else {
            stroke.sent = Some(stroke.start);
            return emit(Delta::TouchDown(finger, stroke.start));
        };
        if std::mem::replace(sent, stroke.place) != stroke.place {
            emit(Delta::TouchMoved(finger, stroke.place));
        }
        match stroke.end {
            Some(End::Lifted) => emit(Delta::TouchUp(finger)),
            Some(End::Cancelled) => emit(Delta::TouchCancelled(finger)),
            None => return,
        }
        self.0.pop_front();
    }

    /// The stroke that the finger is making now.
    fn current(&mut self) -> Option<&mut Stroke> {
        self.0.back_mut().filter(|stroke| stroke.end.is_none())
    }
}

fn to_units(position: Vec2) -> Option<Pair> {
    let round = |pixels: f32| ((pixels * PIXEL).round() as i32).clamp(-MAX_PLACE, MAX_PLACE);
    position.is_finite().then(|| position.to_array().map(round))
}
