use std::ops::Range;

use glam::{Affine2, Mat2, Vec2};

use super::extras::{Extras, Scope};
use super::record::{Instance, Primitive, Run, Style};
use crate::paint::{Appearance, SharedSet};
use crate::{Paint, Rect};

/// Records what is drawn on one layer of a [`DrawList`](crate::DrawList). Draw on it with the
/// methods of [`Paint`].
///
/// ```
/// use bluetick_render::{Color, DrawList, Paint, View, glam::Vec2};
///
/// let mut list = DrawList::new();
/// let canvas = list.world(View::default());
/// canvas.set_translation(Vec2::new(100.0, 50.0));
/// canvas.circle(Vec2::ZERO, 16.0, Color::WHITE);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    transform: Affine2,
    pub(crate) depth: f32,
    /// The number of the scope in force, or 0.
    scope: u32,
    visible: Rect,
    pub(super) instances: Vec<Instance>,
    pub(super) runs: Vec<Run>,
    pub(super) points: Vec<Vec2>,
    pub(super) strings: String,
    pub(crate) sets: Vec<SharedSet>,
    /// The places and numbers of the sprites of batches.
    pub(crate) batched: Vec<(Vec2, u32)>,
    pub(crate) extras: Extras,
}

impl Canvas {
    /// What places the things drawn next in the world. A layer starts with the identity.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        self.transform
    }

    /// Replaces the transform.
    #[inline]
    pub fn set_transform(&mut self, transform: Affine2) {
        self.transform = transform;
    }

    /// Replaces the transform with one that only moves, and neither turns nor scales.
    #[inline]
    pub fn set_translation(&mut self, translation: Vec2) {
        self.transform = Affine2::from_translation(translation);
    }

    /// What is added to the depth of the things drawn next. A layer starts with 0, and
    /// [`Paint::set_depth`] changes it.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// The part of the world that this layer shows. What is drawn outside it is dropped before it
    /// reaches the GPU; a caller that checks first saves the recording as well.
    #[inline]
    pub fn visible_area(&self) -> Rect {
        self.visible
    }

    /// Empties the canvas and keeps its memory.
    pub(super) fn reset(&mut self, visible: Rect) {
        self.reset_state();
        self.visible = visible;
        self.instances.clear();
        self.runs.clear();
        self.points.clear();
        self.strings.clear();
        self.sets.clear();
        self.batched.clear();
        self.extras.clear();
    }

    pub(super) fn reset_state(&mut self) {
        self.transform = Affine2::IDENTITY;
        self.depth = 0.0;
        self.scope = 0;
    }

    /// Starts a scope within the one in force.
    pub(crate) fn enter(&mut self, change: impl FnOnce(&mut Scope)) {
        let mut scope = Scope {
            outer: self.scope,
            ..self.extras.scope(self.scope).copied().unwrap_or_default()
        };
        change(&mut scope);
        // Neighbours that share one can share a run.
        if self.extras.scopes.last() != Some(&scope) {
            self.extras.scopes.push(scope);
        }
        self.scope = self.extras.scopes.len() as u32;
    }

    pub(crate) fn leave(&mut self) {
        self.scope = self.extras.scope(self.scope).map_or(0, |scope| scope.outer);
    }

    /// Inlined into the game's own loop, where most of the style is constant and the comparison
    /// folds to a few instructions.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        primitive: Primitive,
        position: Vec2,
        linear: Option<Mat2>,
        appearance: Appearance,
    ) {
        let outer = self.transform.matrix2;
        let linear = linear.map_or(outer, |inner| outer * inner);
        let style = Style {
            primitive,
            linear,
            depth: self.depth + appearance.depth,
            mode: Style::mode(self.scope, appearance.blend),
        };
        let position = self.transform.transform_point2(position);
        if self.runs.last().is_none_or(|run| !run.style.is_same(&style)) {
            self.runs.push(Run { style, start: self.instances.len() });
        }
        self.instances.push(Instance { position, color: appearance.color });
    }

    pub(crate) fn keep_points(&mut self, points: &[Vec2]) -> Range<usize> {
        self.points.extend_from_slice(points);
        self.points.len() - points.len()..self.points.len()
    }

    pub(crate) fn keep_string(&mut self, string: &str) -> Range<usize> {
        self.strings.push_str(string);
        self.strings.len() - string.len()..self.strings.len()
    }

    /// Never empty.
    #[inline]
    pub(super) fn instances_of(&self, run: usize) -> &[Instance] {
        let end = self.runs.get(run + 1).map_or(self.instances.len(), |next| next.start);
        &self.instances[self.runs[run].start..end]
    }
}

impl Paint for Canvas {
    #[inline]
    fn canvas(&mut self) -> &mut Canvas {
        self
    }
}
