//! The pictures that the pages share.

use bluetick::prelude::*;
use bluetick::render::NineSlice;
use std::f32::consts::TAU;

pub const SLIME: Texture = Texture::named("slime");
pub const GEM: Texture = Texture::named("gem");
pub const RIDGE: Texture = Texture::named("ridge");
pub const TOWERS: Texture = Texture::named("towers");
pub const STRIPES: Texture = Texture::named("stripes");
/// Four floors, a wall's top, its face, grass and earth, each 16 pixels square.
pub const TILES: Texture = Texture::named("tiles");
pub const SHEET: SpriteSheet = SpriteSheet::new(TILES, 16, 16, 8);
const FRAME: Texture = Texture::named("frame");
pub const PANEL: NineSlice =
    NineSlice::new(FRAME, Rect::new(0.0, 0.0, 9.0, 9.0), Rect::new(4.0, 4.0, 1.0, 1.0))
        .filter(Filter::Nearest)
        .scale(3.0);

/// A number from 0 to 1 that depends only on a place.
pub fn noise(x: u32, y: u32) -> f32 {
    Rng::new(u64::from(x) << 32 | u64::from(y)).range(0.0..1.0)
}

pub fn pixel_art(texture: Texture, scale: f32) -> Sprite {
    Sprite::new(texture).filter(Filter::Nearest).scale(scale)
}

pub fn load(ctx: &mut Context) -> Result {
    let assets = ctx.assets_mut();
    assets.texture_from_image(
        SLIME,
        from_rows(SLIME_ROWS, [0x1c4a3c, 0x38a060, 0x6cd878, 0xf4fff0, 0x10201c]),
    )?;
    assets.texture_from_image(
        GEM,
        from_rows(GEM_ROWS, [0x7c1c4c, 0xd8386c, 0xff7c98, 0xfff0f0, 0]),
    )?;
    assets.texture_from_image(
        FRAME,
        from_rows(FRAME_ROWS, [0x0c0a1c, 0xb08040, 0xf0d088, 0, 0x201c40]),
    )?;
    assets.texture_from_image(TILES, Image::from_fn(128, 16, tile))?;
    assets.texture_from_image(RIDGE, Image::from_fn(960, 300, ridge))?;
    assets.texture_from_image(TOWERS, Image::from_fn(480, 110, tower))?;
    let stripe =
        |_, y| Color::hex([0xe04858, 0xf4ecdf, 0xf0b040, 0xf4ecdf, 0xe04858][y as usize / 8]);
    assets.texture_from_image(STRIPES, Image::from_fn(1, 40, stripe))?;
    Ok(())
}

/// A digit is a colour of the palette, and a dot is clear.
fn from_rows(rows: &str, palette: [u32; 5]) -> Image {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize][x as usize] {
            b'.' => Color::TRANSPARENT,
            digit => Color::hex(palette[usize::from(digit - b'0')]),
        }
    })
}

const SLIME_ROWS: &str = "
    ................
    ......0000......
    ....00222200....
    ...0233222220...
    ..023322222210..
    ..022222222210..
    .02224222242210.
    .02224222242110.
    .02222244222110.
    .01222222221110.
    .01111111111110.
    ..000000000000..
    ................";

const GEM_ROWS: &str = "
    ..00000..
    .0332210.
    033222110
    022221110
    .0221110.
    ..02110..
    ...010...
    ....0....";

const FRAME_ROWS: &str = "
    000...000
    022000220
    021111120
    .0144410.
    .0144410.
    .0144410.
    021111120
    022000220
    000...000";

fn tile(x: u32, y: u32) -> Color {
    let (kind, across, grain) = (x / 16, x % 16, noise(x, y));
    let mortar = y % 4 == 3 || (across + y / 4 * 4) % 8 == 7;
    let (color, shade) = match kind {
        0..4 if across == 15 || y == 15 => (0x6c6478, 0.2),
        0..4 => (
            0x9c94a4,
            0.1 * grain + 0.04 * kind as f32 - if across == 0 || y == 0 { 0.08 } else { 0.0 },
        ),
        4 => (0x484058, 0.12 * grain),
        5 => (
            0xb08c80,
            if mortar { 0.5 } else { 0.15 * grain + 0.2 * noise((x + y / 4 * 4) / 8, y / 4) },
        ),
        6 if y < 3 + (noise(x, 0) * 3.0) as u32 => {
            (0x6cc050, if y == 0 { 0.0 } else { 0.15 + 0.15 * grain })
        }
        _ => (0x84583c, if grain > 0.9 { 0.3 } else { 0.08 * grain }),
    };
    Color::hex(color).lerp(Color::BLACK, shade + 0.08)
}

/// White hills whose ends join, a little darker lower down.
fn ridge(x: u32, y: u32) -> Color {
    let wave = |turns: f32, shift: f32| math::sin(x as f32 / 960.0 * TAU * turns + shift);
    let top = 75.0 - 70.0 * wave(1.5, 0.0).abs() * (0.7 + 0.3 * wave(2.0, 1.0))
        + 12.0 * wave(7.0, 2.0)
        + 4.0 * wave(19.0, 0.5)
        + 14.0;
    Color::WHITE.lerp(Color::BLACK, y as f32 / 1200.0).with_alpha(y as f32 - top)
}

fn tower(x: u32, y: u32) -> Color {
    let top = (noise(x / 24, 1) * 80.0) as u32;
    let is_window = x % 24 > 2 && x % 24 < 22 && x % 4 < 2 && y % 5 < 2 && y > top + 3;
    match noise(x / 4, y / 5) {
        _ if y < top || x.is_multiple_of(24) && y < 90 => Color::TRANSPARENT,
        lit @ 0.72.. if is_window => {
            Color::hex(0xffc870).lerp(Color::hex(0x403048), (1.0 - lit) * 3.0)
        }
        _ => Color::hex(0x0e0c20).lerp(Color::hex(0x1c1838), noise(x / 24, 2)),
    }
}
