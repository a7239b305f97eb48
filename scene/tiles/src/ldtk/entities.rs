//! Entities and their fields.

use super::{Loader, schema};
use crate::error::Result;
use crate::import::{beside, parse_color};
use crate::{LevelObject, Properties, Property, Reference, Tile};
use bluetick_render::Color;
use glam::{Affine2, Vec2, vec2};
use serde_json::Value;

/// A tile, where it goes, and its tint.
type Picture = (Tile, Affine2, Color);

impl Loader<'_> {
    pub(super) fn entity(
        &mut self,
        entity: &schema::Entity,
        layer: &schema::Layer,
    ) -> Result<(LevelObject, Option<Picture>)> {
        let mut properties = self.fields(&entity.field_instances, Some(layer))?;
        properties
            .set_owner(format!("the entity {} at {:?} in {}", entity.name, entity.px, self.place));
        let (size, offset) =
            (vec2(entity.width, entity.height), vec2(layer.offset_x, layer.offset_y));
        let object = LevelObject {
            id: entity.iid.clone(),
            class: entity.name.clone(),
            layer: layer.name.clone(),
            center: offset + Vec2::from(entity.px) + (0.5 - Vec2::from(entity.pivot)) * size,
            size,
            is_visible: layer.visible,
            properties,
            ..LevelObject::default()
        };
        Ok((object, self.picture(entity, layer)?))
    }

    fn picture(
        &mut self,
        entity: &schema::Entity,
        layer: &schema::Layer,
    ) -> Result<Option<Picture>> {
        let Some(rect) = entity.tile else { return Ok(None) };
        let Some(tile) = self.catalogue.of_rect(rect).map_err(|why| self.error(why))? else {
            self.warn(format_args!("the tile of {} has no picture in the project", entity.name));
            return Ok(None);
        };
        let definition = self.definitions.entities.iter().find(|it| it.uid == entity.def_uid);
        let (natural, size) =
            (vec2(rect.w as f32, rect.h as f32), vec2(entity.width, entity.height));
        let scale =
            match definition.and_then(|it| it.tile_render_mode.as_deref()).unwrap_or("FitInside") {
                "FitInside" => Vec2::splat((size / natural).min_element()),
                "Stretch" => size / natural,
                "FullSizeUncropped" => Vec2::ONE,
                _ if size == natural => Vec2::ONE,
                other => {
                    self.warn(format_args!(
                        "the tile of {} is stretched, since {other} is not supported",
                        entity.name
                    ));
                    size / natural
                }
            };
        let corner = (size - natural * scale) * Vec2::from(entity.pivot) - size / 2.0;
        let place = Affine2::from_scale_angle_translation(
            scale,
            0.0,
            corner + (natural * scale).with_x(0.0),
        );
        let opacity = layer.opacity * definition.and_then(|it| it.tile_opacity).unwrap_or(1.0);
        Ok(Some((tile, place, Color::WHITE.faded(opacity))))
    }

    /// `layer` has the grid that points are on.
    pub(super) fn fields(
        &mut self,
        fields: &[schema::Field],
        layer: Option<&schema::Layer>,
    ) -> Result<Properties> {
        let mut properties = Properties::default();
        for schema::Field { name, kind, value } in fields.iter().filter(|it| !it.value.is_null()) {
            let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
            let one = item_kind.unwrap_or(kind).split('.').next().unwrap_or_default();
            let Some(read) = reader(one) else {
                self.warn(format_args!("fields of type {kind:?} are not supported"));
                continue;
            };
            let read = |value| read(self, value, layer);
            let property = match item_kind.and(value.as_array()) {
                Some(items) => items
                    .iter()
                    .filter(|it| !it.is_null())
                    .map(read)
                    .collect::<Option<_>>()
                    .map(Property::List),
                None => read(value),
            };
            let bad =
                || self.error(format_args!("the field {name} is {value}, which is no {kind}"));
            properties.insert(name, property.ok_or_else(bad)?);
        }
        Ok(properties)
    }
}

type Reader = fn(&Loader, &Value, Option<&schema::Layer>) -> Option<Property>;

fn reader(kind: &str) -> Option<Reader> {
    Some(match kind {
        "Int" => |_, value, _| value.as_i64().map(Property::Int),
        "Float" => |_, value, _| value.as_f64().map(Property::Float),
        "Bool" => |_, value, _| value.as_bool().map(Property::Bool),
        "String" | "Multilines" | "LocalEnum" | "ExternEnum" => {
            |_, value, _| Some(value.as_str()?.into())
        }
        "Color" => |_, value, _| parse_color(value.as_str()?).map(Property::Color),
        "FilePath" => {
            |loader, value, _| Some(Property::File(beside(loader.project, value.as_str()?)))
        }
        "Point" => |_, value, layer| {
            let cell = vec2(value["cx"].as_f64()? as f32, value["cy"].as_f64()? as f32);
            let middle =
                |it: &schema::Layer| (cell + 0.5) * it.grid_size + vec2(it.offset_x, it.offset_y);
            Some(Property::Point(layer.map_or(cell, middle)))
        },
        "EntityRef" => |_, value, _| {
            let (level, object) =
                (value["levelIid"].as_str()?.into(), value["entityIid"].as_str()?.into());
            Some(Property::Object(Reference { level, object }))
        },
        "Tile" => |loader, value, _| {
            let (mut tile, uid) = (Properties::default(), value["tilesetUid"].as_i64()?);
            for (key, name) in [("x", "x"), ("y", "y"), ("w", "width"), ("h", "height")] {
                tile.insert(name, value[key].as_i64()?.into());
            }
            let set = loader.definitions.tilesets.iter().find(|set| set.uid == uid)?;
            let file = set.rel_path.iter().map(|path| Property::File(beside(loader.project, path)));
            file.for_each(|file| tile.insert("file", file));
            Some(Property::Class(tile))
        },
        _ => return None,
    })
}
