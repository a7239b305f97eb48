//! What a scene keeps of its particles. Their pixels are tested with the renderer.

use crate::rig::*;
use bluetick_render::{Assets, ItemKind, Particles};

const PUFF: Particles = Particles::new().life(0.5..0.5);

#[derive(Clone)]
struct Chimney(Particles, f32);

impl Object for Chimney {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::X);
        me.emit_stream(&self.0, self.1);
    }
}

fn smoking(particles: Particles, per_second: f32) -> (Rig, Handle<Chimney>) {
    let mut rig = Rig::new();
    rig.step.start_checksum();
    rig.step.start_state_checksum();
    let chimney = rig.place(Chimney(particles, per_second), Vec2::splat(500.0));
    (0..60).for_each(|_| rig.tick());
    (rig, chimney)
}

#[test]
fn they_are_in_no_checksum_and_a_save_does_not_grow_with_them() {
    let [none, few, many] = [0.0, 200.0, 200_000.0].map(|per_second| {
        let (rig, _) = smoking(PUFF, per_second);
        let bytes = allocation_counter::measure(|| drop(rig.scene.clone())).bytes_total;
        ((rig.step.checksum().unwrap().value(), rig.step.state_checksum()), bytes)
    });
    assert_eq!((none.0, few), (many.0, many));
}

#[test]
fn they_move_between_ticks_stand_still_under_a_pause_and_return_after_a_rewind() {
    let (mut rig, _) = smoking(PUFF, 90.0);
    assert_ne!(rig.draw(0.2), rig.draw(0.7));
    let (saved, last) = (rig.scene.clone(), rig.draw(1.0));
    rig.skip();
    assert!(rig.draw(0.2) == last && rig.draw(0.7) == last);
    let [first, second] = [(); 2].map(|()| {
        rig.scene.clone_from(&saved);
        (0..20).for_each(|_| rig.tick());
        rig.draw(0.5)
    });
    assert_eq!(first, second);
}

#[test]
fn they_outlive_their_object_and_follow_it_only_if_asked() {
    for (particles, x) in [(PUFF, 0.0), (PUFF.following(), 560.0)] {
        let (mut rig, chimney) = smoking(particles, 90.0);
        assert_eq!(rig.drawn(1.0)[0].x, x);
        rig.scene.remove(chimney);
        (0..25).for_each(|_| rig.tick());
        assert_eq!(rig.draw(1.0).items(&Assets::new())[0].kind(), ItemKind::Particles);
        (0..10).for_each(|_| rig.tick());
        assert!(rig.drawn(1.0).is_empty());
    }
}

#[test]
fn a_steady_stream_allocates_nothing() {
    let (mut rig, _) = smoking(PUFF, 600.0);
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| rig.tick())).count_total, 0);
}

#[test]
fn like_particles_are_drawn_together_and_others_apart_as_kinds_come_and_go() {
    let mut rig = Rig::new();
    let mut burst = |kinds: &[Particles], ticks| {
        kinds.iter().for_each(|it| rig.scene.emit_burst_at(it, 5, Vec2::splat(500.0)));
        (0..ticks).for_each(|_| rig.tick());
        rig.drawn(1.0).len()
    };
    let (lasting, turned) = (PUFF.life(9.0..9.0), PUFF.direction(1.0..2.0));
    let shrinking = lasting.size_curve(&[1.0, 0.0]);
    assert_eq!(burst(&[PUFF, turned, lasting, shrinking, PUFF, turned], 1), 4);
    assert_eq!(burst(&[], 40), 2);
    assert_eq!(burst(&[shrinking, lasting, turned], 1), 3);
}
