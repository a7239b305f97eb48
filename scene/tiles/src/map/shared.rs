//! A map as bytes: where it began, and the cells that have changed since.
//!
//! Each changed cell keeps its place in the list, at a fixed width. Sync sends only the blocks of a
//! struct that differ, so a change costs the same however many there have been.

use super::{Contents, Layer, LayerStyle};
use crate::error::{Result, TilesError};
use crate::{Cell, Import, Tile, TileMap, TileSet, TileShape, TileType};
use bluetick_scene::prelude::*;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::{Arc, OnceLock};

/// How many changes are copied when a map that shares them gains another.
const SEGMENT: usize = 512;
/// A layer, a column and a row in two bytes each, and a tile in three.
const CHANGE_BYTES: usize = 9;
/// The most cells with a tile that a map made in code can be read back with.
const MAX_TILES: u64 = 1 << 27;

#[derive(Clone, Debug)]
pub(super) struct History {
    start: Arc<Start>,
    /// The types whose shapes have been set.
    shapes: Arc<Vec<Tile>>,
    cells: Vec<Arc<Vec<[i16; 3]>>>,
}

#[derive(Debug)]
struct Start {
    contents: Arc<Contents>,
    /// That of a map made in code is worked out when it is first needed.
    origin: OnceLock<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Origin {
    /// Its name, and a hash of its cells and shapes.
    Level(String, u64),
    Made(Bytes),
}

/// A deserialised map.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pending<O = Origin> {
    origin: O,
    filter: [u32; 2],
    styles: Vec<LayerStyle>,
    shapes: Vec<(Tile, TileShape)>,
    changes: Bytes,
}

/// Each layer has its rows as runs: a length and a tile's bits.
#[derive(Serialize, Deserialize)]
struct Made {
    types: Vec<TileType>,
    layers: Vec<(Layer, Vec<(u32, u32)>)>,
}

impl History {
    fn new(contents: &Arc<Contents>, origin: OnceLock<Origin>) -> Self {
        let start = Start { contents: contents.clone(), origin }.into();
        Self { start, shapes: Arc::default(), cells: Vec::new() }
    }

    pub fn of_level(name: String, contents: &Arc<Contents>) -> Self {
        Self::new(contents, Origin::Level(name, hash(contents)).into())
    }

    pub fn note_shape(&mut self, tile: Tile) {
        if !self.shapes.contains(&tile) {
            Arc::make_mut(&mut self.shapes).push(tile);
        }
    }

    pub fn note_cell(&mut self, cell: Cell) {
        let entry = [cell.layer as i16, cell.x as i16, cell.y as i16];
        match self.cells.last_mut().filter(|last| last.len() < SEGMENT) {
            Some(last) => Arc::make_mut(last).push(entry),
            None => self.cells.push(vec![entry].into()),
        }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let cell = |&[layer, x, y]: &[i16; 3]| Cell::new(layer as usize, x.into(), y.into());
        self.cells.iter().flat_map(|segment| segment.iter()).map(cell)
    }

    fn origin(&self) -> &Origin {
        self.start.origin.get_or_init(|| describe(&self.start.contents))
    }
}

fn hash(contents: &Contents) -> u64 {
    let mut sum = Checksum::default();
    sum.add(&contents.tiles.shapes_hash());
    contents.layers.iter().for_each(|layer| sum.add(&(layer.cells.size(), layer.cells.hash())));
    sum.value()
}

fn describe(contents: &Contents) -> Origin {
    let layers = contents.layers.iter().map(|layer| {
        let (size, mut runs) = (layer.grid.size(), Vec::<(u32, u32)>::new());
        for bits in (0..size.y).flat_map(|y| (0..size.x).map(move |x| layer.cells.get(ivec2(x, y))))
        {
            match runs.last_mut().filter(|(_, last)| *last == bits) {
                Some((length, _)) => *length += 1,
                None => runs.push((1, bits)),
            }
        }
        (Layer::clone(&layer.grid), runs)
    });
    let types = contents.tiles.iter().map(|(_, kind)| kind.clone()).collect();
    let bytes = postcard::to_allocvec(&Made { types, layers: layers.collect() });
    Origin::Made(Bytes(bytes.expect("every part of a map has a length")))
}

