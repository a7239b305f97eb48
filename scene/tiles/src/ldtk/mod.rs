//! Projects from LDtk.

mod entities;
mod layers;
mod schema;
mod tile_sets;

use crate::error::{Result, TilesError, in_file, lacks};
use crate::import::{Warnings, beside, parse_color};
use crate::map::{Contents, Slot, set_depths};
use crate::{Level, Neighbour, TileMap};
use bluetick_render::{Assets, Rect};
use glam::{Vec2, vec2};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use tile_sets::Catalogue;

/// What one level is made with.
struct Loader<'a> {
    assets: &'a mut Assets,
    project: &'a str,
    definitions: &'a schema::Definitions,
    /// The project's file and the level's name, for messages.
    place: String,
    catalogue: Catalogue,
    contents: Contents,
    order: Vec<Slot>,
    warnings: Warnings,
}

fn read<T: DeserializeOwned>(assets: &mut Assets, file: &str) -> Result<T> {
    serde_json::from_str(&assets.load_text(file)?).map_err(|why| {
        in_file(file, format_args!("it is not from LDtk 1.0 or later, or is damaged: {why}"))
    })
}

/// The level of a name or iid, else the first, else with `wants_all` every one.
pub(crate) fn load(
    assets: &mut Assets,
    file: &str,
    choice: Option<&str>,
    wants_all: bool,
) -> Result<Vec<Level>> {
    let schema::Project { json_version, defs, world_layout, levels, mut worlds } =
        read(assets, file)?;
    worlds.insert(0, schema::World { world_layout, levels });
    let all: Vec<_> = worlds.iter().flat_map(places).collect();
    let is_chosen = |(index, (level, _)): &(usize, &(&schema::Level, Vec2))| match choice {
        Some(choice) => level.identifier == choice || level.iid == choice,
        None => wants_all || *index == 0,
    };

    let (mut made, mut catalogue) = (Vec::new(), None);
    for (_, &(listed, position)) in all.iter().enumerate().filter(is_chosen) {
        let place = format!("{file}, level {}", listed.identifier);
        let external = listed.external_rel_path.as_ref().map(|path| beside(file, path));
        let external = external.map(|name| {
            read(assets, &name)
                .map_err(|why| in_file(&place, format_args!("cannot load {name}: {why}")))
        });
        let external: Option<schema::Level> = external.transpose()?;
        let catalogue = match &mut catalogue {
            Some(catalogue) => catalogue,
            None => catalogue.insert(Catalogue::new(assets, file, &defs)?),
        };
        let (catalogue, (contents, order, warnings)) = (catalogue.clone(), Default::default());
        let mut loader = Loader {
            assets,
            project: file,
            definitions: &defs,
            place,
            catalogue,
            contents,
            order,
            warnings,
        };
        if !json_version.starts_with("1.") {
            loader.warn(format_args!("LDtk {json_version} may hold what is not supported"));
        }
        let neighbours = listed.neighbours.iter().filter_map(|it| {
            let (level, _) = all.iter().find(|(level, _)| level.iid == it.level_iid)?;
            Some(Neighbour { name: level.identifier.clone(), side: it.dir.clone() })
        });
        let level = loader.finish(external.as_ref().unwrap_or(listed))?;
        made.push(Level { position, neighbours: neighbours.collect(), ..level });
    }
    match made.is_empty() {
        true => Err(lacks(
            file,
            "level",
            choice.unwrap_or_default(),
            all.iter().map(|(it, _)| &*it.identifier),
        )),
        false => Ok(made),
    }
}

/// In a linear layout the file has no places, and the levels lie end to end.
fn places(world: &schema::World) -> impl Iterator<Item = (&schema::Level, Vec2)> {
    let way = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some(Vec2::X),
        Some("LinearVertical") => Some(Vec2::Y),
        _ => None,
    };
    world.levels.iter().scan(Vec2::ZERO, move |next, level| {
        let place = way.map_or(vec2(level.world_x, level.world_y), |_| *next);
        *next += vec2(level.px_wid, level.px_hei) * way.unwrap_or_default();
        Some((level, place))
    })
}

impl Loader<'_> {
    fn error(&self, cause: impl Display) -> TilesError {
        in_file(&self.place, cause)
    }

    fn warn(&mut self, what: impl Display) {
        self.warnings.add(&self.place, what);
    }

    fn finish(mut self, level: &schema::Level) -> Result<Level> {
        let size = vec2(level.px_wid, level.px_hei);
        let layers =
            level.layer_instances.as_ref().ok_or_else(|| self.error("it has no layers"))?;
        let (mut objects, mut used) = (Vec::new(), Vec::new());
        self.add_background(level, &mut used)?;
        for layer in layers.iter().rev() {
            match &*layer.kind {
                "Entities" => {
                    self.order.push(Slot { has_objects: true, ..Slot::default() });
                    for entity in &layer.entity_instances {
                        objects.push((self.order.len() - 1, self.entity(entity, layer)?));
                    }
                }
                "IntGrid" | "Tiles" | "AutoLayer" => self.add_layer(layer, size, &mut used)?,
                other => self.warn(format_args!("layers of type {other:?} are not supported")),
            }
        }
        let mut properties = self.fields(&level.field_instances, None)?;
        properties.set_owner(format!("the level {} in {}", level.identifier, self.project));

        let Self { mut contents, catalogue, order, warnings, project, .. } = self;
        contents.tiles = catalogue.tiles;
        used.into_iter().for_each(|(layer, tile)| contents.measure(layer, [tile]));
        let depths = set_depths(&mut contents, &order);
        let objects = objects.into_iter().map(|(order, (object, picture))| {
            let tiles = contents.tiles.clone();
            let picture =
                picture.map(|(tile, place, tint)| crate::TilePicture { tiles, tile, place, tint });
            crate::LevelObject { depth: depths[order], picture, ..object }
        });
        Ok(Level {
            id: level.iid.as_str().into(),
            name: level.identifier.clone(),
            bounds: Rect::from_corners(Vec2::ZERO, size),
            position: Vec2::ZERO,
            background: parse_color(&level.bg_color),
            objects: objects.collect(),
            tiles: TileMap::loaded(contents, format!("{project}#{}", level.iid)),
            neighbours: Vec::new(),
            properties,
            warnings: warnings.list,
        })
    }
}
