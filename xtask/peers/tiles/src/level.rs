//! The map: a full background, and floors in every eighth row.

use crate::{measure, rng};
use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, Layer, TileMap, TileSet, TileShape};

/// So 64 columns fill a screen 1,280 wide.
pub const CELL: u32 = 20;
/// The types of each layer, in a sheet of 16 by 16.
const KINDS: u32 = 128;

/// A number below `KINDS`, which is the same in a map of any size.
pub fn kind(x: i32, y: i32) -> u32 {
    (rng::scramble((y as u64) << 32 | x as u64) % u64::from(KINDS)) as u32
}

pub fn image() -> Image {
    Image::from_fn(16 * CELL, 16 * CELL, |x, y| Color::rgb(x as u8, y as u8, (x / CELL) as u8))
}

pub fn sheet() -> SpriteSheet {
    SpriteSheet::new(Texture::named("sheet"), CELL, CELL, 16)
}

pub fn map(n: i32) -> TileMap {
    let mut set = TileSet::new();
    let [back, solid] =
        [TileShape::NONE, TileShape::full()].map(|it| set.add_sheet(sheet(), KINDS, &it).unwrap());
    let mut map = TileMap::new(set);
    for name in ["back", "ground"] {
        map.add_layer(Layer::new(name, n as u32, n as u32, Vec2::splat(CELL as f32))).unwrap();
    }
    for (x, y) in (0..n).flat_map(|y| (0..n).map(move |x| (x, y))) {
        map.set(Cell::new(0, x, y), back[kind(x, y) as usize]);
        map.set(Cell::new(1, x, y), (y % 8 == 7).then(|| solid[kind(y, x) as usize]));
    }
    map
}

/// By the growth of the process, so the allocator's own share counts.
pub fn memory(n: i32) -> String {
    let before = measure::peak_rss_mib();
    let (mut scene, mut step) = (Scene::new(), Step::default());
    scene.add(map(n), Vec2::ZERO);
    scene.end_tick(&mut step).unwrap();
    let bytes = (measure::peak_rss_mib() - before) * 1024.0 * 1024.0;
    format!(r#""bytes_a_cell":{:.3}"#, bytes / (2.0 * f64::from(n * n)))
}
