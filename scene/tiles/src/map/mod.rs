//! The tile map.

mod cells;
mod contents;
mod depths;
mod draw;
mod layer;
mod path;
mod shared;

pub(crate) use contents::Contents;
pub(crate) use depths::{Slot, set_depths};
pub use layer::{Layer, LayerCollision, LayerStyle};
pub use path::PathOptions;

use crate::error::Result;
use crate::{Cell, Tile, TileSet, TileShape, TileType};
use bluetick_collision::Grid;
use bluetick_scene::prelude::*;
use shared::{History, Pending};
use std::sync::Arc;

/// Layers of tiles, as one object. It draws what is in view, and is one fixed body that answers
/// from its grid. A copy shares its cells until they are written.
///
/// Its places are in its own coordinates, which are the world's if it is added at zero. A change
/// is read back and drawn at once, and is solid from the end of the tick.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// use bluetick_tiles::{Cell, Layer, TileMap, TileSet, TileShape, TileType};
///
/// let mut tiles = TileSet::new();
/// let stone = TileType::new(Texture::named("stone.png"), Rect::new(0.0, 0.0, 16.0, 16.0));
/// let stone = tiles.add(stone.with_shape(TileShape::full()))?;
///
/// let mut map = TileMap::new(tiles);
/// let ground = map.add_layer(Layer::new("ground", 100, 20, Vec2::splat(16.0)))?;
/// for x in 0..100 {
///     map.set(Cell::new(ground, x, 19), stone);
/// }
/// assert_eq!(map.get(map.cell_at(ground, vec2(40.0, 310.0))), Some(stone));
/// Scene::new().add(map, Vec2::ZERO);
/// # Ok::<(), bluetick_tiles::TilesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    contents: Arc<Contents>,
    /// Of its body: the layers and the mask.
    filter: [u32; 2],
    /// How it came to be as it is. A map made in code has none until it joins a scene.
    history: Option<History>,
    /// What was deserialised, until the map joins a scene and can load its level.
    pending: Option<Arc<Pending>>,
}

impl TileMap {
    /// The most layers in a map.
    pub const MAX_LAYERS: usize = 1024;

    /// A map with no layers.
    pub fn new(tiles: TileSet) -> Self {
        Self::with(Contents { tiles: tiles.into(), layers: Vec::new() })
    }

    fn with(contents: Contents) -> Self {
        Self { contents: contents.into(), filter: [1, u32::MAX], history: None, pending: None }
    }

    /// The map that `load_level(name)` gives.
    pub(crate) fn loaded(contents: Contents, name: String) -> Self {
        let map = Self::with(contents);
        Self { history: Some(History::of_level(name, &map.contents)), ..map }
    }

    /// Adds an empty layer on top, and gives its number. Fails past a limit, or for cells of no size.
    pub fn add_layer(&mut self, layer: Layer) -> Result<usize> {
        let layer = Arc::make_mut(&mut self.contents).add_layer(layer, LayerStyle::default())?;
        self.forget_history();
        Ok(layer)
    }

    /// Adds a type to its tile set: see [`TileSet::add`].
    pub fn add_tile(&mut self, kind: TileType) -> Result<Tile> {
        let tile = Arc::make_mut(&mut Arc::make_mut(&mut self.contents).tiles).add(kind)?;
        self.forget_history();
        Ok(tile)
    }

    /// Its types of tile.
    pub fn tile_set(&self) -> &TileSet {
        &self.contents.tiles
    }

    /// Gives every tile of one type another shape. Fails if that is not valid.
    pub fn set_shape(&mut self, tile: Tile, shape: TileShape) -> Result {
        let contents = Arc::make_mut(&mut self.contents);
        Arc::make_mut(&mut contents.tiles).set_shape(tile, shape)?;
        for layer in 0..contents.layers.len() {
            contents.measure(layer, (0..8).map(|flips| Tile(tile.upright().0 | flips)));
        }
        self.history.iter_mut().for_each(|history| history.note_shape(tile.upright()));
        Ok(())
    }

    /// How many layers it has.
    pub fn layer_count(&self) -> usize {
        self.contents.layers.len()
    }

