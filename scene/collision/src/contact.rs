use crate::grid::PackedCell;
use crate::{BodyId, Cell};
use glam::Vec2;
use std::fmt;

/// Two bodies that overlap, or that met during a sweep, as the first of them sees it.
///
/// ```
/// use bluetick_collision::{Body, Space, Vec2};
///
/// let mut space = Space::new();
/// let a = space.insert(Body::circle(2.0), Vec2::ZERO, 0.0, 0)?;
/// let b = space.insert(Body::circle(2.0), Vec2::new(3.0, 0.0), 0.0, 0)?;
/// let contact = space.measure(a, b).unwrap();
/// assert_eq!((contact.normal(), contact.depth()), (Vec2::X, 1.0));
/// assert_eq!(contact.flipped().normal(), Vec2::NEG_X);
/// # Ok::<(), bluetick_collision::CollisionError>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Contact {
    pub(crate) bodies: (BodyId, BodyId),
    pub(crate) tags: (u64, u64),
    pub(crate) normal: Vec2,
    /// Negated for a sensor, which saves a word.
    pub(crate) depth: f32,
    /// `NOT_SWEPT` if there is none. In a solver's contact it is the impulse, negated.
    pub(crate) fraction: f32,
    pub(crate) cell: PackedCell,
}

/// Sorts after every real fraction.
pub(crate) const NOT_SWEPT: f32 = 2.0;

impl Contact {
    /// Holds a place until it is written over.
    pub(crate) const BLANK: Self = {
        let id = BodyId { slot: 0, generation: 0 };
        let (normal, cell) = (Vec2::ZERO, PackedCell::NONE);
        Self { bodies: (id, id), tags: (0, 0), normal, depth: 0.0, fraction: 0.0, cell }
    };

    /// The two bodies. From `find_contacts`, the one inserted earlier is first.
    #[inline]
    pub fn bodies(&self) -> (BodyId, BodyId) {
        self.bodies
    }

    /// The tags that the two bodies were inserted with.
    #[inline]
    pub fn tags(&self) -> (u64, u64) {
        self.tags
    }

    /// The unit direction from the first body into the second.
    #[inline]
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How far the second body must go along the normal to only touch the first. After a swept
    /// hit, that puts each back on the side it came from.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth.abs()
    }

    /// Whether either body is a sensor.
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.depth.is_sign_negative()
    }

    /// If either body is swept and has moved: how far through the move they met, from 0 to 1.
    #[inline]
    pub fn fraction(&self) -> Option<f32> {
        (self.fraction < NOT_SWEPT && !self.is_solved()).then_some(self.fraction)
    }

    /// If either body is a tile map, its cell: the first that a sweep met, or else the deepest.
    #[inline]
    pub fn cell(&self) -> Option<Cell> {
        self.cell.get()
    }

    /// The same contact as the second body sees it.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        let Self { bodies: (a, b), tags: (tag_a, tag_b), normal, .. } = *self;
        Self { bodies: (b, a), tags: (tag_b, tag_a), normal: -normal, ..*self }
    }
}

impl fmt::Debug for Contact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Contact")
            .field("bodies", &self.bodies)
            .field("tags", &self.tags)
            .field("normal", &self.normal)
            .field("depth", &self.depth())
            .field("is_sensor", &self.is_sensor())
            .field("fraction", &self.fraction())
            .finish()
    }
}
