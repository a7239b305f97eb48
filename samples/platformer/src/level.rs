//! Turning a level into objects, and those of them that stay put.

use crate::hero::Hero;
use crate::machines::{Crate, Door, Plate, Shuttle};
use bluetick::prelude::*;
use bluetick::tiles::{Level, LevelObject, ObjectShape};

/// What a level says of the whole, as game-wide data.
#[derive(Clone, Copy)]
pub struct Layout {
    pub bounds: Rect,
    pub start: Vec2,
    pub background: Color,
}

pub fn build(level: &Level, scene: &mut Scene) -> Result<Layout> {
    let mut start = None;
    scene.add(level.tiles(), Vec2::ZERO);
    for thing in level.objects() {
        let (at, size) = (thing.center(), thing.size());
        match thing.class() {
            "hero" => start = Some(at),
            "coin" => _ = scene.add(Coin, at),
            "hill" => _ = scene.add(Hill(thing.clone()), at),
            "shuttle" => _ = scene.add(Shuttle::new(thing)?, at),
            "crate" => _ = scene.add(Crate { size, velocity: Vec2::ZERO }, at),
            "plate" => _ = scene.add(Plate { size, load: 0 }, at),
            "door" => _ = scene.add(Door { size, shut: at }, at),
            other => {
                let (id, level) = (thing.id(), level.name());
                return Err(Error::new(format!(
                    "object {id} of {level} has the unknown class {other:?}"
                )));
            }
        }
    }
    let start = start.ok_or(Error::new(format!("{} has no hero", level.name())))?;
    Ok(Layout {
        bounds: level.bounds(),
        start,
        background: level.background().unwrap_or(Color::BLACK),
    })
}

/// A polygon, as one concave body.
#[derive(Clone)]
struct Hill(LevelObject);

impl Object for Hill {
    fn body(&self) -> Option<Body> {
        Some(self.0.body().fixed())
    }

    fn draw(&self, canvas: &mut Draw) {
        if let ObjectShape::Polygon(points) = self.0.shape() {
            canvas.polygon(points, Color::hex(0x5ca868));
        }
    }
}

#[derive(Clone)]
pub struct Coin;

impl Object for Coin {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(7.0).sensor().fixed())
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.set_for_deletion(me.is::<Hero>(contact.other()));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 7.0, Color::GOLD);
    }
}
