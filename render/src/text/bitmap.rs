//! Bitmap fonts, in the text and XML forms of AngelCode's BMFont.

use foldhash::HashMap;
use glam::{Vec2, vec2};

use crate::assets::Picture;
use crate::{Rect, RenderError};

const MAX_PAGES: usize = 64;

/// Its lengths are in ems.
#[derive(Default)]
#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub(crate) struct BitmapFont {
    pub baseline: f32,
    pub line_height: f32,
    pub is_smooth: bool,
    /// By character.
    pub glyphs: HashMap<u32, BitmapGlyph>,
    pub kerning: HashMap<(u32, u32), f32>,
    pub pages: Vec<Picture>,
}

#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub(crate) struct BitmapGlyph {
    pub page: usize,
    /// In pixels.
    pub source: Rect,
    /// About the pen.
    pub ink: Rect,
    pub advance: f32,
}

impl BitmapFont {
    pub fn is_one(bytes: &[u8]) -> bool {
        let (start, ..) = bluetick_files::decode_text(&bytes[..bytes.len().min(64)]);
        ["info ", "<?xml", "<font", "BMF"].iter().any(|mark| start.trim_start().starts_with(mark))
    }

    /// `load_page` is given each picture's path from the font's folder.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        load_page: &mut dyn FnMut(&str) -> Result<Picture, RenderError>,
    ) -> Result<Self, RenderError> {
        let bad = |cause: String| RenderError::BadFont { name: name.into(), cause };
        if bytes.starts_with(b"BMF") {
            return Err(bad("it is BMFont's binary form; export it as text or XML".into()));
        }
        let (text, ..) = bluetick_files::decode_text(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut font, mut unit, mut has_lines) = (Self::default(), 0.0, false);
        let is_xml = text.trim_start().starts_with('<');
        let mut line = 1;
        for entry in text.split_inclusive(if is_xml { '<' } else { '\n' }) {
            let (here, tag) = (line, entry.split_whitespace().next().unwrap_or_default());
            line += entry.matches('\n').count();
            let fault = |cause: String| bad(format!("line {here}: {cause}"));
            let number = |key: &str| {
                let found = value(entry, key)
                    .and_then(|it| it.parse::<f32>().ok())
                    .filter(|it| it.abs() < 2e6);
                found.ok_or_else(|| fault(format!("its {tag} has no number for {key}")))
            };
            match tag {
                // A negative size only says what the font's maker matched it to.
                "info" => {
                    (unit, font.is_smooth) =
                        (1.0 / number("size")?.abs(), value(entry, "smooth") != Some("0"))
                }
                "common" if value(entry, "packed") == Some("1") => {
                    return Err(fault("it packs glyphs into channels; export it without".into()));
                }
                "common" => {
                    (font.baseline, font.line_height) =
                        (number("base")? * unit, number("lineHeight")? * unit);
                    has_lines = font.line_height.is_normal() && font.line_height > 0.0;
                }
                "page"
                    if number("id")? != font.pages.len() as f32
                        || font.pages.len() == MAX_PAGES =>
                {
                    return Err(fault(format!(
                        "its pages must be in order, and at most {MAX_PAGES}"
                    )));
                }
                "page" => {
                    let file =
                        value(entry, "file").ok_or_else(|| fault("its page has no file".into()))?;
                    let file = if is_xml { file.replace("&amp;", "&") } else { file.into() };
                    font.pages.push(load_page(&file).map_err(|why| fault(why.to_string()))?);
                }
                "char" => {
                    let page = number("page").unwrap_or(0.0) as usize;
                    let source =
                        Rect::new(number("x")?, number("y")?, number("width")?, number("height")?);
                    let size =
                        font.pages.get(page).map_or(Vec2::NEG_ONE, |it| it.image.size().as_vec2());
                    if source.size().min_element() > 0.0
                        && !(source.min().cmpge(Vec2::ZERO) & source.max().cmple(size)).all()
                    {
                        return Err(fault(format!("its char is not inside page {page}")));
                    }
                    let corner = vec2(number("xoffset")?, number("yoffset")?) * unit
                        - vec2(0.0, font.baseline);
                    let (ink, advance) = (
                        Rect::from_corners(corner, corner + source.size() * unit),
                        number("xadvance")? * unit,
                    );
                    // The glyph for missing characters is -1, and becomes 0.
                    font.glyphs
                        .insert(number("id")? as u32, BitmapGlyph { page, source, ink, advance });
                }
                "kerning" => {
                    font.kerning.insert(
                        (number("first")? as u32, number("second")? as u32),
                        number("amount")? * unit,
                    );
                }
                _ => {}
            }
        }
        if !has_lines || font.glyphs.is_empty() {
            return Err(bad(
                "it is no TTF or OTF, and as a BMFont it lacks a size, a line height or chars"
                    .into(),
            ));
        }
        Ok(font)
    }
}

/// Both forms write `key=value`, with or without quotes.
fn value<'a>(entry: &'a str, key: &str) -> Option<&'a str> {
    let is_key = |&(at, _): &(usize, &str)| {
        entry[..at].ends_with(char::is_whitespace) && entry[at + key.len()..].starts_with('=')
    };
    let (at, _) = entry.match_indices(key).find(is_key)?;
    let rest = &entry[at + key.len() + 1..];
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(&rest[..1]).next(),
        None => rest.split_whitespace().next(),
    }
}
