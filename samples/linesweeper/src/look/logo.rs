use super::{ACCENT, INK, blocks::block, color_of, glow};
use crate::rules::Kind;
use bluetick::prelude::*;

const SIDE: f32 = 20.0;

/// Each letter stands for a block of that shape's colour, and `#` for a white one.
const PICTURE: [&str; 11] = [
    "      #   ### #   # ###       ",
    "      #    #  ##  # #         ",
    "      #    #  # # # ##        ",
    "      #    #  #  ## #         ",
    "      ### ### #   # ###       ",
    "                              ",
    " ZZ L   L OOO SSS II  JJJ TT  ",
    "Z   L   L O   S   I I J   T T ",
    "ZZZ L L L OO  SS  II  JJ  TT  ",
    "  Z L L L O   S   I   J   T T ",
    "ZZ   L L  OOO SSS I   JJJ T T ",
];

/// The game's name in blocks, with a light that sweeps across it.
pub fn logo(frame: &mut Frame, center: Vec2, time: f32) {
    glow(frame, center, vec2(900.0, 420.0), ACCENT.with_alpha(0.13));
    let sweep = (time * 22.0) % 90.0 - 12.0;
    for (y, row) in PICTURE.into_iter().enumerate() {
        for (x, letter) in row.chars().enumerate().filter(|&(_, letter)| letter != ' ') {
            let color = "IJLOSTZ".find(letter).map_or(INK, |index| color_of(Kind::ALL[index]));
            let cell = vec2(x as f32, y as f32);
            let lit = (1.0 - (cell.x + 0.4 * cell.y - sweep).abs() / 3.0).max(0.0);
            let at = center + (cell - vec2(14.0, 5.0)) * SIDE - Vec2::Y * 3.0 * lit;
            block(frame, at, SIDE, color.lerp(Color::WHITE, 0.7 * lit));
        }
    }
}
