use super::{MIDDLE, NIGHT, SCREEN, beam, blocks::centered_cells, color_of_level};
use crate::rules::Kind;
use bluetick::prelude::*;

/// The night sky: the level's light on the horizon, stars, and faint pieces that drift down.
/// It keeps no state. Each frame works out the same things from the same seed, further on in time.
pub fn backdrop(frame: &mut Frame, level: u32, time: f32) {
    let light = color_of_level(level);
    frame.clear(NIGHT.lerp(light, 0.05));
    frame.draw(beam(vec2(MIDDLE.x, SCREEN.y), SCREEN, light.with_alpha(0.26)));

    let mut rng = Rng::new(5);
    for _ in 0..70 {
        let twinkle = 0.3 + 0.2 * math::sin(time * rng.range(0.6..2.0) + rng.range(0.0..6.0));
        let color = light.lerp(Color::WHITE, 0.6).with_alpha(twinkle);
        frame.circle(rng.range(Vec2::ZERO..SCREEN), rng.range(0.6..1.4), color);
    }

    for (lane, kind) in Kind::ALL.into_iter().cycle().take(12).enumerate() {
        let side = rng.range(16.0..38.0);
        let fallen = rng.range(0.0..SCREEN.y * 2.0) + time * side * 0.4;
        let at = vec2((lane as f32 + 0.5) * SCREEN.x / 12.0, fallen % (SCREEN.y + 200.0) - 100.0);
        let angle = rng.range(0.0..6.0) + time * rng.range(-0.12..0.12);
        for cell in centered_cells(kind) {
            let center = at + Vec2::from_angle(angle).rotate(cell * side);
            let square = Rectangle::new(Rect::centered(center, Vec2::splat(side - 2.0)));
            frame.draw(square.rounded(4.0).rotation(angle).color(light.with_alpha(0.07)));
        }
    }
}
