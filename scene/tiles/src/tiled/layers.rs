//! Layers of tiles, image layers and groups.

use super::data::read_rows;
use super::element::Element;
use super::tile_sets::{NUMBER, Numbering};
use super::{Inherited, Loader, Slot};
use crate::error::Result;
use crate::{Layer, LayerCollision, LayerStyle, Tile, TileType};
use bluetick_render::{Color, Rect};
use glam::{BVec2, IVec2, Vec2, ivec2};

const LAYER: &str = "id name class x y width height startx starty opacity visible locked tintcolor \
    offsetx offsety parallaxx parallaxy mode properties data color draworder object image repeatx \
    repeaty layer objectgroup imagelayer group";

/// The most cells that the layers of a map may have between them.
const MAX_CELLS: u64 = 1 << 27;

/// The `data` of a finite layer, or the chunks of an infinite one, each with its first cell and size.
fn blocks(layer: &Element) -> Result<Vec<(&Element, &Element, IVec2, IVec2)>> {
    let size = |it: &Element| -> Result<IVec2> {
        let size = [it.required::<u32>("width")?, it.required("height")?];
        match size.iter().all(|&side| side <= Layer::MAX_SIDE) {
            true => Ok(size.map(|side| side as i32).into()),
            false => Err(it.error(format_args!(
                "it is {} by {} cells, past the limit of {}",
                size[0],
                size[1],
                Layer::MAX_SIDE
            ))),
        }
    };
    let mut blocks = Vec::new();
    for data in layer.all("data") {
        for chunk in data.all("chunk") {
            blocks.push((
                data,
                chunk,
                ivec2(chunk.required("x")?, chunk.required("y")?),
                size(chunk)?,
            ));
        }
        if data.child("chunk").is_none() && !data.text.trim().is_empty() {
            blocks.push((data, data, IVec2::ZERO, size(layer)?));
        }
    }
    Ok(blocks)
}

/// Widens a first cell and an end to hold every block of every layer, and counts their cells.
pub(super) fn measure(parent: &Element, range: &mut Option<[IVec2; 2]>, count: &mut u64) -> Result {
    parent.all("group").try_for_each(|group| measure(group, range, count))?;
    for layer in parent.all("layer") {
        for (_, block, first, size) in blocks(layer)? {
            let end = first.saturating_add(size);
            *range = Some(range.map_or([first, end], |[min, max]| [min.min(first), max.max(end)]));
            // Memory goes by whole chunks, so a thin block counts as more.
            *count += size.max(IVec2::splat(16)).element_product() as u64;
            if *count > MAX_CELLS {
                return Err(block.error(format_args!(
                    "the map has over {MAX_CELLS} cells, which is the limit"
                )));
            }
        }
    }
    Ok(())
}

