//! One line of a paragraph, shaped by itself.

use std::ops::Range;

use glam::Vec2;
use unicode_bidi::ParagraphBidiInfo;

use super::Face;
use super::shape::{Glyph, Shaper};

/// In ems from the left end of the baseline.
pub(super) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

impl Line {
    pub fn new(
        bidi: &ParagraphBidiInfo<'_>,
        range: Range<usize>,
        faces: &[&Face],
        shaper: &mut Shaper,
    ) -> Self {
        let (mut glyphs, mut pen) = (Vec::with_capacity(range.len()), Vec2::ZERO);
        for (run, right_to_left) in visual_runs(bidi, range) {
            shaper.shape(bidi.text, run, right_to_left, faces, |shaped| {
                glyphs.extend(shaped.glyph.map(|g| Glyph { position: pen + g.position, ..g }));
                pen.x += shaped.advance;
            });
        }
        Self { glyphs, width: pen.x }
    }
}

/// A line's stretches of one direction, from left to right, each with whether it reads backwards.
pub(crate) fn visual_runs(
    bidi: &ParagraphBidiInfo<'_>,
    line: Range<usize>,
) -> Vec<(Range<usize>, bool)> {
    if line.is_empty() || !bidi.has_rtl() {
        return vec![(line, false)];
    }
    let (levels, runs) = bidi.visual_runs(line);
    runs.into_iter().map(|run| (run.clone(), levels[run.start].is_rtl())).collect()
}
