//! Moves made in every way and at every moment, held to a plain list.

use crate::rig::*;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const COUNT: usize = 40;

/// What an object does after its own move. The numbers are of other objects.
#[derive(Clone, Copy, Debug)]
enum Act {
    Push(usize),
    Call(usize),
    Copy(usize),
    /// Goes to where the other was before this tick.
    Trail(usize),
    Turn,
    /// Gives the table a family, and with it the slower way of moving.
    Adopt,
}

#[derive(Clone, Default)]
struct Walker {
    speed: f32,
    act: Option<Act>,
}

impl Object for Walker {
    fn update(&mut self, me: &mut Me<Self>) {
        let before = me.previous_position();
        me.move_by(Vec2::X * self.speed);
        let other = |me: &Me<Self>, index: usize| me.data::<Vec<Handle<Self>>>()[index];
        match self.act.take() {
            Some(Act::Push(index)) => me.node_mut(other(me, index)).unwrap().move_by(Vec2::X),
            Some(Act::Call(index)) => _ = me.call(other(me, index), |_, it| it.move_by(Vec2::X)),
            Some(Act::Copy(index)) => me.set_position(me.position_of(other(me, index)).unwrap()),
            Some(Act::Trail(index)) => {
                me.set_position(me.node(other(me, index)).unwrap().previous_position());
            }
            Some(Act::Turn) => me.turn_by(0.0),
            Some(Act::Adopt) => _ = me.add_child(me.id(), Hat, Vec2::ZERO),
            None => {}
        }
        let node = me.node(me.id()).unwrap();
        let views = [node.position(), me.transform().position, me.local_transform().position];
        assert_eq!(views, [me.position(); 3]);
        assert_eq!([node.previous_position(), me.previous_position()], [before; 2]);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 1.0, Color::WHITE);
    }
}

#[derive(Clone)]
struct Hat;

impl Object for Hat {}

#[derive(Clone, Debug)]
struct Plan {
    /// Who is moved between the ticks, by a loop and by hand.
    early: [Option<usize>; 2],
    speed: f32,
    acts: Vec<(usize, Act)>,
    /// Who is moved in the game's own phase, likewise.
    late: [Option<usize>; 2],
}

fn plan() -> impl Strategy<Value = Plan> {
    let act = prop_oneof![
        9 => (0..COUNT).prop_map(Act::Push),
        9 => (0..COUNT).prop_map(Act::Call),
        9 => (0..COUNT).prop_map(Act::Copy),
        9 => (0..COUNT).prop_map(Act::Trail),
        3 => Just(Act::Turn),
        1 => Just(Act::Adopt),
    ];
    let anyone = || prop::option::weighted(0.2, 0..COUNT);
    ([anyone(), anyone()], 0..2_u8, vec((0..COUNT, act), 0..3), [anyone(), anyone()])
        .prop_map(|(early, speed, acts, late)| Plan { early, speed: speed.into(), acts, late })
}

fn follow(plan: &Plan, model: &mut [f32]) {
    let before = model.to_vec();
    plan.early.into_iter().flatten().for_each(|index| model[index] += 1.0);
    for index in 0..COUNT {
        model[index] += plan.speed;
        match plan.acts.iter().rfind(|(who, _)| *who == index).map(|&(_, act)| act) {
            Some(Act::Push(other)) => model[other] += 1.0,
            Some(Act::Call(other)) if other != index => model[other] += 1.0,
            Some(Act::Copy(other)) => model[index] = model[other],
            Some(Act::Trail(other)) => model[index] = before[other],
            _ => {}
        }
    }
    plan.late.into_iter().flatten().for_each(|index| model[index] += 1.0);
}

fn nudge(rig: &mut Rig, all: &[Handle<Walker>], [by_loop, by_hand]: [Option<usize>; 2]) {
    if let Some(index) = by_loop {
        rig.scene.for_each(&mut rig.step, |_: &mut Walker, me| {
            me.move_by(if me.id() == all[index] { Vec2::X } else { Vec2::ZERO });
        });
    }
    if let Some(index) = by_hand {
        rig.scene.node_mut(all[index]).unwrap().move_by(Vec2::X);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 256,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn every_move_is_seen_and_drawn(plans in vec(plan(), 1..16)) {
        let (mut rig, mut model) = (Rig::new(), Vec::from_iter((0..COUNT).map(|x| x as f32)));
        let all = Vec::from_iter(model.iter().map(|&x| rig.place(Walker::default(), Vec2::X * x)));
        rig.step.set_data(all.clone());
        for plan in plans {
            rig.scene.iter_mut::<Walker>().for_each(|(_, it)| it.speed = plan.speed);
            for &(index, act) in &plan.acts {
                rig.scene.get_mut(all[index]).unwrap().act = Some(act);
            }
            rig.skip();
            nudge(&mut rig, &all, plan.early);
            rig.scene.update(&mut rig.step);
            nudge(&mut rig, &all, plan.late);
            let before = model.clone();
            let drawn = |rig: &Rig, alpha| Vec::from_iter(rig.drawn(alpha).iter().map(|at| at.x));
            prop_assert_eq!(&drawn(&rig, 0.0), &before);

            rig.end_tick();
            follow(&plan, &mut model);
            prop_assert_eq!(&drawn(&rig, 0.0), &before);
            prop_assert_eq!(&drawn(&rig, 1.0), &model);
            let now = all.iter().map(|&handle| rig.scene.position_of(handle).unwrap().x);
            prop_assert!(now.eq(model.iter().copied()));
        }
    }
}
