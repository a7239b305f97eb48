use crate::CollisionError;
use crate::aabb::Aabb;
use crate::grid::Grid;
use crate::outline::Outline;
use crate::parts::Parts;
use crate::pieces::Pieces;
use crate::record::{FIXED, Kind, SENSOR, SWEPT};
use glam::Vec2;
use std::sync::Arc;

/// A shape, and the rules for what it meets.
///
/// Shapes are centred on the body's position, or given relative to it. Building one never fails:
/// a fault is given by [`check`](Self::check), and when the body is put in a space.
///
/// ```
/// use bluetick_collision::{Body, Vec2};
///
/// const SHOTS: u32 = 1 << 1;
/// let shot = Body::circle(2.0).layers(SHOTS).mask(!SHOTS).swept();
/// let ledge = Body::rect(Vec2::new(64.0, 8.0)).fixed().one_way(Vec2::NEG_Y);
/// assert!(shot.check().is_ok() && ledge.check().is_ok());
/// assert!(Body::circle(-1.0).check().is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) kind: Kind,
    pub(crate) half: Vec2,
    pub(crate) radius: f32,
    pub(crate) outline: Option<Outline>,
    pub(crate) parts: Option<Parts>,
    pub(crate) offset: Vec2,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) flags: u8,
    pub(crate) is_solid: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) fault: Option<CollisionError>,
}

impl Body {
    /// The most points that a polygon may have.
    pub const MAX_POINTS: usize = 16;
    /// The most points that a chain or an outline may have.
    pub const MAX_CHAIN_POINTS: usize = 4096;

    #[inline]
    fn new(kind: Kind, half: Vec2, radius: f32) -> Self {
        Self {
            kind,
            half,
            radius,
            outline: None,
            parts: None,
            offset: Vec2::ZERO,
            layers: 1,
            mask: u32::MAX,
            flags: 0,
            is_solid: false,
            one_way: None,
            fault: None,
        }
    }

    /// A circle.
    #[inline]
    pub fn circle(radius: f32) -> Self {
        Self::new(Kind::Circle, Vec2::ZERO, radius)
    }

    /// A box of this full width and height that stays upright, whatever the body's rotation.
    #[inline]
    pub fn rect(size: Vec2) -> Self {
        Self::new(Kind::Rect, size * 0.5, 0.0)
    }

    /// A box of this full width and height that turns with the body.
    #[inline]
    pub fn rotating_rect(size: Vec2) -> Self {
        Self::new(Kind::RotatingRect, size * 0.5, 0.0)
    }

    /// Everything within `radius` of the line between two points.
    pub fn capsule(from: Vec2, to: Vec2, radius: f32) -> Self {
        let finite = from.is_finite() && to.is_finite();
        Self {
            outline: Some(Outline::from_corners(&[from, to])),
            fault: (!finite).then_some(CollisionError::NotFinite("capsule")),
            ..Self::new(Kind::Outline, Vec2::ZERO, radius)
        }
    }

    /// A convex polygon of up to [`MAX_POINTS`](Self::MAX_POINTS) points, in order either way
    /// round. The first may be repeated at the end.
    pub fn polygon(points: &[Vec2]) -> Self {
        let outline = Outline::polygon(points);
        Self {
            outline: outline.ok(),
            fault: outline.err(),
            ..Self::new(Kind::Outline, Vec2::ZERO, 0.0)
        }
    }

    /// A line with no thickness through up to [`MAX_CHAIN_POINTS`](Self::MAX_CHAIN_POINTS) points,
    /// such as the top of a range of hills. Repeat the first point to close it; it stays hollow.
    ///
    /// Copies of the body share its points.
    pub fn chain(points: &[Vec2]) -> Self {
        Self::from_pieces(Pieces::chain(points))
    }

    /// A filled polygon that may be concave, of up to [`MAX_CHAIN_POINTS`](Self::MAX_CHAIN_POINTS)
    /// points, in order either way round. Its sides may not cross.
    ///
    /// Copies of the body share its points.
    pub fn outline(points: &[Vec2]) -> Self {
        Self::from_pieces(Pieces::filled(points))
    }

    /// Several shapes as one body, each at its [`offset`](Self::offset), which all turn with it.
    /// Their own layers and other rules do not count: give those to the compound. It may have up to
    /// [`MAX_CHAIN_POINTS`](Self::MAX_CHAIN_POINTS) convex pieces.
    ///
    /// ```
    /// # use bluetick_collision::{Body, Vec2};
    /// let head = Body::circle(8.0).offset(Vec2::new(20.0, 0.0));
    /// let mallet = Body::compound([Body::rect(Vec2::new(40.0, 4.0)), head]);
    /// assert!(mallet.check().is_ok());
    /// ```
    pub fn compound(shapes: impl IntoIterator<Item = Self>) -> Self {
        Self::from_pieces(Pieces::compound(shapes.into_iter()))
    }

