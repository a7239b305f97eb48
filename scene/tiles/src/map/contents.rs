//! What a map and its body share, and how the body answers from it.

use super::cells::Cells;
use super::{Layer, LayerCollision, LayerStyle};
use crate::error::{Result, TilesError};
use crate::tile_set::union;
use crate::{Cell, Tile, TileMap, TileSet};
use bluetick_collision::{CellShape, Grid};
use bluetick_render::Rect;
use bluetick_scene::Checksum;
use glam::{DVec2, IVec2, Vec2, vec2};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub tiles: Arc<TileSet>,
    pub layers: Vec<FilledLayer>,
}

#[derive(Clone, Debug)]
pub(crate) struct FilledLayer {
    pub grid: Arc<Layer>,
    pub style: LayerStyle,
    pub cells: Cells,
    /// How far from their anchors the pictures and shapes of its tiles go.
    pub reach: Rect,
    /// Whether it has ever had a tile with a shape. Searches pass over a layer of scenery.
    has_shapes: bool,
    /// If it is isometric, a full cell's shape: solid, and one-way.
    diamonds: Option<Arc<[CellShape; 2]>>,
}

impl FilledLayer {
    pub fn collides(&self) -> bool {
        self.style.collision != LayerCollision::None && self.style.parallax == Vec2::ONE
    }

    #[inline]
    pub fn tile(&self, at: IVec2) -> Option<Tile> {
        Some(Tile(self.cells.get(at.wrapping_sub(self.grid.first)))).filter(|tile| tile.0 != 0)
    }

    /// The first and last of the cells that can reach into an area, in the layer's coordinates.
    #[inline]
    pub fn near(&self, area: Rect) -> [IVec2; 2] {
        let (min, max) = (area.min() - self.reach.max(), area.max() - self.reach.min());
        self.grid.anchored_in(Rect::from_corners(min, max))
    }

    /// Visits, row by row, the tiles from one cell to another.
    #[inline]
    pub fn visit(&self, [first, last]: [IVec2; 2], mut visit: impl FnMut(IVec2, Tile)) {
        let origin = self.grid.first;
        let [first, last] = [first, last].map(|cell| cell.saturating_sub(origin));
        for y in first.y.max(0)..=last.y.min(self.grid.size().y - 1) {
            self.cells.visit_row(y, first.x, last.x, |x, bits| {
                visit(origin + IVec2::new(x, y), Tile(bits))
            });
        }
    }
}

impl Contents {
    pub fn add_layer(&mut self, grid: Layer, style: LayerStyle) -> Result<usize> {
        grid.check_as(format_args!("the layer {:?}", grid.name))?;
        if self.layers.len() == TileMap::MAX_LAYERS {
            let why = format!("there are over {} layers, which is the limit", self.layers.len());
            return Err(TilesError::Invalid(why));
        }
        let Vec2 { x, y } = grid.cell_size;
        let diamond = |is_one_way| {
            let mut shape = CellShape::default();
            shape.is_one_way = is_one_way;
            let corners =
                [vec2(0.0, -y / 2.0), vec2(x / 2.0, -y), vec2(x, -y / 2.0), vec2(x / 2.0, 0.0)];
            _ = shape.add(&corners, true);
            shape
        };
        let diamonds = grid.apex.map(|_| [false, true].map(diamond).into());
        let (cells, reach) = (Cells::new(grid.size), Rect::new(0.0, -y, x, y));
        self.layers.push(FilledLayer {
            grid: grid.into(),
            style,
            cells,
            reach,
            has_shapes: false,
            diamonds,
        });
        Ok(self.layers.len() - 1)
    }

    /// Fills a block of a layer with tiles of the set, given row by row as their bits. The block
    /// must be inside. Call [`measure`](Self::measure) afterwards.
    pub fn fill(&mut self, layer: usize, first: IVec2, width: usize, bits: &[u32]) {
        let layer = &mut self.layers[layer];
        for (y, row) in (0..).zip(bits.chunks(width.max(1))) {
            layer.cells.set_row((first - layer.grid.first + IVec2::new(0, y)).as_uvec2(), row);
        }
    }

