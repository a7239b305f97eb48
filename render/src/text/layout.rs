//! Breaks text into lines, and places their glyphs.

use std::ops::Range;

use glam::Vec2;
use unicode_bidi::ParagraphBidiInfo;

use super::shape::{Glyph, Shaper};
use super::{Face, TextFormat};
use crate::Rect;

/// Laid-out text, in ems from its top left.
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Layout {
    pub faces: [Face; 2],
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
    /// What the glyphs cover, which can reach outside `size`.
    pub ink: Rect,
}

impl Layout {
    pub(super) fn new(
        text: &str,
        format: &TextFormat,
        faces: [&Face; 2],
        shaper: &mut Shaper,
    ) -> Self {
        let (baseline, height) = faces[0].baseline_and_height();
        let (mut glyphs, mut size) = (Vec::new(), Vec2::ZERO);
        let (mut top, align) = (0.0, format.align.fraction());
        for paragraph in text.split('\n') {
            let bidi = ParagraphBidiInfo::new(paragraph, None);
            for line in lines(&bidi, format.wrap / format.size, faces, shaper) {
                let (first, mut pen) = (glyphs.len(), Vec2::new(0.0, top + baseline));
                for (run, right_to_left) in visual_runs(&bidi, line) {
                    shaper.shape(paragraph, run, right_to_left, faces, |shaped| {
                        glyphs.extend(
                            shaped.glyph.map(|g| Glyph { position: pen + g.position, ..g }),
                        );
                        pen.x += shaped.advance;
                    });
                }
                glyphs[first..].iter_mut().for_each(|glyph| glyph.position.x -= pen.x * align);
                size = size.max(Vec2::new(pen.x, top + height));
                top += height * format.line_spacing;
            }
        }
        glyphs.iter_mut().for_each(|glyph| glyph.position.x += size.x * align);
        let ink = (glyphs.iter().map(|glyph| glyph.ink.moved_by(glyph.position)))
            .reduce(|a, b| Rect::from_corners(a.min().min(b.min()), a.max().max(b.max())));
        Self { faces: faces.map(Face::clone), glyphs, size, ink: ink.unwrap_or_default() }
    }
}

/// A line's stretches of one direction, from left to right, each with whether it reads backwards.
fn visual_runs(bidi: &ParagraphBidiInfo<'_>, line: Range<usize>) -> Vec<(Range<usize>, bool)> {
    if line.is_empty() || !bidi.has_rtl() {
        return vec![(line, false)];
    }
    let (levels, runs) = bidi.visual_runs(line);
    runs.into_iter().map(|run| (run.clone(), levels[run.start].is_rtl())).collect()
}

/// Fills each line with as many words as fit. The spaces at a break belong to neither line.
fn lines(
    bidi: &ParagraphBidiInfo<'_>,
    width: f32,
    faces: [&Face; 2],
    shaper: &mut Shaper,
) -> Vec<Range<usize>> {
    let (text, mut lines, mut start) = (bidi.text, Vec::new(), 0);
    if width.is_finite() {
        // The width of each cluster, at its first byte.
        let mut advances = vec![None; text.len()];
        for (run, right_to_left) in visual_runs(bidi, 0..text.len()) {
            shaper.shape(text, run, right_to_left, faces, |shaped| {
                *advances[shaped.cluster].get_or_insert(0.0) += shaped.advance;
            });
        }
        // Text wrapped to its own measured width must not break for a rounding error.
        let width = width * (1.0 + 1e-5);
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        let (mut word, mut line_width, mut word_width) = (0, 0.0, 0.0);
        for (at, _) in text.char_indices() {
            if breaks.next_if_eq(&at).is_some() {
                (word, word_width) = (at, 0.0);
            }
            let Some(advance) = advances[at] else { continue };
            let end = (at + 1..text.len()).find(|&next| advances[next].is_some());
            let blank = text[at..end.unwrap_or(text.len())].trim().is_empty();
            while line_width + advance > width && at > start && !blank {
                if word <= start {
                    (word, word_width) = (at, 0.0);
                }
                lines.push(start..start + text[start..word].trim_end().len());
                (start, line_width) = (word, word_width);
            }
            line_width += advance;
            word_width += advance;
        }
        lines.push(start..start + text[start..].trim_end().len());
    } else {
        lines.push(0..text.len());
    }
    lines
}
