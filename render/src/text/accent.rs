//! Places an accent from one font on a letter from another, which no table of either can do.

use glam::{Vec2, vec2};
use harfrust::ShaperFont;

use super::Face;
use super::fallback::Piece;
use super::shape::{Glyph, Shaped};
use crate::Rect;

/// The least ems between an accent and what it is over or under.
const GAP: f32 = 0.06;

/// Whether a mark goes straight above or below its letter: by its combining class, that is the
/// common accents and Arabic's vowels.
pub(super) fn is_centered(mark: char) -> bool {
    matches!(harfrust::unicode::combining_class(mark.into()), 27..=35 | 220 | 230)
}

/// Emits a piece's glyphs, each cluster followed by the accents that it borrows.
pub(super) fn emit_with_accents(
    shaped: &[Shaped],
    piece: &Piece,
    faces: &[&Face],
    mut emit: impl FnMut(Shaped),
) {
    let mut starts: Vec<_> = shaped.iter().map(|glyph| glyph.cluster).collect();
    starts.sort_unstable();
    for glyphs in shaped.chunk_by(|a, b| a.cluster == b.cluster) {
        glyphs.iter().copied().for_each(&mut emit);
        let (cluster, mut covered) = (glyphs[0].cluster, ink(glyphs));
        let next = starts.get(starts.partition_point(|&start| start <= cluster));
        let accents = &piece.accents[piece.accents.partition_point(|&(at, ..)| at < cluster)..];
        for &(_, mark, face) in
            accents.iter().take_while(|(at, ..)| next.is_none_or(|next| at < next))
        {
            let Some(lender) = faces[usize::from(face)].outlines() else { continue };
            let Some(id) = lender.glyph_id(mark) else { continue };
            let Some(ink) = lender.ink(&ShaperFont::new(&lender.0), id) else { continue };
            let position = place(ink, covered);
            covered = covered.union(ink.moved_by(position));
            let glyph = Glyph { face, id, position, ink, cluster: cluster as u32 };
            emit(Shaped { glyph: Some(glyph), advance: 0.0, cluster });
        }
    }
}

/// What glyphs cover, about the pen after the last of them. For a blank, that is its baseline.
fn ink(glyphs: &[Shaped]) -> Rect {
    let mut pen = Vec2::ZERO;
    let inks = glyphs.iter().rev().filter_map(|shaped| {
        pen.x -= shaped.advance;
        shaped.glyph.map(|glyph| glyph.ink.moved_by(pen + glyph.position))
    });
    inks.reduce(Rect::union).unwrap_or(Rect::from_corners(pen, Vec2::ZERO))
}

/// An accent stays at the height that it was drawn for, unless it would touch the letter there.
fn place(accent: Rect, letter: Rect) -> Vec2 {
    let y = match accent.center().y < 0.0 {
        true => (letter.min().y - GAP - accent.max().y).min(0.0),
        false => (letter.max().y + GAP - accent.min().y).max(0.0),
    };
    vec2(letter.center().x - accent.center().x, y)
}
