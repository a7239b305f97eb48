//! Shapes a stretch of text that runs in one direction.

use std::ops::Range;

use foldhash::HashMap;
use glam::Vec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::Face;
use crate::Rect;

/// A tab is as wide as this many spaces.
const TAB: f32 = 4.0;

/// One glyph, in ems.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Glyph {
    /// 0 for the chosen font, 1 for the fallback.
    pub face: u8,
    pub id: u32,
    pub position: Vec2,
    pub ink: Rect,
}

/// What shaping yields for each glyph, from left to right.
pub(super) struct Shaped {
    /// Placed about the pen. A blank has none.
    pub glyph: Option<Glyph>,
    pub advance: f32,
    /// Where its characters start in the text.
    pub cluster: usize,
}

/// Characters in one script that one face can draw.
struct Piece {
    range: Range<usize>,
    script: Option<Script>,
    face: u8,
}

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    /// Making a plan costs far more than shaping a label with it.
    plans: HashMap<(u64, Option<Script>, Direction), ShapePlan>,
}

impl Shaper {
    pub fn shape(
        &mut self,
        text: &str,
        range: Range<usize>,
        right_to_left: bool,
        faces: [&Face; 2],
        mut emit: impl FnMut(Shaped),
    ) {
        let mut pieces = pieces(text, range, faces);
        let mut direction = Direction::LeftToRight;
        if right_to_left {
            direction = Direction::RightToLeft;
            pieces.reverse();
        }
        for Piece { range, script, face: which } in pieces {
            let (buffer, face) = (&mut self.buffer, faces[usize::from(which)]);
            buffer.clear();
            for (at, character) in text[range.clone()].char_indices() {
                let shown = if character == '\t' { ' ' } else { character };
                if !shown.is_control() {
                    buffer.push(shown.into(), at as u32);
                }
            }
            buffer.set_direction(direction);
            buffer.set_script(script);
            let plan = (self.plans.entry((face.serial, script, direction)))
                .or_insert_with(|| ShapePlan::new(&face.font, direction, script, None, &[]));
            let font = ShaperFont::new(&face.font);
            if harfrust::shape(&font, buffer, ShapeOptions::new().plan(Some(plan))).is_err() {
                continue;
            }
            for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let (id, cluster) = (info.glyph_id, range.start + info.cluster as usize);
                let position =
                    Vec2::new(place.x_offset as f32, -place.y_offset as f32) * face.unit();
                let glyph = face.ink(&font, id).map(|ink| Glyph { face: which, id, position, ink });
                let stretch = if text[cluster..].starts_with('\t') { TAB } else { 1.0 };
                emit(Shaped {
                    glyph,
                    advance: place.x_advance as f32 * face.unit() * stretch,
                    cluster,
                });
            }
        }
    }

    pub fn forget_plans(&mut self) {
        self.plans.clear();
    }
}

/// Spaces, digits and accents have no script of their own, and join the piece that they follow.
fn pieces(text: &str, range: Range<usize>, [chosen, fallback]: [&Face; 2]) -> Vec<Piece> {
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
            _ => pieces.push(Piece { range: here, script, face }),
        }
    }
    pieces
}
