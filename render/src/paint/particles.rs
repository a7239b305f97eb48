//! Particles. None is stored: the GPU works out each from its emission, its number and its age.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use super::Appearance;
use crate::list::{Primitive, TextureRegion, keep};
use crate::{Blend, Canvas, Color, Material, Rect, Sprite};

/// What one kind of particle looks like and how it moves. Each takes a value from every range at
/// random. A curve's keys are spread evenly over a particle's life, and multiply that value.
///
/// ```
/// use bluetick_render::{Blend, Color, Particles, glam::vec2};
///
/// const SPARKS: Particles = Particles::new()
///     .life(0.3..0.7)
///     .speed(80.0..240.0)
///     .gravity(vec2(0.0, 400.0))
///     .size_curve(&[1.0, 0.0])
///     .color_curve(&[Color::WHITE, Color::GOLD, Color::RED])
///     .blend(Blend::Additive);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Particles {
    pub(crate) life: [f32; 2],
    pub(crate) speed: [f32; 2],
    pub(crate) direction: [f32; 2],
    pub(crate) size: [f32; 2],
    pub(crate) rotation: [f32; 2],
    pub(crate) spin: [f32; 2],
    pub(crate) colors: [Color; 2],
    pub(crate) speed_curve: Curve<f32>,
    pub(crate) size_curve: Curve<f32>,
    pub(crate) spin_curve: Curve<f32>,
    pub(crate) color_curve: Curve<Color>,
    pub(crate) gravity: Vec2,
    pub(crate) drag: f32,
    pub(crate) area: Rect,
    pub(crate) radius: f32,
    pub(crate) look: Look,
    /// How many times as long as wide it is, if it points the way that it goes.
    pub(crate) streak: Option<f32>,
    follows: bool,
    depth: f32,
    blend: Blend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Disc,
    Square,
    Glow,
    Picture(TextureRegion),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve<T> {
    pub keys: [T; Particles::MAX_KEYS],
    pub count: usize,
}

impl<T: Copy> Curve<T> {
    #[track_caller]
    const fn new(given: &[T]) -> Self {
        assert!(!given.is_empty() && given.len() <= Particles::MAX_KEYS, "a curve has 1 to 8 keys");
        let mut keys = [given[0]; Particles::MAX_KEYS];
        keys.split_at_mut(given.len()).0.copy_from_slice(given);
        Self { keys, count: given.len() }
    }
}

macro_rules! ranges {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        pub const fn $name(self, range: Range<f32>) -> Self {
            Self { $name: [range.start, range.end], ..self }
        }
    )+};
}

