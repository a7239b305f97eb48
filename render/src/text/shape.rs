//! Shapes a stretch of text that runs in one direction.

use std::ops::Range;

use foldhash::HashMap;
use glam::Vec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::fallback::{Piece, pieces};
use super::{BitmapFont, Face, Glyphs, ICON, accent};
use crate::Rect;
use crate::format1::{self, Rules};

/// A tab is as wide as this many spaces.
const TAB: f32 = 4.0;

/// One glyph, in ems.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Glyph {
    /// Its font's place in the chain, or `Glyph::ICON`.
    pub face: u8,
    /// Where its characters start in the text.
    pub cluster: u32,
    pub id: u32,
    pub position: Vec2,
    pub ink: Rect,
}

impl Glyph {
    pub const ICON: u8 = u8::MAX;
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
    pub has_icons: bool,
    buffer: Buffer,
    /// Making a plan costs far more than shaping a label with it.
    plans: HashMap<(u64, Option<Script>, Direction), ShapePlan>,
}

impl Shaper {
    pub fn shape<'a>(
        &mut self,
        text: &str,
        range: Range<usize>,
        right_to_left: bool,
        faces: impl AsRef<[&'a Face]>,
        mut emit: impl FnMut(Shaped),
    ) {
        let (faces, has_icons) = (faces.as_ref(), self.has_icons);
        let mut emit = |shaped: Shaped| {
            emit(if has_icons && text[shaped.cluster..].starts_with(ICON) {
                icon(shaped.cluster)
            } else {
                shaped
            });
        };
        let mut pieces = match self.rules {
            Rules::Current => pieces(text, range, faces, self),
            Rules::Format1 => format1::pieces(text, range, [faces[0], faces[1]]),
        };
        let mut direction = Direction::LeftToRight;
        if right_to_left {
            direction = Direction::RightToLeft;
            pieces.reverse();
        }
        for piece in pieces {
            let face = faces[usize::from(piece.face)];
            if piece.accents.is_empty() {
                self.shape_piece(text, &piece, direction, face, &mut emit);
            } else {
                let mut letters = Vec::new();
                self.shape_piece(text, &piece, direction, face, |shaped| letters.push(shaped));
                accent::emit_with_accents(&letters, &piece, faces, &mut emit);
            }
        }
    }

    /// Whether a face can draw a cluster. It can lack some of the characters and still do so: it
    /// may have the letter and its accent as one glyph, and a joiner needs none.
    pub(super) fn covers(&mut self, face: &Face, cluster: &str, script: Option<Script>) -> bool {
        cluster.chars().all(|character| face.has(character))
            || face.outlines().is_some() && {
                let piece = Piece::new(0..cluster.len(), script, 0);
                self.shape_piece(cluster, &piece, Direction::LeftToRight, face, drop);
                self.buffer.glyph_infos().iter().all(|info| info.glyph_id != 0)
            }
    }

    fn shape_piece(
        &mut self,
        text: &str,
        piece: &Piece,
        direction: Direction,
        face: &Face,
        mut emit: impl FnMut(Shaped),
    ) {
        let &Piece { ref range, script, face: which, ref accents } = piece;
        let outlines = match &face.glyphs {
            Glyphs::Outlines(outlines) => outlines,
            Glyphs::Bitmaps(font) => return shape_bitmaps(text, piece, direction, font, &mut emit),
        };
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
            .or_insert_with(|| ShapePlan::new(&outlines.0, direction, script, None, &[]));
        let font = ShaperFont::new(&outlines.0);
        if harfrust::shape(&font, buffer, ShapeOptions::new().plan(Some(plan))).is_err() {
            return;
        }
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (id, cluster) = (info.glyph_id, range.start + info.cluster as usize);
            let position =
                Vec2::new(place.x_offset as f32, -place.y_offset as f32) * outlines.unit();
            let glyph = outlines.ink(&font, id).map(|ink| Glyph {
                face: which,
                cluster: cluster as u32,
                id,
                position,
                ink,
            });
            let stretch = if text[cluster..].starts_with('\t') { TAB } else { 1.0 };
            emit(Shaped {
                glyph,
                advance: place.x_advance as f32 * outlines.unit() * stretch,
                cluster,
            });
        }
    }

    pub fn forget_plans(&mut self) {
        self.plans.clear();
    }
}

fn icon(cluster: usize) -> Shaped {
    let ink = Rect::new(0.05, -0.85, 1.0, 1.0);
    let glyph =
        Glyph { face: Glyph::ICON, cluster: cluster as u32, id: 0, position: Vec2::ZERO, ink };
    Shaped { glyph: Some(glyph), advance: 1.1, cluster }
}

/// A glyph for each character, with kerning.
fn shape_bitmaps(
    text: &str,
    piece: &Piece,
    direction: Direction,
    font: &BitmapFont,
    emit: &mut dyn FnMut(Shaped),
) {
    let characters =
        text[piece.range.clone()].char_indices().map(|(at, it)| (piece.range.start + at, it));
    let is_own = |&(at, it): &(usize, char)| {
        (it == '\t' || !it.is_control()) && piece.accents.iter().all(|accent| accent.0 != at)
    };
    let mut characters: Vec<_> = characters.filter(is_own).collect();
    if direction == Direction::RightToLeft {
        characters.reverse();
    }
    for (index, &(cluster, character)) in characters.iter().enumerate() {
        let (id, stretch) =
            if character == '\t' { (' '.into(), TAB) } else { (character.into(), 1.0) };
        let id = if font.glyphs.contains_key(&id) { id } else { 0 };
        let (found, next) = (font.glyphs.get(&id), characters.get(index + 1));
        let kerning =
            next.and_then(|&(_, next)| font.kerning.get(&(id, next.into()))).unwrap_or(&0.0);
        let ink = found.map(|it| it.ink).filter(|ink| ink.size().min_element() > 0.0);
        let glyph = ink.map(|ink| Glyph {
            face: piece.face,
            cluster: cluster as u32,
            id,
            position: Vec2::ZERO,
            ink,
        });
        emit(Shaped {
            glyph,
            advance: found.map_or(0.0, |it| it.advance) * stretch + kerning,
            cluster,
        });
    }
}
