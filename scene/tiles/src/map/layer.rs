use crate::Properties;
use crate::error::{Result, TilesError};
use bluetick_render::{Color, Rect};
use glam::{BVec2, IVec2, UVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Which of a layer's tiles are solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LayerCollision {
    /// Each has the shape of its type.
    #[default]
    Shapes,
    /// The same, but one with no shape is full.
    Solid,
    /// None is.
    None,
}

/// What can be changed about a layer in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerStyle {
    /// Is added to the map's depth. At equal depth, a later layer is on top.
    pub depth: f32,
    /// Multiplies its colours and its alpha.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// Shifts it, and its shapes.
    pub offset: Vec2,
    /// How far it moves with the camera: 1 as the world does, and 0 not at all. A layer with any
    /// other than 1 never collides.
    pub parallax: Vec2,
    /// Whether it is drawn. A hidden layer still collides.
    pub is_visible: bool,
    /// Whether each tile's depth is also the y in the world of its cell's bottom, or of the middle
    /// of an isometric cell. Give objects [`SortByY`](crate::SortByY).
    pub sorts_by_y: bool,
    /// Which of its tiles are solid.
    pub collision: LayerCollision,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            depth: 0.0,
            tint: Color::WHITE,
            opacity: 1.0,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            is_visible: true,
            sorts_by_y: false,
            collision: LayerCollision::Shapes,
        }
    }
}

/// The name and grid of one layer of a [`TileMap`](crate::TileMap).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Layer {
    pub(crate) name: String,
    pub(crate) first: IVec2,
    pub(crate) size: UVec2,
    pub(crate) cell_size: Vec2,
    /// If it is isometric, the x of the top of cell (0, 0).
    pub(crate) apex: Option<f32>,
    /// Whether it is drawn from the right, and from the bottom.
    pub(crate) is_reversed: BVec2,
    /// Whether its cells go on for ever across, and down, as an image layer's one cell can.
    pub(crate) repeats: BVec2,
    /// The camera's centre at which parallax shifts nothing.
    pub(crate) parallax_origin: Vec2,
    pub(crate) properties: Arc<Properties>,
}

impl Layer {
    /// The most columns or rows. No cell's column or row is further than this from 0.
    pub const MAX_SIDE: u32 = 32_000;

    /// A layer of so many columns and rows, whose cell (0, 0) has its top left at the map's position.
    pub fn new(name: impl Into<String>, columns: u32, rows: u32, cell_size: Vec2) -> Self {
        let (first, apex, is_reversed, repeats, parallax_origin, properties) = Default::default();
        let (name, size) = (name.into(), UVec2::new(columns, rows));
        Self {
            name,
            first,
            size,
            cell_size,
            apex,
            is_reversed,
            repeats,
            parallax_origin,
            properties,
        }
    }

    /// Makes each cell a diamond of the cell size. Columns run down to the right and rows down to
    /// the left, and the box round them all begins at the map's position.
    pub fn isometric(self) -> Self {
        Self { apex: Some(self.size.y as f32 * self.cell_size.x / 2.0), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its least column and row. They are 0 but in an infinite map from Tiled.
    pub fn first_cell(&self) -> IVec2 {
        self.first
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> IVec2 {
        self.size.as_ivec2()
    }

    /// A cell's width and height.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// Its properties in the editor, with those of the groups that it is in.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    pub(crate) fn check_as(&self, label: impl std::fmt::Display) -> Result {
        let Self { first, size, cell_size, .. } = *self;
        let (most, first) = (i64::from(Self::MAX_SIDE), [first.x, first.y].map(i64::from));
        let fits = |axis: usize| {
            let size = i64::from(size[axis]);
            size <= most && first[axis] >= -most && first[axis] + size <= most
        };
        let why = if !(fits(0) && fits(1)) {
            format!(
                "is {} by {} cells from {}, past the limit of {most}",
                size.x, size.y, self.first
            )
        } else if !(cell_size.cmpge(Vec2::splat(1e-3)) & cell_size.cmple(Vec2::splat(1e6))).all() {
            format!("cannot have cells of size {cell_size}")
        } else if !self.apex.is_none_or(f32::is_finite) {
            "is at no finite place".into()
        } else {
            return Ok(());
        };
        Err(TilesError::Invalid(format!("{label} {why}")))
    }

    /// Where a point of the grid is, given in columns and rows.
    #[inline]
    pub(crate) fn project(&self, at: Vec2) -> Vec2 {
        match self.apex {
            None => at * self.cell_size,
            Some(apex) => vec2(at.x - at.y, at.x + at.y) * self.cell_size / 2.0 + vec2(apex, 0.0),
        }
    }

    #[inline]
    pub(crate) fn unproject(&self, point: Vec2) -> Vec2 {
        let Some(apex) = self.apex else { return point / self.cell_size };
        let at = (point - vec2(apex, 0.0)) / self.cell_size;
        vec2(at.y + at.x, at.y - at.x)
    }

    /// The bottom left of the box round a cell.
    #[inline]
    pub(crate) fn anchor(&self, cell: IVec2) -> Vec2 {
        let corner = self.project(cell.as_vec2() + Vec2::Y);
        if self.apex.is_some() { corner + vec2(0.0, self.cell_size.y / 2.0) } else { corner }
    }

    /// The first and last of the cells whose anchors can be in an area. They may be past the edge.
    #[inline]
    pub(crate) fn anchored_in(&self, area: Rect) -> [IVec2; 2] {
        let (min, max) = (area.min(), area.max());
        let [first, last] = match self.apex {
            None => [min, max].map(|point| point / self.cell_size - Vec2::Y),
            Some(_) => {
                let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
                let [top, bottom, right, left] =
                    corners.map(|it| self.unproject(it) - vec2(0.5, 1.5));
                [vec2(top.x, right.y), vec2(bottom.x, left.y)]
            }
        };
        // Wide enough for the rounding of the farthest cell.
        let limit = Vec2::splat(1e9);
        [(first - 0.01).ceil(), (last + 0.01).floor()]
            .map(|it| it.max(-limit).min(limit).as_ivec2())
    }

    /// The box round its grid.
    pub(crate) fn bounds(&self) -> Rect {
        let (first, end) = (self.first.as_vec2(), (self.first + self.size()).as_vec2());
        let [a, b, c, d] =
            [first, end, first.with_x(end.x), end.with_x(first.x)].map(|it| self.project(it));
        Rect::from_corners(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}