macro_rules! curves {
    ($($(#[$doc:meta])* $name:ident: $key:ty;)+) => {$(
        $(#[$doc])*
        ///
        /// # Panics
        /// Unless there are from one to eight keys.
        #[track_caller]
        pub const fn $name(self, keys: &[$key]) -> Self {
            Self { $name: Curve::new(keys), ..self }
        }
    )+};
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles {
    /// The most keys in a curve.
    pub const MAX_KEYS: usize = 8;
    /// The most particles in one burst, or in one tick of a stream. Any more are left out.
    pub const MAX_BURST: u32 = 1_000_000;
    /// The longest life, in seconds.
    pub const MAX_LIFE: f32 = 600.0;

    /// White discs 4 wide, which go every way at 50 to 100 a second, for a second.
    pub const fn new() -> Self {
        let flat = Curve::new(&[1.0]);
        Self {
            life: [1.0; 2],
            speed: [50.0, 100.0],
            direction: [-PI, PI],
            size: [4.0; 2],
            rotation: [0.0; 2],
            spin: [0.0; 2],
            colors: [Color::WHITE; 2],
            speed_curve: flat,
            size_curve: flat,
            spin_curve: flat,
            color_curve: Curve::new(&[Color::WHITE]),
            gravity: Vec2::ZERO,
            drag: 0.0,
            area: Rect::new(0.0, 0.0, 0.0, 0.0),
            radius: 0.0,
            look: Look::Disc,
            streak: None,
            follows: false,
            depth: 0.0,
            blend: Blend::Normal,
        }
    }

    /// How long each lasts, in seconds.
    pub const fn life(self, range: Range<f32>) -> Self {
        let life =
            [range.start.max(0.0).min(Self::MAX_LIFE), range.end.max(0.0).min(Self::MAX_LIFE)];
        Self { life, ..self }
    }

    ranges! {
        /// How fast each sets off, in units a second.
        speed;
        /// The way that each sets off, in radians clockwise from its emitter's right.
        direction;
        /// The width of each.
        size;
        /// How far each is turned as it starts, in radians.
        rotation;
        /// How fast each turns, in radians a second.
        spin;
    }

    curves! {
        /// Its own speed over its life. What gravity adds is apart from this.
        speed_curve: f32;
        /// Its size over its life.
        size_curve: f32;
        /// How fast it turns over its life.
        spin_curve: f32;
        /// Its colour and alpha over its life.
        color_curve: Color;
    }

    /// Each has a colour between these two.
    pub const fn colors(self, first: Color, last: Color) -> Self {
        Self { colors: [first, last], ..self }
    }

    /// They all have this colour.
    pub const fn color(self, color: Color) -> Self {
        self.colors(color, color)
    }

    /// Pulls them, in units a second each second.
    pub const fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Slows them: at 1, speed falls to 37% in a second, and at 2 in half of one.
    pub const fn drag(self, drag: f32) -> Self {
        Self { drag: drag.max(0.0), ..self }
    }

    /// Where they start, from their emitter: anywhere in this rectangle, which may be a point.
    pub const fn area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Scatters their starts over a disc as well.
    pub const fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Each is a square.
    pub const fn square(self) -> Self {
        Self { look: Look::Square, ..self }
    }

    /// Each fades from its middle to its edge, as smoke and fire do.
    pub const fn soft(self) -> Self {
        Self { look: Look::Glow, ..self }
    }

    /// Each shows a sprite's texture, with its source, flips and filter.
    pub const fn sprite(self, sprite: Sprite) -> Self {
        Self { look: Look::Picture(sprite.region), ..self }
    }

    /// Each points the way that it goes, and is so many times as long as its size: sparks and rain.
    pub const fn streak(self, length: f32) -> Self {
        Self { streak: Some(length), ..self }
    }

    /// They move and turn with the object that emits them. Otherwise they stay in the world.
    pub const fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    /// Is added to the depth of the object that emits them.
    pub const fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// How they mix with what is under them.
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// The seconds that the longest-lived lasts.
    #[doc(hidden)]
    pub const fn longest_life(&self) -> f32 {
        self.life[0].max(self.life[1])
    }

    /// Whether they are [`following`](Self::following).
    #[doc(hidden)]
    pub const fn is_following(&self) -> bool {
        self.follows
    }

    /// The settings that a game is likely to vary from one emission to the next, to hash.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> impl std::hash::Hash {
        let Self { life, speed, direction, size, rotation, gravity, area, colors, depth, .. } =
            *self;
        let others = [gravity.into(), area.min().into(), [self.radius, depth]];
        let numbers = [[life, speed, direction], [size, rotation, area.size().into()], others];
        // Adding makes the two zeros one.
        (numbers.map(|ranges| ranges.map(|range| range.map(|it| (it + 0.0).to_bits()))), colors)
    }

    pub(crate) fn region(&self) -> Option<&TextureRegion> {
        if let Look::Picture(region) = &self.look { Some(region) } else { None }
    }

    /// What an emission can have reached, if its picture is at most four times as tall as wide.
    pub(crate) fn bounds(&self, emission: &Emission) -> Rect {
        let most = |values: &[f32]| values.iter().fold(0.0, |most, it| it.abs().max(most));
        let age = emission.age.min(self.longest_life());
        let size = most(&self.size)
            * most(&self.size_curve.keys)
            * self.streak.unwrap_or(1.0).abs().max(4.0);
        let start = self.area.min().abs().max(self.area.max().abs()).length() + self.radius.abs();
        let flown = most(&self.speed) * most(&self.speed_curve.keys) * age;
        let area = Rect::from_corners(emission.from, emission.to).grown(start + flown + size);
        area.union(area.moved_by(self.gravity * (0.5 * age * age)))
    }
}

/// A burst, or one tick of a stream. A scene keeps these.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emission {
    /// Its particles set off evenly along this line, over `duration` seconds.
    pub from: Vec2,
    pub to: Vec2,
    pub duration: f32,
    pub rotation: f32,
    /// The seconds since it began.
    pub age: f32,
    pub count: u32,
    pub seed: u32,
}

impl Canvas {
    /// Draws those of the emissions that may be in view.
    #[doc(hidden)]
    pub fn particles(&mut self, particles: &Particles, emissions: impl Iterator<Item = Emission>) {
        let visible = self.visible_area().transformed(self.transform().inverse());
        let seen = emissions.filter(|it| it.age >= 0.0 && particles.bounds(it).overlaps(visible));
        let emissions = keep(&mut self.extras.emissions, seen);
        if !emissions.is_empty() {
            let appearance =
                Appearance { depth: particles.depth, blend: particles.blend, ..Appearance::WHITE };
            let particles = keep(&mut self.extras.particles, [*particles]).start;
            self.enter(|scope| scope.material = Some(shader()));
            self.push(Primitive::Particles { particles, emissions }, Vec2::ZERO, None, appearance);
            self.leave();
        }
    }
}

/// The particles that one cell of the table stands for. The shader has the same number.
pub(crate) const GROUP: u32 = 8;

fn shader() -> Material {
    crate::material::built_in!("particles.wgsl", Entries(GROUP))
}
