use crate::rig::*;

#[derive(Clone)]
struct Script<const KIND: u8>(&'static str);

impl<const KIND: u8> Behaviour for Script<KIND> {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        say(me, format!("tick {}", self.0));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        say(me, format!("touch {}", self.0));
    }

    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        say(me, format!("post {}", self.0));
    }
}

#[test]
fn updates_then_ticks_then_contacts_then_post_ticks() {
    let mut rig = Rig::new();
    let (a, b) = (rig.scene.add(solid("a"), Vec2::ZERO), rig.scene.add(solid("b"), Vec2::X));
    rig.scene.attach(b, Script::<0>("b0"));
    rig.scene.attach(a, Script::<1>("a1"));
    rig.scene.attach(a, Script::<0>("a0"));
    rig.scene.attach(a, Script::<0>("a0 again"));
    rig.end_tick();
    assert!(rig.log().is_empty(), "no post-tick outside a tick");

    rig.tick();
    let expected = "update a, update b, tick b0, tick a0, tick a0 again, tick a1, \
        contact a, touch a0, touch a0 again, touch a1, contact b, touch b0, \
        post b0, post a0, post a0 again, post a1";
    assert_eq!(rig.log().join(", "), expected);
}

#[test]
fn attaching_and_detaching_wait_for_the_end_of_the_tick() {
    let mut rig = Rig::new();
    let dot = rig.place(STILL, Vec2::ZERO);
    rig.scene.attach(dot, Script::<0>("old"));
    assert_eq!(rig.scene.behaviour::<Script<0>>(dot).unwrap().0, "old");
    assert_eq!(rig.scene.iter_behaviours::<Script<0>>().count(), 0);
    rig.tick();
    assert!(rig.log().is_empty());

    assert!(rig.scene.detach::<Script<0>>(dot) && !rig.scene.detach::<Script<1>>(dot));
    rig.scene.attach(dot, Script::<0>("new"));
    rig.tick();
    assert_eq!(rig.log(), ["tick old", "post old"]);
    rig.tick();
    assert_eq!(rig.log(), ["tick new", "post new"]);
}

#[test]
fn objects_are_found_by_behaviour_and_take_theirs_with_them() {
    let mut rig = Rig::new();
    let ids = [rig.place(STILL, Vec2::ZERO).id(), rig.place(solid("s"), Vec2::ZERO).id()];
    for id in ids {
        rig.scene.attach(id, Script::<0>("it"));
    }
    rig.end_tick();
    let found = |scene: &Scene| -> Vec<_> {
        scene.iter_behaviours::<Script<0>>().map(|(id, _)| id).collect()
    };
    assert_eq!(ids.to_vec(), found(&rig.scene));

    rig.scene.remove(ids[0]);
    rig.end_tick();
    assert_eq!(vec![ids[1]], found(&rig.scene));
    assert!(rig.scene.behaviour::<Script<0>>(ids[0]).is_none());
    assert!(!rig.scene.attach(ids[0], Script::<0>("late")));
}

#[test]
fn one_behaviour_calls_another_to_force_an_order() {
    #[derive(Clone)]
    struct Boss(ObjectId);

    impl Behaviour for Boss {
        fn on_tick(&mut self, me: &mut Me<Self>) {
            me.behaviour_mut::<Script<0>>(self.0).unwrap().0 = "ordered";
            me.call_behaviour(self.0, Script::<0>::on_tick).unwrap();
            let place = me.call_behaviour(self.0, |_: &mut Script<0>, it| it.position());
            assert_eq!(place, Some(Vec2::Y));
            assert!(me.call_behaviour(me.id(), Boss::on_tick).is_none());
            say(me, "boss");
        }
    }

    let mut rig = Rig::new();
    let (boss, worker) = (rig.scene.add(STILL, Vec2::ZERO), rig.scene.add(STILL, Vec2::Y));
    rig.scene.attach(boss, Boss(worker.id()));
    rig.scene.attach(worker, Script::<0>("idle"));
    rig.end_tick();
    rig.tick();
    assert_eq!(rig.log(), ["tick ordered", "boss", "tick ordered", "post ordered"]);
}

#[test]
fn post_tick_sees_where_contacts_left_things() {
    #[derive(Clone)]
    struct Bounce;

    impl Behaviour for Bounce {
        fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
            me.move_by(-contact.normal() * contact.depth());
        }

        fn on_post_tick(&mut self, me: &mut Me<Self>) {
            *me.camera_mut(0) = Camera::at(me.position());
        }
    }

    let mut rig = Rig::new();
    let player = rig.scene.add(solid("player"), Vec2::ZERO);
    rig.scene.attach(player, Bounce);
    rig.place(solid("wall"), vec2(6.0, 0.0));
    rig.tick();
    assert_eq!(rig.scene.view(0).camera.position(), vec2(-4.0, 0.0));
}

#[test]
fn the_order_holds_as_behaviours_come_and_go_one_at_a_time() {
    const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];
    let (mut rig, mut rng) = (Rig::new(), Rng::new(1));
    let mut owners = Vec::from_iter((0..30).map(|_| rig.place(STILL, Vec2::ZERO).id()));
    let mut attached = Vec::new();
    for round in 0..400 {
        let (index, name) = (rng.range(0..owners.len()), NAMES[round % 7]);
        let owner = owners[index];
        match rng.range(0..6) {
            0 => {
                rig.scene.remove(owner);
                owners[index] = rig.place(STILL, Vec2::ZERO).id();
                attached.retain(|&(it, _)| it != owner);
            }
            1 => {
                rig.scene.detach::<Script<0>>(owner);
                attached.retain(|&(it, _)| it != owner);
            }
            _ => {
                rig.scene.attach(owner, Script::<0>(name));
                attached.push((owner, name));
            }
        }
        rig.end_tick();
        rig.tick();
        let calls = |hook| attached.iter().map(move |(_, name)| format!("{hook} {name}"));
        assert_eq!(rig.log(), Vec::from_iter(calls("tick").chain(calls("post"))), "{round}");
        assert_eq!(rig.scene.iter_behaviours::<Script<0>>().count(), attached.len());
        let last = attached.iter().rfind(|it| it.0 == owner).map(|it| it.1);
        assert_eq!(rig.scene.behaviour::<Script<0>>(owner).map(|it| it.0), last);
    }
}
