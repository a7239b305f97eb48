use crate::error::{Result, TilesError};
use crate::tile::FLIPS;
use crate::{FromProperty, Properties, Property, Tile, TileShape};
use bluetick_collision::CellShape;
use bluetick_render::{Color, Rect, SetSprite, SpriteSet, SpriteSheet, Texture};
use bluetick_scene::Checksum;
use glam::{Affine2, Mat2, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// One kind of tile: its picture, its shape and its properties.
///
/// The picture's bottom left is at its cell's, so one that is larger than the grid reaches up and
/// to the right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct TileType {
    pub(crate) picture: Option<(Texture, Rect)>,
    pub(crate) size: Vec2,
    pub(crate) offset: Vec2,
    pub(crate) tint: Color,
    pub(crate) shape: TileShape,
    /// Each frame's index in the set, and when it ends in milliseconds.
    pub(crate) frames: Vec<(u32, u64)>,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    /// The name of its tile set in an editor, and its number there.
    pub(crate) origin: Option<(Arc<str>, u32)>,
}

impl TileType {
    /// A tile that shows these pixels of a texture, and has no shape.
    pub fn new(texture: Texture, source: Rect) -> Self {
        Self { picture: Some((texture, source)), ..Self::invisible(source.size()) }
    }

    /// A tile of this size that shows nothing.
    pub fn invisible(size: Vec2) -> Self {
        let (offset, shape, frames, class, properties) = Default::default();
        let (picture, tint, origin) = (None, Color::WHITE, None);
        Self { picture, size, offset, tint, shape, frames, class, properties, origin }
    }

    /// Gives it a shape.
    pub fn with_shape(self, shape: TileShape) -> Self {
        Self { shape, ..self }
    }

    /// Stretches its picture to this size.
    pub fn with_size(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    /// Shifts its picture and its shape from their cell.
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Multiplies its colours and its alpha.
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Gives it a class, by which the game can know it.
    pub fn with_class(self, class: impl Into<String>) -> Self {
        Self { class: class.into(), ..self }
    }

    /// Gives it a property.
    pub fn with_property(mut self, name: &str, value: impl Into<Property>) -> Self {
        self.properties.insert(name, value.into());
        self
    }

    /// Shows the pictures of these tiles of the same set in turn, round and round. Its shape stays.
    pub fn with_animation(mut self, frames: impl IntoIterator<Item = (Tile, Duration)>) -> Self {
        let mut end = 0_u64;
        let frame = |(tile, length): (Tile, Duration)| {
            end = end.saturating_add(length.as_millis().try_into().unwrap_or(u64::MAX));
            (tile.index() as u32, end)
        };
        self.frames = frames.into_iter().map(frame).collect();
        self
    }

    /// The size of its picture.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// What is solid of it.
    pub fn shape(&self) -> &TileShape {
        &self.shape
    }

    /// Its class in Tiled, or the name of its int-grid value in LDtk. It may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// All its properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// One of its [properties](Properties::get).
    pub fn property<T: FromProperty>(&self, name: &str) -> Result<T> {
        self.properties.get(name)
    }

    /// From its picture to its place by a cell's bottom left.
    fn placement(&self, tile: Tile) -> Affine2 {
        Affine2::from_translation(self.offset) * tile.placement(self.size)
    }

    /// The index of the frame to show, if it is animated.
    pub(crate) fn frame_at(&self, seconds: f64) -> Option<usize> {
        let time = ((seconds * 1000.0) as u64).checked_rem(self.frames.last()?.1)?;
        Some(self.frames.get(self.frames.partition_point(|&(_, end)| end <= time))?.0 as usize)
    }
}

/// The types of tile that a map's cells can hold.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// use bluetick_tiles::{TileSet, TileShape, TileType};
///
/// let (art, mut tiles) = (Texture::named("tiles.png"), TileSet::new());
/// let ice = TileType::new(art, Rect::new(0.0, 0.0, 16.0, 16.0)).with_shape(TileShape::full());
/// let ice = tiles.add(ice.with_property("grip", 0.1))?;
/// assert_eq!(tiles.get(ice).unwrap().property::<f32>("grip")?, 0.1);
/// # Ok::<(), bluetick_tiles::TilesError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TileSet {
    entries: Vec<Entry>,
    /// A sum over the types.
    shapes_hash: u64,
    is_animated: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    kind: Arc<TileType>,
    /// Its own shape and the full one, for each of the flips. Few types are ever met.
    solids: OnceLock<Box<[[CellShape; 8]; 2]>>,
}

impl TileSet {
    /// The most types in a set.
    pub const MAX_TYPES: usize = 1 << 18;

    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a type, and gives a tile of it. Fails if its size or shape is not valid, or the set is full.
    pub fn add(&mut self, kind: TileType) -> Result<Tile> {
        if self.len() == Self::MAX_TYPES {
            let why = format!("there are over {} types of tile, which is the limit", self.len());
            return Err(TilesError::Invalid(why));
        }
        check(&kind)?;
        self.shapes_hash = self.shapes_hash.wrapping_add(hash(self.len(), &kind));
        self.is_animated |= !kind.frames.is_empty();
        self.entries.push(Entry { kind: kind.into(), solids: OnceLock::new() });
        Ok(Tile::new(self.len() - 1))
    }

