//! The palette, the layout and the drawing. Nothing here changes the game.

mod backdrop;
mod blocks;
mod logo;
mod panels;
mod well;
mod widgets;

pub use backdrop::backdrop;
pub use logo::logo;
pub use panels::panels;
pub use well::well;
pub use widgets::{card, label, legend, thousands};

use crate::rules::{COLUMNS, HIDDEN_ROWS, Kind, ROWS};
use bluetick::prelude::*;

/// The screen, whatever the size of the window.
pub const WIDTH: u32 = 960;
pub const HEIGHT: u32 = 640;
pub const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
pub const MIDDLE: Vec2 = vec2(SCREEN.x / 2.0, SCREEN.y / 2.0);

/// The side of a block.
pub const CELL: f32 = 28.0;
const WELL_SIZE: Vec2 = vec2(COLUMNS as f32 * CELL, (ROWS - HIDDEN_ROWS) as f32 * CELL);
/// There is room above it for the two rows that pieces are dealt in.
pub const WELL: Rect = Rect::new(MIDDLE.x - WELL_SIZE.x / 2.0, 58.0, WELL_SIZE.x, WELL_SIZE.y);

pub const NIGHT: Color = Color::hex(0x0a0d1c);
pub const SLATE: Color = Color::hex(0x2a3152);
pub const DIM: Color = Color::hex(0x939cc4);
pub const INK: Color = Color::hex(0xf1f4ff);
pub const ACCENT: Color = Color::hex(0x4fe0e8);
pub const GOLD: Color = Color::hex(0xffd45e);
pub const DANGER: Color = Color::hex(0xff5d78);

pub fn color_of(kind: Kind) -> Color {
    match kind {
        Kind::I => ACCENT,
        Kind::J => Color::hex(0x5b87ff),
        Kind::L => Color::hex(0xff9b4a),
        Kind::O => GOLD,
        Kind::S => Color::hex(0x62dd8a),
        Kind::T => Color::hex(0xbf7bff),
        Kind::Z => DANGER,
    }
}

/// The light of a level, which tints the backdrop and the walls.
pub fn color_of_level(level: u32) -> Color {
    let lights = [0x5b7bff, 0x2fb8d8, 0x35c79a, 0xd9a441, 0xe070c8, 0xa66bff];
    Color::hex(lights[level.saturating_sub(1) as usize % lights.len()])
}

/// The middle of a cell of the board, on the screen.
pub fn center_of((x, y): (i32, i32)) -> Vec2 {
    WELL.min() + (vec2(x as f32, (y - HIDDEN_ROWS) as f32) + 0.5) * CELL
}

/// Two white pictures to tint and stretch: a soft spot, and a fade from nothing at the top.
const SPOT: Texture = Texture::named("spot");
const FADE: Texture = Texture::named("fade");

pub fn load(ctx: &mut Context) -> Result {
    let white = |light: f32| Color::WHITE.with_alpha(light.max(0.0) * light);
    let spot = |x, y| white(1.0 - (vec2(x as f32, y as f32) / 63.5 - 1.0).length());
    let fade = |_, y| white(y as f32 / 63.0);
    ctx.assets_mut().texture_from_image(SPOT, Image::from_fn(128, 128, spot))?;
    ctx.assets_mut().texture_from_image(FADE, Image::from_fn(1, 64, fade))?;
    Ok(())
}

/// Adds a soft oval of light.
pub fn glow(canvas: &mut impl Paint, at: Vec2, size: Vec2, color: Color) {
    canvas.draw(Sprite::new(SPOT).at(at).size(size).tint(color).blend(Blend::Additive));
}

/// A band of light that is brightest at `foot` and fades upwards.
pub fn beam(foot: Vec2, size: Vec2, color: Color) -> Sprite {
    Sprite::new(FADE).origin(vec2(0.5, 1.0)).at(foot).size(size).tint(color).blend(Blend::Additive)
}
