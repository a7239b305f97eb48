//! The ready-made effects, each over a quarter of the screen.

use crate::{INK, Page, landscape};
use bluetick::prelude::*;
use bluetick::render::{Bloom, Blur, Effect, Grading, Vignette};

#[derive(Clone, Default)]
pub struct Effects;

impl Page for Effects {
    const CAPTION: &str = "Effects over a whole view";

    fn draw(&self, frame: &mut Frame) {
        let effects: [(&str, Effect); 4] = [
            ("Bloom", Bloom::new().threshold(0.85).radius(48.0).strength(0.4).into()),
            ("Blur", Blur::new(10.0).into()),
            ("Vignette", Vignette::new(1.0).start(0.2).into()),
            (
                "Grading",
                Grading::new().saturation(0.1).contrast(1.25).tint(Color::hex(0xffe0b0)).into(),
            ),
        ];
        for (index, (name, effect)) in effects.into_iter().enumerate() {
            let viewport = Viewport::split(4, index);
            landscape::draw(frame, viewport);
            frame.effect_in(viewport, effect);
            frame
                .overlay(viewport)
                .draw(Text::new(name).size(22.0).at(vec2(16.0, 12.0)).outline(2.0, INK));
        }
    }
}
