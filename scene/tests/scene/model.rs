//! Random changes to a scene, held to a plain list that does the same.

use crate::rig::*;
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

#[derive(Clone)]
struct Counter<const KIND: u8>(u32);

impl<const KIND: u8> Object for Counter<KIND> {
    fn body(&self) -> Option<Body> {
        (KIND == 1).then(|| Body::circle(0.25))
    }

    fn update(&mut self, _: &mut Me<Self>) {
        self.0 += 1;
    }
}

/// Moves its object one to the right each tick.
#[derive(Clone)]
struct Push;

impl Behaviour for Push {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::X);
    }
}

#[derive(Clone, Debug)]
enum Change {
    Add(bool),
    Delete(Index, bool),
    Attach(Index),
    Detach(Index),
    Parent(Index, Index),
    Tick,
    SaveAndRestore,
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        6 => any::<bool>().prop_map(Change::Add),
        3 => (any::<Index>(), prop::bool::weighted(0.8)).prop_map(|(i, on)| Change::Delete(i, on)),
        3 => any::<Index>().prop_map(Change::Attach),
        1 => any::<Index>().prop_map(Change::Detach),
        2 => any::<(Index, Index)>().prop_map(|(child, parent)| Change::Parent(child, parent)),
        4 => Just(Change::Tick),
        1 => Just(Change::SaveAndRestore),
    ]
}

#[derive(Default)]
struct Entry {
    solid: bool,
    joined: bool,
    flagged: bool,
    dead: bool,
    updates: u32,
    x: f32,
    parent: Option<usize>,
    /// Behaviours that run in the next tick, and that will be left after it.
    running: u32,
    staying: u32,
}

fn lineage(model: &[Entry], index: usize) -> Vec<usize> {
    std::iter::successors(Some(index), |&at| model[at].parent).collect()
}

fn tick(model: &mut [Entry]) {
    for index in 0..model.len() {
        let line = lineage(model, index);
        model[index].x += line.iter().map(|&at| model[at].running as f32).sum::<f32>();
        model[index].dead |= line.iter().any(|&at| model[at].flagged);
    }
    for entry in model {
        entry.updates += u32::from(entry.joined);
        (entry.joined, entry.running) = (true, entry.staying);
    }
}

fn apply(change: Change, rig: &mut Rig, model: &mut Vec<Entry>, ids: &mut Vec<ObjectId>) {
    let scene = &mut rig.scene;
    match change {
        Change::Add(solid) => {
            let at = vec2(0.0, ids.len() as f32);
            let id = match solid {
                true => scene.add(Counter::<1>(0), at).id(),
                false => scene.add(Counter::<0>(0), at).id(),
            };
            assert!(!ids.contains(&id));
            ids.push(id);
            model.push(Entry { solid, ..Entry::default() });
        }
        Change::Delete(index, on) => {
            if let Some(mut node) = scene.node_mut(*index.get(ids)) {
                node.set_for_deletion(on);
            }
            index.get_mut(model).flagged = on;
        }
        Change::Attach(index) => {
            assert_eq!(scene.attach(*index.get(ids), Push), !index.get(model).dead);
            index.get_mut(model).staying += 1;
        }
        Change::Detach(index) => {
            scene.detach::<Push>(*index.get(ids));
            index.get_mut(model).staying = 0;
        }
        Change::Parent(child, parent) => {
            let (child, parent) = (child.index(ids.len()), parent.index(ids.len()));
            let allowed = !model[child].dead
                && !model[parent].dead
                && !lineage(model, parent).contains(&child);
            assert_eq!(scene.set_parent(ids[child], ids[parent]).is_ok(), allowed);
            model[child].parent = if allowed { Some(parent) } else { model[child].parent };
        }
        Change::Tick => {
            rig.tick();
            tick(model);
        }
        Change::SaveAndRestore => {
            let saved = scene.clone();
            rig.tick();
            rig.scene.clone_from(&saved);
        }
    }
}

