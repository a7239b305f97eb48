use super::NIGHT;
use crate::rules::{Kind, Piece};
use bluetick::prelude::*;

/// One block in a square of this side: a dark base, a face, and a shine along its top.
pub fn block(canvas: &mut impl Paint, center: Vec2, side: f32, color: Color) {
    let mut layer = |down: f32, size: Vec2, round: f32, color| {
        let area = Rect::centered(center + Vec2::Y * down * side, size * side);
        canvas.draw(Rectangle::new(area).rounded(round * side).color(color));
    };
    layer(0.0, vec2(0.93, 0.93), 0.15, color.lerp(NIGHT, 0.38));
    layer(-0.055, vec2(0.93, 0.82), 0.15, color);
    layer(-0.02, vec2(0.57, 0.46), 0.08, color.lerp(NIGHT, 0.1));
    layer(-0.36, vec2(0.68, 0.07), 0.04, color.lerp(Color::WHITE, 0.55));
}

/// The middles of a shape's blocks, counted in blocks from the middle of the whole.
pub fn centered_cells(kind: Kind) -> [Vec2; 4] {
    let cells = Piece::new(kind).cells().map(|(x, y)| vec2(x as f32, y as f32));
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| cells.into_iter().fold(cells[0], pick);
    let middle = corner(Vec2::min).midpoint(corner(Vec2::max));
    cells.map(|cell| cell - middle)
}
