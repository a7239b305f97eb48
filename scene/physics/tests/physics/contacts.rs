use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Heard {
    Begin(ObjectId, f32),
    Touch(ObjectId),
    End(ObjectId),
}

#[derive(Clone)]
struct Listener(Thing, Vec<Heard>);

impl Object for Listener {
    fn body(&self) -> Option<Body> {
        self.0.body()
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_rigid_body(self.0.1);
    }

    fn on_contact_begin(&mut self, _: &mut Me<Self>, contact: &Contact) {
        self.1.push(Heard::Begin(contact.other(), contact.impulse()));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        assert_eq!(contact.object(), me.id());
        self.1.push(Heard::Touch(contact.other()));
    }

    fn on_contact_end(&mut self, _: &mut Me<Self>, other: ObjectId) {
        self.1.push(Heard::End(other));
    }
}

fn listener(rig: &mut Rig, body: Body, rigid: Option<RigidBody>, at: Vec2) -> ObjectId {
    rig.place(Listener(Thing(Some(body), rigid), Vec::new()), at)
}

fn heard(rig: &mut Rig, id: ObjectId) -> Vec<Heard> {
    std::mem::take(&mut rig.scene.get_mut::<Listener>(id).unwrap().1)
}

#[test]
fn the_first_tick_has_the_impact_and_a_sleeper_still_touches() {
    for height in 40..60 {
        let (mut rig, floor) = Rig::with_floor();
        let id = listener(&mut rig, square(32.0), Some(DYNAMIC), vec2(0.0, -16.0 - height as f32));
        rig.run(90);
        let all = heard(&mut rig, id);
        let Heard::Begin(other, impulse) = all[0] else { panic!("{all:?}") };
        assert_eq!(other, floor);
        assert_near(impulse, (2.0 * GRAVITY * height as f32).sqrt() + GRAVITY * DT, 40.0);
        assert!(all[1..].iter().all(|&it| it == Heard::Touch(floor)), "{all:?}");

        assert!(rig.get(id).is_asleep());
        rig.run(3);
        assert_eq!(heard(&mut rig, id), [Heard::Touch(floor); 3]);
        let contact = rig.scene.last_contacts().next().unwrap();
        assert_eq!((contact.object(), contact.normal().round()), (floor, Vec2::NEG_Y));
        assert_near(contact.impulse(), GRAVITY * DT, 0.2);
        assert!(contact.fraction().is_none() && !contact.is_sensor());

        rig.get(id).set_velocity(vec2(0.0, -300.0));
        rig.run(5);
        assert_eq!(heard(&mut rig, id), [Heard::Touch(floor), Heard::End(floor)]);
    }
}

#[test]
fn a_pair_is_told_once_however_many_pieces_touch() {
    let mut rig = Rig::new();
    let level = rig.place(map(&[&"#".repeat(60)]), Vec2::ZERO);
    let wheels = [-20.0, 20.0].map(|x| Body::circle(8.0).offset(vec2(x, 0.0)));
    let cart = DYNAMIC.friction(0.0).mass(3.0);
    let id = listener(&mut rig, Body::compound(wheels), Some(cart), vec2(50.0, -8.0));
    rig.get(id).set_velocity(vec2(300.0, 0.0));
    rig.run(120);
    assert_eq!(heard(&mut rig, id)[1..], [Heard::Touch(level); 120]);
    assert_near(rig.scene.last_contacts().next().unwrap().impulse(), 3.0 * GRAVITY * DT, 2.0);
    rig.scene.remove(level);
    rig.run(3);
    assert_eq!(heard(&mut rig, id), [Heard::End(level)]);
}

#[test]
fn contacts_go_by_age_among_the_overlaps_whether_or_not_anything_listens() {
    let (mut rig, floor) = Rig::with_floor();
    let gap = rig.plain(square(1.0), vec2(900.0, -900.0));
    let low = rig.rigid(square(32.0), DYNAMIC, vec2(0.0, -16.0));
    let zone = rig.plain(square(20.0).sensor().fixed(), vec2(0.0, -32.0));
    rig.scene.remove(gap);
    rig.run(1);
    let high = rig.rigid(square(32.0), DYNAMIC, vec2(0.0, -48.0));
    let dust = rig.plain(Body::circle(2.0), vec2(0.0, -56.0));
    for _ in 0..90 {
        rig.run(1);
        let pairs = Vec::from_iter(rig.scene.last_contacts().map(|it| (it.object(), it.other())));
        assert_eq!(pairs, [(floor, low), (low, zone), (low, high), (zone, high), (high, dust)]);
    }
    assert_eq!(rig.scene.contacts().len(), 0);
}

#[test]
fn a_thin_sensor_hears_a_swept_ball_and_a_swept_shot_hits_a_crate() {
    let mut rig = Rig::weightless();
    let line =
        listener(&mut rig, Body::rect(vec2(2.0, 99.0)).fixed().sensor(), None, vec2(125.0, 0.0));
    let ball = rig.rigid(Body::circle(4.0).swept(), DYNAMIC, Vec2::ZERO);
    rig.get(ball).set_velocity(vec2(3000.0, 0.0));
    let cargo = listener(&mut rig, square(8.0), Some(DYNAMIC), vec2(0.0, 300.0));
    let shot = rig.plain(Body::circle(1.0).swept(), vec2(-200.0, 300.0));
    rig.run(60);
    assert_eq!(
        heard(&mut rig, line),
        [Heard::Begin(ball, 0.0), Heard::Touch(ball), Heard::End(ball)]
    );
    rig.get(shot).move_by(vec2(400.0, 0.0));
    rig.run(1);
    assert_eq!(heard(&mut rig, cargo), [Heard::Begin(shot, 0.0), Heard::Touch(shot)]);
}

#[test]
fn no_end_is_told_of_a_contact_whose_beginning_was_skipped() {
    let mut rig = Rig::new();
    let floor = listener(&mut rig, Body::rect(vec2(99.0, 8.0)).fixed(), None, vec2(0.0, 4.0));
    let thing = rig.rigid(square(8.0), DYNAMIC, vec2(0.0, -4.0));
    rig.scene.remove(thing);
    rig.run(4);
    assert_eq!(heard(&mut rig, floor), []);
}
