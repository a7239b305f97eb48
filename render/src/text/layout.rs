//! Stacks and aligns the lines of a text.

use glam::Vec2;
use unicode_bidi::ParagraphBidiInfo;

use super::line::Line;
use super::shape::{Glyph, Shaper};
use super::wrap::wrap;
use super::{Face, TextFormat};
use crate::Rect;
use crate::format1::{self, Rules};

/// Laid-out text, in ems from its top left.
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Layout {
    pub faces: Vec<Face>,
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
    /// What the glyphs cover, which can reach outside `size`.
    pub ink: Rect,
}

impl Layout {
    pub(super) fn new(
        text: &str,
        format: &TextFormat,
        faces: &[&Face],
        shaper: &mut Shaper,
    ) -> Self {
        let (baseline, height) = faces[0].baseline_and_height();
        let (mut glyphs, mut size) = (Vec::new(), Vec2::ZERO);
        let (mut top, mut start, align) = (0.0, 0, format.align.fraction());
        for paragraph in text.split('\n') {
            let bidi = ParagraphBidiInfo::new(paragraph, None);
            for line in lines(&bidi, format.wrap / format.size, faces, shaper) {
                let pen = Vec2::new(-line.width * align, top + baseline);
                let placed = |&it: &Glyph| Glyph {
                    position: pen + it.position,
                    cluster: start + it.cluster,
                    ..it
                };
                glyphs.extend(line.glyphs.iter().map(placed));
                size = size.max(Vec2::new(line.width, top + height));
                top += height * format.line_spacing;
            }
            start += paragraph.len() as u32 + 1;
        }
        glyphs.iter_mut().for_each(|glyph| glyph.position.x += size.x * align);
        let ink =
            (glyphs.iter().map(|glyph| glyph.ink.moved_by(glyph.position))).reduce(Rect::union);
        Self {
            faces: faces.iter().copied().cloned().collect(),
            glyphs,
            size,
            ink: ink.unwrap_or_default(),
        }
    }
}

fn lines(
    bidi: &ParagraphBidiInfo<'_>,
    width: f32,
    faces: &[&Face],
    shaper: &mut Shaper,
) -> Vec<Line> {
    if !width.is_finite() {
        vec![Line::new(bidi, 0..bidi.text.len(), faces, shaper)]
    } else if shaper.rules == Rules::Format1 {
        let ranges = format1::lines(bidi, width, [faces[0], faces[1]], shaper);
        ranges.into_iter().map(|range| Line::new(bidi, range, faces, shaper)).collect()
    } else {
        wrap(bidi, width, faces, shaper)
    }
}
