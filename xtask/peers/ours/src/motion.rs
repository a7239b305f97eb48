//! `step`, `step-types` and `churn`.

use crate::workloads::measure::Sim;
use crate::workloads::motion::{SIDE, digest, object};
use bluetick_scene::prelude::*;

/// Moves to `to`, or bounces off the edge of the square.
#[inline]
pub fn fly(me: &mut impl PlacedMut, velocity: &mut Vec2, to: Vec2, side: f32) {
    let inside = to.max(Vec2::ZERO).min(Vec2::splat(side));
    *velocity = Vec2::select(inside.cmpne(to), -*velocity, *velocity);
    me.set_position(inside);
}

/// It follows rule `KIND % 4`.
#[derive(Clone)]
struct Mover<const KIND: usize> {
    velocity: Vec2,
}

impl<const KIND: usize> Mover<KIND> {
    #[inline]
    fn advance<T>(&mut self, me: &mut Me<T>) {
        match KIND % 4 {
            0 => {}
            1 => self.velocity.y += 2.0,
            2 => self.velocity *= 0.999,
            _ => self.velocity += self.velocity.perp() * 0.01,
        }
        let to = me.position() + self.velocity * me.dt();
        fly(me, &mut self.velocity, to, SIDE);
    }
}

impl<const KIND: usize> Object for Mover<KIND> {
    fn update(&mut self, me: &mut Me<Self>) {
        self.advance(me);
    }
}

#[derive(Clone)]
struct Mortal<const KIND: usize> {
    mover: Mover<KIND>,
    life: u32,
}

impl<const KIND: usize> Object for Mortal<KIND> {
    fn update(&mut self, me: &mut Me<Self>) {
        self.mover.advance(me);
        self.life -= 1;
        if self.life == 0 {
            me.set_for_deletion(true);
        }
    }
}

/// How to add object number `index` as one type, and that type's share of the check.
#[derive(Clone, Copy)]
struct Kind {
    add: fn(&mut Scene, usize),
    check: fn(&Scene) -> u64,
}

fn check<T: Object>(scene: &Scene, velocity: fn(&T) -> Vec2) -> u64 {
    let share = |(handle, object)| {
        let node = scene.node(handle).expect("it was just listed");
        digest(node.position().into(), node.previous_position().into(), velocity(object).into())
    };
    scene.iter::<T>().map(share).sum()
}

fn mover<const KIND: usize>() -> Kind {
    Kind {
        add: |scene, index| {
            let (body, _) = object(index);
            scene.add(Mover::<KIND> { velocity: body.vel.into() }, Vec2::from(body.pos));
        },
        check: |scene| check(scene, |it: &Mover<KIND>| it.velocity),
    }
}

fn mortal<const KIND: usize>() -> Kind {
    Kind {
        add: |scene, index| {
            let (body, life) = object(index);
            let mover = Mover::<KIND> { velocity: body.vel.into() };
            scene.add(Mortal { mover, life }, Vec2::from(body.pos));
        },
        check: |scene| check(scene, |it: &Mortal<KIND>| it.mover.velocity),
    }
}

struct Game {
    scene: Scene,
    step: Step,
    kinds: Vec<Kind>,
    added: usize,
    adds_a_tick: usize,
}

impl Game {
    fn new(kinds: Vec<Kind>, n: usize, adds_a_tick: usize) -> Self {
        let mut game =
            Self { scene: Scene::new(), step: Step::default(), kinds, added: 0, adds_a_tick };
        game.end_tick_with(n);
        game
    }

    fn end_tick_with(&mut self, adds: usize) {
        for index in self.added..self.added + adds {
            (self.kinds[index % self.kinds.len()].add)(&mut self.scene, index);
        }
        self.added += adds;
        self.scene.end_tick(&mut self.step).expect("nothing here can fail");
    }
}

impl Sim for Game {
    fn tick(&mut self) {
        self.scene.update(&mut self.step);
        self.end_tick_with(self.adds_a_tick);
    }

    fn check(&mut self) -> u64 {
        self.kinds.iter().map(|kind| (kind.check)(&self.scene)).sum()
    }
}

fn four_movers(n: usize) -> Game {
    Game::new(vec![mover::<0>(), mover::<1>(), mover::<2>(), mover::<3>()], n, 0)
}

pub fn step(n: usize) -> Box<dyn Sim> {
    Box::new(four_movers(n))
}

pub fn step_types(n: usize) -> Box<dyn Sim> {
    macro_rules! movers {
        ($($tens:literal)+) => { [$(movers!(@ $tens: 0 1 2 3 4 5 6 7 8 9)),+].concat() };
        (@ $tens:literal: $($ones:literal)+) => { [$(mover::<{ $tens * 10 + $ones }>()),+] };
    }
    Box::new(Game::new(movers!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19), n, 0))
}

pub fn churn(n: usize) -> Box<dyn Sim> {
    Box::new(Game::new(vec![mortal::<0>(), mortal::<1>(), mortal::<2>(), mortal::<3>()], n, n / 20))
}

/// Saves the world of `step` in each tick. The check steps the copy, so it is that of `step`.
struct Saver {
    game: Game,
    saved: Scene,
    ticks: usize,
}

impl Sim for Saver {
    fn tick(&mut self) {
        self.saved.clone_from(&self.game.scene);
        self.ticks += 1;
    }

    fn check(&mut self) -> u64 {
        self.game.scene = std::mem::take(&mut self.saved);
        (0..self.ticks).for_each(|_| self.game.tick());
        self.game.check()
    }
}

pub fn save(n: usize) -> Box<dyn Sim> {
    Box::new(Saver { game: four_movers(n), saved: Scene::new(), ticks: 0 })
}

/// Eight steps in each tick, alone or as a rollback runs them: after a restore, and each with a save
/// and a state checksum. Copies are made anew, as `State::save` makes them.
struct Rerunner {
    game: Game,
    saved: Option<Vec<Scene>>,
}

impl Sim for Rerunner {
    fn tick(&mut self) {
        if let Some(newest) = self.saved.as_ref().and_then(|saved| saved.last()) {
            self.game.scene = newest.clone();
        }
        self.saved.iter_mut().for_each(Vec::clear);
        for _ in 0..8 {
            self.game.tick();
            self.saved.iter_mut().for_each(|saved| saved.push(self.game.scene.clone()));
        }
    }

    fn check(&mut self) -> u64 {
        self.game.check()
    }
}

pub fn eight_steps(n: usize, as_rollback: bool) -> Box<dyn Sim> {
    let mut game = four_movers(n);
    if as_rollback {
        game.step.start_state_checksum();
    }
    Box::new(Rerunner { game, saved: as_rollback.then(Vec::new) })
}