    /// Its layers, from the bottom up.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = &Layer> {
        self.contents.layers.iter().map(|layer| &*layer.grid)
    }

    /// The number of the first layer with a name.
    pub fn find_layer(&self, name: &str) -> Option<usize> {
        self.layers().position(|layer| layer.name == name)
    }

    /// A layer's name and grid.
    ///
    /// # Panics
    /// If there is no such layer, as do the other methods that take a layer's number.
    #[track_caller]
    pub fn layer(&self, layer: usize) -> &Layer {
        &self.contents.layers[layer].grid
    }

    /// How a layer is drawn, and whether it collides.
    #[track_caller]
    pub fn style(&self, layer: usize) -> &LayerStyle {
        &self.contents.layers[layer].style
    }

    /// The same, to change.
    #[track_caller]
    pub fn style_mut(&mut self, layer: usize) -> &mut LayerStyle {
        &mut Arc::make_mut(&mut self.contents).layers[layer].style
    }

    /// Sets the [layers](Body::layers) and the [mask](Body::mask) of its body.
    pub fn set_collision_filter(&mut self, layers: u32, mask: u32) {
        self.filter = [layers, mask];
    }

    /// Whether a cell is inside one of its layers.
    pub fn contains(&self, cell: Cell) -> bool {
        let layer = self.contents.layers.get(cell.layer);
        layer.is_some_and(|it| it.cells.contains(cell.position().wrapping_sub(it.grid.first)))
    }

    /// The tile in a cell. There is none outside the map.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.contents.layers.get(cell.layer)?.tile(cell.position())
    }

    /// The type of the tile in a cell, for its class and properties.
    pub fn type_at(&self, cell: Cell) -> Option<&TileType> {
        self.tile_set().get(self.get(cell)?)
    }

    /// Whether anything in a cell collides.
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.contents.get(cell).is_some()
    }

    /// Puts a tile in a cell, or with `None` empties it. Gives `false`, and does nothing, if the
    /// cell is outside the map or the tile is not of its set.
    pub fn set(&mut self, cell: Cell, tile: impl Into<Option<Tile>>) -> bool {
        let tile = tile.into();
        let fits = self.contains(cell) && tile.is_none_or(|it| self.tile_set().get(it).is_some());
        if fits && self.get(cell) != tile {
            self.write(cell, tile);
        }
        fits
    }

    fn write(&mut self, cell: Cell, tile: Option<Tile>) {
        let contents = Arc::make_mut(&mut self.contents);
        contents.measure(cell.layer, tile);
        let layer = &mut contents.layers[cell.layer];
        let (at, bits) = (cell.position() - layer.grid.first, tile.map_or(0, |tile| tile.0));
        if layer.cells.set(at, bits, self.history.is_some()) {
            self.history.iter_mut().for_each(|history| history.note_cell(cell));
        }
    }

    /// The cell of a layer that a point is in. It may be outside the map. Parallax plays no part.
    #[track_caller]
    pub fn cell_at(&self, layer: usize, point: Vec2) -> Cell {
        let at = self.layer(layer).unproject(point - self.style(layer).offset).floor();
        let at = if at.is_nan() { IVec2::MIN } else { at.as_ivec2() };
        Cell::new(layer, at.x, at.y)
    }

    /// The middle of a cell.
    #[track_caller]
    pub fn center_of(&self, cell: Cell) -> Vec2 {
        self.layer(cell.layer).project(cell.position().as_vec2() + 0.5)
            + self.style(cell.layer).offset
    }

    /// The tiles in the cells that overlap an area, from the bottom layer up and row by row. On an
    /// isometric layer, it is the box round a cell that counts.
    pub fn tiles_in(&self, area: Rect) -> Vec<(Cell, Tile)> {
        let mut found = Vec::new();
        for (index, layer) in self.contents.layers.iter().enumerate() {
            let (area, size) = (area.moved_by(-layer.style.offset), layer.grid.cell_size);
            layer.visit(layer.near(area), |at, tile| {
                let anchor = layer.grid.anchor(at);
                if Rect::new(anchor.x, anchor.y - size.y, size.x, size.y).overlaps(area) {
                    found.push((Cell::new(index, at.x, at.y), tile));
                }
            });
        }
        found
    }

    /// The corners of each convex part of what is solid in and about an area, to draw them.
    pub fn solids_in(&self, area: Rect) -> Vec<(Cell, Vec<Vec2>)> {
        let mut found = Vec::new();
        self.contents.near(area.min(), area.max(), &mut |cell, origin, shape| {
            let placed =
                |corners: Vec<Vec2>| corners.iter().map(|it| it + origin.as_vec2()).collect();
            found.extend(shape.polygons().map(|corners| (cell, placed(corners))));
        });
        found
    }
}

impl Object for TileMap {
    const REREADS_BODY: bool = true;

    fn body(&self) -> Option<Body> {
        let [layers, mask] = self.filter;
        let body = || Body::grid(self.contents.clone()).fixed().layers(layers).mask(mask);
        self.contents.collides().then(body)
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        if let Some(pending) = self.pending.take() {
            self.receive(pending, me);
            me.set_body(self.body());
        }
        self.begin_history();
    }

    fn update(&mut self, _: &mut Me<Self>) {
        self.begin_history();
    }

    fn on_sync(&mut self, me: &mut Me<Self>, new: Self) {
        new.pending.into_iter().for_each(|pending| self.receive(pending, me));
    }

    fn draw(&self, canvas: &mut Draw) {
        for layer in self.contents.layers.iter().filter(|layer| layer.style.is_visible) {
            draw::layer(canvas, &self.contents.tiles, layer);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.contents.tiles.shapes_hash(), self.filter));
        for layer in &self.contents.layers {
            sum.add(&(layer.cells.size(), layer.cells.hash(), layer.style));
        }
    }
}
