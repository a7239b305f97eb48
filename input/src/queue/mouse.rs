use std::collections::VecDeque;

use glam::Vec2;

use crate::MouseButton;
use crate::change::Delta;
use crate::units::{NOTCH, PIXEL, Pair};

/// The cursor, the motion and the wheel between two steps.
#[derive(Clone, Debug, Default)]
pub(super) struct MouseQueue {
    /// Where the cursor last was, and whether it is still there.
    place: Option<Pair>,
    inside: bool,
    /// The same, as the steps know them.
    sent: Option<Pair>,
    sent_inside: bool,
    /// Where each waiting press happened, so that a click lands there however late its step is.
    clicks: [VecDeque<Option<Pair>>; MouseButton::ALL.len()],
    clicked_at: Option<Pair>,
    motion: Sum,
    wheel: Sum,
}

impl MouseQueue {
    pub fn move_cursor(&mut self, place: Vec2) {
        if place.is_finite() {
            self.place = Some((place * PIXEL).to_array().map(|units| units.round() as i32));
            self.inside = true;
        }
    }

    pub fn leave(&mut self) {
        self.inside = false;
    }

    pub fn add_motion(&mut self, motion: Vec2) {
        self.motion.add(motion, PIXEL);
    }

    pub fn add_wheel(&mut self, turn: Vec2) {
        self.wheel.add(turn, NOTCH);
    }

    /// Keeps a place for each of the `presses` that `button` has waiting; a new one happened here.
    pub fn keep_clicks(&mut self, button: MouseButton, presses: usize) {
        let place = self.place;
        self.clicks_of(button).resize(presses, place);
    }

    /// The coming step sees a press of `button`.
    pub fn click(&mut self, button: MouseButton) {
        let place = self.clicks_of(button).pop_front().flatten();
        self.clicked_at = self.clicked_at.or(place);
    }

    pub fn forget_clicks(&mut self) {
        self.clicks.iter_mut().for_each(VecDeque::clear);
    }

    pub fn forget_movement(&mut self) {
        (self.motion, self.wheel) = Default::default();
    }

    pub fn step(&mut self, emit: &mut impl FnMut(Delta)) {
        let clicked_at = self.clicked_at.take();
        let inside = self.inside || clicked_at.is_some();
        if let Some(place) = clicked_at.or(self.place)
            && (self.sent != Some(place) || inside && !self.sent_inside)
        {
            (self.sent, self.sent_inside) = (Some(place), true);
            emit(Delta::Cursor(place));
        }
        if self.sent_inside && !inside {
            self.sent_inside = false;
            emit(Delta::CursorLeft);
        }
        let moves = [self.motion.take().map(Delta::Motion), self.wheel.take().map(Delta::Wheel)];
        moves.into_iter().flatten().for_each(emit);
    }

    fn clicks_of(&mut self, button: MouseButton) -> &mut VecDeque<Option<Pair>> {
        &mut self.clicks[button as usize - MouseButton::Left as usize]
    }
}

/// A total in units. What rounding leaves over is kept, so that slow movement is not lost.
#[derive(Clone, Copy, Debug, Default)]
struct Sum([f64; 2]);

impl Sum {
    fn add(&mut self, amount: Vec2, unit: f32) {
        const LIMIT: f64 = i32::MAX as f64;
        if amount.is_finite() {
            for (sum, amount) in self.0.iter_mut().zip(amount.to_array()) {
                *sum = (*sum + f64::from(amount) * f64::from(unit)).clamp(-LIMIT, LIMIT);
            }
        }
    }

    fn take(&mut self) -> Option<Pair> {
        let whole = self.0.each_mut().map(|sum| {
            // Half a unit must round to nothing, or it would swing between plus and minus for ever.
            let whole = sum.round_ties_even();
            *sum -= whole;
            whole as i32
        });
        (whole != [0, 0]).then_some(whole)
    }
}
