//! How the things in the arena look. Each is drawn about (0, 0), facing right.

use super::art::{self, depth, glow, stroke};
use crate::world::{Gift, Pilot, Shot, Weapon};
use bluetick::prelude::*;
use std::f32::consts::TAU;

const HULL: [Vec2; 6] = [
    vec2(23.0, -4.0),
    vec2(23.0, 4.0),
    vec2(4.0, 14.0),
    vec2(-16.0, 10.0),
    vec2(-16.0, -10.0),
    vec2(4.0, -14.0),
];

/// Each part has a depth of its own, so that walls that overlap look like one.
pub fn wall(canvas: &mut Draw, area: Rect) {
    let slab = |area, color, depth| Rectangle::new(area).rounded(7.0).color(color).depth(depth);
    let top = area.moved_by(vec2(0.0, -4.0));
    canvas.draw(slab(area.moved_by(vec2(7.0, 11.0)), Color::hex(0x0b101d), depth::SHADOWS));
    canvas.draw(slab(area.moved_by(vec2(0.0, 4.0)), art::GRID, depth::WALL_SIDES));
    canvas.draw(slab(top, art::WALL_EDGE, depth::WALL_EDGES));
    canvas.draw(slab(top.grown(-2.5), art::WALL, depth::WALL_TOPS).rounded(5.0));
    canvas.draw(slab(top.grown(-16.0), Color::hex(0x222e51), depth::WALL_TOPS + 0.5).rounded(3.0));
}

/// `thrust` is 1 at full speed.
pub fn hull(canvas: &mut Draw, color: Color, thrust: f32) {
    let flicker = 1.0 + 0.2 * math::sin(canvas.time() as f32 * 47.0);
    let flame = 3.0 + 13.0 * thrust.min(2.0) * flicker;
    canvas.draw(glow(Vec2::ZERO, 62.0, color.with_alpha(0.35)).depth(depth::TRAILS));
    for y in [-14.0, 14.0] {
        canvas.draw(stroke(vec2(-15.0, y), vec2(-15.0 - flame, y), 5.0, art::FIRE));
        canvas.draw(stroke(vec2(-13.0, y), vec2(5.0, y), 11.0, color.lerp(art::VOID, 0.55)));
    }
    canvas.polygon(&HULL, color);
    canvas.draw(Polygon::new(&HULL).outline(1.5).color(color.lerp(Color::WHITE, 0.55)));
}

/// A ship's shield, and its health once it has lost some.
pub fn condition(canvas: &mut Draw, pilot: &Pilot, shielded: bool) {
    canvas.set_depth(depth::BARS);
    if shielded {
        let bubble = Circle::new(Vec2::ZERO, 34.0 + 1.5 * math::sin(canvas.time() as f32 * 12.0));
        canvas.draw(bubble.color(pilot.seat.color().with_alpha(0.12)));
        canvas.draw(bubble.outline(2.0).color(art::TEXT.with_alpha(0.7)));
    }
    if pilot.health < Pilot::HEALTH {
        let share = pilot.health as f32 / Pilot::HEALTH as f32;
        art::bar(canvas, Rect::new(-22.0, -40.0, 44.0, 5.0), share, pilot.seat.color());
    }
}

/// `recoil` is how far the barrels are driven back.
pub fn gun(canvas: &mut Draw, color: Color, weapon: Weapon, recoil: f32) {
    let (barrels, width, reach): (&[f32], _, _) = match weapon {
        Weapon::Blaster => (&[0.0], 5.0, -3.0),
        Weapon::Ripper => (&[-3.5, 3.5], 3.5, -1.0),
        Weapon::Scatter => (&[-5.0, 0.0, 5.0], 4.0, -7.0),
        Weapon::Lance => (&[0.0], 4.0, 9.0),
    };
    let metal = if weapon == Weapon::Blaster { art::TEXT } else { art::ARMS };
    for (width, color) in [(width + 3.0, art::VOID), (width, metal)] {
        for &y in barrels {
            canvas.draw(stroke(vec2(0.0, y), vec2(Shot::MUZZLE + reach - recoil, y), width, color));
        }
    }
    canvas.circle(Vec2::ZERO, 9.5, art::VOID);
    canvas.draw(Circle::new(Vec2::ZERO, 8.0).outline(2.5).color(metal));
    canvas.circle(Vec2::ZERO, 3.5, color);
}

/// The tail is never longer than the shot has `flown`.
pub fn shot(canvas: &mut Draw, color: Color, weapon: Weapon, flown: f32) {
    let (length, width) = match weapon {
        Weapon::Blaster => (26.0, 7.0),
        Weapon::Ripper => (22.0, 5.0),
        Weapon::Scatter => (10.0, 5.5),
        Weapon::Lance => (320.0, 7.0),
    };
    let tail = vec2(-flown.min(length), 0.0);
    canvas.set_depth(depth::LIGHT);
    canvas.draw(glow(Vec2::ZERO, width * 4.5, color.with_alpha(0.7)));
    canvas.draw(stroke(Vec2::ZERO, tail, width, color));
    canvas.draw(stroke(Vec2::ZERO, tail * 0.6, width * 0.45, Color::WHITE));
}

pub fn color_of(gift: Gift) -> Color {
    if gift == Gift::Repair { art::REPAIR } else { art::ARMS }
}

/// The ring of lamps fills as the pad is restocked, from 0 to 1.
pub fn pickup(canvas: &mut Draw, gift: Gift, stocked: f32) {
    let color = color_of(gift);
    canvas.set_depth(depth::PICKUPS);
    canvas.circle(Vec2::ZERO, 31.0, art::VOID.with_alpha(0.5));
    for lamp in 1..=12 {
        let share = lamp as f32 / 12.0;
        let lit = if share <= stocked { color.with_alpha(0.8) } else { art::WALL };
        canvas.circle(Vec2::from_angle(TAU * (share - 0.25)) * 26.0, 2.0, lit);
    }
    if stocked < 1.0 {
        return;
    }
    let bob = vec2(0.0, 2.0 * math::sin(canvas.time() as f32 * 3.0));
    canvas.draw(glow(bob, 58.0, color.with_alpha(0.45)));
    let lines: &[[f32; 4]] = match gift {
        Gift::Repair => &[[-10.0, 0.0, 10.0, 0.0], [0.0, -10.0, 0.0, 10.0]],
        Gift::Weapon(Weapon::Scatter) => {
            &[[-5.0, 8.0, -12.0, -6.0], [0.0, 6.0, 0.0, -11.0], [5.0, 8.0, 12.0, -6.0]]
        }
        Gift::Weapon(Weapon::Lance) => {
            &[[-10.0, 10.0, 9.0, -9.0], [9.0, -9.0, -1.0, -9.0], [9.0, -9.0, 9.0, 1.0]]
        }
        Gift::Weapon(_) => {
            &[[-11.0, -8.0, 5.0, -8.0], [-5.0, 0.0, 11.0, 0.0], [-11.0, 8.0, 5.0, 8.0]]
        }
    };
    for &[ax, ay, bx, by] in lines {
        canvas.draw(stroke(
            bob + vec2(ax, ay),
            bob + vec2(bx, by),
            4.5,
            color.lerp(art::TEXT, 0.3),
        ));
    }
}
