//! Int grids, layers of tiles and a level's background.

use super::{Loader, schema};
use crate::error::Result;
use crate::import::{beside, load_picture};
use crate::map::Slot;
use crate::{Layer, LayerCollision, LayerStyle, Tile, TileType};
use bluetick_render::Rect;
use glam::{BVec2, IVec2, Vec2, ivec2, vec2};
use std::collections::{BTreeMap, BTreeSet};

/// The most cells that one tile may cover along a side.
const MAX_SPAN: i32 = 64;

/// Each layer's number with each tile that it has.
type Used = Vec<(usize, Tile)>;

impl Loader<'_> {
    fn start_layer(&mut self, grid: Layer, style: LayerStyle) -> Result<usize> {
        let layer = self.contents.add_layer(grid, style).map_err(|why| self.error(why))?;
        self.order.push(Slot { layer: Some(layer), ..Slot::default() });
        Ok(layer)
    }

    pub(super) fn add_background(&mut self, level: &schema::Level, used: &mut Used) -> Result {
        let Some((path, place)) = level.bg_rel_path.as_ref().zip(level.bg_place.as_ref()) else {
            return Ok(());
        };
        let name = beside(self.project, path);
        let texture = load_picture(self.assets, &name);
        let texture =
            texture.map_err(|why| self.error(format_args!("cannot load {name}: {why}")))?;
        let ([x, y, width, height], mut offset) = (place.crop_rect, Vec2::from(place.top_left_px));
        let (mut source, mut scale) = (Rect::new(x, y, width, height), Vec2::from(place.scale));
        let repeats = level.bg_mode.as_deref() == Some("Repeat");
        if repeats {
            source = Rect::from_corners(
                Vec2::ZERO,
                self.assets.texture_size(texture).unwrap_or_default(),
            );
            let spare = vec2(level.px_wid, level.px_hei) - source.size();
            (scale, offset) =
                (Vec2::ONE, (spare * vec2(level.bg_pivot_x, level.bg_pivot_y)).floor());
        }
        let size = source.size() * scale;
        let tile = self
            .catalogue
            .add(TileType::new(texture, source).with_size(size))
            .map_err(|why| self.error(why))?;
        let grid = Layer { repeats: BVec2::splat(repeats), ..Layer::new("background", 1, 1, size) };
        let style = LayerStyle { offset, collision: LayerCollision::None, ..LayerStyle::default() };
        let layer = self.start_layer(grid, style)?;
        self.contents.fill(layer, IVec2::ZERO, 1, &[tile.0]);
        used.push((layer, tile));
        Ok(())
    }

    pub(super) fn add_layer(
        &mut self,
        layer: &schema::Layer,
        level_size: Vec2,
        used: &mut Used,
    ) -> Result {
        let definition = self.definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let definition = definition.ok_or_else(|| {
            self.error(format_args!("the layer {} has no definition", layer.name))
        })?;
        let factor = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
        if definition.parallax_scaling && factor != Vec2::ZERO {
            self.warn(format_args!("the layer {} is not scaled by its parallax", layer.name));
        }
        let grid = Layer {
            parallax_origin: level_size / 2.0,
            ..Layer::new(&layer.name, layer.columns, layer.rows, Vec2::splat(layer.grid_size))
        };
        grid.check_as(format_args!("the layer {}", layer.name)).map_err(|why| self.error(why))?;
        let style = LayerStyle {
            opacity: layer.opacity,
            offset: vec2(layer.offset_x, layer.offset_y),
            parallax: 1.0 - factor,
            is_visible: layer.visible,
            ..LayerStyle::default()
        };
        if layer.kind != "IntGrid" {
            let pivot = vec2(definition.tile_pivot_x, definition.tile_pivot_y);
            return self.add_tiles(layer, grid, style, pivot, used);
        }
        // As in the editor, the values show only where no rules draw them.
        let is_visible = layer.visible && layer.tile_set.is_none();
        self.add_values(layer, grid.clone(), LayerStyle { is_visible, ..style }, used)?;
        let grid = Layer { name: format!("{}/tiles", layer.name), ..grid };
        layer.tile_set.map_or(Ok(()), |_| self.add_tiles(layer, grid, style, Vec2::ZERO, used))
    }

    fn add_values(
        &mut self,
        layer: &schema::Layer,
        grid: Layer,
        style: LayerStyle,
        used: &mut Used,
    ) -> Result {
        let schema::Layer { name, columns, rows, int_grid_csv: values, .. } = layer;
        if values.len() as u64 != u64::from(*columns) * u64::from(*rows) {
            let count = values.len();
            return Err(self.error(format_args!(
                "the layer {name} has {count} values for {columns} by {rows} cells"
            )));
        }
        let bits = |&value: &u32| match self.catalogue.value(layer.layer_def_uid, value) {
            _ if value == 0 => Ok(0),
            Some(tile) => Ok(tile.0),
            None => Err(self.error(format_args!(
                "the layer {name} has the value {value}, which is not defined"
            ))),
        };
        let bits = values.iter().map(bits).collect::<Result<Vec<_>>>()?;
        let index = self.start_layer(grid, style)?;
        self.contents.fill(index, IVec2::ZERO, *columns as usize, &bits);
        let defined = self.definitions.layers.iter().filter(|it| it.uid == layer.layer_def_uid);
        let defined = defined.flat_map(|it| &it.int_grid_values);
        used.extend(
            defined.filter_map(|it| {
                Some((index, self.catalogue.value(layer.layer_def_uid, it.value)?))
            }),
        );
        Ok(())
    }

    /// LDtk stacks tiles, and shifts them off the grid. Each goes on the lowest of several layers on
    /// which it is drawn after all the earlier ones that it overlaps.
    fn add_tiles(
        &mut self,
        layer: &schema::Layer,
        grid: Layer,
        style: LayerStyle,
        pivot: Vec2,
        used: &mut Used,
    ) -> Result {
        let first = self.start_layer(grid.clone(), style)?;
        let tiles = layer.auto_layer_tiles.iter().map(|it| (it, Vec2::ZERO));
        let tiles = tiles.chain(layer.grid_tiles.iter().map(|it| (it, pivot)));
        let Some(set) = layer.tile_set.filter(|&set| self.catalogue.has(set)) else {
            if tiles.count() > 0 {
                self.warn(format_args!(
                    "the tiles of the layer {} have no picture in the project",
                    layer.name
                ));
            }
            return Ok(());
        };
        let (last, side) = (grid.size().max(IVec2::ONE) - 1, layer.grid_size);
        // For each cell, the layer, row and column of what was last drawn over it.
        let (mut tops, mut seen) =
            (BTreeMap::<[i32; 2], (usize, i32, i32)>::new(), BTreeSet::new());
        for (placed, pivot) in tiles.filter(|_| grid.size.min_element() > 0) {
            let missing = || {
                self.error(format_args!(
                    "the layer {} has tile {}, which its set lacks",
                    layer.name, placed.t
                ))
            };
            let tile = self.catalogue.tile(set, placed.t).ok_or_else(missing)?;
            let size = self.catalogue.tiles.get(tile).map_or(Vec2::ZERO, TileType::size);
            let corner = IVec2::from(placed.px).as_vec2() + (side - size) * pivot;
            let cell = |point: Vec2| (point / side).floor().as_ivec2().clamp(IVec2::ZERO, last);
            let (home, end) = (cell(corner), cell(corner + size - 0.5));
            let end = end.min(home + MAX_SPAN);
            let covered = (home.y..=end.y).flat_map(|y| (home.x..=end.x).map(move |x| [x, y]));
            let above = |&(index, y, x): &(usize, i32, i32)| {
                index + usize::from((y, x) >= (home.y, home.x))
            };
            let index =
                covered.clone().filter_map(|it| tops.get(&it)).map(above).max().unwrap_or(first);
            tops.extend(covered.map(|it| (it, (index, home.y, home.x))));
            if index == self.contents.layers.len() {
                let name = format!("{} {}", grid.name, index - first + 1);
                self.start_layer(Layer { name, ..grid.clone() }, style)?;
            }

            let offset = corner + size.with_x(0.0) - (home + ivec2(0, 1)).as_vec2() * side;
            let alpha = (placed.a.unwrap_or(1.0) * 255.0).round() as u8;
            let tile = self
                .catalogue
                .variant(tile, offset.round().as_ivec2(), alpha)
                .map_err(|why| self.error(why))?;
            let tile = if placed.f & 1 != 0 { tile.flip_x() } else { tile };
            let tile = if placed.f & 2 != 0 { tile.flip_y() } else { tile };
            self.contents.fill(index, home, 1, &[tile.0]);
            seen.insert((index, tile));
        }
        used.extend(seen);
        Ok(())
    }
}
