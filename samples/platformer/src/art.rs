//! The sprites, the particles and the sky.

use bluetick::prelude::*;
use bluetick::render::{Gradient, Light, NineSlice, Particles};
use bluetick::tiles::{AnimatedSprite, AnimationClip, Animator};
use bluetick::ui::Theme;
use std::sync::Arc;

const STEEL: Texture = Texture::named("steel.png");
pub const FLAME: Color = Color::hex(0xffb060);

pub const DUST: Particles = (Particles::new().square().life(0.2..0.45).speed(10.0..45.0))
    .direction(-3.1..0.0)
    .size(1.0..3.0)
    .drag(3.0)
    .color(Color::hex(0xf0e4d0));
pub const SPARKS: Particles = (Particles::new().square().life(0.3..0.7).speed(30.0..110.0))
    .size(2.0..3.0)
    .size_curve(&[1.0, 0.0])
    .drag(3.0)
    .color_curve(&[Color::hex(0xfffbe0), Color::GOLD, Color::ORANGE])
    .depth(20.0);
pub const EMBERS: Particles =
    SPARKS.life(0.8..1.6).speed(10.0..40.0).direction(-2.2..-0.9).gravity(vec2(0.0, -70.0));
pub const SHARDS: Particles = (Particles::new().square().life(0.4..0.8).speed(50.0..150.0))
    .direction(-2.8..-0.3)
    .size(2.0..4.0)
    .gravity(vec2(0.0, 600.0))
    .depth(2.0);

/// Game-wide data.
#[derive(Clone)]
pub struct Art {
    pub things: Arc<AnimatedSprite>,
    /// One for each player.
    pub heroes: [Animator; 2],
    pub boss: Animator,
    pub orb: AnimationClip,
    pub coin: Sprite,
    /// Lost, and whole.
    pub hearts: [Sprite; 2],
}

pub fn load(ctx: &mut Context) -> Result {
    ctx.assets_mut().set_default_filter(Filter::Nearest);
    ctx.assets_mut().load_texture(STEEL)?;
    let things = ctx.load_sprite("things.aseprite")?;
    let still = |tag| things.clip(tag).map(|clip| clip.sprite(0));
    let mut animator = |file, tag| Animator::new(&ctx.load_sprite(file)?, tag);
    let art = Art {
        heroes: [animator("hero.aseprite", "idle")?, animator("friend.aseprite", "idle")?],
        boss: animator("boss.aseprite", "fly")?,
        orb: things.clip("orb")?,
        coin: still("coin")?,
        hearts: [still("heart-lost")?, still("heart")?],
        things: things.into(),
    };
    let mut theme = Theme::new();
    theme.backdrop = theme.backdrop.with_alpha(0.2);
    ctx.set_data(theme);
    ctx.set_data(art);
    Ok(())
}

pub fn steel(size: Vec2) -> NineSlice {
    NineSlice::new(STEEL, Rect::new(0.0, 0.0, 12.0, 12.0), Rect::new(4.0, 4.0, 4.0, 5.0))
        .over(Rect::centered(Vec2::ZERO, size))
}

/// A light that flickers, and is fainter the brighter its level is.
pub fn draw_glow(canvas: &mut Draw, at: Vec2, radius: f32, color: Color) {
    let beat = canvas.time() as f32 * 9.0 + canvas.transform().position.y;
    let flicker = 1.0 + 0.02 * (math::sin(beat) + math::sin(beat * 1.7));
    let darkness = canvas.data::<crate::level::Layout>().darkness;
    canvas.draw(Light::point(at, radius * flicker).color(color).intensity(darkness * 1.7));
}

pub fn draw_sky(frame: &mut Frame, [top, horizon]: [Color; 2]) {
    let screen = Rect::from_corners(Vec2::ZERO, frame.size());
    frame.draw(Rectangle::new(screen).material(Gradient::vertical(top, horizon)));
}

/// What drifts through the air, by the name that a level gives it.
pub fn weather(name: &str) -> Result<(Particles, f32)> {
    let drifting = (Particles::new().square().life(3.0..6.0).size(1.0..2.0))
        .area(Rect::centered(Vec2::ZERO, crate::SCREEN * 1.6))
        .color_curve(&[Color::TRANSPARENT, Color::WHITE, Color::WHITE, Color::TRANSPARENT])
        .depth(20.0);
    let falling = drifting.speed(15.0..40.0).direction(1.8..2.4);
    match name {
        "leaves" => Ok((falling.colors(Color::hex(0x94d464), Color::GOLD), 10.0)),
        "motes" => Ok((drifting.speed(2.0..8.0).color(Color::hex(0xa0f0ff)), 14.0)),
        "snow" => Ok((falling.color(Color::hex(0xf0f4ff)), 90.0)),
        _ => Err(Error::new(format!("the weather {name:?} is not leaves, motes or snow"))),
    }
}
