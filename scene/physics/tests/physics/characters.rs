use crate::support::*;

#[derive(Clone, Default)]
struct Hero {
    run: f32,
    fall: f32,
    ground: Option<ObjectId>,
    was_crushed: bool,
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(16.0, 32.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let velocity = vec2(self.run, self.fall + GRAVITY * DT);
        let slide = me.move_and_slide_with(velocity * DT, SlideOptions::new().carried(true));
        (self.fall, self.ground) = (slide.clip(velocity).y, slide.ground().map(Into::into));
        self.was_crushed |= slide.is_crushed();
    }
}

fn hero(rig: &mut Rig, id: ObjectId) -> &mut Hero {
    rig.scene.get_mut::<Hero>(id).unwrap()
}

#[test]
fn it_stands_on_a_stack_and_walks_off_without_dragging_it() {
    let (mut rig, floor) = Rig::with_floor();
    let [_, top] = [-16.0, -48.0].map(|y| rig.rigid(square(32.0), DYNAMIC, vec2(0.0, y)));
    let id = rig.place(Hero::default(), vec2(0.0, -140.0));
    rig.run(60);
    for _ in 0..60 {
        rig.run(1);
        assert_eq!(hero(&mut rig, id).ground, Some(top));
        assert_at(rig.at(id), vec2(0.0, -80.0), 0.5);
    }
    hero(&mut rig, id).run = 100.0;
    rig.run(90);
    assert_eq!((hero(&mut rig, id).ground, hero(&mut rig, id).was_crushed), (Some(floor), false));
    assert_at(rig.at(top), vec2(0.0, -48.0), 1.0);
    assert!(rig.get(top).is_asleep());
}

#[test]
fn it_pushes_a_light_crate_as_far_as_a_wall_and_a_heavy_one_not_at_all() {
    for (mass, end) in [(0.5, 284.0), (200.0, 40.0)] {
        let (mut rig, _) = Rig::with_floor();
        rig.fixed(vec2(20.0, 200.0), vec2(310.0, 0.0));
        let cargo = rig.rigid(square(32.0), DYNAMIC.mass(mass), vec2(40.0, -16.0));
        let id = rig.place(Hero { run: 120.0, ..Hero::default() }, vec2(0.0, -16.0));
        rig.run(240);
        assert_at(rig.at(cargo), vec2(end, -16.0), 0.75);
        assert_at(rig.at(id), vec2(end - 24.0, -16.0), 0.75);
        assert!(!hero(&mut rig, id).was_crushed);
        assert!(rig.scene.last_contacts().any(|it| (it.object(), it.other()) == (cargo, id)));
    }
}

#[test]
fn its_weight_bears_on_what_it_stands_on() {
    let mut rig = Rig::new();
    let raft = rig.rigid(Body::rect(vec2(96.0, 8.0)), DYNAMIC.mass(1.0), Vec2::ZERO);
    rig.scene.add_world_joint(raft, Joint::slider(Vec2::Y)).unwrap();
    let spring = Joint::spring(vec2(0.0, -200.0), Vec2::ZERO).softness(1.0, 1.0);
    rig.scene.add_world_joint(raft, spring).unwrap();
    rig.run(240);
    let sag = rig.at(raft).y;
    let id = rig.place(Hero::default(), vec2(0.0, sag - 20.0));
    rig.get(id).set_rigid_body(RigidBody::kinematic().mass(2.0));
    rig.run(300);
    assert_near(rig.at(raft).y, 3.0 * sag, 0.1 * sag);
    assert_eq!(hero(&mut rig, id).ground, Some(raft));
}

#[test]
fn it_rides_a_cart_and_bears_what_lands_on_its_head() {
    let (mut rig, _) = Rig::with_floor();
    let cart = rig.rigid(Body::rect(vec2(96.0, 16.0)), DYNAMIC.friction(0.0), vec2(0.0, -8.0));
    let rider = rig.place(Hero::default(), vec2(0.0, -32.0));
    let porter = rig.place(Hero::default(), vec2(-300.0, -16.0));
    let load = rig.rigid(square(16.0), DYNAMIC, vec2(-300.0, -100.0));
    rig.run(10);
    rig.get(cart).set_velocity(vec2(60.0, 0.0));
    rig.run(120);
    assert_at(rig.at(rider), vec2(120.0, -32.0), 1.5);
    assert_at(rig.at(load), vec2(-300.0, -40.0), 0.5);
    assert_at(rig.at(porter), vec2(-300.0, -16.0), 0.1);
    assert!(rig.get(load).is_asleep());
}
