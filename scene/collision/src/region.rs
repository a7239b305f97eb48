//! An obstacle as a character or a shape cast meets it.
//!
//! The mover is a point, and the region is the set of places at which it would overlap one convex
//! solid. Near a corner the point is against two sides at once, and a motion is free if it keeps
//! out of *either*. That is why nothing catches where tiles join: the neighbour's top lets through
//! whatever slides along the floor.

use crate::Body;
use crate::hull::{Obstacle, Placed, Surface};
use glam::DVec2;

/// The distances below which a mover takes no notice. They grow with its size, and with the
/// rounding of its position.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// A surface this near is touched.
    pub touch: f64,
    /// A corner that sticks out no further than this is passed.
    pub lip: f64,
    /// The width and height of the mover.
    pub size: DVec2,
}

impl Tolerance {
    pub fn of(shape: &Placed) -> Self {
        let size = shape.at(DVec2::ZERO).bounds().size().as_dvec2();
        let least = size.min_element();
        let rounding = (shape.position.abs().max_element() + least) * 4.0 * f64::from(f32::EPSILON);
        // However far out the body is, it must stay too thick to slip through a wall.
        let most = if least > 0.0 { least / 4.0 } else { f64::MAX };
        let lip = (least / 1024.0 + rounding).min(most).max(1e-30);
        Self { touch: (least / 16384.0 + rounding / 2.0).min(lip / 2.0), lip, size }
    }

    /// Any deeper is more than a graze and its rounding.
    pub fn buried(&self) -> f64 {
        self.lip + self.touch
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Side {
    from: DVec2,
    normal: DVec2,
    /// Zero for the only side of a point, which has no normal.
    length: f64,
}

/// A convex hull with a radius.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    pub sides: &'a [Side],
    pub radius: f64,
}

/// Room for the sides of one region.
pub(crate) type Sides = [Side; 2 * Body::MAX_POINTS];

/// The sides of a region that a point is against, the nearest first, each with the point's depth.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    sides: [Surface; 3],
    len: u8,
    /// On a round corner, the normals of the two ways past it that only graze it.
    grazes: [Option<DVec2>; 2],
}

impl Touch {
    pub fn single(side: Surface) -> Self {
        Self { sides: [side; 3], len: 1, grazes: [None; 2] }
    }

    #[inline]
    pub fn sides(&self) -> &[Surface] {
        &self.sides[..self.len.into()]
    }

    pub fn depth(&self) -> f64 {
        self.sides[0].amount
    }

    #[inline]
    pub fn allows(&self, motion: DVec2) -> bool {
        let rounding = -1e-9 * motion.abs().element_sum();
        self.sides().iter().any(|side| motion.dot(side.normal) >= rounding)
            || self.grazes.iter().flatten().any(|&normal| motion.dot(normal) >= 0.0)
    }
}

/// Gives the sides of the region that `solid` is to `mover`, and returns its radius. Both are convex.
#[inline]
pub(crate) fn build(mover: &Placed, solid: &Placed, lip: f64, mut emit: impl FnMut(Side)) -> f64 {
    let radius = mover.radius + solid.radius;
    if let (Some(own), Some(other)) = (mover.upright_box(), solid.upright_box())
        && (own.1 + other.1).min_element() > 0.0
    {
        let (center, DVec2 { x, y }) = (other.0 - own.0, own.1 + other.1);
        emit(Side { from: center + DVec2::new(-x, -y), normal: DVec2::NEG_Y, length: 2.0 * x });
        emit(Side { from: center + DVec2::new(x, -y), normal: DVec2::X, length: 2.0 * y });
        emit(Side { from: center + DVec2::new(x, y), normal: DVec2::Y, length: 2.0 * x });
        emit(Side { from: center + DVec2::new(-x, y), normal: DVec2::NEG_X, length: 2.0 * y });
        return radius;
    }
    let (obstacle, mut count) = (Obstacle::new(mover, solid), 0);
    for (from, to, normal) in obstacle.sides() {
        emit(Side { from, normal, length: from.distance(to) });
        count += 1;
    }
    let corner = obstacle.first_corner();
    if count == 0 {
        emit(Side { from: corner, ..Side::default() });
    }
    // A line needs some thickness, or a point that rests on it could be on either side.
    let rounding = corner.abs().max_element() * 4.0 * f64::from(f32::EPSILON);
    if count > 2 { radius } else { radius.max(2.0 * lip + rounding) }
}

impl<'a> Region<'a> {
    pub fn new(mover: &Placed, solid: &Placed, lip: f64, sides: &'a mut Sides) -> Self {
        let mut len = 0;
        let radius = build(mover, solid, lip, |side| {
            sides[len] = side;
            len += 1;
        });
        Self { sides: &sides[..len], radius }
    }

