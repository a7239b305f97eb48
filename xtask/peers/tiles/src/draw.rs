//! The CPU time of a frame of 1280 by 720, up to the driver.

use crate::level::{self, CELL};
use crate::measure::{Spread, thread_cpu_ns};
use bluetick_render::{DrawList, Renderer, Screen};
use bluetick_scene::prelude::*;
use bluetick_tiles::TileMap;

/// The tiles in view, listed beforehand, so that it costs nothing to find them.
#[derive(Clone)]
struct Sprites(Vec<Sprite>);

impl Object for Sprites {
    fn draw(&self, canvas: &mut Draw) {
        self.0.iter().for_each(|&sprite| canvas.draw(sprite));
    }
}

fn in_view(map: &TileMap) -> Sprites {
    let tiles = map.tiles_in(Rect::new(1.0, 1.0, 1278.0, 718.0)).into_iter();
    let sprite = |tile: bluetick_tiles::Tile| level::sheet().sprite(tile.index() as u32 % 128);
    Sprites(tiles.map(|(cell, tile)| sprite(tile).at(map.center_of(cell))).collect())
}

pub fn run(name: &str, n: i32) -> Option<String> {
    let (mut scene, mut step, mut list) = (Scene::new(), Step::default(), DrawList::new());
    let (side, assets) = (16 * CELL, step.assets_mut());
    assets.set_default_filter(Filter::Nearest);
    assets.texture_from_pixels("sheet", side, side, level::image().as_bytes()).unwrap();
    match name {
        "bluetick" => _ = scene.add(level::map(n), Vec2::ZERO),
        "sprites" => _ = scene.add(in_view(&level::map(n)), Vec2::ZERO),
        _ => return None,
    }
    scene.end_tick(&mut step).unwrap();

    // A frame of one tile costs what wgpu needs to send any frame, which is taken off.
    let (mut renderer, mut least) = (Renderer::offscreen().unwrap(), Scene::new());
    least.add(Sprites(vec![level::sheet().sprite(0)]), Vec2::ZERO);
    least.end_tick(&mut step).unwrap();
    let mut time = |scene: &Scene| {
        // `render` would wait for the last frame itself.
        renderer.wait();
        let start = thread_cpu_ns();
        list.begin(Screen::new(1280, 720));
        scene.draw(&mut Frame::new(&mut list, &step, 1.0));
        assert!(renderer.render(&list, step.assets()).is_presented());
        thread_cpu_ns() - start
    };
    let frames = [(); 601].map(|()| [time(&least), time(&scene)]);
    let [empty, whole] = [0, 1].map(|it| *frames.map(|frame| frame[it]).select_nth_unstable(300).1);
    // The first frame also uploads the pictures.
    let worst = Spread::of(frames[1..].iter().map(|frame| frame[1]).collect()).worst_fields();
    let mut check = Checksum::default();
    check.add(renderer.screenshot(&list, step.assets()).unwrap().as_bytes());
    Some(format!(
        r#""median_ns_per_tick":{},"ns_with_wgpu":{whole},{worst},"check":{}"#,
        whole.saturating_sub(empty),
        check.value()
    ))
}