fn damaged() -> TilesError {
    TilesError::Invalid("its data is damaged".into())
}

fn rebuild(bytes: &[u8]) -> Result<Contents> {
    let made: Made = postcard::from_bytes(bytes).map_err(|_| damaged())?;
    let mut tiles = TileSet::new();
    made.types.into_iter().try_for_each(|kind| tiles.add(kind).map(drop))?;
    let runs = made.layers.iter().flat_map(|(_, runs)| runs).filter(|(_, bits)| *bits != 0);
    if runs.map(|&(length, _)| u64::from(length)).sum::<u64>() > MAX_TILES {
        return Err(TilesError::Invalid(format!(
            "it has over {MAX_TILES} tiles, which is the limit"
        )));
    }
    let mut contents = Contents { tiles: tiles.into(), layers: Vec::new() };
    for (grid, runs) in made.layers {
        let (first, size, mut next) = (grid.first, grid.size, 0_u32);
        let layer = contents.add_layer(grid, LayerStyle::default())?;
        for (length, bits) in runs {
            let end = next.checked_add(length).filter(|&end| end <= size.element_product());
            let end = end.ok_or_else(damaged)?;
            if bits != 0 {
                contents.tiles.get(Tile(bits)).ok_or_else(damaged)?;
                contents.measure(layer, [Tile(bits)]);
                while next < end {
                    let (x, y) = (next % size.x, next / size.x);
                    let row = vec![bits; (end - next).min(size.x - x) as usize];
                    contents.fill(layer, first + ivec2(x as i32, y as i32), row.len(), &row);
                    next += row.len() as u32;
                }
            }
            next = end;
        }
    }
    Ok(contents)
}

impl TileMap {
    pub(super) fn begin_history(&mut self) {
        if self.history.is_none() {
            self.history = Some(History::new(&self.contents, OnceLock::new()));
        }
    }

    /// After a change that the history has no room for, the map counts as made in code.
    pub(super) fn forget_history(&mut self) {
        self.pending = None;
        for cell in self.history.take().iter().flat_map(History::cells) {
            let layer = &mut Arc::make_mut(&mut self.contents).layers[cell.layer];
            layer.cells.unlist(cell.position() - layer.grid.first);
        }
    }

    /// Becomes the map that was deserialised. One that cannot is left empty, and is not tried again
    /// until its origin changes.
    pub(super) fn receive(&mut self, new: Arc<Pending>, game: &mut impl Services) {
        let has_failed = self.pending.take().is_some_and(|old| old.origin == new.origin);
        if has_failed || self.apply(&new, game).inspect_err(report).is_err() {
            *self = Self { pending: Some(new), ..Self::with(Contents::default()) };
        }
    }

    fn apply(&mut self, new: &Pending, game: &mut impl Services) -> Result {
        let changes = new.changes.0.as_chunks().0.iter().map(decode);
        match self.history.as_ref().filter(|history| *history.origin() == new.origin) {
            Some(history) => {
                let mut cells = changes.clone().map(|(cell, _)| cell);
                let mut shapes = new.shapes.iter().map(|(tile, _)| tile);
                let is_earlier = history.cells().all(|cell| cells.next() == Some(cell))
                    && history.shapes.iter().all(|tile| shapes.next() == Some(tile));
                if !is_earlier {
                    *self = Self::at_start(&history.start.contents, &new.origin);
                }
            }
            None => *self = Self::at_start(&load(&new.origin, game)?, &new.origin),
        }

        if new.styles.len() != self.layer_count() {
            return Err(damaged());
        }
        self.filter = new.filter;
        new.styles.iter().enumerate().for_each(|(layer, &style)| *self.style_mut(layer) = style);
        let known = self.history.as_ref().map_or(0, |history| history.shapes.len());
        for (index, (tile, shape)) in new.shapes.iter().enumerate() {
            if index >= known || self.tile_set().get(*tile).is_none_or(|it| it.shape() != shape) {
                self.set_shape(*tile, shape.clone())?;
            }
        }
        let known = self.history.as_ref().map_or(0, |history| history.cells().count());
        for (index, (cell, tile)) in changes.enumerate() {
            if !self.contains(cell) || tile.is_some_and(|it| self.tile_set().get(it).is_none()) {
                return Err(damaged());
            } else if index >= known || self.get(cell) != tile {
                self.write(cell, tile);
            }
        }
        Ok(())
    }

