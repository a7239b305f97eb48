//! A box, a circle and a capsule on tiles, slopes, one-way ledges and a lift.

use crate::{last_line, replay};
use bluetick::prelude::*;

#[derive(Clone)]
struct Ground(Body);

impl Object for Ground {
    fn body(&self) -> Option<Body> {
        Some(self.0.clone().fixed())
    }
}

#[derive(Clone)]
struct Lift;

impl Object for Lift {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(70.0, 8.0)).fixed().one_way(Vec2::NEG_Y))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(vec2(485.0, 30.0 * math::cos(me.tick().time() as f32 * 2.0) - 24.0));
    }
}

/// How many ticks a hero has spent in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ticks {
    on_slope: u32,
    on_ledge: u32,
    on_lift: u32,
    at_wall: u32,
    at_ceiling: u32,
}

#[derive(Clone)]
struct Hero {
    body: Body,
    velocity: Vec2,
    grounded: bool,
    ticks: Ticks,
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(self.body.clone())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let steer = me.input().direction();
        self.velocity = vec2(steer.x * 160.0, self.velocity.y + 900.0 * me.dt());
        if self.grounded && me.input().pressed(Key::Space) {
            self.velocity.y = -340.0;
        }
        let options = SlideOptions::new().drop_through(steer.y > 0.5);
        let slide = me.move_and_slide_with(self.velocity * me.dt(), options);
        (self.velocity, self.grounded) = (slide.clip(self.velocity), slide.is_grounded());

        let on_lift = slide.ground().is_some_and(|ground| me.is::<Lift>(ground));
        let on_slope = slide.ground_normal().is_some_and(|normal| normal.x.abs() > 0.1);
        let on_ledge = self.grounded && me.position().x < 100.0 && me.position().y < -30.0;
        self.ticks.on_lift += u32::from(on_lift);
        self.ticks.on_slope += u32::from(on_slope);
        self.ticks.on_ledge += u32::from(on_ledge);
        self.ticks.at_wall += u32::from(slide.hit_wall());
        self.ticks.at_ceiling += u32::from(slide.hit_ceiling());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.velocity, self.grounded));
    }
}

#[derive(Default)]
struct Play(Scene);

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let mut ground = |body, x, y| _ = self.0.add(Ground(body), vec2(x, y));
        for tile in -2..36 {
            ground(Body::rect(Vec2::splat(16.0)), 16.0 * tile as f32, 8.0);
        }
        let hill = [vec2(0.0, 0.0), vec2(70.0, -35.0), vec2(100.0, -35.0), vec2(145.0, 0.0)];
        ground(Body::polygon(&hill), 130.0, 0.0);
        ground(Body::circle(60.0), 350.0, 50.0);
        ground(Body::rect(vec2(70.0, 6.0)).one_way(Vec2::NEG_Y), 40.0, -37.0);
        ground(Body::rect(vec2(70.0, 10.0)), 40.0, -105.0);
        ground(Body::rect(vec2(16.0, 300.0)), -24.0, -150.0);
        ground(Body::rect(vec2(16.0, 300.0)), 520.0, -150.0);
        self.0.add(Lift, vec2(485.0, 6.0));

        let capsule = Body::capsule(vec2(0.0, -4.0), vec2(0.0, 4.0), 6.0);
        for body in [Body::rect(vec2(12.0, 20.0)), Body::circle(10.0), capsule] {
            let ticks = Ticks::default();
            let hero = Hero { body, velocity: Vec2::ZERO, grounded: false, ticks };
            self.0.add(hero, vec2(40.0, -14.0));
        }
        Ok(self.0.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.0.tick(ctx)?)
    }
}

fn app() -> App {
    App::new("character")
}

/// The input of `character.btr`.
fn play(game: &mut Harness) {
    game.step(20).tap(Key::Space).step(60).tap(Key::Space).step(60);
    game.press(Key::Down).step(10).release(Key::Down).step(20);
    game.press(Key::Right).step(200).release(Key::Right).step(300).tap(Key::Space).step(60);
    game.press(Key::Left).step(90).tap(Key::Space).step(150);
}

#[track_caller]
fn assert_every_hero_met_everything(game: &Harness) {
    let heroes: Vec<_> = game.state::<Play>().0.iter::<Hero>().map(|(_, it)| it.ticks).collect();
    assert_eq!(heroes.len(), 3);
    for ticks @ Ticks { on_slope, on_ledge, on_lift, at_wall, at_ceiling } in heroes {
        let long = [on_slope, on_ledge, on_lift, at_wall].iter().all(|&ticks| ticks > 20);
        assert!(long && at_ceiling > 0, "{ticks:?}");
    }
}

#[test]
fn the_recording_verifies() {
    let game = replay(app(), Play::default, "character.btr");
    assert_every_hero_met_everything(&game);
    assert_eq!(last_line(game), "ticks=970 checksum=2251dc7d93b6a5b4");
}

/// A correction to sliding may move a hero a little, so this has no checksum.
#[test]
fn the_same_input_crosses_the_same_level() {
    let mut game = Harness::start(app(), Play::default).unwrap();
    play(&mut game);
    assert_every_hero_met_everything(&game);
}
