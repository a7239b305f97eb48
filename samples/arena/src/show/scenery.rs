use super::art::{self, depth};
use crate::world::map::{self, AREA, TILE};
use bluetick::prelude::*;

/// The stars, the deck and the fence round it.
#[derive(Clone)]
pub struct Scenery;

impl Object for Scenery {
    fn draw(&self, canvas: &mut Draw) {
        canvas.set_depth(depth::DECK);
        stars(canvas);
        canvas.rect(AREA, art::DECK);
        let (min, max, tiles) = (AREA.min(), AREA.max(), (AREA.size() / TILE).as_uvec2());
        for x in (1..tiles.x).map(|column| min.x + column as f32 * TILE) {
            canvas.line(vec2(x, min.y), vec2(x, max.y), 1.5, art::GRID);
        }
        for y in (1..tiles.y).map(|row| min.y + row as f32 * TILE) {
            canvas.line(vec2(min.x, y), vec2(max.x, y), 1.5, art::GRID);
        }
        for (radius, width) in [(1.3 * TILE, 3.0), (1.55 * TILE, 8.0)] {
            canvas.draw(Circle::new(Vec2::ZERO, radius).outline(width).color(art::GRID));
        }
        for at in map::landings() {
            let pad = Rectangle::new(Rect::centered(at, Vec2::splat(44.0))).rounded(8.0);
            canvas.draw(pad.rotation(std::f32::consts::FRAC_PI_4).outline(3.0).color(art::WALL));
        }
        fence(canvas);
    }
}

/// The same stars in every frame. They drift with the view, and so seem far below.
fn stars(canvas: &mut Draw) {
    let (mut sky, eye) = (Rng::new(7), canvas.visible_area().center());
    for _ in 0..420 {
        let (at, near) = (sky.range(AREA.min()..AREA.max()) * 1.2, sky.range(0.0..1.0));
        let at = at + eye * (0.7 - 0.3 * near);
        if !AREA.contains(at) {
            canvas.circle(at, 1.0 + near, art::TEXT.with_alpha(0.2 + 0.5 * near));
        }
    }
}

fn fence(canvas: &mut Draw) {
    let hum = 0.16 + 0.04 * math::sin(canvas.time() as f32 * 2.0);
    let (min, max) = (AREA.min() - 2.0, AREA.max() + 2.0);
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
    for side in corners.windows(2) {
        for (width, alpha) in [(26.0, hum / 2.0), (12.0, hum), (3.0, 1.0)] {
            canvas.draw(art::stroke(side[0], side[1], width, art::FENCE.with_alpha(alpha)));
        }
    }
}
