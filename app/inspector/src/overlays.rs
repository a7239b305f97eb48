//! What is drawn over the game's own picture.

use bluetick_render::{Canvas, Color, DrawList, Paint, View};
use bluetick_scene::probe::{Probe, SceneReport};
use glam::Vec2;
use std::collections::BTreeMap;

/// How many ticks of a trail are shown.
pub const TRAIL: u64 = 120;

const BODY: Color = Color::hex(0x40ff70);
const SENSOR: Color = Color::hex(0x50d0ff);
const CONTACT: Color = Color::hex(0xff5040);
const QUERY: Color = Color::hex(0xffe040);
const JOINT: Color = Color::hex(0xff70ff);

pub(crate) struct Overlays {
    pub bodies: bool,
    pub contacts: bool,
    pub queries: bool,
    pub joints: bool,
    pub trail: bool,
    /// The chosen object's position after each tick that has been run lately.
    pub places: BTreeMap<u64, Vec2>,
}

impl Default for Overlays {
    fn default() -> Self {
        let places = BTreeMap::new();
        Self { bodies: true, contacts: true, queries: true, joints: true, trail: true, places }
    }
}

/// Draws in the world, with lines and dots that have one size on the screen.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    pixel: f32,
}

impl<'a> Pen<'a> {
    fn new(list: &'a mut DrawList, view: View) -> Self {
        let screen = list.screen();
        let pixel = screen.scale_factor() / (screen.scale() * view.camera.zoom().abs());
        Self { canvas: list.world(view), pixel }
    }

    fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.canvas.line(from, to, 1.5 * self.pixel, color);
    }

    fn dot(&mut self, at: Vec2, radius: f32, color: Color) {
        self.canvas.circle(at, radius * self.pixel, color);
    }

    fn outline(&mut self, points: &[Vec2], color: Color) {
        match *points {
            [from, to] if from == to => self.dot(from, 3.0, color),
            _ => (points.iter().zip(points.iter().cycle().skip(1)))
                .for_each(|(&from, &to)| self.line(from, to, color)),
        }
    }
}

impl Overlays {
    pub fn need_outlines(&self) -> bool {
        self.bodies || self.contacts || self.joints
    }

    pub fn draw(&self, probe: &Probe, tick: u64, list: &mut DrawList) {
        let was_sharp = list.set_sharp(true);
        for scene in &probe.scenes {
            for &view in &scene.views {
                self.draw_scene(scene, probe, tick, &mut Pen::new(list, view));
            }
        }
        // The game's own marks are in the first scene's world, or with none on the screen.
        for &view in probe.scenes.first().map_or(&[View::default()][..], |scene| &scene.views) {
            let mut pen = Pen::new(list, view);
            probe.step.lines.iter().for_each(|&([from, to], color)| pen.line(from, to, color));
            for (text, at) in &probe.step.texts {
                pen.canvas.text(text, *at + pen.pixel, 13.0 * pen.pixel, Color::BLACK);
                pen.canvas.text(text, *at, 13.0 * pen.pixel, Color::WHITE);
            }
        }
        list.set_sharp(was_sharp);
    }

    fn draw_scene(&self, scene: &SceneReport, probe: &Probe, tick: u64, pen: &mut Pen) {
        for (outline, is_sensor) in scene.bodies.iter().filter(|_| self.bodies) {
            pen.outline(outline, if *is_sensor { SENSOR } else { BODY });
        }
        for &(at, normal) in scene.contacts.iter().filter(|_| self.contacts) {
            pen.dot(at, 3.0, CONTACT);
            pen.line(at, at + normal * 20.0 * pen.pixel, CONTACT);
        }
        let queries = probe.step.queries.iter().filter(|it| self.queries && it.0 == scene.serial);
        queries.for_each(|(_, outline)| pen.outline(outline, QUERY));
        for &[first, second] in scene.joints.iter().filter(|_| self.joints) {
            pen.line(first, second, JOINT);
            [first, second].into_iter().for_each(|end| pen.dot(end, 3.0, JOINT));
        }
        let Some(chosen) = &scene.chosen else { return };
        let trail = self.places.range(tick.saturating_sub(TRAIL)..=tick).filter(|_| self.trail);
        trail.for_each(|(_, &at)| pen.dot(at, 1.5, Color::WHITE));
        let at = chosen.transform.position;
        for arm in [Vec2::X, Vec2::Y].map(|way| way * 10.0 * pen.pixel) {
            pen.line(at - arm, at + arm, Color::WHITE);
        }
    }
}
