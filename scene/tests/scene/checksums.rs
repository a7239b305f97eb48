use crate::rig::*;

fn sum_of(value: impl serde::Serialize) -> u64 {
    let mut sum = Checksum::default();
    sum.add(&value);
    sum.value()
}

/// The checksum after one tick of a small scene that `change` has been at.
fn after(change: impl FnOnce(&mut Rig, Handle<Dot>)) -> u64 {
    let mut rig = Rig::new();
    let dot = rig.place(STILL, Vec2::ONE);
    change(&mut rig, dot);
    rig.step.start_checksum();
    rig.tick();
    rig.step.checksum().unwrap().value()
}

#[derive(Clone)]
struct Fuse(u32);

impl Behaviour for Fuse {
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[test]
fn everything_that_the_engine_owns_or_a_hook_adds_counts() {
    let mut sums = vec![
        after(|_, _| {}),
        after(|rig, dot| _ = rig.scene.remove(dot)),
        after(|rig, _| _ = rig.scene.add(STILL, Vec2::ONE)),
        after(|rig, dot| rig.scene.node_mut(dot).unwrap().move_by(Vec2::X * 1e-7)),
        after(|rig, dot| rig.scene.node_mut(dot).unwrap().set_rotation(1.0)),
        after(|rig, dot| rig.scene.node_mut(dot).unwrap().set_scale(Vec2::X)),
        after(|rig, dot| rig.scene.get_mut(dot).unwrap().0.x = 1e-30),
        after(|rig, dot| _ = rig.scene.call(&mut rig.step, dot, |_, me| me.rng().bits())),
        after(|rig, _| _ = rig.step.rng().bits()),
        after(|rig, dot| _ = rig.scene.attach(dot, Fuse(1))),
        after(|rig, dot| _ = rig.scene.attach(dot, Fuse(2))),
    ];
    assert_eq!(sums[0], after(|_, _| {}));
    sums.sort_unstable();
    sums.dedup();
    assert_eq!(sums.len(), 11);
}

#[test]
fn names_of_types_do_not_count() {
    assert_eq!(
        after(|rig, _| _ = rig.scene.add(Talker::<0>("a"), Vec2::ZERO)),
        after(|rig, _| _ = rig.scene.add(Talker::<2>("b"), Vec2::ZERO)),
    );
}

#[test]
fn all_nans_are_one() {
    assert_eq!(sum_of(f32::NAN), sum_of(f32::from_bits(0xFFC0_1234)));
    assert_eq!(sum_of(f64::NAN), sum_of(-f64::NAN));
    let at = |x: f32| after(|rig, dot| rig.scene.node_mut(dot).unwrap().set_position(vec2(x, 0.0)));
    assert_eq!(at(f32::NAN), at(-f32::NAN));
}

#[test]
fn where_one_value_ends_and_the_next_begins_counts() {
    assert_ne!(sum_of((vec![1, 2], vec![3])), sum_of((vec![1], vec![2, 3])));
    assert_ne!(sum_of(("ab", "")), sum_of(("a", "b")));
    assert_ne!(sum_of(None::<u8>), sum_of(Some(0)));
    assert_ne!(sum_of(0), sum_of((0, 0)));
}

#[test]
fn nothing_is_computed_unless_asked_for() {
    #[derive(Clone)]
    struct Costly;

    impl Object for Costly {
        fn checksum(&self, _: &mut Checksum) {
            panic!("nobody asked");
        }
    }

    let mut rig = Rig::new();
    rig.place(Costly, Vec2::ZERO);
    rig.tick();
    assert!(rig.step.checksum().is_none());
}

/// Recordings depend on these. They were worked out apart from this code, from the manual's rules.
#[test]
fn the_hash_never_changes() {
    assert_eq!(sum_of((7u8, -1i32, 1.5f32, Some(true), "a")), 0xad58_e56d_0aac_0f6a);
    assert_eq!(after(|_, _| {}), 0x3578_3d7b_9d5c_170d);
}
