//! The checksum that covers all that a scene stores.

use crate::rig::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// It has no hook that runs in a tick, so its hashes stay cached until something writes to it.
#[derive(Clone)]
struct Crate(u8);

impl Object for Crate {
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

/// Reaches a crate from inside a tick.
#[derive(Clone)]
struct Worker(Option<Handle<Crate>>);

impl Object for Worker {
    fn update(&mut self, me: &mut Me<Self>) {
        if let Some(target) = self.0.take().and_then(|target| me.get_mut(target)) {
            target.0 ^= 1;
        }
    }
}

const EDITS: u8 = 19;

fn edit(scene: &mut Scene, step: &mut Step, (edit, a, b): (u8, usize, usize)) {
    let crates: Vec<_> = scene.iter::<Crate>().map(|(handle, _)| handle).collect();
    let pick = |index: usize| crates.get(index % crates.len().max(1)).copied();
    let (amount, Some(one), Some(other)) = ((b % 3) as f32, pick(a), pick(b)) else {
        scene.add(Crate(0), Vec2::ZERO);
        return;
    };
    let mut node = scene.node_mut(one).unwrap();
    match edit {
        0 => node.move_by(Vec2::X * amount),
        1 => node.set_rotation(amount),
        2 => node.set_scale(Vec2::splat(1.0 + amount)),
        3 => node.set_depth(amount),
        4 => node.set_visible(amount > 0.0),
        5 => node.set_interpolated(amount > 0.0),
        6 => node.set_body((amount > 0.0).then(|| Body::circle(amount).fixed())),
        7 => node.clear_parent(),
        8 => node.set_for_deletion(true),
        9 => _ = scene.set_parent(one, other),
        10 | 11 => _ = scene.add(Crate(b as u8), Vec2::Y * amount),
        12 => scene.get_mut(one).unwrap().0 ^= 2,
        13 => scene.iter_mut::<Crate>().for_each(|(_, it)| it.0 ^= 4),
        14 => scene.get_two_mut(one, other).into_iter().for_each(|(it, _)| it.0 ^= 8),
        15 => _ = scene.call(step, one, |it, _| it.0 ^= 16),
        16 => scene.for_each(step, |it: &mut Crate, _| it.0 ^= 32),
        17 => scene.for_each(step, |_: &mut Crate, me| me.move_by(Vec2::Y)),
        _ => scene.first_mut::<Worker>().unwrap().1.0 = Some(one),
    }
}

/// What one tick of a scene adds, with a new step.
fn tick(scene: &mut Scene, is_summed: bool) -> Option<u64> {
    let mut step = Step::default();
    is_summed.then(|| step.start_state_checksum());
    scene.tick(&mut step).unwrap();
    step.state_checksum()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_cache_gives_what_a_scene_that_was_never_summed_does(
        edits in prop::collection::vec((0..EDITS, 0..9_usize, 0..9_usize), 1..60),
    ) {
        let mut scenes = [Scene::new(), Scene::new()];
        scenes.iter_mut().for_each(|scene| _ = scene.add(Worker(None), Vec2::ZERO));
        for next in edits {
            scenes.iter_mut().for_each(|scene| edit(scene, &mut Step::default(), next));
            let [cached, plain] = &mut scenes;
            prop_assert_eq!(tick(cached, true), tick(&mut plain.clone(), true), "after {:?}", next);
            tick(plain, false);
        }
    }
}

#[test]
fn objects_that_did_not_change_are_not_read_again() {
    #[derive(Clone)]
    struct Counted(Arc<AtomicU32>);

    impl Object for Counted {
        fn checksum(&self, _: &mut Checksum) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    let (mut scene, reads) = (Scene::new(), Arc::<AtomicU32>::default());
    (0..100).for_each(|_| _ = scene.add(Counted(reads.clone()), Vec2::ZERO));
    (0..3).for_each(|_| _ = tick(&mut scene, true));
    let before = reads.load(Ordering::Relaxed);
    scene.add(Worker(None), Vec2::ZERO);
    (0..50).for_each(|_| _ = tick(&mut scene.clone(), true));
    assert!(before >= 100 && reads.load(Ordering::Relaxed) == before);
}

#[test]
fn no_types_name_counts() {
    #[derive(Clone)]
    struct Renamed(u8);

    impl Object for Renamed {
        fn checksum(&self, sum: &mut Checksum) {
            sum.add(&self.0);
        }
    }

    fn sum_with(object: impl Object) -> Option<u64> {
        let mut scene = Scene::new();
        scene.add(object, Vec2::ONE);
        tick(&mut scene, true)
    }
    assert_eq!(sum_with(Crate(3)), sum_with(Renamed(3)));
    assert_ne!(sum_with(Crate(3)), sum_with(Crate(4)));
}
