//! Custom properties, and the defaults that a project's classes give them.

use super::element::{Element, Source};
use super::{Loader, json};
use crate::error::Result;
use crate::import::parse_color;
use crate::properties::MAX_DEPTH;
use crate::{Properties, Property, Reference};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most properties in a map, with those that objects inherit.
const MAX_PROPERTIES: usize = 4_000_000;

pub(super) type Classes = BTreeMap<String, Rc<Element>>;

impl Loader<'_> {
    /// The class of this name in the Tiled project that is nearest above the map.
    fn class(&mut self, name: &str) -> Result<Option<Rc<Element>>> {
        if name.is_empty() {
            return Ok(None);
        }
        if self.classes.is_none() {
            let projects = RefCell::new(Vec::new());
            _ = self.assets.folder().search(|file| {
                let folder = file.len() - file.rsplit('/').next().unwrap_or_default().len();
                if file.ends_with(".tiled-project") && self.name.starts_with(&file[..folder]) {
                    projects.borrow_mut().push((std::cmp::Reverse(folder), file.to_owned()));
                }
                false
            });
            let mut classes = Classes::new();
            if let Some((_, file)) = projects.into_inner().into_iter().min() {
                let root = json::classes(&mut Source::new(&self.assets.load_text(&file)?, &file))?;
                classes.extend(
                    root.children.into_iter().map(|it| (it.text_of("name").into(), it.into())),
                );
            }
            self.classes = Some(classes);
        }
        Ok(self.classes.as_ref().and_then(|classes| classes.get(name)).cloned())
    }

    /// The defaults of a class.
    pub(super) fn defaults(&mut self, class: &str, depth: usize) -> Result<Properties> {
        let mut properties = Properties::default();
        if let Some(class) = self.class(class)? {
            self.add_properties(&mut properties, &class, None, depth)?;
        }
        Ok(properties)
    }

    /// An element's own, over those of its class.
    pub(super) fn properties_of(&mut self, element: &Element) -> Result<Properties> {
        let mut properties = self.defaults(element.class(), 0)?;
        self.add_properties(&mut properties, element, None, 0)?;
        Ok(properties)
    }

    /// `class` tells the types of those that are written without.
    pub(super) fn add_properties(
        &mut self,
        to: &mut Properties,
        element: &Element,
        class: Option<&Element>,
        depth: usize,
    ) -> Result {
        for property in members(element) {
            let name = property.text_of("name");
            let declared = class.and_then(|it| members(it).find(|it| it.text_of("name") == name));
            let declared = declared.filter(|_| property.get("guess").is_some()).unwrap_or(property);
            match self.value(property, declared, depth)? {
                Some(value) => to.insert(name, value),
                None => to.remove(name),
            }
        }
        Ok(())
    }

    pub(super) fn count_properties(&mut self, count: usize, at: &Element) -> Result {
        self.property_count += count;
        match self.property_count {
            ..=MAX_PROPERTIES => Ok(()),
            _ => Err(at.error(format_args!("the map has over {MAX_PROPERTIES} properties"))),
        }
    }

    /// `None` if it is unset.
    fn value(
        &mut self,
        property: &Element,
        declared: &Element,
        depth: usize,
    ) -> Result<Option<Property>> {
        self.count_properties(1, property)?;
        if depth >= MAX_DEPTH {
            return Err(property.error(format_args!("properties are nested over {MAX_DEPTH} deep")));
        }
        let text = property.get("value").unwrap_or(&property.text);
        Ok(Some(match declared.get("type").or(declared.get("guess")).unwrap_or("string") {
            "string" => Property::Text(text.into()),
            "int" => Property::Int(property.or("value", 0)?),
            "float" => Property::Float(property.or("value", 0.0)?),
            "bool" => Property::Bool(property.or("value", false)?),
            "color" | "file" | "object" if text.is_empty() => return Ok(None),
            "color" => {
                Property::Color(parse_color(text).map_or_else(|| property.required("value"), Ok)?)
            }
            "file" => return Ok(property.path("value").map(Property::File)),
            "object" => match property.required::<u32>("value")? {
                0 => return Ok(None),
                id => {
                    Property::Object(Reference { level: self.name.clone(), object: id.to_string() })
                }
            },
            "class" => {
                let name = declared.text_of("propertytype");
                let (class, mut values) = (self.class(name)?, self.defaults(name, depth + 1)?);
                self.add_properties(&mut values, property, class.as_deref(), depth + 1)?;
                Property::Class(values)
            }
            "list" => {
                let items = property.all("item").map(|item| self.value(item, item, depth + 1));
                Property::List(items.filter_map(Result::transpose).collect::<Result<_>>()?)
            }
            other => {
                let what = format_args!(
                    "properties of type {other:?} are not supported, and are read as text"
                );
                self.warnings.add(property, what);
                Property::Text(text.into())
            }
        }))
    }
}

fn members(element: &Element) -> impl Iterator<Item = &Element> {
    element.all("properties").flat_map(|list| list.all("property"))
}
