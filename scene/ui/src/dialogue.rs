//! The pages of a dialogue box, and how they are turned.

use crate::tree::{Speech, Stage};
use crate::ui::Intent;
use crate::{LayoutAnswer, Theme, Ui};
use bluetick_render::{Assets, Text};
use bluetick_scene::Step;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) const LINES: f32 = 3.0;
const LETTERS_A_SECOND: f32 = 50.0;

impl Speech {
    /// As it is a step later.
    pub fn next(self, intent: Intent, dt: f32) -> Self {
        match intent.part {
            _ if self.stage == Stage::Over => Self::default(),
            Some(page) if page != self.page => Self { page, letters: 0.0, ..self },
            Some(_) => Self { letters: f32::MAX, ..self },
            None if intent.confirms => Self { letters: f32::MAX, stage: Stage::Asking, ..self },
            None => Self { letters: self.letters + LETTERS_A_SECOND * dt, ..self },
        }
    }
}

pub(crate) fn text<'a>(theme: &Theme, words: &'a str, width: f32) -> Text<'a> {
    Text::new(words).font(theme.font).size(theme.font_size).line_spacing(1.2).wrap(width)
}

/// Each is as many whole words as fit. A blank line starts a new one.
pub(crate) fn pages(speech: &str, theme: &Theme, assets: &Assets, width: f32) -> Vec<Range<usize>> {
    let height = |words: &str| assets.measure(&text(theme, words, width)).y;
    let (most, mut pages, mut start) =
        (height(&"\n".repeat(LINES as usize - 1)) + 0.01, Vec::new(), 0);
    while let Some(rest) = Some(speech[start..].trim_start()).filter(|rest| !rest.is_empty()) {
        start = speech.len() - rest.len();
        let part = &rest[..rest.find("\n\n").unwrap_or(rest.len())];
        // No page has more, which keeps a long speech from being measured over and over.
        let ends: Vec<_> =
            part.split_word_bound_indices().map(|(at, word)| at + word.len()).take(1000).collect();
        let end =
            ends[ends.partition_point(|&end| height(part[..end].trim_end()) <= most).max(1) - 1];
        pages.push(start..start + part[..end].trim_end().len());
        start += end;
    }
    pages
}

/// What a confirm leads to: the same page, whole; the next; or with -1, the end.
pub(crate) fn next_page(ui: &Ui, step: &Step, index: usize, speech: Speech) -> LayoutAnswer {
    let (layout, words) =
        (ui.layout_in(step), ui.tree.values(&ui.tree.nodes[index]).next().unwrap_or_default());
    let is_typing =
        speech.letters < Text::new(layout.page(index, words, speech.page)).letter_count() as f32;
    let next = speech.page + usize::from(!is_typing);
    [if is_typing || next < layout.page_count(index) { next as i32 } else { -1 }, 0, 0]
}
