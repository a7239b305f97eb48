use bluetick_collision::{CellShape, CollisionError};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// What is solid of a tile. It flips and turns with the tile's picture.
///
/// ```
/// use bluetick_tiles::TileShape;
///
/// let ramp = TileShape::slope(0.0, 0.5);
/// let plank = TileShape::full().one_way();
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct TileShape {
    parts: Vec<Part>,
    is_one_way: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Slope([f32; 2]),
    Polygon(Vec<Vec2>),
    Chain(Vec<Vec2>),
}

impl TileShape {
    /// Nothing.
    pub const NONE: Self = Self { parts: Vec::new(), is_one_way: false };

    fn of(part: Part) -> Self {
        Self { parts: vec![part], is_one_way: false }
    }

    /// The whole picture or, on an isometric layer, the cell's diamond.
    pub fn full() -> Self {
        Self::slope(1.0, 1.0)
    }

    /// Ground whose height at the left and at the right is this share of the tile's, from 0 to 1.
    pub fn slope(left: f32, right: f32) -> Self {
        Self::of(Part::Slope([left, right]))
    }

    /// A filled polygon, which may be concave, in pixels from the picture's top left.
    pub fn polygon(points: &[Vec2]) -> Self {
        Self::of(Part::Polygon(points.into()))
    }

    /// A line through these points, in pixels from the picture's top left.
    pub fn chain(points: &[Vec2]) -> Self {
        Self::of(Part::Chain(points.into()))
    }

    /// Both shapes. They are one-way if either is.
    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        Self { is_one_way: self.is_one_way || other.is_one_way, ..self }
    }

    /// Solid only from above, however the tile is flipped.
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Whether nothing is solid.
    pub fn is_none(&self) -> bool {
        self.parts.is_empty()
    }

    /// Whether it is [`full`](Self::full).
    pub fn is_full(&self) -> bool {
        self.parts == [Part::Slope([1.0; 2])]
    }

    /// Whether it is [`one_way`](Self::one_way).
    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// On a picture of this size, from its top left.
    pub(crate) fn build(&self, size: Vec2) -> Result<CellShape, CollisionError> {
        let mut shape = CellShape::default();
        shape.is_one_way = self.is_one_way;
        for part in &self.parts {
            match *part {
                Part::Slope(heights) => {
                    let [left, right] = heights.map(|share| size.y * (1.0 - share.clamp(0.0, 1.0)));
                    shape.add(
                        &[vec2(0.0, left), vec2(size.x, right), size, size.with_x(0.0)],
                        true,
                    )?;
                }
                Part::Polygon(ref points) => shape.add(points, true)?,
                Part::Chain(ref points) => shape.add(points, false)?,
            }
        }
        Ok(shape)
    }
}

/// The corners of an ellipse in a box at the origin, or with `is_capsule` of a box with round ends.
pub(crate) fn rounded(size: Vec2, is_capsule: bool) -> Vec<Vec2> {
    let half = size / 2.0;
    let radii = if is_capsule { Vec2::splat(half.min_element()) } else { half };
    let corner = |index: u8| {
        let way = Vec2::from_angle(f32::from(index) * std::f32::consts::TAU / 16.0);
        let way = Vec2::select(way.abs().cmplt(Vec2::splat(1e-4)), Vec2::ZERO, way);
        half + way * radii + (half - radii) * (way * 1e4).clamp(Vec2::NEG_ONE, Vec2::ONE)
    };
    (0..16).map(corner).collect()
}
