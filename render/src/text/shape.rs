//! Shapes a stretch of text that runs in one direction.

use std::ops::Range;

use foldhash::HashMap;
use glam::Vec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::fallback::{Piece, pieces};
use super::{Face, accent};
use crate::Rect;
use crate::format1::{self, Rules};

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
#[derive(Clone, Copy)]
pub(crate) struct Shaped {
    /// Placed about the pen. A blank has none.
    pub glyph: Option<Glyph>,
    pub advance: f32,
    /// Where its characters start in the text.
    pub cluster: usize,
}

#[derive(Default)]
pub(crate) struct Shaper {
    pub rules: Rules,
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
        let mut pieces = match self.rules {
            Rules::Current => pieces(text, range, faces, self),
            Rules::Format1 => format1::pieces(text, range, faces),
        };
        let mut direction = Direction::LeftToRight;
        if right_to_left {
            direction = Direction::RightToLeft;
            pieces.reverse();
        }
        for piece in pieces {
            let [face, other] = [piece.face, 1 - piece.face].map(|face| faces[usize::from(face)]);
            if piece.accents.is_empty() {
                self.shape_piece(text, &piece, direction, face, &mut emit);
            } else {
                let mut letters = Vec::new();
                self.shape_piece(text, &piece, direction, face, |shaped| letters.push(shaped));
                accent::emit_with_accents(&letters, &piece, other, &mut emit);
            }
        }
    }

    /// Whether a face can draw a cluster. It can lack some of the characters and still do so: it
    /// may have the letter and its accent as one glyph, and a joiner needs none.
    pub(super) fn covers(&mut self, face: &Face, cluster: &str, script: Option<Script>) -> bool {
        cluster.chars().all(|character| face.has(character)) || {
            let piece = Piece::new(0..cluster.len(), script, 0);
            self.shape_piece(cluster, &piece, Direction::LeftToRight, face, drop);
            self.buffer.glyph_infos().iter().all(|info| info.glyph_id != 0)
        }
    }

    fn shape_piece(
        &mut self,
        text: &str,
        &Piece { ref range, script, face: which, ref accents }: &Piece,
        direction: Direction,
        face: &Face,
        mut emit: impl FnMut(Shaped),
    ) {
        let (buffer, mut accents) = (&mut self.buffer, accents.iter().peekable());
        buffer.clear();
        for (at, character) in text[range.clone()].char_indices() {
            let shown = if character == '\t' { ' ' } else { character };
            let borrowed = accents.next_if(|accent| accent.0 == range.start + at).is_some();
            if !shown.is_control() && !borrowed {
                buffer.push(shown.into(), at as u32);
            }
        }
        buffer.set_direction(direction);
        buffer.set_script(script);
        let plan = (self.plans.entry((face.serial, script, direction)))
            .or_insert_with(|| ShapePlan::new(&face.font, direction, script, None, &[]));
        let font = ShaperFont::new(&face.font);
        if harfrust::shape(&font, buffer, ShapeOptions::new().plan(Some(plan))).is_err() {
            return;
        }
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (id, cluster) = (info.glyph_id, range.start + info.cluster as usize);
            let position = Vec2::new(place.x_offset as f32, -place.y_offset as f32) * face.unit();
            let glyph = face.ink(&font, id).map(|ink| Glyph { face: which, id, position, ink });
            let stretch = if text[cluster..].starts_with('\t') { TAB } else { 1.0 };
            emit(Shaped {
                glyph,
                advance: place.x_advance as f32 * face.unit() * stretch,
                cluster,
            });
        }
    }

    pub fn forget_plans(&mut self) {
        self.plans.clear();
    }
}