    /// Adds a type for each of the first cells of a sheet, all with one shape.
    pub fn add_sheet(
        &mut self,
        sheet: SpriteSheet,
        count: u32,
        shape: &TileShape,
    ) -> Result<Vec<Tile>> {
        let kind =
            |cell| TileType::new(sheet.texture(), sheet.cell(cell)).with_shape(shape.clone());
        (0..count).map(|cell| self.add(kind(cell))).collect()
    }

    pub(crate) fn set_shape(&mut self, tile: Tile, shape: TileShape) -> Result {
        let missing = || TilesError::Invalid(format!("{tile:?} is not of this tile set"));
        let old = self.get(tile).ok_or_else(missing)?;
        let new = old.clone().with_shape(shape);
        check(&new)?;
        let change = hash(tile.index(), &new).wrapping_sub(hash(tile.index(), old));
        self.shapes_hash = self.shapes_hash.wrapping_add(change);
        self.entries[tile.index()] = Entry { kind: new.into(), solids: OnceLock::new() };
        Ok(())
    }

    /// How many types there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A tile's type.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&TileType> {
        Some(&self.entries.get(tile.index())?.kind)
    }

    /// Every type in order, with a tile of it.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, &TileType)> {
        self.entries.iter().enumerate().map(|(index, entry)| (Tile::new(index), &*entry.kind))
    }

    /// The first tile of a class.
    pub fn find_class(&self, class: &str) -> Option<Tile> {
        self.iter().find(|(_, kind)| kind.class == class).map(|(tile, _)| tile)
    }

    /// A tile by the name of its tile set in the editor and its number there. In LDtk, an int
    /// grid's values go by the name of their layer.
    pub fn find(&self, set: &str, number: u32) -> Option<Tile> {
        let fits = |(name, own): &(Arc<str>, u32)| (&**name, *own) == (set, number);
        self.iter().find(|(_, kind)| kind.origin.as_ref().is_some_and(fits)).map(|(tile, _)| tile)
    }

    pub(crate) fn shapes_hash(&self) -> u64 {
        self.shapes_hash
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.is_animated
    }

    /// The tile whose picture is shown for this one.
    #[inline]
    pub(crate) fn shown(&self, tile: Tile, seconds: f64) -> Tile {
        let frame = self.get(tile).and_then(|kind| kind.frame_at(seconds));
        frame.map_or(tile, |index| Tile(Tile::new(index).0 | tile.0 & FLIPS))
    }

    /// What is solid of a tile by its cell's bottom left, or with `is_full` its whole picture.
    #[inline]
    pub(crate) fn solid(&self, tile: Tile, is_full: bool) -> Option<&CellShape> {
        let Entry { kind, solids } = self.entries.get(tile.index())?;
        if kind.shape.is_none() && !is_full {
            return None;
        }
        let solids = solids.get_or_init(|| {
            let mut full = TileShape::full().build(kind.size).unwrap_or_default();
            full.is_one_way = kind.shape.is_one_way();
            let shapes = [kind.shape.build(kind.size).unwrap_or_default(), full];
            let flipped =
                |shape: &CellShape, flips| shape.transformed(kind.placement(Tile(flips as u32)));
            shapes.map(|shape| std::array::from_fn(|flips| flipped(&shape, flips))).into()
        });
        Some(&solids[usize::from(kind.shape.is_none())][(tile.0 & FLIPS) as usize])
    }

    /// The box round all that a tile shows and all that is solid of it, by its cell's bottom left.
    pub(crate) fn reach(&self, tile: Tile) -> Rect {
        let frames = self.get(tile).into_iter().flat_map(|kind| &kind.frames);
        let shown = frames.map(|&(index, _)| Tile::new(index as usize)).chain([tile]);
        let pictures = shown.filter_map(|it| self.get(it)).map(|kind| {
            Rect::from_corners(Vec2::ZERO, kind.size).transformed(kind.placement(tile))
        });
        let solid = self.solid(tile, false).and_then(CellShape::bounds);
        let solid = solid.map(|(min, max)| Rect::from_corners(min, max));
        pictures.chain(solid).fold(Rect::default(), union)
    }
}

pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    Rect::from_corners(a.min().min(b.min()), a.max().max(b.max()))
}

fn check(kind: &TileType) -> Result {
    let TileType { size, offset, .. } = *kind;
    let is_sane = |it: Vec2| it.abs().cmple(Vec2::splat(1e6)).all();
    if !(size.cmpgt(Vec2::ZERO).all() && is_sane(size) && is_sane(offset)) {
        return Err(TilesError::Invalid(format!(
            "a tile cannot have size {size} and offset {offset}"
        )));
    }
    let built = kind.shape.build(size);
    built
        .map(drop)
        .map_err(|cause| TilesError::Invalid(format!("a tile's shape is not valid: {cause}")))
}

fn hash(index: usize, kind: &TileType) -> u64 {
    let mut sum = Checksum::default();
    sum.add(&(index as u64, kind.size, kind.offset, &kind.shape));
    sum.value()
}

impl SpriteSet for TileSet {
    fn get(&self, number: u32) -> Option<SetSprite> {
        let kind = self.get(Tile(number))?;
        let ((texture, source), place) = (kind.picture?, kind.placement(Tile(number)));
        let sides = place.matrix2 * Mat2::from_diagonal(kind.size);
        Some(SetSprite { texture, source, corner: place.translation, sides, tint: kind.tint })
    }
}
