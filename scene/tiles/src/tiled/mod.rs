//! Maps from Tiled.
//!
//! The `tiled` crate reads no JSON, and takes zstd from C, which a page cannot link. So both forms
//! become one tree here, and one reader makes the level from that.

mod data;
mod element;
mod json;
mod layers;
mod objects;
mod properties;
mod tile_sets;
mod xml;

use crate::error::Result;
use crate::import::Warnings;
use crate::map::{Contents, Slot, set_depths};
use crate::{
    FromProperty, Layer, LayerStyle, Level, Properties, Tile, TileMap, TilePicture, TileSet,
};
use bluetick_render::Assets;
use element::Element;
use glam::{BVec2, IVec2, UVec2, Vec2, vec2};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

const MAP: &str = "version tiledversion class orientation renderorder compressionlevel width height \
    tilewidth tileheight hexsidelength staggeraxis staggerindex parallaxoriginx parallaxoriginy \
    backgroundcolor nextlayerid nextobjectid infinite properties editorsettings tileset layer \
    objectgroup imagelayer group";

struct Loader<'a> {
    assets: &'a mut Assets,
    name: Arc<str>,
    warnings: Warnings,
    cell_size: Vec2,
    /// As a [`Layer`] has it.
    apex: Option<f32>,
    tiles: TileSet,
    /// From [`tile_sets::Numbering::table`].
    table: Vec<u32>,
    contents: Contents,
    /// The tiles that each layer has.
    used: Vec<(usize, Vec<Tile>)>,
    order: Vec<Slot>,
    objects: Vec<objects::Placed>,
    property_count: usize,
    /// These go by the names of their files.
    sets: BTreeMap<String, Rc<tile_sets::Added>>,
    templates: BTreeMap<String, Rc<objects::Template>>,
    /// Read when the first is wanted.
    classes: Option<properties::Classes>,
}

/// What a group passes on to its layers.
#[derive(Default)]
struct Inherited {
    style: LayerStyle,
    properties: Properties,
}

pub(crate) fn load(assets: &mut Assets, name: &str) -> Result<Level> {
    let map = element::load(assets, name, "map")?;
    let grid = grid_of(&map)?;
    let (warnings, tiles, table, contents, used, order, objects, sets, templates) =
        Default::default();
    let Layer { cell_size, apex, .. } = grid;
    #[rustfmt::skip]
    let mut loader = Loader {
        assets, name: name.into(), warnings, cell_size, apex, tiles, table, contents, used, order,
        objects, property_count: 0, sets, templates, classes: None,
    };
    map.expect_only(MAP, &mut loader.warnings);
    let numbering = loader.add_tile_sets(&map)?;
    loader.table = numbering.table();
    loader.add_layers(&map, &grid, &numbering, &Inherited::default())?;
    let mut properties = loader.properties_of(&map)?;
    properties.set_owner(format!("the map {name}"));

    let Loader { name, tiles, mut contents, .. } = loader;
    contents.tiles = tiles.into();
    loader.used.into_iter().for_each(|(layer, tiles)| contents.measure(layer, tiles));
    let depths = set_depths(&mut contents, &loader.order);
    let objects = loader.objects.into_iter().map(|mut placed| {
        let picture =
            |(tile, place, tint)| TilePicture { tiles: contents.tiles.clone(), tile, place, tint };
        (placed.object.depth, placed.object.picture) =
            (depths[placed.order], placed.picture.map(picture));
        placed.object
    });
    Ok(Level {
        id: name.clone(),
        name: name.to_string(),
        bounds: grid.bounds(),
        position: Vec2::ZERO,
        background: map.optional("backgroundcolor")?,
        objects: objects.collect(),
        tiles: TileMap::loaded(contents, name.to_string()),
        neighbours: Vec::new(),
        properties,
        warnings: loader.warnings.list,
    })
}

/// The grid that all the map's layers of tiles have.
fn grid_of(map: &Element) -> Result<Layer> {
    let cell_size = vec2(map.required("tilewidth")?, map.required("tileheight")?);
    let mut grid = Layer::new("", map.required("width")?, map.required("height")?, cell_size);
    grid = match map.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => grid,
        "isometric" => grid.isometric(),
        other => {
            let why = format_args!(
                "the orientation {other:?} is not supported: use orthogonal or isometric"
            );
            return Err(map.error(why));
        }
    };
    let order = map.text_of("renderorder");
    grid.is_reversed = BVec2::new(order.starts_with("left"), order.ends_with("up"));
    grid.parallax_origin = map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?;

    let declared = [IVec2::ZERO, grid.size.min(UVec2::splat(i32::MAX as u32)).as_ivec2()];
    let mut range =
        Some(declared).filter(|_| map.get("infinite").is_none_or(|it| it == "0" || it == "false"));
    layers::measure(map, &mut range, &mut 0)?;
    let [first, end] = range.unwrap_or(declared);
    (grid.first, grid.size) = (first, end.wrapping_sub(first).as_uvec2());
    grid.check_as("the map").map_err(|why| map.error(why))?;
    Ok(grid)
}

impl Loader<'_> {
    /// A property that means something to the engine. One of another type may be the game's own.
    fn setting<T: FromProperty>(
        &mut self,
        properties: &Properties,
        name: &str,
        at: &Element,
    ) -> Option<T> {
        properties.get(name).unwrap_or_else(|_| {
            self.warnings.add(
                at,
                format_args!("the property {name:?} is not {}, so it does nothing", T::describe()),
            );
            None
        })
    }
}
