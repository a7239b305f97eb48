use glam::Vec2;

use super::Appearance;
use super::shapes::turn;
use crate::list::{Primitive, keep};
use crate::{Canvas, Color, Drawable, Filter, Texture};

/// A corner of a [`Mesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// The point of the texture that is there, from (0, 0) at its top left to (1, 1).
    pub uv: Vec2,
    /// Multiplies the texture, and is blended across each triangle.
    pub color: Color,
}

impl Vertex {
    /// A corner with all three.
    pub const fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position, uv, color }
    }
}

/// Triangles to draw, for a flag, a rope or terrain. Their edges are not smoothed, so they join
/// with no seam. Past 0 and 1, the texture repeats.
///
/// ```
/// use bluetick_render::{Color, DrawList, Mesh, Paint, Texture, Vertex, glam::Vec2};
///
/// let corners = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|uv| Vertex::new(uv * 64.0, uv, Color::WHITE));
/// DrawList::new().draw(Mesh::new(&corners, &[0, 1, 2]).texture(Texture::named("sail.png")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Mesh<'a> {
    vertices: &'a [Vertex],
    indices: &'a [u32],
    texture: Option<Texture>,
    filter: Option<Filter>,
    position: Vec2,
    rotation: f32,
    appearance: Appearance,
}

impl<'a> Mesh<'a> {
    /// Each three indices are a triangle. One with a corner that is missing or at NaN is left out.
    pub const fn new(vertices: &'a [Vertex], indices: &'a [u32]) -> Self {
        let (position, appearance) = (Vec2::ZERO, Appearance::WHITE);
        Self { vertices, indices, texture: None, filter: None, position, rotation: 0.0, appearance }
    }

    /// With none, it has only its corners' colours.
    pub const fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Overrides [`Assets::default_filter`](crate::Assets::default_filter).
    pub const fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Where the corners' (0, 0) goes.
    pub const fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Turns it clockwise about the corners' (0, 0), in radians.
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    layering!(color);
}

impl Drawable for Mesh<'_> {
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { vertices, indices, texture, filter, position, rotation, appearance } = self;
        let corner = |index: u32| vertices.get(index as usize).filter(|it| it.position.is_finite());
        let triangles = indices.as_chunks().0.iter();
        let triangles =
            triangles.filter_map(|&[a, b, c]| Some([*corner(a)?, *corner(b)?, *corner(c)?]));
        let vertices = keep(&mut canvas.extras.vertices, triangles.flatten());
        canvas.push(
            Primitive::Mesh { vertices, texture, filter },
            position,
            turn(rotation),
            appearance,
        );
    }
}
