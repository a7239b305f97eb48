//! Turning a level from Tiled into objects.

use crate::art::{self, Art};
use crate::boss::Boss;
use crate::enemies::{Moth, Walker};
use crate::fixtures::{Coin, Glow, Lamp, Sign, Spring};
use crate::machines::{Crate, Door, Lift, Plate};
use crate::sounds;
use bluetick::prelude::*;
use bluetick::render::{Lighting, Particles};
use bluetick::tiles::{Animator, LevelObject};

pub const LEVELS: [&str; 5] = ["meadow", "quarry", "caves", "summit", "beacon"];
pub const GRAVITY: f32 = 900.0;
/// The collision layer of what is solid and casts shadows.
pub const GROUND: u32 = 1;
pub const ACTORS: u32 = 2;

/// What a level says of the whole, as game-wide data.
#[derive(Clone, Copy)]
pub struct Layout {
    pub bounds: Rect,
    pub start: Vec2,
    /// The layer of tiles that heroes meet.
    pub ground: usize,
    pub sky: [Color; 2],
    /// From 0 in daylight to 1.
    pub darkness: f32,
}

/// What the camera follows. The weather goes along with it.
#[derive(Clone)]
pub struct Focus(Particles, f32);

impl Object for Focus {
    fn update(&mut self, me: &mut Me<Self>) {
        me.emit_stream(&self.0, self.1);
    }
}

/// Fills the scene with all but the heroes, and starts the level's music.
pub fn build(number: usize, scene: &mut Scene, ctx: &mut Context) -> Result {
    let level = ctx.load_level(format!("{}.tmx", LEVELS[number]))?;
    let lacks = |what| Error::new(format!("{} has no {what}", level.name()));
    let (tiles, ambient) = (level.tiles(), level.property::<Option<Color>>("ambient")?);
    let hero = level.objects().iter().find(|thing| thing.class() == "hero");
    let layout = Layout {
        bounds: level.bounds(),
        start: hero.ok_or(lacks("hero"))?.center(),
        ground: tiles.find_layer("ground").ok_or(lacks("layer called ground"))?,
        sky: [level.property("sky")?, level.background().unwrap_or(Color::BLACK)],
        darkness: ambient.map_or(0.0, |it| 1.0 - f32::from(it.g()) / 255.0),
    };
    scene.add(tiles, Vec2::ZERO);
    scene.set_lighting(ambient.map(|it| Lighting::new(it).shadow_mask(GROUND).up_to_depth(10.0)));
    for thing in level.objects() {
        add(thing, scene, ctx).map_err(|error| Error::new(format!("{}: {error}", level.name())))?;
    }
    let (particles, rate) = art::weather(&level.property::<String>("weather")?)?;
    let focus = scene.add(Focus(particles, rate), layout.start);
    let rules = Follow::new().dead_zone(vec2(24.0, 56.0)).smoothing(0.12);
    scene.follow(0, focus, rules.look_ahead(0.35, vec2(40.0, 0.0)).limits(layout.bounds));
    ctx.set_data(layout);
    sounds::play_music(ctx, &level.property::<String>("music")?)
}

fn add(thing: &LevelObject, scene: &mut Scene, ctx: &Context) -> Result {
    let (class, at, art) = (thing.class(), thing.center(), ctx.data::<Art>());
    let (place, clip) = (Rect::centered(at, thing.size()), || art.things.clip(class));
    let number = |name| thing.property::<Option<f32>>(name).map(Option::unwrap_or_default);
    let way = vec2(number("across")?, number("down")?);
    if let Some(picture) = thing.picture() {
        scene.add(picture, thing.transform());
    }
    match class {
        "hero" | "prop" => {}
        "coin" => _ = scene.add(Coin(clip()?), at),
        "torch" => _ = scene.add(Glow(Some(clip()?), art::FLAME), at),
        "crystal" => _ = scene.add(Glow(None, Color::hex(0x48a8e8)), at),
        "spring" => _ = scene.add(Spring(Animator::new(&art.things, class)?), at),
        "sign" => {
            scene.add(Sign { sprite: clip()?.sprite(0), says: thing.property("says")? }, at);
        }
        "lamp" | "beacon" => {
            let animator = Animator::new(&art.things, class)?;
            scene.add(Lamp { animator, is_beacon: class == "beacon" }, at);
        }
        "lift" => {
            let ticks = thing.property::<f32>("seconds")? / ctx.dt();
            let lift = Lift::new(place, way, ticks.round(), number("phase")?);
            let at = lift.path.value();
            scene.add(lift, at);
        }
        "crate" => {
            scene.add(Crate { sprite: clip()?.sprite(0), home: at, velocity: Vec2::ZERO }, at);
        }
        "plate" => _ = scene.add(Plate { size: place.size(), load: 0 }, at),
        "door" => _ = scene.add(Door(place), at),
        "beetle" | "hedgehog" => {
            let has_spines = class == "hedgehog";
            let velocity = vec2(if has_spines { -38.0 } else { -28.0 }, 0.0);
            scene.add(Walker { clip: clip()?, velocity, has_spines }, at);
        }
        "moth" => _ = scene.add(Moth::new(clip()?, at, way), at - way),
        "boss" => _ = scene.add(Boss::new(at, thing.property("floor")?, art), at),
        _ => return Err(Error::new(format!("object {} is an unknown {class:?}", thing.id()))),
    }
    Ok(())
}
