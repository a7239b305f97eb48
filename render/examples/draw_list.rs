//! Records a frame and prints what it shows. It needs no window or GPU.

use bluetick_render::glam::vec2;
use bluetick_render::{Assets, Camera, Color, DrawList, Paint, Screen, Text, Viewport};

fn main() {
    let assets = Assets::new();
    let mut list = DrawList::new();
    list.begin(Screen::new(640, 360));

    let world = list.world(Camera::at(vec2(1000.0, 0.0)).with_zoom(2.0));
    for post in 0..100 {
        world.circle(vec2(post as f32 * 100.0, 0.0), 10.0, Color::GOLD);
    }

    let title = Text::new("Three posts of a hundred are in view").size(20.0);
    println!("the title measures {}", assets.measure(&title));
    list.overlay(Viewport::FULL).draw(title.at(vec2(320.0, 20.0)).centered());

    for item in list.items(&assets) {
        println!("{:?} at {}", item.kind(), item.position());
    }
}
