use glam::Vec2;
use harfrust::font::Kind;
use harfrust::{GlyphId, ShaperFont};

use crate::assets::next_serial;
use crate::{Rect, RenderError};

/// A parsed font. Clones share it.
#[derive(Clone)]
pub(crate) struct Face {
    pub font: harfrust::Font,
    pub serial: u64,
}

impl Face {
    /// A page has it in its asset pack, which its builds share, or does without.
    pub fn built_in() -> Option<Self> {
        let bytes = std::cfg_select! {
            all(target_family = "wasm", any(feature = "webgl", feature = "webgpu")) => {
                bluetick_files::AssetFile::at(bluetick_files::Pack::FONT).read().ok()?
            }
            _ => dejavu::sans::regular(),
        };
        Some(Self { font: harfrust::Font::new(bytes, 0)?, serial: next_serial() })
    }

    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, RenderError> {
        let bad = |cause: &str| RenderError::BadFont { name: name.into(), cause: cause.into() };
        match bytes.first_chunk() {
            Some(b"wOFF") => return Err(bad("its type is WOFF; convert it to a TTF or OTF")),
            Some(b"wOF2") => return Err(bad("its type is WOFF2; convert it to a TTF or OTF")),
            _ => {}
        }
        if is_cut_short(&bytes) {
            return Err(bad("it is cut short"));
        }
        let font = harfrust::Font::new(bytes, 0)
            .filter(|font| matches!(font.kind(), Kind::Sfnt(..)))
            .ok_or_else(|| bad("it is not a TTF or OTF file"))?;
        let outlines = font.outline_glyphs();
        let drawable = (0..font.num_glyphs()).any(|id| outlines.get(id.into()).is_some());
        if !drawable || font.metrics().h_line().is_none() {
            return Err(bad("it is damaged, or has bitmaps and no outlines"));
        }
        Ok(Self { font, serial: next_serial() })
    }

    /// Ems to one of the font's own units.
    pub fn unit(&self) -> f32 {
        1.0 / f32::from(self.font.units_per_em())
    }

    pub fn has(&self, character: char) -> bool {
        self.glyph_id(character).is_some()
    }

    pub fn glyph_id(&self, character: char) -> Option<u32> {
        let id = self.font.charmap().map_unicode(character)?;
        (id != GlyphId::NOTDEF).then_some(id.to_u32())
    }

    /// From the top of a line to its baseline, and to the top of the next line.
    pub fn baseline_and_height(&self) -> (f32, f32) {
        let line = self.font.metrics().h_line().unwrap_or_default();
        let [above, below, gap] =
            [line.ascender, line.descender, line.line_gap].map(|n| n.to_f64() as f32 * self.unit());
        (above + gap * 0.5, above - below + gap)
    }

    /// What a glyph covers about its pen position, with y down. A space covers nothing.
    pub fn ink(&self, shaper: &ShaperFont<'_, '_>, id: u32) -> Option<Rect> {
        let extents = shaper.glyph_extents(id.into()).filter(|extents| extents.width != 0)?;
        let ems = |x: i32, y: i32| Vec2::new(x as f32, -(y as f32)) * self.unit();
        let corner = ems(extents.x_bearing, extents.y_bearing);
        Some(Rect::from_corners(corner, corner + ems(extents.width, extents.height)))
    }
}

/// Tables are read lazily, so a truncated font would load and then draw with glyphs missing.
fn is_cut_short(bytes: &[u8]) -> bool {
    read_fonts::FontRef::from_index(bytes, 0).is_ok_and(|font| {
        let tables = font.table_directory().table_records();
        tables.iter().any(|t| u64::from(t.offset()) + u64::from(t.length()) > bytes.len() as u64)
    })
}
