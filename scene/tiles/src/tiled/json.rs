//! Tiled's JSON forms, as the elements that the XML forms would have.
//!
//! Values stay as text until they are wanted, so a layer's numbers are never a tree.

use super::element::{Element, Source};
use crate::error::Result;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(source: &mut Source, tag: &str) -> Result<Element> {
    let root = serde_json::from_str(source.text).map_err(|why| {
        let line = source.text.split_inclusive('\n').take(why.line().saturating_sub(1));
        source.error(line.map(str::len).sum(), why)
    })?;
    let mut converter = Converter { source };
    let kind = converter.read::<Fields>(root)?.get("type").map(|&it| converter.read(it));
    converter.convert(&kind.transpose()?.unwrap_or(tag.to_owned()), root, 0)
}

struct Converter<'s, 'a> {
    source: &'s mut Source<'a>,
}

impl<'a> Converter<'_, 'a> {
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    fn read<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|why| {
            let why = why.to_string();
            self.source.error(self.offset(value), why.split(" at line").next().unwrap_or_default())
        })
    }

    fn start(&mut self, tag: &str, value: &RawValue, depth: usize) -> Result<Element> {
        self.source.element(tag, self.offset(value), depth)
    }

    /// A string's contents, or any other value as it is written.
    fn plain(&self, value: &'a RawValue) -> Result<String> {
        if value.get().starts_with('"') { self.read(value) } else { Ok(value.get().into()) }
    }

    fn convert(&mut self, tag: &str, value: &'a RawValue, depth: usize) -> Result<Element> {
        let (mut element, mut fields) =
            (self.start(tag, value, depth)?, self.read::<Fields>(value)?);
        if depth == 0 {
            fields.remove("type");
        } else if tag == "layer" {
            let kind = fields.remove("type").map(|kind| self.plain(kind)).transpose()?;
            element.tag = kind.filter(|kind| kind != "tilelayer").unwrap_or(element.tag);
        }
        if element.tag == "layer" {
            let mut data = self.start("data", value, depth)?;
            for name in ["data", "chunks", "encoding", "compression"] {
                fields.remove(name).map(|it| self.add(&mut data, name, it, depth)).transpose()?;
            }
            element.children.push(data);
        }
        if let Some(path) = fields.remove("image") {
            let mut image = self.start("image", path, depth)?;
            image.attributes.push(("source".into(), self.plain(path)?));
            for (key, name) in
                [("transparentcolor", "trans"), ("imagewidth", "width"), ("imageheight", "height")]
            {
                fields.remove(key).map(|it| self.add(&mut image, name, it, depth)).transpose()?;
            }
            element.children.push(image);
        }
        fields
            .into_iter()
            .try_for_each(|(key, value)| self.add(&mut element, &key, value, depth))?;
        Ok(element)
    }

    fn add(&mut self, to: &mut Element, key: &str, value: &'a RawValue, depth: usize) -> Result {
        let (text, depth) = (value.get(), depth + 1);
        match (key, text.as_bytes()[0]) {
            (_, b'n') | ("ellipse" | "point" | "capsule", b'f') => {}
            ("data", b'[') => to.text = text[1..text.len() - 1].into(),
            ("data" | "text", b'"') => to.text = self.read(value)?,
            ("ellipse" | "point" | "capsule", b't') => {
                to.children.push(self.start(key, value, depth)?)
            }
            ("polygon" | "polyline", _) => {
                let points = self.read::<Vec<Point>>(value)?.into_iter();
                let points: Vec<_> = points.map(|Point { x, y }| format!("{x},{y}")).collect();
                let mut line = self.start(key, value, depth)?;
                line.attributes.push(("points".into(), points.join(" ")));
                to.children.push(line);
            }
            ("properties" | "animation", _) => {
                let mut list = self.start(key, value, depth)?;
                for item in self.read::<Vec<_>>(value)? {
                    list.children.push(match key {
                        "animation" => self.convert("frame", item, depth + 1)?,
                        _ => self.property(item, depth + 1)?,
                    });
                }
                to.children.push(list);
            }
            ("layers" | "tilesets" | "tiles" | "objects" | "chunks", _) => {
                for item in self.read::<Vec<_>>(value)? {
                    to.children.push(self.convert(&key[..key.len() - 1], item, depth)?);
                }
            }
            ("objectgroup" | "object" | "tileset" | "tileoffset" | "text", b'{') => {
                to.children.push(self.convert(key, value, depth)?);
            }
            (_, b'{' | b'[') => to.children.push(self.start(key, value, depth)?),
            _ => to.attributes.push((key.into(), self.plain(value)?)),
        }
        Ok(())
    }

    fn property(&mut self, item: &'a RawValue, depth: usize) -> Result<Element> {
        let (mut element, mut fields) =
            (self.start("property", item, depth)?, self.read::<Fields>(item)?);
        let value = fields.remove("value");
        for (key, value) in fields {
            self.add(&mut element, &key.to_lowercase(), value, depth)?;
        }
        value.map(|value| self.set_value(&mut element, value, depth)).transpose()?;
        Ok(element)
    }

    fn set_value(&mut self, property: &mut Element, value: &'a RawValue, depth: usize) -> Result {
        let kind = match value.get().as_bytes()[0] {
            b'{' => {
                let mut members = self.start("properties", value, depth + 1)?;
                for (name, value) in self.read::<Fields>(value)? {
                    let mut member = self.start("property", value, depth + 2)?;
                    member.attributes.push(("name".into(), name));
                    self.set_value(&mut member, value, depth + 2)?;
                    members.children.push(member);
                }
                property.children.push(members);
                "class"
            }
            b'[' => {
                for item in self.read::<Vec<_>>(value)? {
                    property
                        .children
                        .push(Element { tag: "item".into(), ..self.property(item, depth + 1)? });
                }
                "list"
            }
            first => {
                property.attributes.push(("value".into(), self.plain(value)?));
                match first {
                    b'"' => "string",
                    b't' | b'f' => "bool",
                    _ if value.get().contains(['.', 'e', 'E']) => "float",
                    _ => "int",
                }
            }
        };
        // The members of a class are written without their types.
        if property.get("type").is_none() {
            property.attributes.push(("guess".into(), kind.into()));
        }
        Ok(())
    }
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

/// The classes of a project, as `property` elements with a `properties` in each.
pub(super) fn classes(source: &mut Source) -> Result<Element> {
    #[derive(Deserialize)]
    struct Project<'a> {
        #[serde(borrow, default, rename = "propertyTypes")]
        types: Vec<Type<'a>>,
    }
    #[derive(Deserialize)]
    struct Type<'a> {
        name: String,
        #[serde(borrow)]
        members: Option<&'a RawValue>,
    }

    let project: Project = serde_json::from_str(source.text).map_err(|why| source.error(0, why))?;
    let (mut root, mut converter) = (source.element("project", 0, 0)?, Converter { source });
    for (name, members) in project.types.into_iter().filter_map(|it| Some((it.name, it.members?))) {
        let mut class = converter.start("property", members, 1)?;
        class.attributes.push(("name".into(), name));
        converter.add(&mut class, "properties", members, 1)?;
        root.children.push(class);
    }
    Ok(root)
}
