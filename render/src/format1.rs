//! The rules that were corrected after recordings of format 1 were made, for replaying those.
//!
//! This file is frozen: a rule is added when it is corrected, and never changed.

use std::cell::Cell;
use std::ops::Range;

use harfrust::Script;
use imagesize::ImageType;
use unicode_bidi::ParagraphBidiInfo;

use crate::paint::Repeat;
use crate::text::{Face, Piece, Shaper, visual_runs};
use crate::{Assets, RenderError};

/// The one switch between the old rules and today's.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) enum Rules {
    #[default]
    Current,
    Format1,
}

thread_local! {
    /// An `Animation` has no context, so it follows the step that last began on its thread.
    static THREAD_RULES: Cell<Rules> = const { Cell::new(Rules::Current) };
}

impl Assets {
    /// Whether these assets, and the animations on this thread, follow the rules under which
    /// recordings of format 1 were made.
    #[doc(hidden)]
    pub fn set_format_1_rules(&mut self, on: bool) {
        self.rules = if on { Rules::Format1 } else { Rules::Current };
        THREAD_RULES.set(self.rules);
    }
}

/// Of `once` and `ping_pong`, the later call undid the earlier.
pub(crate) fn repeat(repeat: Repeat) -> Repeat {
    match repeat {
        Repeat::PingPongThenOnce if THREAD_RULES.get() == Rules::Format1 => Repeat::Once,
        Repeat::OnceThenPingPong if THREAD_RULES.get() == Rules::Format1 => Repeat::PingPong,
        other => other,
    }
}

/// Only PNG and JPEG pictures loaded.
pub(crate) fn check_picture_type(name: &str, bytes: &[u8]) -> Result<(), RenderError> {
    let cause = match imagesize::image_type(bytes) {
        Ok(ImageType::Png | ImageType::Jpeg) => return Ok(()),
        Ok(ImageType::Heif(_)) => "its type is HEIC or AVIF; save it as a PNG or JPEG".into(),
        Ok(other) => {
            format!("its type is {}; save it as a PNG or JPEG", format!("{other:?}").to_uppercase())
        }
        Err(_) if bytes.is_empty() => "it is empty".into(),
        Err(_) => "it is not a PNG or JPEG file".into(),
    };
    Err(RenderError::BadImage { name: name.into(), cause })
}

/// A font was chosen for each character, and an accent took its letter's even if that lacked it.
pub(crate) fn pieces(
    text: &str,
    range: Range<usize>,
    [chosen, fallback]: [&Face; 2],
) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (at, character) in text[range.clone()].char_indices() {
        let here = range.start + at..range.start + at + character.len_utf8();
        let script = harfrust::unicode::script(character.into());
        let accent = script == Script::INHERITED;
        let script =
            (!accent && script != Script::COMMON && script != Script::UNKNOWN).then_some(script);
        let face = u8::from(!chosen.has(character) && fallback.has(character));
        match pieces.last_mut() {
            Some(last)
                if accent
                    || (last.face == face && last.script.or(script) == script.or(last.script)) =>
            {
                last.range.end = here.end;
                last.script = last.script.or(script);
            }
            _ => pieces.push(Piece::new(here, script, face)),
        }
    }
    pieces
}

/// Lines were broken by the widths in the unbroken paragraph, and could come out wider.
pub(crate) fn lines(
    bidi: &ParagraphBidiInfo<'_>,
    width: f32,
    faces: [&Face; 2],
    shaper: &mut Shaper,
) -> Vec<Range<usize>> {
    let (text, mut lines, mut start) = (bidi.text, Vec::new(), 0);
    let mut advances = vec![None; text.len()];
    for (run, right_to_left) in visual_runs(bidi, 0..text.len()) {
        shaper.shape(text, run, right_to_left, faces, |shaped| {
            *advances[shaped.cluster].get_or_insert(0.0) += shaped.advance;
        });
    }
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
    lines
}
