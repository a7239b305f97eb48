use super::blocks::block;
use super::{
    ACCENT, CELL, DANGER, NIGHT, SLATE, WELL, beam, center_of, color_of, color_of_level, glow,
};
use crate::rules::{COLUMNS, HIDDEN_ROWS, LOCK_DELAY, Match, Piece, ROWS, SWEEP_TICKS};
use bluetick::prelude::*;
use std::f32::consts::FRAC_PI_2;

const STONE: Color = Color::hex(0x4a5278);

/// The walls, the stack, and the piece with its shadow. `stone` greys the stack from the floor up.
pub fn well(frame: &mut Frame, game: &Match, stone: f32) {
    walls(frame, game);
    stack(frame, game, stone);
    if let Some(piece) = game.piece() {
        falling(frame, game, piece);
    }
}

fn walls(frame: &mut Frame, game: &Match) {
    let in_danger = game.board.blocks().next().is_some_and(|((_, y), _)| y < HIDDEN_ROWS + 4);
    let light = if in_danger { DANGER } else { color_of_level(game.score.level()) };
    let rim = Rectangle::new(WELL.grown(4.0)).rounded(8.0);
    for (spread, alpha) in [(7.0, 0.07), (3.0, 0.16)] {
        let halo = Rectangle::new(WELL.grown(4.0 + spread)).rounded(8.0 + spread);
        frame.draw(halo.outline(spread).color(light.with_alpha(alpha)));
    }
    frame.draw(rim.color(NIGHT.with_alpha(0.93)));
    frame.draw(rim.outline(2.0).color(light));

    let (corner, size, color) = (WELL.min(), WELL.size(), SLATE.with_alpha(0.33));
    for x in 1..COLUMNS {
        frame.rect(Rect::new(corner.x + x as f32 * CELL - 0.5, corner.y, 1.0, size.y), color);
    }
    for y in 1..ROWS - HIDDEN_ROWS {
        frame.rect(Rect::new(corner.x, corner.y + y as f32 * CELL - 0.5, size.x, 1.0), color);
    }
}

fn stack(frame: &mut Frame, game: &Match, stone: f32) {
    // The broom is a light that crosses the full rows, in columns from the left wall.
    let swept = game.sweeping().map_or(0.0, |ticks| ticks as f32 + frame.alpha());
    let broom = swept / SWEEP_TICKS as f32 * (COLUMNS + 2) as f32;

    for (cell @ (x, y), kind) in game.board.blocks() {
        let greyed = stone * (ROWS + 4) as f32 - (ROWS - y) as f32;
        let (side, color) = match game.board.is_full(y) {
            true => {
                ((x as f32 + 1.5 - broom).clamp(0.0, 1.0), color_of(kind).lerp(Color::WHITE, 0.5))
            }
            false => (1.0, color_of(kind).lerp(NIGHT, 0.1).lerp(STONE, greyed / 4.0)),
        };
        block(frame, center_of(cell), CELL * side, color);
    }

    for y in game.board.full_rows() {
        let reach = broom.min(COLUMNS as f32) * CELL;
        let at = vec2(WELL.min().x + reach, center_of((0, y)).y);
        let light = Color::WHITE.with_alpha(((COLUMNS + 2) as f32 - broom) / 3.0);
        frame.draw(beam(at, vec2(CELL - 2.0, reach), light).rotation(-FRAC_PI_2));
        glow(frame, at, Vec2::splat(CELL * 3.0), light.lerp(ACCENT.with_alpha(0.0), 0.55));
    }
}

fn falling(frame: &mut Frame, game: &Match, piece: Piece) {
    let color = color_of(piece.kind);
    for cell in game.board.landing(piece).cells() {
        let shadow = Rectangle::new(Rect::centered(center_of(cell), Vec2::splat(CELL - 3.0)));
        frame.draw(shadow.rounded(4.0).color(color.with_alpha(0.12)));
        frame.draw(shadow.rounded(4.0).outline(1.5).color(color.with_alpha(0.65)));
    }
    for cell in piece.cells() {
        glow(frame, center_of(cell), Vec2::splat(CELL * 3.6), color.with_alpha(0.3));
    }
    // It pales as its lock delay runs out.
    let color = color.lerp(Color::WHITE, 0.6 * game.rested() as f32 / LOCK_DELAY as f32);
    for cell in piece.cells() {
        block(frame, center_of(cell), CELL, color);
    }
}
