//! Where the controls are. A recording holds only fingers, so these numbers are part of its format.

use glam::{Vec2, vec2};

use super::controls::{Control, SIDE, TouchControls};

// As parts of the screen's shorter side.
const STICK_RADIUS: f32 = 0.16;
const BUTTON_RADIUS: f32 = 0.08;
const GAP: f32 = 0.04;

// As parts of a control's radius.
const REACH: f32 = 1.4;
const DEAD_ZONE: f32 = 0.2;
const FULL_TILT: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    center: Vec2,
    radius: f32,
}

impl Disc {
    /// How far a finger there pushes a stick: length at most 1.
    pub fn tilt(self, finger: Vec2) -> Vec2 {
        let offset = (finger - self.center) / self.radius;
        let amount = (offset.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
        offset.normalize_or_zero() * amount.clamp(0.0, 1.0)
    }
}

impl TouchControls {
    pub(super) fn laid_out(&self, size: Vec2) -> impl Iterator<Item = (&Control, Disc)> {
        let unit = size.min_element();
        let is_stick = |control: &Control| !matches!(control, Control::Button(..));
        let unplaced = self.entries.iter().filter(|entry| entry.center.is_none());
        let on_the_right = unplaced.filter(|entry| is_stick(&entry.control)).count() / 2;
        let floor = on_the_right as f32 * (2.0 * STICK_RADIUS + GAP);

        let mut counts = [0, 0];
        self.entries.iter().map(move |entry| {
            let is_stick = is_stick(&entry.control);
            let usual = if is_stick { STICK_RADIUS } else { BUTTON_RADIUS };
            let radius = unit * entry.radius.map_or(usual, |units| f32::from(units) / SIDE);
            if let Some([x, y]) = entry.center {
                let center = vec2(x.into(), y.into()) / SIDE * size;
                return (&entry.control, Disc { center, radius });
            }
            let count = &mut counts[usize::from(is_stick)];
            let (column, row) = ((*count % 2) as f32, (*count / 2) as f32);
            *count += 1;
            let (margin, pitch) = (usual + GAP, 2.0 * usual + GAP);
            let center = if is_stick {
                let x = if column == 0.0 { margin * unit } else { size.x - margin * unit };
                vec2(x, size.y - (margin + row * pitch) * unit)
            } else {
                // The outer column is higher, along the sweep of a thumb.
                let up = floor + (row + (1.0 - column) * 0.4) * pitch;
                size - (vec2(column * pitch, up) + margin) * unit
            };
            (&entry.control, Disc { center, radius })
        })
    }

    /// The control within reach of a finger whose edge is nearest to it, and its place among them.
    pub(super) fn nearest(&self, finger: Vec2, size: Vec2) -> Option<(usize, &Control)> {
        let distances = self.laid_out(size).enumerate().filter_map(|(index, (control, disc))| {
            let distance = finger.distance(disc.center);
            (distance < disc.radius * REACH).then_some((distance - disc.radius, (index, control)))
        });
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1)
    }
}

/// A control on the screen in one step, from [`Input::touch_controls`](crate::Input::touch_controls).
#[derive(Clone, Copy, Debug)]
pub struct TouchControl<'a> {
    pub(super) control: &'a Control,
    pub(super) disc: Disc,
    /// While a finger is on it.
    pub(super) tilt: Option<Vec2>,
}

/// Which kind a [`TouchControl`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchControlKind<'a> {
    /// A button, with its label.
    Button(&'a str),
    /// An analogue stick.
    Stick,
    /// A pad of four ways.
    DPad,
}

impl<'a> TouchControl<'a> {
    /// Which kind it is.
    pub fn kind(&self) -> TouchControlKind<'a> {
        match self.control {
            Control::Button(label, _) => TouchControlKind::Button(label),
            Control::Stick(_) => TouchControlKind::Stick,
            Control::DPad(_) => TouchControlKind::DPad,
        }
    }

    /// Its middle, in pixels from the top left.
    pub fn center(&self) -> Vec2 {
        self.disc.center
    }

    /// In pixels. A finger that lands a little further out still works it.
    pub fn radius(&self) -> f32 {
        self.disc.radius
    }

    /// Whether a finger is on it.
    pub fn is_touched(&self) -> bool {
        self.tilt.is_some()
    }

    /// How far a stick or a d-pad is pushed: y down, length at most 1.
    pub fn tilt(&self) -> Vec2 {
        self.tilt.unwrap_or_default()
    }
}