    /// A body whose shape is in the cells of a grid.
    #[doc(hidden)]
    pub fn grid(grid: Arc<dyn Grid>) -> Self {
        let (min, max) = grid.bounds();
        Self {
            outline: Some(Outline::from_box(Aabb { min, max })),
            parts: Some(Parts::Grid(grid)),
            fault: (!(min + max).is_finite()).then_some(CollisionError::NotFinite("grid")),
            ..Self::new(Kind::Outline, Vec2::ZERO, 0.0)
        }
    }

    fn from_pieces(pieces: Result<Pieces, CollisionError>) -> Self {
        let blank = Self::new(Kind::Outline, Vec2::ZERO, 0.0);
        match pieces {
            Ok(pieces) => {
                let outline = Some(pieces.bounds());
                Self { outline, parts: Some(Parts::Listed(pieces.into())), ..blank }
            }
            Err(fault) => Self { fault: Some(fault), ..blank },
        }
    }

    /// Shifts the shape from the body's position. The offset turns with the body, except that of
    /// a [`rect`](Self::rect).
    #[inline]
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// The layers that the body is on, one a bit. The default is the first, `1`.
    #[inline]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The layers that the body meets; all of them by default. Two bodies meet only if each is on
    /// a layer in the other's mask.
    #[inline]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Makes the body report contacts, but never block or be pushed apart from another.
    #[inline]
    pub fn sensor(self) -> Self {
        Self { flags: self.flags | SENSOR, ..self }
    }

    /// Makes the body part of the level. It costs nothing while it stays put, may still be moved,
    /// and is never paired with another fixed body. Unless a sensor, it is solid to characters.
    #[inline]
    pub fn fixed(self) -> Self {
        Self { flags: self.flags | FIXED, ..self }
    }

    /// Makes the body solid to characters although it is not fixed, as a crate or another player
    /// is. It still has contacts with fixed bodies. A sensor is never solid.
    #[inline]
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    /// Makes the body meet everything on its way from where it was at the last
    /// [`settle`](crate::Space::settle), so that it cannot jump over anything. The way is a straight
    /// line, unless the body slid. Turning is not swept, and nor is a fixed body.
    #[inline]
    pub fn swept(self) -> Self {
        Self { flags: self.flags | SWEPT, ..self }
    }

    /// Makes the body solid only on the side that faces `direction` in the world: `Vec2::NEG_Y`
    /// for a platform to jump up through and land on.
    ///
    /// This applies to sliding, separating, sweeps and rays. Overlaps are still reported.
    #[inline]
    pub fn one_way(self, direction: Vec2) -> Self {
        Self { one_way: Some(direction), ..self }
    }

    /// Says what is wrong with the body, if anything.
    #[inline]
    pub fn check(&self) -> Result<(), CollisionError> {
        let direction = self.one_way.unwrap_or(Vec2::X);
        Err(match self.fault {
            Some(fault) => fault,
            None if !self.radius.is_finite() => CollisionError::NotFinite("radius"),
            None if !self.half.is_finite() => CollisionError::NotFinite("size"),
            None if !self.offset.is_finite() => CollisionError::NotFinite("offset"),
            None if !direction.is_finite() => CollisionError::NotFinite("one-way direction"),
            None if self.radius < 0.0 => CollisionError::NegativeRadius(self.radius),
            None if self.half.min_element() < 0.0 => CollisionError::NegativeSize(self.half * 2.0),
            None if direction == Vec2::ZERO => CollisionError::NoDirection,
            None => return Ok(()),
        })
    }

    /// The shape and the rules as numbers, for a checksum. They are the same on every platform.
    #[doc(hidden)]
    pub fn to_bits(&self) -> impl Iterator<Item = u32> {
        let Self { kind, half, radius, ref outline, offset, layers, mask, flags, one_way, .. } =
            *self;
        let pieces = self.parts.iter().flat_map(Parts::outlines);
        let grid = self.parts.iter().filter_map(Parts::grid).map(Grid::fingerprint);
        let grid = grid.flat_map(|bits| [bits as u32, (bits >> 32) as u32]);
        let corners = outline.iter().chain(pieces).flat_map(|outline| outline.points()).copied();
        let points = [half, offset, one_way.unwrap_or_default()].into_iter().chain(corners);
        let flags = u32::from(flags) | u32::from(self.is_solid) << 8;
        let rules = [kind as u32, radius.to_bits(), layers, mask, flags];
        let points = points.flat_map(|point| point.to_array().map(f32::to_bits));
        let radii = self.parts.iter().flat_map(Parts::radii).map(|radius| radius.to_bits());
        rules.into_iter().chain(points).chain(grid).chain(radii)
    }

    /// Whether the body is a [`sensor`](Self::sensor).
    pub fn is_sensor(&self) -> bool {
        self.flags & SENSOR != 0
    }

    /// Whether the body is [`fixed`](Self::fixed).
    pub fn is_fixed(&self) -> bool {
        self.flags & FIXED != 0
    }

    /// Whether the body stops characters: it is fixed or [`solid`](Self::solid), and no sensor.
    pub fn is_solid(&self) -> bool {
        (self.is_solid || self.is_fixed()) && !self.is_sensor()
    }
}
