use std::sync::Arc;

use glam::Vec2;
use harfrust::font::Kind;
use harfrust::{GlyphId, ShaperFont, Tag};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathElement};

use super::BitmapFont;
use crate::assets::next_serial;
use crate::format1::Rules;
use crate::{Rect, RenderError};

/// A parsed font. Clones share it.
#[derive(Clone)]
pub(crate) struct Face {
    pub glyphs: Glyphs,
    pub serial: u64,
}

#[derive(Clone)]
pub(crate) enum Glyphs {
    Outlines(Outlines),
    Bitmaps(Arc<BitmapFont>),
}

/// A TTF or an OTF.
#[derive(Clone)]
pub(crate) struct Outlines(pub harfrust::Font);

impl Face {
    pub fn new(glyphs: Glyphs) -> Self {
        Self { glyphs, serial: next_serial() }
    }

    /// A page has it in its asset pack, which its builds share, or does without.
    pub fn built_in() -> Option<Self> {
        let bytes = std::cfg_select! {
            all(target_family = "wasm", any(feature = "webgl", feature = "webgpu")) => {
                bluetick_files::AssetFile::at(bluetick_files::Pack::FONT).read().ok()?
            }
            _ => dejavu::sans::regular(),
        };
        Some(Self::new(Glyphs::Outlines(Outlines(harfrust::Font::new(bytes, 0)?))))
    }

    pub fn parse(name: &str, bytes: Vec<u8>, rules: Rules) -> Result<Self, RenderError> {
        let bad = |cause: &str| RenderError::BadFont { name: name.into(), cause: cause.into() };
        match bytes.first_chunk() {
            Some(b"wOFF") => return Err(bad("its type is WOFF; convert it to a TTF or OTF")),
            Some(b"wOF2") => return Err(bad("its type is WOFF2; convert it to a TTF or OTF")),
            _ => {}
        }
        if is_cut_short(&bytes) {
            return Err(bad("it is cut short"));
        }
        let pictures = kind_of_pictures(&bytes).filter(|_| rules == Rules::Current);
        let font = harfrust::Font::new(bytes, 0)
            .filter(|font| matches!(font.kind(), Kind::Sfnt(..)))
            .map(Outlines)
            .ok_or_else(|| bad("it is not a TTF or OTF file"))?;
        if let Some(kind) = pictures.filter(|_| font.is_mostly_blank()) {
            return Err(bad(&format!(
                "it has {kind} and no outlines; use a BMFont or icons in its place"
            )));
        }
        let outlines = font.0.outline_glyphs();
        let drawable = (0..font.0.num_glyphs()).any(|id| outlines.get(id.into()).is_some());
        if !drawable || font.0.metrics().h_line().is_none() {
            return Err(bad("it is damaged, or has bitmaps and no outlines"));
        }
        Ok(Self::new(Glyphs::Outlines(font)))
    }

    pub fn outlines(&self) -> Option<&Outlines> {
        if let Glyphs::Outlines(outlines) = &self.glyphs { Some(outlines) } else { None }
    }

    /// The same face, unless it is variable.
    pub fn at_weight(&self, weight: u16) -> Self {
        let axis = Tag::new(b"wght");
        match self.outlines().filter(|font| font.0.axes().get_by_tag(axis).is_some()) {
            Some(Outlines(font)) => {
                let font = font.instance_builder().variations([(axis, f32::from(weight))]).build();
                Self {
                    glyphs: Glyphs::Outlines(Outlines(font)),
                    serial: self.serial | u64::from(weight) << 48,
                }
            }
            None => self.clone(),
        }
    }

    pub fn has(&self, character: char) -> bool {
        match &self.glyphs {
            Glyphs::Outlines(font) => font.glyph_id(character).is_some(),
            Glyphs::Bitmaps(font) => font.glyphs.contains_key(&character.into()),
        }
    }

    /// From the top of a line to its baseline, and to the top of the next line.
    pub fn baseline_and_height(&self) -> (f32, f32) {
        let font = match &self.glyphs {
            Glyphs::Outlines(font) => font,
            Glyphs::Bitmaps(font) => return (font.baseline, font.line_height),
        };
        let line = font.0.metrics().h_line().unwrap_or_default();
        let [above, below, gap] =
            [line.ascender, line.descender, line.line_gap].map(|n| n.to_f64() as f32 * font.unit());
        (above + gap * 0.5, above - below + gap)
    }
}

impl Outlines {
    /// Ems to one of the font's own units.
    pub fn unit(&self) -> f32 {
        1.0 / f32::from(self.0.units_per_em())
    }

    pub fn glyph_id(&self, character: char) -> Option<u32> {
        let id = self.0.charmap().map_unicode(character)?;
        (id != GlyphId::NOTDEF).then_some(id.to_u32())
    }

    /// What a glyph covers about its pen position, with y down. A space covers nothing.
    pub fn ink(&self, shaper: &ShaperFont<'_, '_>, id: u32) -> Option<Rect> {
        let extents = shaper.glyph_extents(id.into()).filter(|extents| extents.width != 0)?;
        let ems = |x: i32, y: i32| Vec2::new(x as f32, -(y as f32)) * self.unit();
        let corner = ems(extents.x_bearing, extents.y_bearing);
        Some(Rect::from_corners(corner, corner + ems(extents.width, extents.height)))
    }

    /// In the font's own units. It is empty if the glyph is damaged.
    pub fn path(&self, id: u32) -> Vec<PathElement> {
        let mut path = Vec::new();
        if let Some(glyph) = self.0.outline_glyphs().get(id.into())
            && glyph.draw(&DrawOptions::new(), DrawMemory::default(), &mut path).is_err()
        {
            path.clear();
        }
        path
    }

    /// A font of pictures may have a few outlines, or two lone points for each glyph's box.
    fn is_mostly_blank(&self) -> bool {
        let glyphs = self.0.charmap().unicodes().filter(|&(code, _)| code > 0x20).take(2048);
        let is_drawn =
            |it: &PathElement| !matches!(it, PathElement::MoveTo { .. } | PathElement::Close);
        let vote = |(_, id): (u32, GlyphId)| {
            if self.path(id.to_u32()).iter().filter(|it| is_drawn(it)).count() > 1 { 1 } else { -1 }
        };
        glyphs.map(vote).sum::<i32>() <= 0
    }
}

fn kind_of_pictures(bytes: &[u8]) -> Option<&'static str> {
    let font = read_fonts::FontRef::from_index(bytes, 0).ok()?;
    font.table_directory().table_records().iter().find_map(|table| {
        match &table.tag().to_be_bytes() {
            b"CBDT" | b"sbix" => Some("colour bitmaps"),
            b"COLR" | b"SVG " => Some("colour glyphs"),
            b"EBDT" | b"bdat" => Some("bitmaps"),
            _ => None,
        }
    })
}

/// Tables are read lazily, so a truncated font would load and then draw with glyphs missing.
fn is_cut_short(bytes: &[u8]) -> bool {
    read_fonts::FontRef::from_index(bytes, 0).is_ok_and(|font| {
        let tables = font.table_directory().table_records();
        tables.iter().any(|t| u64::from(t.offset()) + u64::from(t.length()) > bytes.len() as u64)
    })
}
