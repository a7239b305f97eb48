//! The palette, the order of layers, and the strokes that everything else is drawn with.

use bluetick::prelude::*;

pub const VOID: Color = Color::hex(0x060812);
pub const DECK: Color = Color::hex(0x111829);
pub const GRID: Color = Color::hex(0x1b2540);
pub const WALL: Color = Color::hex(0x2a3860);
pub const WALL_EDGE: Color = Color::hex(0x4c619e);
pub const FENCE: Color = Color::hex(0x7c8cff);
pub const ARMS: Color = Color::hex(0xd29bff);
pub const REPAIR: Color = Color::hex(0x6ef3c5);
pub const FIRE: Color = Color::hex(0xffd9a0);
pub const DANGER: Color = Color::hex(0xff3b4e);
pub const TEXT: Color = Color::hex(0xeef2ff);
pub const FAINT: Color = Color::hex(0x8d9ac4);

/// Depths, from the bottom up.
pub mod depth {
    pub const DECK: f32 = -9.0;
    pub const MARKS: f32 = -8.0;
    pub const SHADOWS: f32 = -7.0;
    pub const WALL_SIDES: f32 = -6.0;
    pub const WALL_EDGES: f32 = -5.0;
    pub const WALL_TOPS: f32 = -4.0;
    pub const PICKUPS: f32 = -3.0;
    pub const TRAILS: f32 = -2.0;
    pub const GUNS: f32 = 1.0;
    pub const LIGHT: f32 = 2.0;
    pub const BARS: f32 = 3.0;
}

const GLOW: Texture = Texture::named("glow");

pub fn load(ctx: &mut Context) -> Result {
    let spot = Image::from_fn(64, 64, |x, y| {
        let near = (1.0 - vec2(x as f32, y as f32).distance(Vec2::splat(31.5)) / 31.5).max(0.0);
        Color::WHITE.with_alpha(near * near)
    });
    ctx.assets_mut().texture_from_image(GLOW, spot)?;
    Ok(())
}

/// A soft spot of light.
pub fn glow(at: Vec2, radius: f32, color: Color) -> Sprite {
    Sprite::new(GLOW).at(at).size(Vec2::splat(radius * 2.0)).tint(color).blend(Blend::Additive)
}

/// A line with round ends.
pub fn stroke(from: Vec2, to: Vec2, width: f32, color: Color) -> Line {
    Line::new(from, to).width(width).round_ends().color(color)
}

/// Text, placed by its middle.
pub fn label(words: &str, at: Vec2, size: f32, color: Color) -> Text<'_> {
    Text::new(words).at(at).size(size).color(color).centered()
}

/// Text, placed by the middle of its left (`side` 0) or right (`side` 1) end.
pub fn label_from(side: f32, words: &str, at: Vec2, size: f32, color: Color) -> Text<'_> {
    label(words, at, size, color).origin(vec2(side, 0.5))
}

/// A dark ground for text.
pub fn plate(area: Rect) -> Rectangle {
    Rectangle::new(area).rounded(7.0).color(VOID.with_alpha(0.75))
}

/// A bar that is filled from the left, by a share from 0 to 1.
pub fn bar(canvas: &mut impl Paint, area: Rect, share: f32, color: Color) {
    let filled = Rect::from_corners(area.min(), area.min() + area.size() * vec2(share, 1.0));
    canvas.draw(Rectangle::new(area).rounded(3.0).color(WALL));
    canvas.draw(Rectangle::new(filled).rounded(3.0).color(color));
}

/// Dims the screen and puts a panel on it.
pub fn dialog(frame: &mut Frame, area: Rect, trim: Color) {
    frame.rect(Rect::from_corners(Vec2::ZERO, frame.size()), VOID.with_alpha(0.6));
    let panel = Rectangle::new(area).rounded(16.0);
    frame.draw(panel.color(DECK));
    frame.draw(panel.outline(2.0).color(trim));
}
