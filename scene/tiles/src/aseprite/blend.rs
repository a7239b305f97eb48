//! The blend modes, rounded as Aseprite rounds them. Colours are not premultiplied.

use glam::DVec3;

/// How many there are.
pub(super) const MODES: u16 = 19;

type Wide = [i32; 4];

/// Of two numbers in 255ths.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// It stops at 255, and nothing divided is nothing.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

pub(super) fn blend(mode: u16, under: [u8; 4], over: [u8; 4], opacity: u8) -> [u8; 4] {
    let (under, mut over) = (under.map(i32::from), over.map(i32::from));
    over[3] = multiply(over[3], opacity.into());
    let mut result = cover(under, over);
    // A mode counts only as far as there is something under it.
    if mode != 0 && under[3] != 0 {
        let mixed = cover(under, mix(mode, under, over));
        for share in [under[3], multiply(under[3], over[3])] {
            result = std::array::from_fn(|i| result[i] + multiply(mixed[i] - result[i], share));
        }
    }
    result.map(|part| part as u8)
}

fn cover(under: Wide, over: Wide) -> Wide {
    let alpha = over[3] + under[3] - multiply(under[3], over[3]);
    let part =
        |i: usize| if i == 3 { alpha } else { under[i] + (over[i] - under[i]) * over[3] / alpha };
    if alpha == 0 { [0; 4] } else { std::array::from_fn(part) }
}

/// The mode's colour, with the alpha of what is over.
fn mix(mode: u16, under: Wide, over: Wide) -> Wide {
    let [r, g, b] = if (12..=15).contains(&mode) {
        let [under, over] =
            [under, over].map(|[r, g, b, _]| DVec3::new(r.into(), g.into(), b.into()) / 255.0);
        let color = match mode {
            12 => with_luminosity(with_saturation(over, under), under),
            13 => with_luminosity(with_saturation(under, over), under),
            14 => with_luminosity(over, under),
            _ => with_luminosity(under, over),
        };
        color.to_array().map(|part| (part * 255.0) as i32)
    } else {
        [0, 1, 2].map(|i| mix_part(mode, under[i], over[i]))
    };
    [r, g, b, over[3]]
}

fn mix_part(mode: u16, under: i32, over: i32) -> i32 {
    let screen = |a, b| a + b - multiply(a, b);
    let hard_light = |a, b| if b < 128 { multiply(a, 2 * b) } else { screen(a, 2 * b - 255) };
    match mode {
        1 => multiply(under, over),
        2 => screen(under, over),
        3 => hard_light(over, under),
        4 => under.min(over),
        5 => under.max(over),
        6 => divide(under, 255 - over),
        7 => 255 - divide(255 - under, over),
        8 => hard_light(under, over),
        9 => soft_light(f64::from(under) / 255.0, f64::from(over) / 255.0),
        10 => (under - over).abs(),
        11 => under + over - 2 * multiply(under, over),
        16 => (under + over).min(255),
        17 => (under - over).max(0),
        _ => divide(under, over),
    }
}

fn soft_light(under: f64, over: f64) -> i32 {
    let lifted =
        if under > 0.25 { under.sqrt() } else { ((16.0 * under - 12.0) * under + 4.0) * under };
    let room = if over > 0.5 { lifted - under } else { under * (1.0 - under) };
    ((under + (2.0 * over - 1.0) * room) * 255.0 + 0.5) as i32
}

fn luminosity(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn with_saturation(color: DVec3, like: DVec3) -> DVec3 {
    let [own, wanted] = [color, like].map(|it| it.max_element() - it.min_element());
    if own > 0.0 { (color - color.min_element()) * wanted / own } else { DVec3::ZERO }
}

fn with_luminosity(color: DVec3, like: DVec3) -> DVec3 {
    let mut color = color + (luminosity(like) - luminosity(color));
    let (grey, least, most) = (luminosity(color), color.min_element(), color.max_element());
    if least < 0.0 {
        color = grey + (color - grey) * grey / (grey - least);
    }
    if most > 1.0 {
        color = grey + (color - grey) * (1.0 - grey) / (most - grey);
    }
    color
}
