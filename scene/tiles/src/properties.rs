use crate::error::{Result, TilesError, lacks};
use bluetick_render::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The value of a property in Tiled, or of a field in LDtk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// A string, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file, by the name that loads it.
    File(String),
    /// Another object.
    Object(Reference),
    /// A place in the level.
    Point(Vec2),
    /// Several values.
    List(#[serde(deserialize_with = "nested")] Vec<Property>),
    /// Named values: a class in Tiled, or a tile in LDtk.
    Class(#[serde(deserialize_with = "nested")] Properties),
}

/// How deep lists and classes may be in each other.
pub(crate) const MAX_DEPTH: usize = 32;

/// postcard has no limit of its own, and a map can come from another machine.
fn nested<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let value = match depth {
        ..=MAX_DEPTH => T::deserialize(from),
        _ => Err(serde::de::Error::custom("properties are nested too deep")),
    };
    DEPTH.set(depth);
    value
}

/// Names an object, which may be in another level: see [`Level::object`](crate::Level::object).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Reference {
    pub(crate) level: Arc<str>,
    pub(crate) object: String,
}

impl Reference {
    /// The [id](crate::Level::id) of the object's level.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The object's [id](crate::LevelObject::id).
    pub fn object(&self) -> &str {
        &self.object
    }
}

/// Named values, in the order of their names. One that is unset in the editor is left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Properties {
    values: Vec<(String, Property)>,
    /// What an error calls their owner.
    owner: Option<Arc<str>>,
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Properties {
    pub(crate) fn set_owner(&mut self, owner: String) {
        for (name, value) in &mut self.values {
            if let Property::Class(members) = value {
                members.set_owner(format!("{name:?} of {owner}"));
            }
        }
        self.owner = Some(owner.into());
    }

    fn place_of(&self, name: &str) -> Result<usize, usize> {
        self.values.binary_search_by(|(own, _)| own.as_str().cmp(name))
    }

    /// A class keeps those members of the old value that the new one lacks.
    pub(crate) fn insert(&mut self, name: &str, value: Property) {
        match self.place_of(name) {
            Ok(place) => match (&mut self.values[place].1, value) {
                (Property::Class(old), Property::Class(new)) => old.extend(new),
                (old, new) => *old = new,
            },
            Err(place) => self.values.insert(place, (name.into(), value)),
        }
    }

    pub(crate) fn remove(&mut self, name: &str) {
        _ = self.place_of(name).map(|place| self.values.remove(place));
    }

    pub(crate) fn extend(&mut self, other: Self) {
        other.values.into_iter().for_each(|(name, value)| self.insert(&name, value));
    }

    /// A value as a `T`. Ask for an `Option` where it may be missing. An error names the owner and
    /// its file.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T> {
        let owner = self.owner.as_deref().unwrap_or("a tile");
        let Ok(place) = self.place_of(name) else {
            let names = self.iter().map(|(name, _)| name);
            return T::when_missing().ok_or_else(|| lacks(owner, "property", name, names));
        };
        let value = &self.values[place].1;
        T::from_property(value).ok_or_else(|| TilesError::Lookup {
            owner: owner.into(),
            cause: format!(
                "has the property {name:?} as {value:?}, which is not {}",
                T::describe()
            ),
        })
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// A type that a property can be read as. A game can implement it, as for an enum of its own.
pub trait FromProperty: Sized {
    /// `None` if the value is not of this type.
    fn from_property(value: &Property) -> Option<Self>;

    /// What an error says was wanted, such as "a colour".
    fn describe() -> String;

    /// What a missing property reads as. By default it is an error.
    fn when_missing() -> Option<Self> {
        None
    }
}

macro_rules! read_as {
    ($($kind:ty, $name:expr, { $($pattern:pat => $value:expr),+ };)+) => {$(
        impl FromProperty for $kind {
            fn from_property(value: &Property) -> Option<Self> {
                #[allow(unreachable_patterns)]
                match value {
                    $($pattern => Some($value),)+
                    _ => None,
                }
            }

            fn describe() -> String {
                $name.into()
            }
        }
    )+};
}

read_as! {
    bool, "true or false", { &Property::Bool(it) => it };
    f32, "a number", { &Property::Float(it) => it as f32, &Property::Int(it) => it as f32 };
    f64, "a number", { &Property::Float(it) => it, &Property::Int(it) => it as f64 };
    String, "text", { Property::Text(it) | Property::File(it) => it.clone() };
    Color, "a colour", { &Property::Color(it) => it };
    Vec2, "a point", { &Property::Point(it) => it };
    Reference, "an object", { Property::Object(it) => it.clone() };
    Properties, "a class", { Property::Class(it) => it.clone() };
    Property, "a value", { it => it.clone() };
}

macro_rules! read_as_integer {
    ($($kind:ty),+) => {
        read_as! {$(
            $kind, format!("a whole number from {} to {}", Self::MIN, Self::MAX), {
                it => whole(it)?.try_into().ok()?
            };
        )+}
    };
}
read_as_integer!(i8, i16, i32, u8, u16, u32, u64, usize);
read_as!(i64, "a whole number", { it => whole(it)? };);

fn whole(value: &Property) -> Option<i64> {
    match *value {
        Property::Int(number) => Some(number),
        Property::Float(number) => Some(number as i64).filter(|&whole| whole as f64 == number),
        _ => None,
    }
}

impl<T: FromProperty> FromProperty for Option<T> {
    fn from_property(value: &Property) -> Option<Self> {
        T::from_property(value).map(Some)
    }

    fn describe() -> String {
        T::describe()
    }

    fn when_missing() -> Option<Self> {
        Some(None)
    }
}

impl<T: FromProperty> FromProperty for Vec<T> {
    fn from_property(value: &Property) -> Option<Self> {
        let Property::List(items) = value else { return None };
        items.iter().map(T::from_property).collect()
    }

    fn describe() -> String {
        format!("a list in which each is {}", T::describe())
    }
}

macro_rules! make_from {
    ($($kind:ty => $variant:ident),+) => {$(
        impl From<$kind> for Property {
            fn from(value: $kind) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}
make_from!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f32 => Float, f64 => Float);
make_from!(&str => Text, String => Text, Color => Color, Vec2 => Point);