fn compare(scene: &mut Scene, model: &[Entry], ids: &[ObjectId]) {
    let living = |solid| {
        let entries = ids.iter().zip(model).filter(move |(_, e)| e.joined && e.solid == solid);
        entries.filter(|(_, entry)| !entry.dead).map(|(&id, entry)| (id, entry.updates))
    };
    assert!(scene.iter::<Counter<0>>().map(|(h, it)| (h.id(), it.0)).eq(living(false)));
    assert!(scene.iter::<Counter<1>>().map(|(h, it)| (h.id(), it.0)).eq(living(true)));
    assert_eq!(scene.len(), living(false).count() + living(true).count());
    for (index, (&id, entry)) in ids.iter().zip(model).enumerate() {
        let at = vec2(entry.x, index as f32);
        assert_eq!(scene.position_of(id), (!entry.dead).then_some(at));
        let behaviours = scene.iter_behaviours::<Push>().filter(|&(owner, _)| owner == id).count();
        assert_eq!(behaviours as u32, if entry.dead { 0 } else { entry.running });
        let has_body = entry.solid && entry.joined && !entry.dead;
        assert!(scene.find_at_point(at, QueryFilter::new()).eq(has_body.then_some(id)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_scene_agrees_with_a_plain_list(changes in vec(change(), 1..120)) {
        let (mut rig, mut model, mut ids) = (Rig::new(), Vec::new(), Vec::new());
        for change in [Change::Add(false)].into_iter().chain(changes) {
            apply(change, &mut rig, &mut model, &mut ids);
            compare(&mut rig.scene, &model, &ids);
        }
    }
}

/// Those with an even number move to the right.
#[derive(Clone)]
struct Walker(u32);

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(0.25))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if self.0.is_multiple_of(2) {
            me.move_by(Vec2::X);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 1.0, Color::WHITE);
    }
}

#[test]
fn a_large_table_keeps_its_order_handles_and_past_while_it_closes_its_gaps() {
    let (mut rig, mut rng, mut numbers) = (Rig::new(), bluetick_scene::Rng::new(1), 0..);
    // Each one's handle and number, and the tick before its first.
    let mut model: Vec<(Handle<Walker>, u32, u32)> = Vec::new();
    let start = |number: u32| vec2((number % 50 * 70) as f32, (number / 50 * 3) as f32) + 10.0;
    for tick in 0..60 {
        let (removed, added) = match tick {
            0 => (0, 12_000),
            _ => ([2900, 0, 150, 40, 0, 300][tick as usize % 6], 500),
        };
        rig.tick_with(|scene| {
            for _ in 0..removed {
                scene.remove(model.remove(rng.range(0..model.len())).0);
            }
            for number in numbers.by_ref().take(added) {
                let handle = scene.add(Walker(number), start(number));
                scene.node_mut(handle).unwrap().set_rotation((number % 3) as f32);
                model.push((handle, number, tick));
            }
        });
        if tick % 7 == 0 {
            rig.scene = rig.scene.clone();
        }
        let at = |&(_, number, born): &(_, u32, u32), lag: f32| {
            start(number)
                + Vec2::X * ((tick - born) as f32 - lag).max(0.0) * (1 - number % 2) as f32
        };
        let listed = rig.scene.iter::<Walker>().map(|(handle, it)| (handle, it.0));
        assert!(listed.eq(model.iter().map(|it| (it.0, it.1))), "tick {tick}");
        assert_eq!(rig.scene.len(), model.len());
        for entry in &model {
            let node = rig.scene.node(entry.0).unwrap();
            assert_eq!((node.position(), node.rotation()), (at(entry, 0.0), (entry.1 % 3) as f32));
        }
        assert!(rig.drawn(0.5).into_iter().eq(model.iter().map(|it| at(it, 0.5))), "tick {tick}");
    }
}
