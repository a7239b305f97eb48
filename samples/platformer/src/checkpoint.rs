//! What a rebuilt game needs to start in the middle of a level, under `cargo xtask dev`.

use crate::hero::Hero;
use crate::level::Coin;
use crate::machines::{Crate, Door, Shuttle};
use bluetick::prelude::*;
use bluetick::tiles::{Cell, TileMap};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    pub ticks: u32,
    hero: Vec2,
    coins: Vec<Vec2>,
    crates: Vec<Vec2>,
    doors: Vec<Vec2>,
    /// Each is a layer, a column and a row.
    broken: Vec<(usize, i32, i32)>,
}

fn places<T: Object>(scene: &Scene) -> Vec<Vec2> {
    scene.iter::<T>().filter_map(|(id, _)| scene.position_of(id)).collect()
}

impl Checkpoint {
    /// There is one only while the hero is on the ground.
    pub fn of(scene: &Scene, ticks: u32) -> Option<Self> {
        let (id, hero) = scene.first::<Hero>().filter(|(_, hero)| hero.is_grounded)?;
        Some(Self {
            ticks,
            hero: scene.position_of(id)?,
            coins: places::<Coin>(scene),
            crates: places::<Crate>(scene),
            doors: places::<Door>(scene),
            broken: hero.broken.iter().map(|cell| (cell.layer, cell.x, cell.y)).collect(),
        })
    }

    /// Changes a level that has just been built.
    pub fn apply(&self, scene: &mut Scene, ctx: &mut Context) {
        let broken = Vec::from_iter(self.broken.iter().map(|&(layer, x, y)| Cell { layer, x, y }));
        scene.for_each(ctx, |hero: &mut Hero, me| {
            (hero.is_grounded, hero.broken) = (true, broken.clone());
            me.teleport(self.hero);
        });
        scene.for_each(ctx, |map: &mut TileMap, _| {
            broken.iter().for_each(|&it| _ = map.set(it, None))
        });
        scene.for_each(ctx, |_: &mut Coin, me| {
            me.set_for_deletion(!self.coins.contains(&me.position()))
        });
        scene.for_each(ctx, |shuttle: &mut Shuttle, me| shuttle.jump_to(self.ticks.into(), me));
        let (mut crates, mut doors) = (self.crates.iter(), self.doors.iter());
        scene.for_each(ctx, |_: &mut Crate, me| {
            crates.next().into_iter().for_each(|&at| me.teleport(at))
        });
        scene.for_each(ctx, |_: &mut Door, me| {
            doors.next().into_iter().for_each(|&at| me.teleport(at))
        });
    }
}
