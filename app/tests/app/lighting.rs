//! Which of a scene's bodies cast shadows.
#![cfg(feature = "window")]

use crate::*;
use bluetick::render::{Light, Lighting};
use bluetick::tiles::{Cell, Layer, TileMap, TileSet, TileShape, TileType};

#[derive(Clone)]
struct Lamp;

impl Object for Lamp {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(12.0))
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Light::point(Vec2::ZERO, 2000.0));
    }
}

#[derive(Clone)]
struct Wall(Body);

impl Object for Wall {
    fn body(&self) -> Option<Body> {
        Some(self.0.clone())
    }
}

struct Room(Scene);

impl State for Room {
    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.0.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::WHITE);
        self.0.draw(frame);
    }
}

fn casts_shadow(object: impl Object, is_visible: bool) -> bool {
    let mut scene = Scene::new();
    scene.add(Lamp, vec2(20.0, 50.0));
    let object = scene.add(object, vec2(100.0, 50.0));
    scene.node_mut(object).unwrap().set_visible(is_visible);
    scene.set_lighting(Lighting::new(Color::BLACK).shadow_mask(1));
    let image = Harness::start(App::new("Room").size(200, 100), || Room(scene))
        .unwrap()
        .step(2)
        .screenshot()
        .unwrap();
    assert!(image.pixel(60, 50).r() > 200, "a lamp is not hidden by its own body");
    image.pixel(180, 50) == Color::BLACK
}

fn map(shape: TileShape) -> TileMap {
    let mut tiles = TileSet::new();
    let tile = tiles
        .add(
            TileType::new(Texture::named("none"), Rect::new(0.0, 0.0, 16.0, 16.0))
                .with_shape(shape),
        )
        .unwrap();
    let mut map = TileMap::new(tiles);
    let layer = map.add_layer(Layer::new("walls", 1, 2, Vec2::splat(16.0))).unwrap();
    map.style_mut(layer).offset = vec2(0.0, -16.0);
    (0..2).for_each(|y| _ = map.set(Cell::new(layer, 0, y), tile));
    map
}

#[test]
#[ignore = "needs a graphics adapter"]
fn solid_visible_bodies_and_tiles_do() {
    let block = || Body::rect(Vec2::splat(30.0));
    assert!(
        [block(), block().fixed(), Body::circle(15.0)]
            .into_iter()
            .all(|it| casts_shadow(Wall(it), true))
    );
    assert!(
        ![block().sensor(), block().layers(2), block().fixed().one_way(Vec2::NEG_X)]
            .into_iter()
            .any(|it| casts_shadow(Wall(it), true))
    );
    assert!(!casts_shadow(Wall(block()), false));
    assert!(
        casts_shadow(map(TileShape::full()), true)
            && !casts_shadow(map(TileShape::full().one_way()), true)
    );
}
