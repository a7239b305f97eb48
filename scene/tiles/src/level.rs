use crate::error::Result;
use crate::{FromProperty, LevelObject, Properties, Reference, TileMap};
use bluetick_render::{Color, Rect};
use glam::Vec2;
use std::sync::Arc;

/// A map from Tiled, or one level of an LDtk project. Its coordinates are its own pixels.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) id: Arc<str>,
    pub(crate) name: String,
    pub(crate) bounds: Rect,
    pub(crate) position: Vec2,
    pub(crate) background: Option<Color>,
    pub(crate) tiles: TileMap,
    pub(crate) objects: Vec<LevelObject>,
    pub(crate) neighbours: Vec<Neighbour>,
    pub(crate) properties: Properties,
    pub(crate) warnings: Vec<String>,
}

/// A level that another touches, in an LDtk world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbour {
    pub(crate) name: String,
    pub(crate) side: String,
}

impl Neighbour {
    /// The level's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is, as LDtk says: `n`, `e`, `s`, `w`, a corner such as `ne`, `<` for lower, `>` for
    /// higher, or `o` for overlapping.
    pub fn side(&self) -> &str {
        &self.side
    }
}

impl Level {
    /// The name of a Tiled map's file, or an LDtk level's iid.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of a Tiled map's file, or an LDtk level's identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its layers of tiles and its images, to add to a scene. The copy shares its cells.
    pub fn tiles(&self) -> TileMap {
        self.tiles.clone()
    }

    /// Its objects, in the order that the editor draws them.
    pub fn objects(&self) -> &[LevelObject] {
        &self.objects
    }

    /// The object that a property refers to, if it is in this level.
    pub fn object(&self, reference: &Reference) -> Option<&LevelObject> {
        let found = self.objects.iter().find(|object| object.id == reference.object);
        found.filter(|_| reference.level == self.id)
    }

    /// The area of its grid. An infinite map's can begin below zero.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Where its origin is in an LDtk world. It is zero for Tiled.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The colour behind it, for `frame.clear`.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// The levels that it touches in an LDtk world.
    pub fn neighbours(&self) -> &[Neighbour] {
        &self.neighbours
    }

    /// Its own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// One of its [properties](Properties::get).
    pub fn property<T: FromProperty>(&self, name: &str) -> Result<T> {
        self.properties.get(name)
    }

    /// What its files hold that is not supported. Each is also logged.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
