//! Breaks a paragraph into lines.

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::line::{Line, visual_runs};
use super::{Face, Shaper};

/// Fills each line with as many words as fit. The spaces at a break belong to neither line.
pub(super) fn wrap(
    bidi: &ParagraphBidiInfo<'_>,
    width: f32,
    faces: &[&Face],
    shaper: &mut Shaper,
) -> Vec<Line> {
    // Text wrapped to its own measured width must not break for a rounding error.
    let width = width * (1.0 + 1e-5);
    let (paragraph, mut lines, mut start) = (Paragraph::new(bidi, faces, shaper), Vec::new(), 0);
    loop {
        let mut end = paragraph.estimate_break(start, width);
        // Kerning and joined forms are lost at a break, so a line can be wider by itself.
        lines.push(loop {
            let range = start..start + bidi.text[start..end].trim_end().len();
            let line = Line::new(bidi, range.clone(), faces, shaper);
            match (line.width > width).then(|| paragraph.last_break(range)).flatten() {
                Some(earlier) => end = earlier,
                None => break line,
            }
        });
        if end == bidi.text.len() {
            return lines;
        }
        start = end;
    }
}

/// Text that is shaped with no breaks. Each list has an entry for each of its bytes.
struct Paragraph<'a> {
    text: &'a str,
    /// The width of the cluster that starts here.
    advances: Vec<Option<f32>>,
    word_starts: Vec<bool>,
}

impl<'a> Paragraph<'a> {
    fn new(bidi: &ParagraphBidiInfo<'a>, faces: &[&Face], shaper: &mut Shaper) -> Self {
        let text = bidi.text;
        let (mut advances, mut word_starts) = (vec![None; text.len()], vec![false; text.len() + 1]);
        for (run, right_to_left) in visual_runs(bidi, 0..text.len()) {
            shaper.shape(text, run, right_to_left, faces, |shaped| {
                *advances[shaped.cluster].get_or_insert(0.0) += shaped.advance;
            });
        }
        unicode_linebreak::linebreaks(text).for_each(|(at, _)| word_starts[at] = true);
        Self { text, advances, word_starts }
    }

    /// Where the line after the one at `start` begins, going by the unbroken widths.
    fn estimate_break(&self, start: usize, width: f32) -> usize {
        let Self { text, advances, word_starts } = self;
        let (mut word, mut line_width) = (None, 0.0);
        for at in start..text.len() {
            if word_starts[at] && at > start {
                word = Some(at);
            }
            let Some(advance) = advances[at] else { continue };
            line_width += advance;
            if line_width > width && at > start {
                let end = (at + 1..text.len()).find(|&next| advances[next].is_some());
                if !text[at..end.unwrap_or(text.len())].trim().is_empty() {
                    return word.unwrap_or(at);
                }
            }
        }
        text.len()
    }

    /// Where a line's last word starts or, if it has only one, its last grapheme cluster.
    fn last_break(&self, line: Range<usize>) -> Option<usize> {
        (line.start + 1..line.end).rfind(|&at| self.word_starts[at]).or_else(|| {
            let (at, _) = self.text[line.clone()].grapheme_indices(true).next_back()?;
            (at > 0).then_some(line.start + at)
        })
    }
}