    /// The least and greatest corners of the upright box round it.
    #[inline]
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let corners = self.sides.iter().map(|side| side.from);
        let empty = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (min, max) = corners.fold(empty, |(min, max), it| (min.min(it), max.max(it)));
        (min - self.radius, max + self.radius)
    }

    /// The way out through each straight side.
    #[inline]
    pub fn exits(&self, at: DVec2) -> impl Iterator<Item = Surface> {
        self.sides.iter().filter(|side| side.length > 0.0).map(move |side| Surface {
            normal: side.normal,
            amount: (side.from - at).dot(side.normal) + self.radius,
        })
    }

    /// The way out past everything in a direction.
    pub fn exit_towards(&self, at: DVec2, normal: DVec2) -> Surface {
        let reach = self.sides.iter().map(|side| (side.from - at).dot(normal));
        Surface { normal, amount: reach.fold(f64::MIN, f64::max) + self.radius }
    }

    /// The shortest way out. Its depth is negative outside.
    #[inline]
    pub fn nearest(&self, at: DVec2) -> Surface {
        let (mut nearest, mut least) = (&self.sides[0], f64::MAX);
        for side in self.sides {
            let depth = (side.from - at).dot(side.normal);
            if depth < least {
                (nearest, least) = (side, depth);
            }
        }
        let Side { from, normal, length } = *nearest;
        let by_side = Surface { normal, amount: least + self.radius };
        if length > 0.0
            && (self.radius == 0.0
                || (least >= 0.0 && self.sides.len() > 2)
                || (0.0..=length).contains(&(at - from).dot(normal.perp())))
        {
            return by_side;
        }
        let away = self.sides.iter().map(|side| at - side.from);
        let away = away.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a });
        let away = away.unwrap_or_default();
        Surface { normal: away.normalize_or(DVec2::NEG_X), amount: self.radius - away.length() }
    }

    #[inline]
    pub fn touch(&self, at: DVec2, tolerance: &Tolerance) -> Option<Touch> {
        let nearest = self.nearest(at);
        if nearest.amount < -tolerance.touch {
            return None;
        }
        let (mut touch, mut is_on_corner) = (Touch::single(nearest), true);
        for side in self.exits(at) {
            if side.normal == nearest.normal {
                is_on_corner = false;
            } else if side.amount <= tolerance.lip && touch.len < 3 {
                touch.sides[usize::from(touch.len)] = side;
                touch.len += 1;
            }
        }
        let cos = (self.radius - tolerance.lip / 2.0) / (self.radius - nearest.amount);
        if is_on_corner && cos > 0.0 && cos < 1.0 {
            let sin = (1.0 - cos * cos).sqrt();
            touch.grazes = [sin, -sin].map(|sin| {
                let way = self.exit_towards(at, DVec2::new(cos, sin).rotate(nearest.normal));
                (way.amount <= tolerance.lip * 0.501).then_some(way.normal)
            });
        }
        Some(touch)
    }

    /// The fraction at which a move from outside meets more than a lip, and what it touches there.
    #[inline]
    pub fn hit(&self, at: DVec2, motion: DVec2, tolerance: &Tolerance) -> Option<(f64, Touch)> {
        let fraction = match self.radius == 0.0 {
            true => self.enter_sharp(at, motion),
            false => self.enter_round(at, motion),
        }?;
        let touch = self.touch(at + motion * fraction, tolerance)?;
        (!touch.allows(motion)).then_some((fraction, touch))
    }

    #[inline]
    fn enter_sharp(&self, at: DVec2, motion: DVec2) -> Option<f64> {
        let (mut enter, mut leave) = (0.0, 1.0);
        for side in self.sides {
            let (speed, gap) = (-motion.dot(side.normal), (at - side.from).dot(side.normal));
            if gap > 0.0 && gap >= speed {
                return None;
            } else if gap > 0.0 {
                enter = f64::max(enter, gap / speed);
            } else if speed < gap {
                leave = f64::min(leave, gap / speed);
            }
        }
        (enter < leave).then_some(enter)
    }

    fn enter_round(&self, at: DVec2, motion: DVec2) -> Option<f64> {
        let (length, mut first) = (motion.length(), 1.0);
        let direction = motion / length;
        for side in self.sides {
            let (from, speed) = (side.from - at, -motion.dot(side.normal));
            let gap = -from.dot(side.normal) - self.radius;
            if gap >= 0.0 && gap < speed * first {
                let along = (motion * (gap / speed) - from).dot(side.normal.perp());
                if (0.0..=side.length).contains(&along) {
                    first = gap / speed;
                }
            }
            let aside = direction.perp_dot(from);
            if aside.abs() < self.radius {
                let half_chord = (self.radius * self.radius - aside * aside).sqrt();
                let fraction = (direction.dot(from) - half_chord) / length;
                if (0.0..first).contains(&fraction) {
                    first = fraction;
                }
            }
        }
        (first < 1.0).then_some(first)
    }
}