    /// Takes note of the reach and the shapes of a layer's tiles.
    pub fn measure(&mut self, layer: usize, tiles: impl IntoIterator<Item = Tile>) {
        let FilledLayer { reach, has_shapes, .. } = &mut self.layers[layer];
        for tile in tiles {
            *reach = union(*reach, self.tiles.reach(tile));
            *has_shapes |= self.tiles.get(tile).is_some_and(|kind| !kind.shape.is_none());
        }
    }

    #[inline]
    fn solid<'a>(
        &'a self,
        layer: &'a FilledLayer,
        at: IVec2,
        tile: Tile,
    ) -> Option<(DVec2, &'a CellShape)> {
        let mut shape = self.tiles.solid(tile, layer.style.collision == LayerCollision::Solid)?;
        let Some(diamonds) = &layer.diamonds else {
            let anchor = (at + IVec2::Y).as_dvec2() * layer.grid.cell_size.as_dvec2();
            return Some((anchor + layer.style.offset.as_dvec2(), shape));
        };
        if self.tiles.get(tile).is_some_and(|kind| kind.shape.is_none() || kind.shape.is_full()) {
            shape = &diamonds[usize::from(shape.is_one_way)];
        }
        Some(((layer.grid.anchor(at) + layer.style.offset).as_dvec2(), shape))
    }

    fn colliding(&self) -> impl Iterator<Item = (usize, &FilledLayer)> {
        self.layers.iter().enumerate().filter(|(_, layer)| layer.collides())
    }

    pub fn collides(&self) -> bool {
        self.colliding().next().is_some()
    }
}

impl Grid for Contents {
    fn bounds(&self) -> (Vec2, Vec2) {
        let bounds = |(_, layer): (_, &FilledLayer)| {
            let grid = layer.grid.bounds().moved_by(layer.style.offset);
            Rect::from_corners(grid.min() + layer.reach.min(), grid.max() + layer.reach.max())
        };
        let bounds = self.colliding().map(bounds).reduce(union).unwrap_or_default();
        (bounds.min(), bounds.max())
    }

    fn cell_size(&self) -> f32 {
        let sizes = self.colliding().map(|(_, layer)| layer.grid.cell_size.min_element());
        sizes.reduce(f32::min).unwrap_or(1.0)
    }

    fn near<'a>(&'a self, min: Vec2, max: Vec2, visit: &mut dyn FnMut(Cell, DVec2, &'a CellShape)) {
        let may_be_solid = |(_, layer): &(_, &FilledLayer)| {
            layer.has_shapes || layer.style.collision == LayerCollision::Solid
        };
        for (index, layer) in self.colliding().filter(may_be_solid).filter(|_| min.cmple(max).all())
        {
            let area = Rect::from_corners(min, max).moved_by(-layer.style.offset);
            layer.visit(layer.near(area), |at, tile| {
                if let Some((origin, shape)) = self.solid(layer, at, tile) {
                    visit(Cell::new(index, at.x, at.y), origin, shape);
                }
            });
        }
    }

    fn get(&self, cell: Cell) -> Option<(DVec2, &CellShape)> {
        let layer = self.layers.get(cell.layer).filter(|layer| layer.collides())?;
        self.solid(layer, cell.position(), layer.tile(cell.position())?)
    }

    fn fingerprint(&self) -> u64 {
        let mut sum = Checksum::default();
        sum.add(&self.tiles.shapes_hash());
        for (index, FilledLayer { grid, style, cells, .. }) in self.colliding() {
            sum.add(&(index as u64, grid.first, grid.cell_size, grid.apex));
            sum.add(&(style.offset, style.collision, cells.hash()));
        }
        sum.value()
    }
}
