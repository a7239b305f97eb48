use crate::rig::*;
use crate::saving::dish;
use allocation_counter::measure;
use bluetick_render::DrawList;

#[test]
fn a_warm_tick_frame_and_save_allocate_nothing() {
    let (mut rig, mut saved, mut list) = (dish(), Scene::new(), DrawList::new());
    let mut run = |ticks| {
        for _ in 0..ticks {
            rig.step.raise(7u32);
            rig.tick_with(|scene| _ = scene.find_at_point(Vec2::ONE, QueryFilter::new()));
            Step::deliver_all(&mut rig.step, |_, _| Ok::<_, SceneError>(())).unwrap();
            list.begin(rig.step.screen());
            rig.scene.draw(&mut Frame::new(&mut list, &rig.step, 0.5));
            saved.clone_from(&rig.scene);
        }
    };
    run(1000);
    assert_eq!(measure(|| run(100)).count_total, 0);
}

#[derive(Clone)]
struct Grain<const SOLID: bool>(Vec2);

impl<const SOLID: bool> Object for Grain<SOLID> {
    fn body(&self) -> Option<Body> {
        SOLID.then(|| Body::circle(1.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.0);
        me.turn_by(0.1);
    }
}

/// What the scene holds for each of a million moving, turning objects, beyond their own structs.
fn overhead<const SOLID: bool>() -> usize {
    const COUNT: usize = 1_000_000;
    let mut rig = Rig::new();
    let held = measure(|| {
        for i in 0..COUNT {
            rig.scene
                .add(Grain::<SOLID>(Vec2::X), vec2((i % 1000) as f32, (i / 1000) as f32) * 3.0);
        }
        (0..3).for_each(|_| rig.tick());
    });
    assert_eq!(rig.scene.len(), COUNT);
    held.bytes_current as usize / COUNT - size_of::<Grain<SOLID>>()
}

#[test]
fn a_million_objects_take_under_100_bytes_each() {
    let bytes = overhead::<false>();
    assert!(bytes <= 100, "{bytes}");
}

#[test]
fn a_million_bodies_take_under_200_bytes_each() {
    let bytes = overhead::<true>();
    assert!(bytes <= 200, "{bytes}");
}
