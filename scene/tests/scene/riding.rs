//! Characters on platforms, whichever type has its turn first.

use crate::rig::*;

#[derive(Clone)]
struct Lift(Vec2);

impl Object for Lift {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(60.0, 8.0)).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.0);
    }
}

#[derive(Clone, Default)]
struct Rider {
    velocity: Vec2,
    ground: Option<ObjectId>,
}

impl Object for Rider {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(12.0, 20.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.velocity.y += 900.0 * me.dt();
        let options = SlideOptions::new().carried(true);
        let slide = me.move_and_slide_with(self.velocity * me.dt(), options);
        self.velocity = slide.clip(self.velocity) + slide.inherited_motion() / me.dt();
        self.ground = slide.ground().map(ObjectId::from);
    }
}

#[test]
fn a_rider_keeps_its_place_and_its_footing_in_every_tick() {
    let motions = [vec2(2.0, 0.0), vec2(1.0, -4.0), vec2(-3.0, 6.0)];
    for (motion, lift_is_first) in motions.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut rig = Rig::new();
        let early = lift_is_first.then(|| rig.place(Lift(Vec2::ZERO), Vec2::ZERO));
        let rider = rig.place(Rider::default(), vec2(5.0, -14.0));
        let lift = early.unwrap_or_else(|| rig.place(Lift(Vec2::ZERO), Vec2::ZERO));
        rig.tick();
        rig.scene.get_mut(lift).unwrap().0 = motion;
        for tick in 1..=120 {
            rig.tick_with(|scene| assert_eq!(scene.contacts().len(), 0));
            assert_eq!(rig.scene.get(rider).unwrap().ground, Some(lift.id()));
            let expected = vec2(5.0, -14.0) + motion * tick as f32;
            assert_near(rig.scene.position_of(rider).unwrap(), expected);
        }
    }
}

#[test]
fn a_shape_cast_names_the_object_and_leaves_out_the_one_that_asks() {
    let mut rig = Rig::new();
    let lift = rig.place(Lift(Vec2::ZERO), vec2(0.0, 100.0));
    rig.place(Rider::default(), Vec2::ZERO);
    let mut hit = None;
    rig.scene.for_each(&mut rig.step, |_: &mut Rider, me| {
        let (ball, from) = (Body::circle(6.0), me.position());
        hit = me.cast_shape(&ball, from, vec2(0.0, 200.0), QueryFilter::new()).unwrap();
    });
    let hit = hit.unwrap();
    assert_eq!((hit.object(), hit.position(), hit.distance()), (lift.id(), vec2(0.0, 90.0), 90.0));
}
