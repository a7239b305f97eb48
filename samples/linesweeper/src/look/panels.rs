use super::blocks::{block, centered_cells};
use super::widgets::{label, pane, thousands};
use super::{DIM, GOLD, INK, SLATE, WELL, color_of, color_of_level};
use crate::rules::{Kind, LINES_PER_LEVEL, Match, TICKS_PER_SECOND};
use bluetick::prelude::*;

const WIDE: f32 = 164.0;
/// The middles of the two columns.
const LEFT: f32 = WELL.min().x - 28.0 - WIDE / 2.0;
const RIGHT: f32 = WELL.max().x + 28.0 + WIDE / 2.0;
const TOP: f32 = WELL.min().y;
/// The top of the two panels of figures, which end level with the well.
const LOW: f32 = WELL.max().y - 166.0;

/// What stands beside the well: the hold, the queue and the figures.
pub fn panels(frame: &mut Frame, game: &Match, best: u32) {
    let score = &game.score;

    panel(frame, "HOLD", vec2(LEFT, TOP), 120.0);
    if let Some(kind) = game.held {
        let color = if game.can_hold { color_of(kind) } else { SLATE.lerp(DIM, 0.3) };
        shape(frame, kind, vec2(LEFT, TOP + 72.0), 26.0, color);
    }

    panel(frame, "NEXT", vec2(RIGHT, TOP), 374.0);
    for (place, kind) in game.bag.preview().enumerate() {
        let (y, side) = if place == 0 { (72.0, 26.0) } else { (84.0 + 62.0 * place as f32, 20.0) };
        shape(frame, kind, vec2(RIGHT, TOP + y), side, color_of(kind));
    }

    panel(frame, "LEVEL", vec2(LEFT, LOW), 170.0);
    frame.draw(label(&score.level().to_string(), vec2(LEFT, LOW + 54.0), 36.0));
    for line in 0..LINES_PER_LEVEL {
        let done = line < score.lines % LINES_PER_LEVEL;
        let color = if done { color_of_level(score.level()).lerp(INK, 0.25) } else { SLATE };
        let pip =
            Rect::centered(vec2(LEFT + (line as f32 - 4.5) * 13.0, LOW + 88.0), vec2(11.0, 6.0));
        frame.draw(Rectangle::new(pip).rounded(2.0).color(color));
    }
    let seconds = game.ticks / TICKS_PER_SECOND;
    figure(frame, "LINES", &score.lines.to_string(), vec2(LEFT, LOW + 118.0));
    figure(
        frame,
        "TIME",
        &format!("{}:{:02}", seconds / 60, seconds % 60),
        vec2(LEFT, LOW + 145.0),
    );

    panel(frame, "SCORE", vec2(RIGHT, LOW), 170.0);
    frame.draw(label(&thousands(score.points), vec2(RIGHT, LOW + 54.0), 26.0).color(GOLD));
    let ready = if score.last_was_hard { GOLD } else { SLATE };
    let badge = Rectangle::new(Rect::centered(vec2(RIGHT, LOW + 101.0), vec2(128.0, 24.0)));
    frame.draw(badge.rounded(12.0).outline(1.0).color(ready));
    frame.draw(label("B2B × 1.5", vec2(RIGHT, LOW + 101.0), 12.0).color(ready));
    figure(frame, "BEST", &thousands(best.max(score.points)), vec2(RIGHT, LOW + 145.0));
}

fn panel(frame: &mut Frame, heading: &str, top: Vec2, height: f32) {
    pane(frame, Rect::new(top.x - WIDE / 2.0, top.y, WIDE, height), 0.72);
    frame.draw(label(heading, top + Vec2::Y * 21.0, 13.0).color(DIM));
}

fn figure(frame: &mut Frame, name: &str, value: &str, at: Vec2) {
    let edge = Vec2::X * 64.0;
    frame.draw(label(name, at - edge, 12.0).origin(vec2(0.0, 0.5)).color(DIM));
    frame.draw(label(value, at + edge, 17.0).origin(vec2(1.0, 0.5)));
}

fn shape(frame: &mut Frame, kind: Kind, center: Vec2, side: f32, color: Color) {
    for cell in centered_cells(kind) {
        block(frame, center + cell * side, side, color);
    }
}
