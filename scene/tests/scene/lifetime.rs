use crate::rig::*;
use std::sync::Arc;

#[test]
fn a_handle_works_at_once_and_the_object_joins_at_end_tick() {
    let mut rig = Rig::new();
    rig.place(solid("old"), Vec2::ZERO);
    let new = rig.scene.add(solid("new"), Vec2::X);
    assert_eq!((rig.scene.get(new).unwrap().0, rig.scene.position_of(new)), ("new", Some(Vec2::X)));
    assert_eq!((rig.scene.count::<Solid>(), rig.drawn(1.0).len()), (1, 1));

    rig.tick();
    assert_eq!(rig.log(), ["update old"]);
    assert_eq!((rig.scene.count::<Solid>(), rig.drawn(1.0).len()), (2, 2));
    rig.tick();
    assert_eq!(rig.log(), ["update old", "update new", "contact old", "contact new"]);
}

#[test]
fn removing_twice_removes_once_and_a_stale_handle_spares_the_newcomer() {
    let mut rig = Rig::new();
    let old = rig.place(plain("old"), Vec2::ZERO);
    assert!(rig.scene.remove(old) && rig.scene.remove(old));
    rig.end_tick();
    assert_eq!(rig.log(), ["remove old"]);

    let new = rig.place(plain("new"), Vec2::ZERO);
    assert_eq!((format!("{old:?}"), format!("{new:?}")), ("#0v1".into(), "#0v2".into()));
    assert!(rig.scene.get(old).is_none() && !rig.scene.contains(old) && !rig.scene.remove(old));
    rig.end_tick();
    assert!(rig.scene.contains(new));
}

#[test]
fn added_and_removed_in_one_tick_is_never_seen() {
    let mut rig = Rig::new();
    rig.place(solid("old"), Vec2::ZERO);
    rig.tick_with(|scene| {
        let brief = scene.add(solid("brief"), Vec2::X);
        scene.remove(brief);
    });
    assert_eq!((rig.scene.len(), rig.drawn(0.5).len()), (1, 1));
    rig.tick();
    assert_eq!(rig.log(), ["update old", "update old"]);
}

#[test]
fn deletion_can_be_taken_back_until_the_tick_ends() {
    let mut rig = Rig::new();
    let cat = rig.place(plain("cat"), Vec2::ZERO);
    rig.scene.remove(cat);
    rig.tick_with(|scene| {
        let mut cat = scene.node_mut(cat).unwrap();
        assert!(cat.is_set_for_deletion());
        cat.set_for_deletion(false);
    });
    assert_eq!(rig.log(), ["update cat"]);
    assert!(rig.scene.contains(cat));
}

#[test]
fn a_removed_object_is_dropped_in_that_tick() {
    #[derive(Clone)]
    struct Holder(#[expect(dead_code)] Arc<()>);
    impl Object for Holder {}

    let (mut rig, shared) = (Rig::new(), Arc::new(()));
    let holders = [(); 20].map(|()| rig.place(Holder(shared.clone()), Vec2::ZERO));
    rig.scene.remove(holders[3]);
    rig.tick();
    assert_eq!(Arc::strong_count(&shared), 20);
}

#[test]
fn the_bounds_remove_only_collision_objects_that_are_wholly_outside() {
    let mut rig = Rig::new();
    rig.scene.set_bounds(Rect::new(0.0, 0.0, 100.0, 100.0));
    let on_edge = rig.place(solid("edge"), vec2(104.0, 50.0));
    let outside = rig.place(solid("outside"), vec2(50.0, -6.0));
    let decoration = rig.place(plain("plain"), vec2(900.0, 0.0));
    let exempt = rig.place(solid("exempt"), vec2(-900.0, 0.0));
    rig.scene.node_mut(exempt).unwrap().set_removed_by_bounds(false);
    let alive = |scene: &Scene| {
        [on_edge.id(), outside.id(), decoration.id(), exempt.id()].map(|id| scene.contains(id))
    };

    (0..5).for_each(|_| rig.tick());
    assert_eq!(alive(&rig.scene), [true, false, true, true]);
    rig.scene.set_bounds(Rect::new(0.0, 0.0, 50.0, 100.0));
    rig.tick();
    assert_eq!(alive(&rig.scene), [false, false, true, true]);
}

#[test]
fn a_body_that_never_moves_is_checked_against_the_bounds_too() {
    let mut rig = Rig::new();
    rig.scene.set_bounds(Rect::new(0.0, 0.0, 100.0, 100.0));
    let lost = rig.place(solid("lost"), vec2(500.0, 0.0));
    rig.end_tick();
    rig.end_tick();
    rig.tick();
    assert!(!rig.scene.contains(lost));

    let late = rig.place(plain("late"), vec2(500.0, 0.0));
    (0..3).for_each(|_| rig.tick());
    rig.scene.node_mut(late).unwrap().set_body(Body::circle(1.0));
    (0..2).for_each(|_| rig.tick());
    assert!(!rig.scene.contains(late));
}

#[test]
fn bodies_added_to_a_level_at_rest_are_checked_against_the_bounds() {
    for count in [2, 600] {
        let mut rig = Rig::new();
        rig.scene.set_bounds(Rect::new(0.0, 0.0, 1e4, 100.0));
        rig.place(solid("first"), vec2(0.0, 90.0));
        (0..3).for_each(|_| rig.tick());
        let place = |i: usize| vec2(i as f32 * 12.0, if i.is_multiple_of(2) { 9.0 } else { -50.0 });
        let added = Vec::from_iter((0..count).map(|i| rig.place(solid("late"), place(i))));
        (0..2).for_each(|_| rig.tick());
        assert!(added.iter().enumerate().all(|(i, &it)| rig.scene.contains(it) == (i % 2 == 0)));
    }
}

#[test]
fn with_no_bounds_nothing_leaves() {
    let mut rig = Rig::new();
    let far = rig.place(solid("far"), Vec2::splat(1e9));
    rig.tick();
    assert!(rig.scene.contains(far));
}

/// Brings a dot with it, and leaves `self.0` copies of itself when it goes.
#[derive(Clone)]
struct Rock(u32);

impl Object for Rock {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.add_child(me.id(), STILL, Vec2::X);
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.set_for_deletion(false);
        for _ in 0..self.0 {
            me.add(Rock(0), me.position());
        }
    }
}

#[test]
fn what_the_hooks_add_joins_in_the_same_tick() {
    let mut rig = Rig::new();
    let rock = rig.place(Rock(2), vec2(10.0, 0.0));
    assert_eq!(rig.drawn(0.0), [vec2(11.0, 0.0)]);
    rig.tick_with(|scene| _ = scene.remove(rock));
    assert!(!rig.scene.contains(rock));
    assert_eq!((rig.scene.count::<Rock>(), rig.drawn(0.0)), (2, vec![vec2(11.0, 0.0); 2]));
}

#[test]
fn adding_that_never_ends_is_stopped_and_named() {
    #[derive(Clone)]
    struct Rabbit(u32);

    impl Object for Rabbit {
        fn on_add(&mut self, me: &mut Me<Self>) {
            (0..self.0).for_each(|_| _ = me.add(self.clone(), Vec2::ZERO));
        }
    }

    for litter in [1, 2100] {
        let mut rig = Rig::new();
        rig.scene.add(Rabbit(litter), Vec2::ZERO);
        let message = rig.scene.end_tick(&mut rig.step).unwrap_err().to_string();
        assert!(message.contains("Rabbit objects never ends"), "{message}");
        rig.end_tick();
    }
}
