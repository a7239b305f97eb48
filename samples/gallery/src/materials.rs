//! Materials on sprites and text, and a render target behind a CRT.

use crate::{INK, PAPER, Page, SCREEN, art, landscape};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Material};

const FLASH: Material = Material::named("flash.wgsl");
const PALETTE: Material = Material::named("palette.wgsl");
const OUTLINE: Material = Material::named("outline.wgsl");
const DISSOLVE: Material = Material::named("dissolve.wgsl");
const RAINBOW: Material = Material::named("rainbow.wgsl");
const CRT: Material = Material::named("crt.wgsl");
const LAVA: Texture = Texture::named("lava");
const BROADCAST: Texture = Texture::named("broadcast");

#[derive(Clone, Default)]
pub struct Materials;

impl Page for Materials {
    const CAPTION: &str = "Materials: a WGSL function on a sprite, on text, or on a render target";

    fn init(&mut self, ctx: &mut Context) -> Result {
        for material in [FLASH, PALETTE, OUTLINE, DISSOLVE, RAINBOW, CRT] {
            _ = ctx.assets_mut().load_material(material)?;
        }
        let colors = [0x300c18, 0x701820, 0xe04828, 0xffa030, 0xfff8c0];
        ctx.assets_mut().texture_from_image(
            LAVA,
            Image::from_fn(5, 1, |x, _| Color::hex(colors[x as usize])),
        )?;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time() as f32;
        frame.draw(Rectangle::new(SCREEN).material(Gradient::vertical(Color::hex(0x2c2858), INK)));
        frame.draw(
            Text::new("Materials")
                .size(56.0)
                .at(vec2(52.0, 36.0))
                .material(RAINBOW.with("time", time)),
        );

        let looks = [
            ("Hit flash", FLASH.with("amount", 1.0 - (time * 0.8).fract())),
            ("Palette swap", PALETTE.with("palette", LAVA)),
            ("Outline", OUTLINE.with("color", Color::GOLD)),
            ("Dissolve", DISSOLVE.with("amount", 0.5 - 0.5 * math::cos(time * 1.5))),
        ];
        for (index, (name, material)) in (0..).zip(looks) {
            let at = vec2(130.0, 200.0) + ivec2(index % 2, index / 2).as_vec2() * 170.0;
            let shadow = Rectangle::new(Rect::centered(at + vec2(0.0, 44.0), vec2(130.0, 30.0)))
                .blend(Blend::Multiply);
            frame.draw(shadow.material(Gradient::radial(Color::BLACK, Color::WHITE)));
            frame.draw(art::pixel_art(art::SLIME, 8.0).at(at).material(material));
            frame.draw(Text::new(name).at(at + vec2(0.0, 74.0)).centered().color(PAPER));
        }

        frame.render_to(BROADCAST, 480, 270, |frame| landscape::draw(frame, Viewport::FULL));
        let tube = Rect::new(432.0, 150.0, 480.0, 270.0);
        frame.draw(
            Rectangle::new(tube.grown(16.0))
                .rounded(22.0)
                .material(Gradient::vertical(Color::hex(0x686078), Color::hex(0x383048))),
        );
        frame.draw(
            Sprite::new(BROADCAST)
                .at(tube.center())
                .filter(Filter::Linear)
                .material(CRT.with("lines", 90.0)),
        );
    }
}
