//! The hooks for when a contact begins and ends.

use crate::rig::*;

#[derive(Clone)]
struct Trigger;

impl Object for Trigger {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(5.0).sensor().fixed())
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        assert_eq!(contact.object(), me.id());
        say(me, "begin");
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        say(me, "during");
    }

    fn on_contact_end(&mut self, me: &mut Me<Self>, other: ObjectId) {
        say(me, if me.contains(other) { "end" } else { "gone" });
    }
}

/// It has no hook for contacts.
#[derive(Clone)]
struct Walker(f32);

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(5.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(vec2(self.0, 0.0));
    }
}

#[derive(Clone)]
struct Listener;

impl Behaviour for Listener {
    fn on_contact_begin(&mut self, me: &mut Me<Self>, _: &Contact) {
        say(me, "heard begin");
    }

    fn on_contact_end(&mut self, me: &mut Me<Self>, _: ObjectId) {
        say(me, "heard end");
    }
}

fn ticks(rig: &mut Rig, count: usize) -> Vec<String> {
    let tick = |_| {
        rig.tick();
        rig.log().join(", ")
    };
    (0..count).map(tick).collect()
}

#[test]
fn each_visit_begins_and_ends_once() {
    let mut rig = Rig::new();
    rig.place(Trigger, Vec2::ZERO);
    let walker = rig.place(Walker(10.0), vec2(-25.0, 0.0));
    for speed in [10.0, -10.0] {
        rig.scene.get_mut(walker).unwrap().0 = speed;
        assert_eq!(ticks(&mut rig, 5), ["", "begin, during", "during", "end", ""]);
    }
}

#[test]
fn a_contact_ends_when_the_other_is_removed_or_loses_its_body() {
    let mut rig = Rig::new();
    rig.place(Trigger, Vec2::ZERO);
    let [first, second] = [-8.0, 8.0].map(|x| rig.place(Walker(0.0), vec2(x, 0.0)));
    assert_eq!(ticks(&mut rig, 1), ["begin, during, begin, during"]);
    rig.scene.remove(first);
    rig.end_tick();
    assert_eq!(ticks(&mut rig, 1), ["during, gone"]);
    rig.scene.node_mut(second).unwrap().set_body(None);
    rig.end_tick();
    assert_eq!(ticks(&mut rig, 2), ["end", ""]);
}

#[test]
fn a_behaviour_hears_of_objects_that_have_no_hooks() {
    let mut rig = Rig::new();
    rig.place(Walker(0.0), Vec2::ZERO);
    let walker = rig.place(Walker(10.0), vec2(-25.0, 0.0));
    assert_eq!(ticks(&mut rig, 5).concat(), "");
    rig.scene.get_mut(walker).unwrap().0 = -10.0;
    rig.scene.attach(walker, Listener);
    assert_eq!(ticks(&mut rig, 5), ["", "heard begin", "", "heard end", ""]);
}

#[test]
fn a_copy_knows_which_contacts_have_begun() {
    let mut rig = Rig::new();
    rig.place(Trigger, Vec2::ZERO);
    rig.place(Walker(10.0), vec2(-25.0, 0.0));
    ticks(&mut rig, 2);
    let copy = rig.scene.clone();
    assert_eq!(ticks(&mut rig, 3), ["during", "end", ""]);
    rig.scene.clone_from(&copy);
    assert_eq!(ticks(&mut rig, 3), ["during", "end", ""]);
}
