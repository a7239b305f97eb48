//! Makes the built-in font a smaller download.

use std::ops::Range;

use ttf_parser::{Face, GlyphId, Tag, loca};

/// The engine reads no glyph names, hinting or formula tables, and as zeros they compress to nothing.
pub fn without_unused_parts(font: &[u8]) -> Vec<u8> {
    const POST_HEADER: usize = 32;
    let (mut copy, face) =
        (font.to_vec(), Face::parse(font, 0).expect("the built-in font is whole"));
    let table = |tag: &[u8; 4]| -> Range<usize> {
        let record =
            face.raw_face().table_records.into_iter().find(|it| it.tag == Tag::from_bytes(tag));
        record.map_or(0..0, |it| it.offset as usize..(it.offset + it.length) as usize)
    };
    [b"cvt ", b"fpgm", b"prep", b"MATH"].into_iter().for_each(|tag| copy[table(tag)].fill(0));
    // Version 3 is the one that has no names.
    copy[table(b"post")][..4].copy_from_slice(&[0, 3, 0, 0]);
    copy[table(b"post")][POST_HEADER..].fill(0);

    let (count, format) =
        (face.tables().maxp.number_of_glyphs, face.tables().head.index_to_location_format);
    let (places, glyphs) =
        (loca::Table::parse(count, format, &font[table(b"loca")]), table(b"glyf"));
    for range in (0..count.get()).filter_map(|id| places?.glyph_range(GlyphId(id))) {
        let glyph = &mut copy[glyphs.clone()][range];
        let number = |at: usize| i16::from_be_bytes([glyph[at], glyph[at + 1]]);
        // A glyph made of others has a negative count of contours.
        if let Ok(contours) = usize::try_from(number(0)) {
            let length = number(10 + 2 * contours) as usize;
            glyph[12 + 2 * contours..][..length].fill(0);
        }
    }
    copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default, PartialEq)]
    struct Points(Vec<[f32; 2]>);

    impl ttf_parser::OutlineBuilder for Points {
        fn move_to(&mut self, x: f32, y: f32) {
            self.0.push([x, y]);
        }
        fn line_to(&mut self, x: f32, y: f32) {
            self.0.push([x, y]);
        }
        fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
            self.0.extend([[x1, y1], [x, y]]);
        }
        fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
            self.0.extend([[x1, y1], [x2, y2], [x, y]]);
        }
        fn close(&mut self) {}
    }

    #[test]
    fn every_outline_is_kept() {
        let outlines = |font: &[u8]| {
            let (face, mut points) = (Face::parse(font, 0).unwrap(), Points::default());
            (0..face.number_of_glyphs())
                .for_each(|id| _ = face.outline_glyph(GlyphId(id), &mut points));
            points.0
        };
        let (whole, kept) =
            (dejavu::sans::regular(), without_unused_parts(dejavu::sans::regular()));
        assert!(outlines(whole).len() > 100_000 && outlines(whole) == outlines(&kept));
    }
}
