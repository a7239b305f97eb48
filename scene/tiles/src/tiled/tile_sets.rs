//! Tile sets, as types of tile.

use super::Loader;
use super::element::{self, Element};
use super::objects::points_of;
use crate::error::Result;
use crate::import::load_picture;
use crate::shape::rounded;
use crate::{Tile, TileSet, TileShape, TileType};
use bluetick_render::{Color, Image, Rect, SpriteSheet, Texture};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const SET: &str = "firstgid source name class tilewidth tileheight spacing margin tilecount columns \
    objectalignment tilerendersize fillmode version tiledversion backgroundcolor image tileoffset \
    grid properties terraintypes terrains wangsets transformations editorsettings tile";
const TILE: &str =
    "id type class terrain probability x y width height properties image objectgroup animation";

/// A tile set that has been added to the map's.
pub(super) struct Added {
    /// By each tile's number in the set.
    tiles: BTreeMap<u32, Tile>,
    /// The point of a tile object that its position is of, if the set says.
    pub alignment: Option<Vec2>,
    /// Whether a tile object keeps its picture's proportions.
    pub keeps_aspect: bool,
    /// In the picture's own pixels.
    pub offset: Vec2,
}

/// The tile sets of one file, by the first number that each has there.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, Rc<Added>)>);

/// The bits of a number in a map that are not flips. The fourth is for hexagons.
pub(super) const NUMBER: u32 = 0x0fff_ffff;

impl Numbering {
    pub fn find(&self, gid: u32) -> Option<(Tile, &Added)> {
        let (first, set) = self.0.iter().rev().find(|(first, _)| *first <= gid & NUMBER)?;
        Some((Tile(set.tiles.get(&((gid & NUMBER) - first))?.0 | gid >> 29), set))
    }

    /// The bits of the tile of each low number, or 0 for none.
    pub fn table(&self) -> Vec<u32> {
        let end = |(first, set): &(u32, Rc<Added>)| {
            first.saturating_add(*set.tiles.keys().last().unwrap_or(&0))
        };
        let last = self.0.iter().map(end).max().unwrap_or(0).min(TileSet::MAX_TYPES as u32);
        (0..=last).map(|gid| self.find(gid).map_or(0, |(tile, _)| tile.0)).collect()
    }
}

