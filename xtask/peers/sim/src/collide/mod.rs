//! `collide`: move, then list every overlapping pair with its normal and depth.

mod broccoli;
mod grid;
mod parry;
mod rapier;
pub mod verify;

use crate::measure::Sim;
use crate::motion::V2;
use crate::workloads::collide::{Scene, Variant};

type Build = fn(&Scene) -> Box<dyn Detector>;

pub const IMPLS: &[(&str, Build)] = &[
    ("rapier2d", rapier::build),
    ("parry2d", parry::build),
    ("broccoli", broccoli::build),
    ("limit", grid::build),
];

impl Scene {
    /// The lower and upper corner of a body's bounding box.
    #[inline(always)]
    fn bounds(&self, id: u32) -> (V2, V2) {
        let ([x, y], [ex, ey]) = (self.pos[id as usize], self.shape[id as usize].extent());
        ([x - ex, y - ey], [x + ex, y + ey])
    }

    /// The hand-written narrow phase. Any two shapes sum to one rounded box.
    #[inline(always)]
    fn contact<const CIRCLES: bool>(&self, a: u32, b: u32) -> Option<Contact> {
        let (pa, pb) = (self.pos[a as usize], self.pos[b as usize]);
        let (sa, sb) = (self.shape[a as usize], self.shape[b as usize]);
        let d = [pb[0] - pa[0], pb[1] - pa[1]];
        let radius = sa.radius + sb.radius;
        let gap = [0, 1].map(|k| d[k].abs() - if CIRCLES { 0.0 } else { sa.half[k] + sb.half[k] });
        let out = if CIRCLES { d } else { [0, 1].map(|k| gap[k].max(0.0).copysign(d[k])) };
        let squared = out[0] * out[0] + out[1] * out[1];
        if squared > 0.0 {
            return (squared < radius * radius).then(|| {
                let distance = squared.sqrt();
                Contact { a, b, normal: out.map(|o| o / distance), depth: radius - distance }
            });
        }
        let (normal, depth) = match gap[0] >= gap[1] {
            true => ([1f32.copysign(d[0]), 0.0], radius - gap[0]),
            false => ([0.0, 1f32.copysign(d[1])], radius - gap[1]),
        };
        (depth > 0.0).then_some(Contact { a, b, normal, depth })
    }
}

/// `normal` points from `a` to `b`.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    a: u32,
    b: u32,
    normal: V2,
    depth: f32,
}

pub trait Detector {
    /// Appends this tick's contacts to `out`.
    fn detect(&mut self, scene: &Scene, out: &mut Vec<Contact>);
}

struct Collide {
    scene: Scene,
    detector: Box<dyn Detector>,
    contacts: Vec<Contact>,
}

impl Collide {
    fn new(variant: Variant, n: usize, build: Build) -> Self {
        let scene = Scene::new(variant, n);
        Self { detector: build(&scene), scene, contacts: Vec::new() }
    }
}

impl Sim for Collide {
    fn tick(&mut self) {
        self.scene.advance();
        self.contacts.clear();
        self.detector.detect(&self.scene, &mut self.contacts);
    }

    fn check(&mut self) -> u64 {
        self.contacts.len() as u64
    }
}

pub fn build(variant: Variant, name: &str, n: usize) -> Option<Box<dyn Sim>> {
    let build = IMPLS.iter().find(|i| i.0 == name)?.1;
    Some(Box::new(Collide::new(variant, n, build)))
}
