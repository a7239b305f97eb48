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

#[derive(Clone)]
struct Block(u32);

impl Object for Block {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(16.0)).fixed())
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

/// The germs of a dish live and die beside so many blocks.
fn level(blocks: usize) -> Rig {
    let mut rig = dish();
    for index in 0..blocks {
        rig.scene.add(Block(0), vec2((index % 200) as f32, 5.0 + (index / 200) as f32) * 16.0);
    }
    rig.scene.set_bounds(Some(Rect::new(-1e4, -1e4, 2e4, 2e4)));
    rig.step.start_state_checksum();
    rig.end_tick();
    rig
}

fn save_restore_and_step(rig: &mut Rig, ticks: usize) {
    for _ in 0..ticks {
        rig.scene = rig.scene.clone();
        rig.tick_with(|scene| _ = scene.find_at_point(Vec2::ONE, QueryFilter::new()));
    }
}

#[test]
fn a_copy_costs_what_has_changed_and_not_the_size_of_the_level() {
    let [small, large] = [2000, 50_000].map(|blocks| {
        let mut rig = level(blocks);
        save_restore_and_step(&mut rig, 30);
        measure(|| save_restore_and_step(&mut rig, 10)).bytes_total
    });
    assert!(2 * large < 3 * small, "{large} bytes against {small}");
}

#[test]
fn copies_that_share_a_level_go_on_as_if_each_had_its_own() {
    let edit = |rig: &mut Rig, tick: usize| {
        let id = rig.scene.iter::<Block>().nth(tick).unwrap().0;
        match tick % 100 {
            10 => rig.scene.get_mut(id).unwrap().0 += 1,
            20 => rig.scene.node_mut(id).unwrap().set_position(vec2(50.0, 50.0)),
            40 => _ = rig.scene.remove(id),
            90 => _ = rig.scene.add(Block(7), vec2(20.0, 20.0)),
            _ => {}
        }
    };
    let (mut straight, mut copied, mut saves) = (level(3000), level(3000), Vec::new());
    let blocks = |scene: &Scene| {
        Vec::from_iter(scene.iter::<Block>().map(|(id, it)| (id, it.0, scene.position_of(id))))
    };
    for tick in 0..300 {
        edit(&mut straight, tick);
        edit(&mut copied, tick);
        straight.tick_with(|_| {});
        save_restore_and_step(&mut copied, 1);
        assert_eq!(copied.step.state_checksum(), straight.step.state_checksum(), "tick {tick}");
        saves.extend((tick % 10 == 9).then(|| (copied.scene.clone(), blocks(&straight.scene))));
    }
    assert!(saves.iter().all(|(scene, then)| blocks(scene) == *then));
}

#[test]
fn a_warm_save_of_a_large_level_into_a_copy_allocates_nothing() {
    let (mut rig, mut saved) = (level(3000), Scene::new());
    let mut run = |ticks| {
        for _ in 0..ticks {
            rig.tick_with(|_| {});
            saved.clone_from(&rig.scene);
        }
    };
    run(1000);
    assert_eq!(measure(|| run(100)).count_total, 0);
}
