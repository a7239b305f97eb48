use crate::look::{self, ACCENT, GOLD, INK, NIGHT, WELL};
use crate::rules::{Clear, Kind, Spin};
use bluetick::prelude::*;
use serde::Serialize;

/// The middle of the space under the hold, where words hide nothing that the player needs.
const BESIDE_WELL: Vec2 = vec2(WELL.min().x - 110.0, 314.0);
/// What is left of its speed after a tick.
const DRAG: f32 = 0.86;

/// Words that glide to a stop and fade.
#[derive(Clone, Serialize)]
struct Callout {
    text: String,
    size: f32,
    color: Color,
    /// In pixels a tick.
    velocity: Vec2,
    ticks_left: u32,
}

/// Names a clear and its points beside the well, in place of the last one.
pub fn announce_clear(scene: &mut Scene, clear: Clear) {
    for (_, earlier) in scene.iter_mut::<Callout>() {
        earlier.ticks_left = earlier.ticks_left.min(3);
    }

    let violet = look::color_of(Kind::T);
    let name = ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][clear.lines as usize];
    let (size, color) = if clear.lines == 4 { (44.0, ACCENT) } else { (26.0, INK) };
    let combo = format!("COMBO × {}", clear.combo);
    let points = format!("+{}", look::thousands(clear.points));
    let mut lines = vec![
        (clear.back_to_back, "BACK-TO-BACK", 19.0, GOLD),
        (clear.spin == Spin::Mini, "MINI T-SPIN", 24.0, violet),
        (clear.spin == Spin::Full, "T-SPIN", 40.0, violet),
        (clear.lines > 0, name, size, color),
        (clear.combo > 0, &combo, 19.0, look::color_of(Kind::S)),
        (clear.clean_sweep, "CLEAN SWEEP", 22.0, GOLD),
        (true, &points, 20.0, INK),
    ];
    lines.retain(|&(earned, ..)| earned);

    let height: f32 = lines.iter().map(|&(_, _, size, _)| size + 8.0).sum();
    let mut top = BESIDE_WELL - vec2(30.0, height / 2.0);
    for (_, text, size, color) in lines {
        let velocity = Vec2::X * 30.0 * (1.0 - DRAG);
        let callout = Callout { text: text.into(), size, color, velocity, ticks_left: 100 };
        scene.add(callout, top + Vec2::Y * (size + 8.0) / 2.0);
        top.y += size + 8.0;
    }
}

pub fn announce_level(scene: &mut Scene, level: u32) {
    let (text, color) = (format!("LEVEL {level}"), look::color_of_level(level).lerp(INK, 0.4));
    let callout = Callout { text, size: 40.0, color, velocity: Vec2::NEG_Y * 6.0, ticks_left: 80 };
    scene.add(callout, WELL.center() - Vec2::Y * 90.0);
}

impl Object for Callout {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.velocity);
        self.velocity *= DRAG;
        self.ticks_left = self.ticks_left.saturating_sub(1);
        me.set_for_deletion(self.ticks_left == 0);
    }

    fn draw(&self, canvas: &mut Draw) {
        let alpha = (self.ticks_left as f32 / 20.0).min(1.0);
        let text = look::label(&self.text, Vec2::ZERO, self.size);
        let halo = canvas.assets().measure(&text) * vec2(1.7, 2.4);
        look::glow(canvas, Vec2::ZERO, halo, self.color.with_alpha(0.4 * alpha));
        canvas.draw(text.at(vec2(1.0, 2.0)).color(NIGHT.with_alpha(alpha)));
        canvas.draw(text.color(self.color.with_alpha(alpha)));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
