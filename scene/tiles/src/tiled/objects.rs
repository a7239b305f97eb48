//! Object layers and templates.

use super::element::{self, Attribute, Element};
use super::tile_sets::Numbering;
use super::{Inherited, Loader};
use crate::error::Result;
use crate::{LevelObject, ObjectShape, Properties, Tile};
use bluetick_render::Color;
use glam::{Affine2, Vec2, vec2};
use std::rc::Rc;

const OBJECT: &str = "id name type class x y width height rotation gid visible opacity template \
    properties ellipse capsule point polygon polyline text";

pub(super) struct Template {
    object: Element,
    numbering: Numbering,
}

/// An object whose picture waits for the tile set to be complete.
pub(super) struct Placed {
    pub object: LevelObject,
    pub picture: Option<(Tile, Affine2, Color)>,
    /// Its layer's place in the order.
    pub order: usize,
}

pub(super) fn points_of(outline: &Element) -> Result<Vec<Vec2>> {
    let point = |text: &str| {
        let point =
            text.split_once(',').and_then(|(x, y)| Some(vec2(f32::parse(x)?, f32::parse(y)?)));
        point.ok_or_else(|| outline.error(format_args!("{text:?} is not a point")))
    };
    outline.text_of("points").split_ascii_whitespace().map(point).collect()
}

/// The cosine and sine of an object's rotation, which are exact at right angles.
pub(super) fn turn_of(object: &Element) -> Result<Vec2> {
    let degrees: f32 = object.or("rotation", 0.0)?;
    let turn = Vec2::from_angle(degrees.to_radians());
    Ok(if degrees % 90.0 == 0.0 { turn.round() } else { turn })
}