impl Loader<'_> {
    /// Adds the tile sets of a map or a template. A file that both name is added once.
    pub(super) fn add_tile_sets(&mut self, root: &Element) -> Result<Numbering> {
        let mut sets = Vec::new();
        for set in root.all("tileset") {
            let added = match set.path("source") {
                None => self.add_tile_set(set)?.into(),
                Some(file) if self.sets.contains_key(&file) => self.sets[&file].clone(),
                Some(file) => {
                    let root = element::load(self.assets, &file, "tileset");
                    let added = root.and_then(|root| self.add_tile_set(&root));
                    let added = Rc::new(added.map_err(set.cannot_load(&file))?);
                    self.sets.insert(file, added.clone());
                    added
                }
            };
            sets.push((set.required("firstgid")?, added));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Numbering(sets))
    }

    fn add_tile_set(&mut self, set: &Element) -> Result<Added> {
        set.expect_only(SET, &mut self.warnings);
        let described = set.all("tile").map(|tile| Ok((tile.required("id")?, tile)));
        let described: BTreeMap<u32, &Element> = described.collect::<Result<_>>()?;
        let pictures = self.pictures_of(set, &described)?;
        let numbers = pictures.iter().map(|&(number, ..)| number);
        let tiles: BTreeMap<_, _> = numbers.zip((self.tiles.len()..).map(Tile::new)).collect();

        let offset =
            set.child("tileoffset").map_or(Ok(Vec2::ZERO), |it| it.pair(["x", "y"], 0.0))?;
        let keeps_aspect = set.text_of("fillmode") == "preserve-aspect-fit";
        let name: Arc<str> = set.text_of("name").into();
        for (number, texture, source) in pictures {
            let mut kind = TileType::new(texture, source);
            let room =
                if set.text_of("tilerendersize") == "grid" { self.cell_size } else { kind.size };
            let scale = room / kind.size;
            let scale = if keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
            kind.size *= scale;
            kind.offset = offset * scale + (room - kind.size) * vec2(0.5, -0.5);
            kind.origin = Some((name.clone(), number));
            let tile = described.get(&number).copied();
            tile.map(|tile| self.describe(&mut kind, tile, scale, &tiles)).transpose()?;
            kind.properties.set_owner(format!("tile {number} of {name:?} in {}", self.name));
            _ = self.tiles.add(kind).map_err(|why| tile.unwrap_or(set).error(why))?;
        }
        Ok(Added { tiles, alignment: alignment(set)?, keeps_aspect, offset })
    }

    /// Each tile's number and picture, in order.
    fn pictures_of(
        &mut self,
        set: &Element,
        described: &BTreeMap<u32, &Element>,
    ) -> Result<Vec<(u32, Texture, Rect)>> {
        let Some(image) = set.child("image") else {
            let mut pictures = Vec::new();
            for (&number, tile, image) in
                described.iter().filter_map(|(n, it)| Some((n, it, it.child("image")?)))
            {
                let (texture, whole) = self.picture(image)?;
                let corner = tile.pair(["x", "y"], 0.0)?;
                let size = vec2(tile.or("width", whole.x)?, tile.or("height", whole.y)?);
                pictures.push((number, texture, Rect::from_corners(corner, corner + size)));
            }
            return Ok(pictures);
        };
        let (texture, whole) = self.picture(image)?;
        let [width, height]: [u32; 2] = [set.required("tilewidth")?, set.required("tileheight")?];
        let (margin, spacing) = (set.or("margin", 0)?, set.or("spacing", 0)?);
        // Tiled goes by the picture as it is now, whatever the file says of it.
        let fit = |whole: f32, side: u32| {
            let room = (whole as u64 + u64::from(spacing)).saturating_sub(margin.into());
            room.checked_div(u64::from(side) + u64::from(spacing)).unwrap_or(0)
        };
        let (columns, rows) = (fit(whole.x, width), fit(whole.y, height));
        if columns * rows > TileSet::MAX_TYPES as u64 {
            let most = TileSet::MAX_TYPES;
            return Err(set.error(format_args!(
                "it has {columns} by {rows} tiles, past the limit of {most}"
            )));
        }
        if set.optional::<u32>("columns")?.is_some_and(|said| u64::from(said) != columns) {
            let name = set.text_of("name");
            let what = format_args!(
                "the picture of {name:?} is not as wide as when it was saved, which moves its tiles"
            );
            self.warnings.add(set, what);
        }
        let sheet = SpriteSheet::new(texture, width, height, columns as u32)
            .margin(margin)
            .spacing(spacing);
        Ok((0..(columns * rows) as u32)
            .map(|number| (number, texture, sheet.cell(number)))
            .collect())
    }

    /// An `image`'s texture and size.
    pub(super) fn picture(&mut self, image: &Element) -> Result<(Texture, Vec2)> {
        let file = image.path("source");
        let file = file.ok_or_else(|| image.error("a picture inside the file is not supported"))?;
        let mut texture = load_picture(self.assets, &file).map_err(image.cannot_load(&file))?;
        if let (Some(key), Some(old)) =
            (image.optional::<Color>("trans")?, self.assets.texture_image(texture))
        {
            let clear = |color| if color == key { Color::TRANSPARENT } else { color };
            let new = Image::from_fn(old.width(), old.height(), |x, y| clear(old.pixel(x, y)));
            texture = self.assets.texture_from_image(format!("{file}#{key:?}"), new)?;
        }
        Ok((texture, self.assets.texture_size(texture).unwrap_or_default()))
    }

    fn describe(
        &mut self,
        kind: &mut TileType,
        tile: &Element,
        scale: Vec2,
        tiles: &BTreeMap<u32, Tile>,
    ) -> Result {
        tile.expect_only(TILE, &mut self.warnings);
        (kind.class, kind.properties) = (tile.class().into(), self.properties_of(tile)?);
        let mut frames = Vec::new();
        for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
            let number = frame.required("tileid")?;
            let missing =
                || frame.error(format_args!("an animation has tile {number}, which its set lacks"));
            let length = Duration::from_millis(frame.required::<u32>("duration")?.into());
            frames.push((*tiles.get(&number).ok_or_else(missing)?, length));
        }
        *kind = kind.clone().with_animation(frames);

        let mut shape = TileShape::NONE;
        let mut is_one_way = self.setting(&kind.properties, "one_way", tile) == Some(true);
        for group in tile.all("objectgroup") {
            for object in group.all("object") {
                let part = self.solid_of(
                    object,
                    group.pair(["offsetx", "offsety"], 0.0)?,
                    scale,
                    kind.size,
                )?;
                let properties = self.properties_of(object)?;
                is_one_way |= self.setting(&properties, "one_way", object) == Some(true);
                shape = shape.and(part);
            }
        }
        kind.shape = match self.setting(&kind.properties, "solid", tile) {
            Some(false) => TileShape::NONE,
            solid if shape.is_none() && (solid.is_some() || is_one_way) => TileShape::full(),
            _ => shape,
        };
        if is_one_way {
            kind.shape = kind.shape.clone().one_way();
        }
        Ok(())
    }

    /// One of a tile's collision shapes.
    fn solid_of(
        &mut self,
        object: &Element,
        offset: Vec2,
        scale: Vec2,
        whole: Vec2,
    ) -> Result<TileShape> {
        let size = object.pair(["width", "height"], 0.0)?;
        let line = object.child("polyline");
        let points = match object.child("polygon").or(line) {
            Some(outline) => points_of(outline)?,
            None if object.child("ellipse").is_some() => rounded(size, false),
            None if object.child("capsule").is_some() => rounded(size, true),
            None => vec![Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        };
        let (at, turn) = (object.pair(["x", "y"], 0.0)?, super::objects::turn_of(object)?);
        let points: Vec<_> =
            points.iter().map(|&it| (offset + at + turn.rotate(it)) * scale).collect();
        let shape =
            if line.is_some() { TileShape::chain(&points) } else { TileShape::polygon(&points) };
        // A stray click in the collision editor leaves a point or an empty box.
        if let Err(why) = shape.build(whole) {
            self.warnings.add(object, format_args!("a tile's collision shape is left out: {why}"));
            return Ok(TileShape::NONE);
        }
        Ok(shape)
    }
}

fn alignment(set: &Element) -> Result<Option<Vec2>> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let Some(name) = set.get("objectalignment").filter(|&name| name != "unspecified") else {
        return Ok(None);
    };
    let place = NAMES.iter().position(|&known| known == name);
    let place = place
        .ok_or_else(|| set.error(format_args!("the object alignment {name:?} is not supported")))?;
    Ok(Some(vec2((place % 3) as f32, (place / 3) as f32) / 2.0))
}
