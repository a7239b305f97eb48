//! Objects, children, behaviours, contacts, queries, events, the stack and every kind of input.

use crate::{last_line, replay};
use bluetick::Poster;
use bluetick::input::InputEvent;
use bluetick::prelude::*;
use bluetick::render::Screen;

const FIELD: Vec2 = vec2(320.0, 240.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tally {
    hits: u32,
    removed: u32,
    posted: u32,
    menus: u32,
}

#[derive(Clone)]
struct Hit(Vec2);

#[derive(Clone)]
struct Ship;

impl Object for Ship {
    fn body(&self) -> Option<Body> {
        Some(Body::polygon(&[vec2(10.0, 0.0), vec2(-8.0, 7.0), vec2(-8.0, -7.0)]))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        let turret = me.add_child(me.id(), Turret::default(), vec2(6.0, 0.0));
        me.attach(turret, Spin(2.0));
        me.set_removed_by_bounds(false);
        me.follow(0, me.id(), Follow::new().dead_zone(vec2(40.0, 30.0)).smoothing(0.2));
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(0);
        me.move_by(actions.axis2(Act::Move) * 90.0 * me.dt());
        me.turn_by(me.input().wheel().y * 0.3 + 0.01);
        if me.input().pressed(MouseButton::Left) {
            me.teleport(me.input().mouse_position());
        }
        if actions.held(Act::Fire) && me.tick().count().is_multiple_of(5) {
            let muzzle = me.position() + me.forward() * 16.0;
            me.add(Shot, Transform::at(muzzle).with_rotation(me.rotation()));
        }
    }
}

#[derive(Clone, Default)]
struct Turret {
    range: Option<f32>,
    near: Vec<ObjectId>,
}

impl Object for Turret {
    fn update(&mut self, me: &mut Me<Self>) {
        let (from, all) = (me.position() + me.forward() * 20.0, QueryFilter::default());
        self.range = me.cast_ray(from, from + me.forward() * 200.0, all).map(|hit| hit.distance());
        self.near = me.find_in_area(&Body::circle(40.0), from, all).unwrap().collect();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.range, &self.near));
    }
}

#[derive(Clone)]
struct Shot;

impl Object for Shot {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(1.0).swept().sensor())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.forward() * 1200.0 * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if me.is::<Rock>(contact.other()) {
            me.raise(Hit(me.position_at(contact).unwrap()));
            me.remove(contact.other());
            me.set_for_deletion(true);
        }
    }
}

#[derive(Clone)]
struct Rock {
    velocity: Vec2,
    shape: u8,
}

impl Object for Rock {
    fn body(&self) -> Option<Body> {
        Some(match self.shape {
            0 => Body::circle(9.0),
            1 => Body::rect(vec2(16.0, 12.0)),
            2 => Body::rotating_rect(vec2(20.0, 8.0)),
            _ => Body::capsule(vec2(-6.0, 0.0), vec2(6.0, 0.0), 5.0),
        })
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.attach(me.id(), Spin(me.random(-3.0..3.0)));
        me.attach(me.id(), Wear(0));
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.velocity * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
        if self.velocity.dot(contact.normal()) > 0.0 {
            self.velocity = self.velocity.reflect(contact.normal());
        }
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.data_mut::<Tally>().removed += 1;
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.velocity, self.shape));
    }
}

#[derive(Clone)]
struct Spin(f32);

impl Behaviour for Spin {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        me.turn_by(self.0 * me.dt());
    }
}

/// Stops its rock spinning after a few contacts, and shrinks it.
#[derive(Clone)]
struct Wear(u32);

impl Behaviour for Wear {
    fn on_contact(&mut self, _: &mut Me<Self>, _: &Contact) {
        self.0 += 1;
    }

    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        if self.0 > 3 && me.detach::<Spin>(me.id()) {
            me.set_scale(Vec2::splat(0.5));
            me.set_body(Body::circle(4.0));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[derive(Clone, Default)]
struct Play {
    scene: Scene,
    poster: Option<Poster<u32>>,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let moves = Bindings::new().bind_all(Act::Move, [Binding::ARROWS, Binding::LEFT_STICK]);
        ctx.set_bindings(moves.bind(Act::Fire, Key::Space));
        ctx.set_data(Tally::default());
        self.poster = Some(ctx.poster());
        let start = ctx.outside(|| FIELD / 2.0)?;
        self.scene.set_bounds(Rect::from_corners(Vec2::ZERO, FIELD));
        self.scene.add(Ship, start);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.scene.count::<Rock>() < ctx.flag("rocks").unwrap_or(0) {
            let rock = Rock { velocity: ctx.rng().direction() * 50.0, shape: ctx.random(0..4) };
            self.scene.add(rock, ctx.random(Vec2::ZERO..FIELD));
        }
        if ctx.input().pressed(Key::Escape) {
            ctx.push(Menu::default());
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(Hit(place)) = event.get() {
            ctx.add_to_checksum(place);
            ctx.data_mut::<Tally>().hits += 1;
        } else if let Some(&number) = event.get::<u32>() {
            ctx.add_to_checksum(number);
            ctx.data_mut::<Tally>().posted += number;
        } else if event.is::<WindowEvent>() {
            ctx.add_to_checksum(ctx.screen().size());
        }
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, answer: Answer) -> Result {
        ctx.add_to_checksum(answer.take::<String>());
        ctx.data_mut::<Tally>().menus += 1;
        ctx.ignore_held();
        ctx.set_time_scale(2.0)
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.scene.view(0).camera);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone, Default)]
struct Menu(String);

impl State for Menu {
    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.input().type_into(&mut self.0);
        if ctx.input().pressed(Key::Enter) {
            let greeting = ctx.outside(|| String::from("hello, "))?;
            ctx.pop_with(greeting + &self.0);
        }
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app() -> App {
    App::new("objects").seed(7).flag::<usize>("rocks", "N", "").arguments(["--rocks", "30"])
}

/// The input of `objects.btr`.
fn play(game: &mut Harness) {
    let poster = game.state::<Play>().poster.clone().unwrap();
    game.step(40).press(Key::Space).press(Key::Right).step(60).release(Key::Right);
    poster.post(&5).unwrap();
    game.move_stick(0, Side::Left, vec2(-0.7, 0.4)).step(80).tap(Key::Escape).step(5);
    poster.post(&6).unwrap();
    game.type_text("Adé!\u{8}").step(5).tap(Key::Enter).step(30).release(Key::Space).step(1);
    game.move_mouse(vec2(200.5, 90.25)).tap(MouseButton::Left).press(Key::Space).step(100);
    game.send(InputEvent::Wheel(vec2(0.0, 2.5))).resize(Screen::new(640, 480)).step(200);
    game.set_focus(false).step(60).close().step(1);
}

const LAST_LINE: &str = "ticks=582 checksum=1b7996db095fb53d";

#[test]
fn the_recording_verifies() {
    let game = replay(app(), Play::default, "objects.btr");
    let tally = *game.context().data::<Tally>();
    assert_eq!(tally, Tally { hits: 22, removed: 99, posted: 11, menus: 1 });
    assert_eq!(last_line(game), LAST_LINE);
}

#[test]
fn the_same_input_gives_the_same_game_with_and_without_rollback() {
    for checked in [false, true] {
        let mut game = Harness::start(app(), Play::default).unwrap();
        play(if checked { game.check_rollback() } else { &mut game });
        assert_eq!(last_line(game), LAST_LINE);
    }
}
