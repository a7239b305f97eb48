//! Stands in for `probe` in a build without the `inspect` feature.

use crate::world::World;
use crate::{Frame, Tunable};
use bluetick_collision::Body;
use bluetick_render::{Color, View};
use glam::Vec2;

#[derive(Default)]
pub(crate) struct Slot(());

pub(crate) struct Timer;

#[derive(Clone, Default)]
pub(crate) struct SceneProbe(());

impl Slot {
    #[inline(always)]
    pub fn begin_step(&mut self) {}

    #[inline(always)]
    pub fn end_step(&mut self) {}

    #[inline(always)]
    pub fn start_timer(&self) -> Timer {
        Timer
    }

    #[inline(always)]
    pub fn time_phase(&self, _: &'static str, _: Timer) {}

    #[inline(always)]
    pub fn time_type(&self, _: fn() -> &'static str, _: Timer) {}

    #[inline(always)]
    pub fn note_tunable(&self, _: Tunable) {}

    #[inline(always)]
    pub fn line(&self, _: [Vec2; 2], _: Color) {}

    #[inline(always)]
    pub fn text(&self, _: &dyn std::fmt::Display, _: Vec2) {}

    #[inline(always)]
    pub fn end_tick(&self, _: &mut World, _: impl FnOnce() -> u64) {}

    #[inline(always)]
    pub fn move_cameras(&self, _: &mut [View]) {}
}

impl SceneProbe {
    #[inline(always)]
    pub fn note_path(&mut self, _: Vec2, _: Vec2) {}

    #[inline(always)]
    pub fn note_shape(&mut self, _: &Body, _: Vec2, _: f32) {}
}

#[inline(always)]
pub(crate) fn report(_: &World, _: &[View], _: &Frame) {}
