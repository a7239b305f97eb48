//! A project's tile sets and int-grid values, as types of tile.

use super::schema::{self, TileRect};
use crate::error::{Result, in_file};
use crate::import::{beside, load_picture, parse_color};
use crate::{Property, Tile, TileSet, TileShape, TileType};
use bluetick_render::{Assets, Color, Rect, SpriteSheet, Texture};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One white pixel, to show an int grid's colours with.
const WHITE: &str = "#white";

#[derive(Clone, Default)]
pub(super) struct Catalogue {
    pub tiles: Arc<TileSet>,
    /// By uid: the texture, the index of the first type, and how many there are.
    sets: BTreeMap<i64, (Texture, usize, u32)>,
    /// By the uid of their layer and their value.
    values: BTreeMap<(i64, u32), Tile>,
    /// Types made for a tile that is off the grid or faded, by the tile, offset and alpha.
    variants: BTreeMap<(Tile, [i32; 2], u8), Tile>,
    rects: BTreeMap<TileRect, Tile>,
}

impl Catalogue {
    pub fn new(assets: &mut Assets, file: &str, definitions: &schema::Definitions) -> Result<Self> {
        let mut catalogue = Self::default();
        for set in &definitions.tilesets {
            let place = format!("{file}, tile set {}", set.identifier);
            let Some(name) = set.rel_path.as_ref().map(|path| beside(file, path)) else { continue };
            let texture = load_picture(assets, &name);
            let texture = texture
                .map_err(|why| in_file(&place, format_args!("cannot load {name}: {why}")))?;
            catalogue.add_set(set, texture, file).map_err(|why| in_file(&place, why))?;
        }
        let white = assets.texture_from_pixels(WHITE, 1, 1, &[255; 4])?;
        for layer in &definitions.layers {
            for value in &layer.int_grid_values {
                let color = parse_color(&value.color).unwrap_or(Color::WHITE);
                let plain = TileType::new(white, Rect::new(0.0, 0.0, 1.0, 1.0)).with_tint(color);
                let kind = value.tile.and_then(|rect| catalogue.type_of(rect)).unwrap_or(plain);
                let class = value.identifier.as_deref().unwrap_or_default();
                let is_one_way = class.eq_ignore_ascii_case("one_way");
                let shape =
                    if is_one_way { TileShape::full().one_way() } else { TileShape::full() };
                let kind = kind.with_size(Vec2::splat(layer.grid_size)).with_shape(shape);
                let mut kind = kind.with_class(class).with_property("value", value.value);
                kind.origin = Some((layer.identifier.as_str().into(), value.value));
                kind.properties
                    .set_owner(format!("value {} of {} in {file}", value.value, layer.identifier));
                let tile = catalogue.add(kind).map_err(|why| {
                    in_file(format_args!("{file}, layer {}", layer.identifier), why)
                })?;
                catalogue.values.insert((layer.uid, value.value), tile);
            }
        }
        Ok(catalogue)
    }

    pub fn add(&mut self, kind: TileType) -> Result<Tile> {
        Arc::make_mut(&mut self.tiles).add(kind)
    }

    fn add_set(&mut self, set: &schema::TileSet, texture: Texture, file: &str) -> Result {
        let (side, count) = (set.tile_grid_size, set.columns.saturating_mul(set.rows));
        let sheet = SpriteSheet::new(texture, side, side, set.columns)
            .margin(set.padding)
            .spacing(set.spacing);
        let mut tags = BTreeMap::<u32, Vec<&str>>::new();
        for tag in &set.enum_tags {
            tag.tile_ids
                .iter()
                .for_each(|&id| tags.entry(id).or_default().push(&tag.enum_value_id));
        }
        let data: BTreeMap<_, _> =
            set.custom_data.iter().map(|it| (it.tile_id, &*it.data)).collect();
        self.sets.insert(set.uid, (texture, self.tiles.len(), count));
        let name: Arc<str> = set.identifier.as_str().into();
        for number in 0..count {
            let mut kind = TileType::new(texture, sheet.cell(number));
            if let Some(tags) = tags.get(&number) {
                let list = Property::List(tags.iter().map(|&tag| tag.into()).collect());
                kind = kind.with_class(tags[0]).with_property("tags", list);
            }
            data.get(&number)
                .into_iter()
                .for_each(|&data| kind.properties.insert("data", data.into()));
            kind.origin = Some((name.clone(), number));
            kind.properties.set_owner(format!("tile {number} of {name} in {file}"));
            self.add(kind).map(drop)?;
        }
        Ok(())
    }

    /// Whether a tile set has a picture. LDtk's own icons are not in the project.
    pub fn has(&self, set: i64) -> bool {
        self.sets.contains_key(&set)
    }

    pub fn tile(&self, set: i64, number: u32) -> Option<Tile> {
        let &(_, first, count) = self.sets.get(&set)?;
        (number < count).then(|| Tile::new(first + number as usize))
    }

    pub fn value(&self, layer: i64, value: u32) -> Option<Tile> {
        self.values.get(&(layer, value)).copied()
    }

    pub fn variant(&mut self, tile: Tile, offset: IVec2, alpha: u8) -> Result<Tile> {
        let (key, kind) = ((tile, offset.into(), alpha), self.tiles.get(tile));
        let Some(kind) = kind.filter(|_| offset != IVec2::ZERO || alpha != 255) else {
            return Ok(tile);
        };
        if !self.variants.contains_key(&key) {
            let kind = kind
                .clone()
                .with_offset(offset.as_vec2())
                .with_tint(Color::rgba(255, 255, 255, alpha));
            let variant = self.add(kind)?;
            self.variants.insert(key, variant);
        }
        Ok(self.variants[&key])
    }

    fn type_of(&self, rect: TileRect) -> Option<TileType> {
        let [x, y, width, height] = [rect.x, rect.y, rect.w, rect.h].map(|it| it as f32);
        Some(TileType::new(self.sets.get(&rect.tileset_uid)?.0, Rect::new(x, y, width, height)))
    }

    /// A tile that shows any part of a set, if that has a picture.
    pub fn of_rect(&mut self, rect: TileRect) -> Result<Option<Tile>> {
        if let Some(kind) = self.type_of(rect).filter(|_| !self.rects.contains_key(&rect)) {
            let tile = self.add(kind)?;
            self.rects.insert(rect, tile);
        }
        Ok(self.rects.get(&rect).copied())
    }
}
