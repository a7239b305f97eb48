//! Finds where a stick or a trigger must be put for a step to see what it did.
//!
//! A script has the device's own value. A step has that after the dead zone and rounded, and also
//! buttons that depend on the way there. So likely values are tried on a copy of the queue.

use glam::{Vec2, vec2};

use crate::change::Delta;
use crate::{InputEvent, InputQueue, Pad, PadButton, Side};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Stick(Side),
    Trigger(Side),
}

impl Control {
    /// The control that presses a button, unless it is a plain one.
    pub fn of(button: PadButton) -> Option<Self> {
        let stick = button.stick().map(|(side, _)| Self::Stick(side));
        stick.or(button.trigger().map(Self::Trigger))
    }

    fn buttons(self) -> impl Iterator<Item = PadButton> {
        PadButton::ALL.iter().copied().filter(move |&button| Self::of(button) == Some(self))
    }

    fn is_alike(self, a: Pad, b: Pad) -> bool {
        let same_value = match self {
            Self::Stick(side) => a.stick(side) == b.stick(side),
            Self::Trigger(side) => a.trigger(side) == b.trigger(side),
        };
        same_value && self.buttons().all(|button| a.held(button) == b.held(button))
    }

    /// Events that may give the value of `pad`, the plainest first.
    fn candidates(self, slot: usize, pad: Pad, dead_zone: f32) -> Vec<InputEvent> {
        let nudges = [0.0, -4e-4, 4e-4];
        let side = match self {
            Self::Stick(side) => side,
            Self::Trigger(side) => {
                let value = |nudge: f32| (pad.trigger(side) + nudge).clamp(0.0, 1.0);
                return nudges
                    .map(|by| InputEvent::Trigger { slot, side, value: value(by) })
                    .into();
            }
        };
        let before_dead_zone =
            |tilt: Vec2| tilt.normalize_or_zero() * (dead_zone + tilt.length() * (1.0 - dead_zone));
        let tilt = pad.stick(side);
        let mut values = vec![(before_dead_zone(tilt) * 1e3).round() / 1e3];
        for nudge in nudges.into_iter().flat_map(|x| nudges.map(|y| vec2(x, y))) {
            values.push(before_dead_zone(tilt + nudge));
        }
        // A stick that is pushed into a corner is past full tilt, where one direction can be pressed
        // that the tilt alone would not press.
        if tilt.length() > 0.998 {
            let to_edge = |value: &Vec2| *value / value.abs().max_element();
            let edges: Vec<_> = values.iter().map(|value| (*value, to_edge(value))).collect();
            for part in [1.0, 0.75, 0.5, 0.25] {
                values.extend(edges.iter().map(|(value, edge)| value.lerp(*edge, part)));
            }
        }
        // Adding zero turns -0 into 0.
        let tidy = |value: Vec2| value.clamp(Vec2::NEG_ONE, Vec2::ONE) + Vec2::ZERO;
        values
            .into_iter()
            .map(|value| InputEvent::Stick { slot, side, value: tidy(value) })
            .collect()
    }
}

/// The events that take a control from `played` to `wanted` in the next step of `queue`, or else
/// come closest.
pub(super) fn events(
    control: Control,
    slot: usize,
    queue: &InputQueue,
    played: Pad,
    wanted: Pad,
) -> Vec<InputEvent> {
    let candidates = control.candidates(slot, wanted, queue.dead_zone());
    let edges = control.buttons().filter(|&button| played.held(button) != wanted.held(button));
    let press = |button| InputEvent::PadButton { slot, button, down: wanted.held(button) };
    let presses: Vec<_> = edges.map(press).collect();

    // A flick leaves presses and releases waiting. The fewer, the less that later steps must undo.
    let mut best = (usize::MAX, candidates[..1].to_vec());
    for subset in 0..1_u32 << presses.len() {
        let chosen = (0..).zip(&presses).filter(|(bit, _)| subset >> bit & 1 == 1);
        for candidate in &candidates {
            let events: Vec<_> =
                chosen.clone().map(|it| it.1).chain([candidate]).cloned().collect();
            let mut queue = queue.clone();
            queue.extend(events.iter().cloned());
            let mut next = played;
            step(&mut queue, slot).into_iter().for_each(|delta| next.apply(delta));
            if !control.is_alike(next, wanted) {
                continue;
            }
            let later = std::iter::repeat_with(|| step(&mut queue, slot));
            let later = later.take_while(|deltas| !deltas.is_empty()).flatten();
            let is_own = |delta: &Delta| matches!(delta, Delta::PadButton(_, it, _) if Control::of(*it) == Some(control));
            match later.filter(is_own).count() {
                0 => return events,
                waiting if waiting < best.0 => best = (waiting, events),
                _ => {}
            }
        }
    }
    best.1
}

fn step(queue: &mut InputQueue, slot: usize) -> Vec<Delta> {
    let deltas = queue.step().iter().map(|change| change.0);
    deltas.filter(|delta| delta.slot() == Some(slot)).collect()
}
