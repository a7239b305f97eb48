//! Chooses a font for each grapheme cluster, and cuts text into the pieces that are shaped.

use std::ops::Range;

use harfrust::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::{Face, Shaper, accent};

/// Characters in one script that one face can draw.
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub script: Option<Script>,
    pub face: u8,
    /// The accents that are taken from another face, each with its place in the text and that face.
    pub accents: Vec<(usize, char, u8)>,
}

impl Piece {
    pub fn new(range: Range<usize>, script: Option<Script>, face: u8) -> Self {
        Self { range, script, face, accents: Vec::new() }
    }
}

/// Where a grapheme cluster's glyphs come from.
#[derive(Clone, Copy)]
enum Choice {
    Whole(u8),
    /// The letter keeps its face, so that it matches its word, and another lends the accents.
    BorrowingAccents(u8, u8),
    ByCharacter,
}

/// Spaces, digits and accents have no script of their own, and join the piece that they follow.
pub(super) fn pieces(
    text: &str,
    range: Range<usize>,
    faces: &[&Face],
    shaper: &mut Shaper,
) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (start, cluster) in text[range.clone()].grapheme_indices(true) {
        let choice = choose(cluster, faces, shaper);
        for (offset, character) in cluster.char_indices() {
            let at = range.start + start + offset;
            let (end, script) = (at + character.len_utf8(), own_script(character));
            let (face, lender) = match choice {
                Choice::Whole(face) => (face, None),
                Choice::BorrowingAccents(face, lender) => (
                    face,
                    (offset > 0 && !faces[usize::from(face)].has(character)).then_some(lender),
                ),
                Choice::ByCharacter => (face_of(character, faces), None),
            };
            let inherits = harfrust::unicode::script(character.into()) == Script::INHERITED;
            match pieces.last_mut() {
                Some(last) if let Some(lender) = lender => {
                    last.range.end = end;
                    last.accents.push((at, character, lender));
                }
                Some(last)
                    if inherits
                        || (last.face == face
                            && last.script.or(script) == script.or(last.script)) =>
                {
                    last.range.end = end;
                    last.script = last.script.or(script);
                }
                _ => pieces.push(Piece::new(at..end, script, face)),
            }
        }
    }
    pieces
}

fn choose(cluster: &str, faces: &[&Face], shaper: &mut Shaper) -> Choice {
    let mut marks = cluster.chars();
    let Some(letter) = marks.next().filter(|_| !marks.as_str().is_empty()) else {
        return Choice::ByCharacter;
    };
    let (first, script) = (face_of(letter, faces), own_script(letter));
    let (own, mut others) =
        (faces[usize::from(first)], (0..).zip(faces).filter(|&(index, _)| index != first));
    let lends = |other: &Face| {
        let can_borrow =
            |mark| accent::is_centered(mark) && other.outlines().is_some() && other.has(mark);
        marks.clone().all(|mark| own.has(mark) || can_borrow(mark))
    };
    if shaper.covers(own, cluster, script) {
        Choice::Whole(first)
    } else if let Some((lender, _)) = others.clone().find(|(_, other)| lends(other)) {
        Choice::BorrowingAccents(first, lender)
    } else if let Some((other, _)) = others.find(|(_, other)| shaper.covers(other, cluster, script))
    {
        Choice::Whole(other)
    } else {
        Choice::ByCharacter
    }
}

fn face_of(character: char, faces: &[&Face]) -> u8 {
    faces.iter().position(|face| face.has(character)).unwrap_or(0) as u8
}

fn own_script(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::INHERITED, Script::COMMON, Script::UNKNOWN].contains(&script)).then_some(script)
}