impl Loader<'_> {
    pub(super) fn add_layers(
        &mut self,
        parent: &Element,
        grid: &Layer,
        numbering: &Numbering,
        from: &Inherited,
    ) -> Result {
        for layer in &parent.children {
            if !["layer", "objectgroup", "imagelayer", "group"].contains(&&*layer.tag) {
                continue;
            }
            let own = self.inherit(layer, from)?;
            if layer.tag == "group" {
                self.add_layers(layer, grid, numbering, &own)?;
                continue;
            }
            let depth = self.setting(&own.properties, "depth", layer);
            self.order.push(Slot {
                layer: None,
                depth,
                sorts_by_y: own.style.sorts_by_y,
                has_objects: layer.tag == "objectgroup",
            });
            let grid = Layer {
                name: layer.text_of("name").into(),
                properties: own.properties.clone().into(),
                ..grid.clone()
            };
            match &*layer.tag {
                "layer" => self.add_tile_layer(layer, grid, numbering, own.style)?,
                "imagelayer" => self.add_image_layer(layer, grid, own.style)?,
                _ => {
                    if own.style.parallax != Vec2::ONE {
                        self.warnings.add(layer, "parallax on a layer of objects is not supported");
                    }
                    self.add_objects(layer, numbering, &own)?;
                }
            }
        }
        Ok(())
    }

    fn inherit(&mut self, layer: &Element, from: &Inherited) -> Result<Inherited> {
        layer.expect_only(LAYER, &mut self.warnings);
        if let Some(mode) = layer.get("mode").filter(|&mode| mode != "normal") {
            self.warnings
                .add(layer, format_args!("the blend mode {mode:?} of a layer is not supported"));
        }
        let mut properties = from.properties.clone();
        self.count_properties(properties.iter().count(), layer)?;
        properties.extend(self.properties_of(layer)?);
        properties.set_owner(format!("the layer {:?} in {}", layer.text_of("name"), self.name));
        let (outer, tint) =
            (from.style.tint.to_array(), layer.or("tintcolor", Color::WHITE)?.to_array());
        // Old versions placed an image layer by x and y.
        let shift =
            if layer.tag == "imagelayer" { layer.pair(["x", "y"], 0.0)? } else { Vec2::ZERO };
        let style = LayerStyle {
            depth: 0.0,
            tint: [0, 1, 2, 3]
                .map(|i| ((u16::from(outer[i]) * u16::from(tint[i]) + 127) / 255) as u8)
                .into(),
            opacity: from.style.opacity * layer.or("opacity", 1.0)?,
            offset: from.style.offset + layer.pair(["offsetx", "offsety"], 0.0)? + shift,
            parallax: from.style.parallax * layer.pair(["parallaxx", "parallaxy"], 1.0)?,
            is_visible: from.style.is_visible && layer.or("visible", true)?,
            sorts_by_y: self.setting(&properties, "y_sort", layer) == Some(true),
            collision: match self.setting(&properties, "solid", layer) {
                None => LayerCollision::Shapes,
                Some(true) => LayerCollision::Solid,
                Some(false) => LayerCollision::None,
            },
        };
        Ok(Inherited { style, properties })
    }

    fn start_layer(&mut self, layer: &Element, grid: Layer, style: LayerStyle) -> Result<usize> {
        let index = self.contents.add_layer(grid, style).map_err(|why| layer.error(why))?;
        self.order.last_mut().into_iter().for_each(|slot| slot.layer = Some(index));
        Ok(index)
    }

    fn add_tile_layer(
        &mut self,
        layer: &Element,
        grid: Layer,
        numbering: &Numbering,
        style: LayerStyle,
    ) -> Result {
        let index = self.start_layer(layer, grid, style)?;
        // A bit for each of the flips that each type is used with.
        let mut flips_used = vec![0_u8; self.tiles.len() + 1];
        for (data, block, first, size) in blocks(layer)? {
            read_rows(data, block, [size.x as usize, size.y as usize], |y, row| {
                for (x, cell) in row.iter_mut().enumerate() {
                    *cell = match self.table.get((*cell & NUMBER) as usize) {
                        Some(&bits @ 1..) => bits | *cell >> 29,
                        _ if *cell & NUMBER == 0 => 0,
                        _ => numbering.find(*cell).map(|(tile, _)| tile.0).ok_or_else(|| {
                            let (at, gid) = (first + ivec2(x as i32, y as i32), *cell & NUMBER);
                            block.error(format_args!(
                                "column {} of row {} has tile {gid}, which no tile set has",
                                at.x, at.y
                            ))
                        })?,
                    };
                    flips_used[(*cell >> 3) as usize] |= 1 << (*cell & 7);
                }
                self.contents.fill(index, first + ivec2(0, y as i32), row.len(), row);
                Ok(())
            })?;
        }
        let used =
            (8..8 * flips_used.len()).filter(|bits| flips_used[bits >> 3] >> (bits & 7) & 1 != 0);
        self.used.push((index, used.map(|bits| Tile(bits as u32)).collect()));
        Ok(())
    }

    /// It is a layer of one cell.
    fn add_image_layer(&mut self, layer: &Element, grid: Layer, style: LayerStyle) -> Result {
        let is_set =
            |image: &&Element| image.path("source").is_some() || image.child("data").is_some();
        let Some(image) = layer.child("image").filter(is_set) else { return Ok(()) };
        let (texture, size) = self.picture(image)?;
        let kind = TileType::new(texture, Rect::from_corners(Vec2::ZERO, size));
        let tile = self.tiles.add(kind).map_err(|why| layer.error(why))?;
        let repeats = BVec2::new(layer.or("repeatx", false)?, layer.or("repeaty", false)?);
        let Layer { name, properties, parallax_origin, .. } = grid;
        let grid = Layer { repeats, properties, parallax_origin, ..Layer::new(name, 1, 1, size) };
        let index =
            self.start_layer(layer, grid, LayerStyle { collision: LayerCollision::None, ..style })?;
        self.contents.fill(index, IVec2::ZERO, 1, &[tile.0]);
        Ok(())
    }
}