impl Loader<'_> {
    pub(super) fn add_objects(
        &mut self,
        layer: &Element,
        numbering: &Numbering,
        from: &Inherited,
    ) -> Result {
        let mut placed = Vec::new();
        for object in layer.all("object") {
            let (height, object) = self.object(object, numbering, from)?;
            placed.push((
                height,
                Placed {
                    object: LevelObject { layer: layer.text_of("name").into(), ..object.object },
                    ..object
                },
            ));
        }
        if layer.text_of("draworder") != "index" {
            placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.objects.extend(placed.into_iter().map(|(_, placed)| placed));
        Ok(())
    }

    fn template(&mut self, object: &Element) -> Result<Option<Rc<Template>>> {
        let Some(file) = object.path("template") else { return Ok(None) };
        if !self.templates.contains_key(&file) {
            let template = element::load(self.assets, &file, "template").and_then(|root| {
                let object = root.child("object").ok_or_else(|| root.error("it has no object"))?;
                Ok(Template { object: object.clone(), numbering: self.add_tile_sets(&root)? })
            });
            let template = template.map_err(object.cannot_load(&file))?;
            self.templates.insert(file.clone(), template.into());
        }
        Ok(self.templates.get(&file).cloned())
    }

    /// Also gives what a layer sorts it by.
    fn object(
        &mut self,
        own: &Element,
        numbering: &Numbering,
        from: &Inherited,
    ) -> Result<(f32, Placed)> {
        let (template, mut merged) = (self.template(own)?, own.clone());
        if let Some(template) = &template {
            merged.attributes.extend_from_slice(&template.object.attributes);
            merged.children.extend(
                template.object.children.iter().filter(|it| it.tag != "properties").cloned(),
            );
        }
        merged.expect_only(OBJECT, &mut self.warnings);
        let numbering = template
            .as_ref()
            .filter(|_| own.get("gid").is_none())
            .map_or(numbering, |it| &it.numbering);
        let missing =
            |gid| own.error(format_args!("the object has tile {gid}, which no tile set has"));
        let tile = merged
            .optional("gid")?
            .map(|gid| numbering.find(gid).ok_or_else(|| missing(gid)))
            .transpose()?;
        let kind = tile.and_then(|(tile, _)| self.tiles.get(tile)).cloned();

        let classes = [own.class(), merged.class(), kind.as_ref().map_or("", |kind| &kind.class)];
        let class = classes.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let mut properties: Properties = self.defaults(class, 0)?;
        if let Some(kind) = &kind {
            self.count_properties(kind.properties.iter().count(), own)?;
            properties.extend(kind.properties.clone());
        }
        for element in template.iter().map(|it| &it.object).chain([own]) {
            self.add_properties(&mut properties, element, None, 0)?;
        }
        let (id, name) = (own.text_of("id"), merged.text_of("name"));
        let label =
            [name, class].into_iter().find(|it| !it.is_empty()).map(|it| format!(" ({it})"));
        properties.set_owner(format!("object {id}{} in {}", label.unwrap_or_default(), self.name));

        let (mut size, mut picture) = (merged.pair(["width", "height"], 0.0)?, None);
        let (shape, middle) = match tile.zip(kind.as_ref()) {
            Some(((tile, set), kind)) => {
                let natural = kind.picture.map_or(kind.size, |(_, source)| source.size());
                size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
                let scale = size / natural;
                let scale = if set.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
                let upright =
                    tile.placement(kind.size).transform_point2(kind.size / 2.0) + kind.offset;
                let place = Affine2::from_scale(scale * natural / kind.size)
                    * Affine2::from_translation(-upright);
                let tint = from.style.tint.faded(from.style.opacity * merged.or("opacity", 1.0)?);
                picture = Some((tile, place, tint));
                let anchor =
                    set.alignment.unwrap_or(vec2(if self.apex.is_some() { 0.5 } else { 0.0 }, 1.0));
                (ObjectShape::Rectangle, size * (0.5 - anchor) + set.offset * scale)
            }
            None => self.shape_of(&merged, &mut size)?,
        };
        let origin =
            self.project(merged.pair(["x", "y"], 0.0)?) + vec2(self.apex.unwrap_or(0.0), 0.0);
        let object = LevelObject {
            id: id.into(),
            name: name.into(),
            class: class.into(),
            center: from.style.offset + origin + turn_of(&merged)?.rotate(middle),
            size,
            rotation: merged.or("rotation", 0.0_f32)?.to_radians(),
            is_visible: from.style.is_visible && merged.or("visible", true)?,
            shape,
            properties,
            ..LevelObject::default()
        };
        Ok((origin.y, Placed { object, picture, order: self.order.len() - 1 }))
    }

    /// An isometric map measures objects along its grid, in units of a cell's height.
    fn project(&self, point: Vec2) -> Vec2 {
        match self.apex {
            None => point,
            Some(_) => {
                vec2(point.x - point.y, point.x + point.y) / self.cell_size.y * self.cell_size / 2.0
            }
        }
    }

    /// Also gives its middle, from its position.
    fn shape_of(&self, object: &Element, size: &mut Vec2) -> Result<(ObjectShape, Vec2)> {
        let is_shape = |it: &&Element| {
            ["ellipse", "capsule", "point", "polygon", "polyline", "text"].contains(&&*it.tag)
        };
        let child = object.children.iter().find(is_shape);
        let (tag, is_flat) = (child.map_or("", |it| &*it.tag), self.apex.is_none());
        let points = match (tag, child) {
            ("point", _) => return Ok((ObjectShape::Point, Vec2::ZERO)),
            ("text", Some(text)) => return Ok((ObjectShape::Text(text.text.clone()), *size / 2.0)),
            ("polygon" | "polyline", Some(outline)) => points_of(outline)?,
            _ if is_flat || size.min_element() <= 0.0 => {
                let shape = match tag {
                    "ellipse" => ObjectShape::Ellipse,
                    "capsule" => ObjectShape::Capsule,
                    _ => ObjectShape::Rectangle,
                };
                return Ok((shape, self.project(*size / 2.0)));
            }
            ("", _) => vec![Vec2::ZERO, size.with_y(0.0), *size, size.with_x(0.0)],
            _ => crate::shape::rounded(*size, tag == "capsule"),
        };
        let points = points.iter().map(|&point| self.project(point));
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| points.clone().reduce(pick).unwrap_or_default());
        let (middle, shape) = (
            (min + max) / 2.0,
            if tag == "polyline" { ObjectShape::Polyline } else { ObjectShape::Polygon },
        );
        *size = max - min;
        Ok((shape(points.map(|point| point - middle).collect()), middle))
    }
}
