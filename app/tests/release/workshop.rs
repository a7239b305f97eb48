//! Rigid bodies and a character on a tile map that is dug away, worked by a menu and by touch, with
//! a save and stored settings.

use crate::{last_line, replay};
use bluetick::input::TouchControls;
use bluetick::motion::{Ease, Tween};
use bluetick::physics::{Joint, RigidBody};
use bluetick::prelude::*;
use bluetick::render::{Particles, Transition};
use bluetick::tiles::{Cell, Layer, TileMap, TileSet, TileShape, TileType};
use bluetick::ui::{Pause, Settings, Ui};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Run,
    Dig,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Run, Self::Dig];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    barrels: u32,
    best: Option<f32>,
    stars: BTreeMap<String, Vec<u8>>,
}

#[derive(Clone)]
struct Barrel;

impl Object for Barrel {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(7.0))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_rigid_body(RigidBody::dynamic().bounce(0.3));
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.add_to_checksum((contact.impulse(), contact.cell().map(|cell| cell.x)));
        me.emit_burst(&Particles::new(), 5);
    }
}

#[derive(Clone)]
struct Lift(Tween<Vec2>);

impl Object for Lift {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(48.0, 6.0)).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(self.0.tick());
    }
}

#[derive(Clone)]
struct Miner(f32);

impl Object for Miner {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(10.0, 14.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(0);
        let velocity = vec2(actions.axis(Act::Run) * 90.0, self.0 + 15.0);
        let options = SlideOptions::new().carried(true).step_height(7.0);
        let slide = me.move_and_slide_with(velocity * me.dt(), options);
        self.0 = slide.clip(velocity).y;
        if let Some(cell) = slide.ground().and_then(|it| it.cell())
            && actions.pressed(Act::Dig)
        {
            me.first_mut::<TileMap>().unwrap().1.set(cell, None);
        }
    }
}

fn ground() -> Result<TileMap> {
    let (mut tiles, size) = (TileSet::new(), Vec2::splat(16.0));
    let rock = tiles.add(TileType::invisible(size).with_shape(TileShape::full()))?;
    let ramp = tiles.add(TileType::invisible(size).with_shape(TileShape::slope(0.0, 1.0)))?;
    let mut map = TileMap::new(tiles);
    let layer = map.add_layer(Layer::new("ground", 40, 16, size))?;
    for (x, y) in (0..40).flat_map(|x| (0..16).map(move |y| (x, y))) {
        map.set(Cell::new(layer, x, y), (y >= 10 || x % 39 == 0).then_some(rock));
    }
    map.set(Cell::new(layer, 10, 9), ramp);
    map.set(Cell::new(layer, 11, 9), ramp.flip_x());
    Ok(map)
}

#[derive(Clone, Default)]
struct Play {
    scene: Scene,
    barrels: u32,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_touch_controls(TouchControls::new().stick(Act::Run).button("Dig", Act::Dig));
        self.scene.add(ground()?, Vec2::ZERO);
        let (from, to) = (vec2(60.0, 150.0), vec2(90.0, 120.0));
        let path = Tween::new(from, to, 50).ease(Ease::InOutSine).repeat();
        self.scene.add(Lift(path), from);
        self.scene.add(Miner(0.0), vec2(60.0, 130.0));
        for n in 0..self.barrels {
            self.scene.add(Barrel, vec2(150.0 + 9.0 * n as f32, 100.0 - 16.0 * n as f32));
        }
        let bob = self.scene.add(Barrel, vec2(300.0, 60.0));
        self.scene.end_tick(ctx)?;
        self.scene.add_world_joint(bob, Joint::hinge(vec2(230.0, 70.0)))?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Pause::open_if_asked(ctx);
        Ok(self.scene.tick(ctx)?)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone, Default)]
struct Title {
    ui: Ui,
    progress: Progress,
}

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let keys = Bindings::new().bind(Act::Run, Binding::axis(Key::Left, Key::Right));
        Settings::new().bindings(keys.bind(Act::Dig, Key::Space)).load(ctx)?;
        self.progress = ctx.load("progress")?.unwrap_or_default();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.ui.menu(ctx, "Workshop");
        menu.text_field("Name", &mut self.progress.name, 12);
        if menu.button("Play") {
            ctx.transition(Transition::cross_fade(10));
            ctx.push(Play { barrels: self.progress.barrels, ..Play::default() });
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app() -> App {
    App::new("workshop").seed(5).save_version(2)
}

/// With a copy of the frozen store, and the folder of that copy.
fn app_with_store() -> (App, tempfile::TempDir) {
    let store = tempfile::tempdir().unwrap();
    std::fs::write(store.path().join("progress.json"), include_bytes!("saves/progress.json"))
        .unwrap();
    std::fs::write(store.path().join("settings.json"), include_bytes!("saves/settings.json"))
        .unwrap();
    (app().arguments(["--store".as_ref(), store.path().as_os_str()]), store)
}

/// The input of `workshop.btr`. The stored settings dig with J.
fn play(game: &mut Harness) {
    game.step(2).type_text("!").step(2).tap(Key::Down).step(2).tap(Key::Enter).step(60);
    game.press(Key::Right).step(90).tap(Key::Escape).step(9).tap(Key::Enter).step(2);
    game.release(Key::Right).step(1).press(Key::Right).step(80).release(Key::Right);
    game.step(20).tap(Key::J).step(40);
    let controls = Vec::from_iter(game.context().input().touch_controls().map(|it| it.center()));
    game.touch(0, controls[0]).step(1).touch(0, controls[0] - vec2(40.0, 0.0)).step(9).lift(0);
    game.touch(1, controls[1]).step(3).lift(1).step(120);
}

const LAST_LINE: &str = "ticks=441 checksum=c9e2f71c2d2d9a2d";

#[test]
fn the_recording_verifies() {
    let game = replay(app(), Title::default, "workshop.btr");
    let scene = &game.state::<Play>().scene;
    let rocks = scene.first::<TileMap>().unwrap().1.tiles_in(Rect::new(16.0, 160.0, 608.0, 96.0));
    // The second dig comes as the miner falls into the first hole.
    assert_eq!((scene.count::<Barrel>(), rocks.len()), (7, 38 * 6 - 1));
    assert_eq!(last_line(game), LAST_LINE);
}

#[test]
fn the_same_input_gives_the_same_game_under_the_rollback_check() {
    let (app, _store) = app_with_store();
    let mut game = Harness::start(app, Title::default).unwrap();
    play(game.check_rollback());
    assert_eq!(last_line(game), LAST_LINE);
}

#[test]
fn the_save_and_the_settings_open_whole() {
    let (app, _store) = app_with_store();
    let game = Harness::start(app, Title::default).unwrap();
    let stars = [("caves".into(), vec![3, 0, 255])].into();
    let saved = Progress { name: "Zoë \"Z\"".into(), barrels: 6, best: Some(12.3), stars };
    assert_eq!(game.state::<Title>().progress, saved);
    assert_eq!(game.context().audio().master_volume(), 0.9 * 0.9);
}
