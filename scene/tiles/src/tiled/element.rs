//! A Tiled file as a tree in the shape of its XML form, whichever form it came in.

use super::{json, xml};
use crate::error::{Result, TilesError, in_file};
use crate::import::{Warnings, beside, parse_color};
use bluetick_render::{Assets, Color};
use std::fmt::{self, Display};
use std::rc::Rc;

/// How deep elements may be in each other, and how many a file may have.
pub(super) const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Rc<str>,
    pub line: usize,
}

/// Makes the elements of one file.
pub(super) struct Source<'a> {
    pub text: &'a str,
    file: Rc<str>,
    /// The offset of each line's start, but the first.
    lines: Vec<usize>,
    count: usize,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, file: &str) -> Self {
        let lines = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        Self { text, file: file.into(), lines, count: 0 }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|&start| start <= offset) + 1
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> TilesError {
        in_file(format_args!("{}, line {}", self.file, self.line_at(offset)), cause)
    }

    pub fn element(&mut self, tag: &str, offset: usize, depth: usize) -> Result<Element> {
        self.count += 1;
        if depth > MAX_DEPTH {
            return Err(self.error(offset, format_args!("it is nested over {MAX_DEPTH} deep")));
        } else if self.count > MAX_ELEMENTS {
            return Err(self.error(offset, format_args!("it has over {MAX_ELEMENTS} elements")));
        }
        let (attributes, children, text) = Default::default();
        let (tag, file, line) = (tag.into(), self.file.clone(), self.line_at(offset));
        Ok(Element { tag, attributes, children, text, file, line })
    }
}

/// Reads a file whose root must be `tag`.
pub(super) fn load(assets: &mut Assets, file: &str, tag: &str) -> Result<Element> {
    let text = assets.load_text(file)?;
    let mut source = Source::new(&text, file);
    let root = match text.trim_start().starts_with('{') {
        true => json::parse(&mut source, tag)?,
        false => xml::parse(&mut source)?,
    };
    match root.tag == tag {
        true => Ok(root),
        false => Err(root.error(format_args!("it is a {}, not a Tiled {tag}", root.tag))),
    }
}

/// Its place, for messages.
impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, line {}", self.file, self.line)
    }
}

impl Element {
    pub fn error(&self, cause: impl Display) -> TilesError {
        in_file(self, cause)
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn text_of(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Tiled has called an object's class its type in every version but one.
    pub fn class(&self) -> &str {
        let names = [self.text_of("class"), self.text_of("type")];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_default()
    }

    pub fn optional<T: Attribute>(&self, name: &str) -> Result<Option<T>> {
        let bad = |text| self.error(format_args!("{name} is {text:?}, which is not {}", T::WANTED));
        self.get(name).map(|text| T::parse(text.trim()).ok_or_else(|| bad(text))).transpose()
    }

    pub fn or<T: Attribute>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or(default))
    }

    pub fn required<T: Attribute>(&self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| self.error(format_args!("the {} has no {name}", self.tag)))
    }

    /// Two numbers, each of which may be missing.
    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<glam::Vec2> {
        Ok(glam::vec2(self.or(x, default)?, self.or(y, default)?))
    }

    /// The name of the file that an attribute gives the path to.
    pub fn path(&self, name: &str) -> Option<String> {
        self.get(name).filter(|path| !path.is_empty()).map(|path| beside(&self.file, path))
    }

    /// For `map_err` on a file that this names.
    pub fn cannot_load<E: Display>(&self, file: &str) -> impl Fn(E) -> TilesError {
        move |cause| self.error(format_args!("cannot load {file}: {cause}"))
    }

    /// Warns of each attribute and child that is not among these words.
    pub fn expect_only(&self, known: &str, warnings: &mut Warnings) {
        let attributes = self.attributes.iter().map(|(name, _)| (name, self));
        for (name, at) in attributes.chain(self.children.iter().map(|child| (&child.tag, child))) {
            if !known.split(' ').any(|word| word == name) {
                warnings.add(at, format_args!("{name:?} of a Tiled {} is not supported", self.tag));
            }
        }
    }
}

pub(super) trait Attribute: Sized {
    const WANTED: &str;

    fn parse(text: &str) -> Option<Self>;
}

macro_rules! attributes {
    ($($kind:ty, $wanted:literal, $parse:expr;)+) => {$(
        impl Attribute for $kind {
            const WANTED: &str = $wanted;

            fn parse(text: &str) -> Option<Self> {
                ($parse)(text)
            }
        }
    )+};
}

attributes! {
    u32, "a whole number from 0", |text: &str| text.parse().ok();
    i32, "a whole number", |text: &str| text.parse().ok();
    i64, "a whole number", |text: &str| text.parse().ok();
    f32, "a number", |text: &str| text.parse().ok().filter(|it: &f32| it.is_finite());
    f64, "a number", |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite());
    Color, "a colour", parse_color;
    bool, "true or false", |text| match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    };
}
