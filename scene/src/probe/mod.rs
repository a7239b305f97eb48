//! What a debugger learns of steps and scenes. A state owns its scenes, so each reports itself as it
//! ends a tick and as it is drawn. No step can see any of this.
//!
//! It is no part of the API, and may change in any release.
#![allow(missing_docs)]

mod report;

pub(crate) use report::report;
pub use report::{ObjectReport, SceneReport};

use crate::world::World;
use crate::{ObjectId, Step, Tunable};
use bluetick_collision::Body;
use bluetick_render::{Color, View};
use glam::Vec2;
use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::time::Duration;

/// The most lines, texts or queries that are kept of one step.
const MAX_MARKS: usize = 10_000;

/// An object, and the serial of its scene, which is the same in every rerun.
pub type Chosen = (u64, ObjectId);

#[derive(Default)]
pub struct Probe {
    pub asked: Asked,
    /// Of the last step.
    pub step: StepReport,
    /// Those drawn since this was last emptied, while it is open.
    pub scenes: Vec<SceneReport>,
    /// Every one that has been read.
    pub tunables: BTreeMap<&'static str, Tunable>,
}

#[derive(Clone, Copy, Default)]
pub struct Asked {
    /// With it, the probe is open: it times steps and reports scenes.
    pub clock: Option<fn() -> Duration>,
    pub chosen: Option<Chosen>,
    /// A point of the screen, to find the object at.
    pub pick: Option<Vec2>,
    pub outlines: bool,
    /// How far the cameras are moved, and the logarithm of how far they are zoomed.
    pub camera: (Vec2, f32),
}

#[derive(Default)]
pub struct StepReport {
    pub lines: Vec<([Vec2; 2], Color)>,
    pub texts: Vec<(String, Vec2)>,
    /// Each is a scene's serial and a closed outline.
    pub queries: Vec<(u64, Vec<Vec2>)>,
    pub time: Duration,
    pub phases: Vec<(&'static str, Duration)>,
    pub types: Vec<(&'static str, Duration)>,
    /// If the chosen object's scene ended a tick: whether it was there, with a hash of all that is
    /// shown of it, and its position.
    pub sighting: Option<Option<(u64, Vec2)>>,
}

#[derive(Default)]
pub(crate) struct Slot(Option<Box<RefCell<Probe>>>);

pub(crate) struct Timer(Option<Duration>);

impl Step {
    /// Starts the probe, unless it is running.
    #[doc(hidden)]
    pub fn probe_mut(&mut self) -> &mut Probe {
        self.probe.0.get_or_insert_default().get_mut()
    }
}

impl Slot {
    #[inline]
    fn get(&self) -> Option<RefMut<'_, Probe>> {
        self.0.as_ref().map(|probe| probe.borrow_mut())
    }

    #[inline]
    fn now(&self) -> Option<Duration> {
        Some(self.get()?.asked.clock?())
    }

    #[inline]
    pub fn begin_step(&mut self) {
        let now = self.now().unwrap_or_default();
        let Some(mut probe) = self.get() else { return };
        let StepReport { lines, texts, queries, time, phases, types, sighting } = &mut probe.step;
        lines.clear();
        texts.clear();
        queries.clear();
        phases.clear();
        types.clear();
        (*time, *sighting) = (now, None);
    }

    #[inline]
    pub fn end_step(&mut self) {
        if let Some((now, mut probe)) = self.now().zip(self.get()) {
            probe.step.time = now.saturating_sub(probe.step.time);
        }
    }

    #[inline]
    pub fn start_timer(&self) -> Timer {
        Timer(self.now())
    }

    #[inline]
    pub fn time_phase(&self, name: &'static str, Timer(began): Timer) {
        if let Some(began) = began {
            self.add_time(began, |step| &mut step.phases, name);
        }
    }

    #[inline]
    pub fn time_type(&self, name: fn() -> &'static str, Timer(began): Timer) {
        if let Some(began) = began {
            self.add_time(began, |step| &mut step.types, name());
        }
    }

    fn add_time(
        &self,
        began: Duration,
        list: fn(&mut StepReport) -> &mut Vec<(&'static str, Duration)>,
        name: &'static str,
    ) {
        if let Some((now, mut probe)) = self.now().zip(self.get()) {
            list(&mut probe.step).push((name, now.saturating_sub(began)));
        }
    }

    #[inline]
    pub fn note_tunable(&self, tunable: Tunable) {
        if let Some(mut probe) = self.get() {
            probe.tunables.insert(tunable.name(), tunable);
        }
    }

    #[inline]
    pub fn line(&self, ends: [Vec2; 2], color: Color) {
        if let Some(mut probe) = self.get().filter(|it| it.step.lines.len() < MAX_MARKS) {
            probe.step.lines.push((ends, color));
        }
    }

    #[inline]
    pub fn text(&self, text: &dyn std::fmt::Display, at: Vec2) {
        // The text is the game's code, which may use the probe in turn.
        if self.get().is_some_and(|it| it.asked.clock.is_some() && it.step.texts.len() < MAX_MARKS)
        {
            let text = text.to_string();
            self.get().iter_mut().for_each(|probe| probe.step.texts.push((text.clone(), at)));
        }
    }

    /// `serial` gives a number that differs between scenes.
    #[inline]
    pub fn end_tick(&self, world: &mut World, serial: impl FnOnce() -> u64) {
        let serial = *world.probe.serial.get_or_insert_with(serial);
        let Some(mut probe) = self.get() else { return };
        world.probe.is_open = probe.asked.clock.is_some();
        probe.step.queries.extend(world.probe.queries.drain(..).map(|it| (serial, it)));
        if let Some((_, id)) = probe.asked.chosen.filter(|&(scene, _)| scene == serial) {
            let began = probe.asked.clock.map(|now| (now, now()));
            probe.step.sighting = Some(ObjectReport::of(world, id).map(|it| it.sighting()));
            // Looking is no part of the step's time, of which this is the start as yet.
            probe.step.time += began.map(|(now, began)| now() - began).unwrap_or_default();
        }
    }

    pub fn move_cameras(&self, views: &mut [View]) {
        let Some((offset, zoom)) = self.get().map(|probe| probe.asked.camera) else { return };
        for View { camera, .. } in views.iter_mut().filter(|_| (offset, zoom) != (Vec2::ZERO, 0.0))
        {
            camera.move_by(offset);
            camera.set_zoom(camera.zoom() * libm::expf(zoom));
        }
    }
}

/// A scene's own part.
#[derive(Clone, Default)]
pub(crate) struct SceneProbe {
    serial: Option<u64>,
    is_open: bool,
    /// Since the last `end_tick`.
    queries: Vec<Vec<Vec2>>,
}

impl SceneProbe {
    #[inline]
    pub fn note_path(&mut self, from: Vec2, to: Vec2) {
        if self.is_open && self.queries.len() < MAX_MARKS {
            self.queries.push(vec![from, to]);
        }
    }

    #[inline]
    pub fn note_shape(&mut self, shape: &Body, at: Vec2, rotation: f32) {
        if self.is_open && self.queries.len() < MAX_MARKS && shape.check().is_ok() {
            shape.outlines(at, rotation, &mut |outline| self.queries.push(outline.into()));
        }
    }
}