    fn at_start(contents: &Arc<Contents>, origin: &Origin) -> Self {
        let history = Some(History::new(contents, origin.clone().into()));
        Self { contents: contents.clone(), history, ..Self::with(Contents::default()) }
    }
}

fn report(error: &TilesError) {
    log::error!("a tile map from another machine or a file stays empty: {error}");
}

fn load(origin: &Origin, game: &mut impl Services) -> Result<Arc<Contents>> {
    let (name, expected) = match origin {
        Origin::Made(bytes) => return Ok(rebuild(&bytes.0)?.into()),
        Origin::Level(name, hash) => (name, *hash),
    };
    // The name is another machine's word.
    if name.starts_with(['/', '\\'])
        || name.contains(':')
        || name.split(['/', '\\']).any(|it| it == "..")
    {
        return Err(TilesError::Invalid(format!("its level {name:?} is outside the asset folder")));
    }
    let contents = game.load_level(name)?.tiles.contents;
    match hash(&contents) == expected {
        true => Ok(contents),
        false => Err(TilesError::Invalid(format!("the level {name:?} is not the same here"))),
    }
}

fn decode(bytes: &[u8; CHANGE_BYTES]) -> (Cell, Option<Tile>) {
    let [layer, x, y] = [0, 2, 4].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let tile = Tile(u32::from_le_bytes([bytes[6], bytes[7], bytes[8], 0]));
    (Cell::new(layer as usize, x.into(), y.into()), Some(tile).filter(|tile| tile.0 != 0))
}

/// A map from a file is written as its name and its changes. One that is deserialised is empty until
/// it joins a scene, and loads its level then.
impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(pending) = &self.pending {
            return pending.serialize(serializer);
        }
        let history = self.history.clone();
        let history = history.unwrap_or_else(|| History::new(&self.contents, OnceLock::new()));
        let mut changes = Vec::with_capacity(history.cells.len() * SEGMENT * CHANGE_BYTES);
        for cell in history.cells() {
            changes.extend(
                [cell.layer as i16, cell.x as i16, cell.y as i16]
                    .map(i16::to_le_bytes)
                    .as_flattened(),
            );
            changes.extend(&self.get(cell).map_or(0, |tile| tile.0).to_le_bytes()[..3]);
        }
        let shape = |&tile: &Tile| Some((tile, self.tile_set().get(tile)?.shape().clone()));
        let map = Pending {
            origin: history.origin(),
            filter: self.filter,
            styles: self.contents.layers.iter().map(|layer| layer.style).collect(),
            shapes: history.shapes.iter().filter_map(shape).collect(),
            changes: Bytes(changes),
        };
        map.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pending: Pending = Pending::deserialize(deserializer)?;
        if !pending.changes.0.len().is_multiple_of(CHANGE_BYTES) {
            return Err(D::Error::custom("a tile map's changes are cut short"));
        }
        Ok(Self { pending: Some(pending.into()), ..Self::with(Contents::default()) })
    }
}

/// Bytes that are copied as one, where serde would take a `Vec` a byte at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bytes(#[serde(with = "serde_bytes")] Vec<u8>);
