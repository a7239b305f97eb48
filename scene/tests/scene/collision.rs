use crate::rig::*;
use std::sync::Mutex;

/// Any body, moving at a constant speed.
#[derive(Clone)]
struct Thing {
    name: &'static str,
    body: Body,
    speed: Vec2,
    answer: fn(&mut Me<Thing>, &Contact),
}

fn thing(name: &'static str, body: Body) -> Thing {
    Thing { name, body, speed: Vec2::ZERO, answer: |_, _| {} }
}

impl Object for Thing {
    fn body(&self) -> Option<Body> {
        Some(self.body.clone())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.speed);
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        assert_eq!(contact.object(), me.id());
        let other = me.get::<Thing>(contact.other()).unwrap().name;
        say(me, format!("{} met {other}", self.name));
        (self.answer)(me, contact);
    }
}

fn ball(name: &'static str) -> Thing {
    thing(name, Body::circle(5.0))
}

#[test]
fn each_side_has_its_own_point_of_view_until_the_tick_ends() {
    let mut rig = Rig::new();
    let tell = |me: &mut Me<Thing>, c: &Contact| say(me, format!("{} {}", c.normal().x, c.depth()));
    let a = rig.place(Thing { answer: tell, ..ball("a") }, Vec2::ZERO);
    let square = thing("b", Body::rect(Vec2::splat(10.0)));
    let b = rig.place(Thing { answer: tell, ..square }, vec2(8.0, 0.0));
    rig.place(ball("only touching"), vec2(-10.0, 0.0));
    rig.tick_with(|scene| {
        let pairs: Vec<_> = scene.contacts().map(|c| (c.object(), c.other())).collect();
        assert_eq!(pairs, [(a.id(), b.id())]);
    });
    assert_eq!(rig.log(), ["a met b", "1 2", "b met a", "-1 2"]);
    assert_eq!((rig.scene.contacts().len(), rig.scene.last_contacts().len()), (0, 1));
}

#[test]
fn a_shot_that_its_first_contact_removes_has_no_second() {
    let mut rig = Rig::new();
    rig.place(Thing { answer: |me, _| me.set_for_deletion(true), ..ball("shot") }, Vec2::ZERO);
    rig.place(ball("wall"), vec2(-8.0, 0.0));
    rig.place(ball("player"), vec2(8.0, 0.0));
    rig.tick();
    assert_eq!(rig.log(), ["shot met wall", "wall met shot"]);
}

#[test]
fn a_pair_that_was_moved_is_measured_again() {
    let mut rig = Rig::new();
    let back_off = |me: &mut Me<Thing>, contact: &Contact| {
        say(me, format!("by {}", contact.depth()));
        me.move_by(-contact.normal() * contact.depth());
    };
    rig.place(Thing { answer: back_off, ..ball("hero") }, Vec2::ZERO);
    for (name, x) in [("first", 8.0), ("cleared", 9.0), ("deeper", 5.0)] {
        rig.place(thing(name, Body::circle(5.0).fixed()), vec2(x, 0.0));
    }
    rig.tick();
    let told = "hero met first, by 2, first met hero, hero met deeper, by 3, deeper met hero";
    assert_eq!(rig.log().join(", "), told);
}

#[test]
fn contacts_go_by_age_across_types_and_reused_slots() {
    let mut rig = Rig::new();
    let spent = rig.place(solid("spent"), Vec2::ZERO);
    let a = rig.place(Talker::<3>("a"), Vec2::ZERO).id();
    rig.tick_with(|scene| _ = scene.remove(spent));
    let b = rig.scene.add(Talker::<3>("b"), Vec2::X).id();
    let c = rig.place(solid("c"), Vec2::Y).id();
    rig.tick();
    let pairs: Vec<_> = rig.scene.last_contacts().map(|c| (c.object(), c.other())).collect();
    assert_eq!(pairs, [(a, b), (a, c), (b, c)]);
}

fn shot_and_wall() -> (Rig, Handle<Thing>) {
    let mut rig = Rig::new();
    let shot = rig.place(thing("shot", Body::rect(Vec2::splat(2.0)).swept()), Vec2::ZERO);
    rig.place(thing("wall", Body::rect(vec2(4.0, 100.0)).fixed()), vec2(52.0, 0.0));
    (rig, shot)
}

#[test]
fn a_swept_shot_does_not_tunnel() {
    let (mut rig, shot) = shot_and_wall();
    rig.scene.get_mut(shot).unwrap().speed = vec2(100.0, 0.0);
    rig.tick();
    assert_eq!(rig.scene.last_contacts().next().unwrap().fraction(), Some(0.49));
    rig.tick();
    assert_eq!(rig.log(), ["shot met wall", "wall met shot"]);
}

#[test]
fn a_swept_hit_is_placed_along_the_move_since_any_teleport() {
    let (mut rig, shot) = shot_and_wall();
    rig.scene.node_mut(shot).unwrap().teleport(vec2(-1000.0, 0.0));
    rig.tick();
    rig.scene.node_mut(shot).unwrap().teleport(Vec2::ZERO);
    rig.scene.get_mut(shot).unwrap().speed = vec2(100.0, 0.0);
    rig.tick_with(|scene| {
        let hit = scene.contacts().next().unwrap();
        assert_eq!([hit, hit.flipped()].map(|it| scene.position_at(&it).unwrap().x), [49.0, 52.0]);
    });
}

#[test]
fn a_teleport_sweeps_nothing() {
    let (mut rig, shot) = shot_and_wall();
    rig.scene.node_mut(shot).unwrap().teleport(vec2(100.0, 0.0));
    rig.tick();
    assert!(rig.log().is_empty());
}

#[derive(Clone)]
struct Tile;

impl Object for Tile {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(16.0)).fixed())
    }
}

/// Walks right under gravity, by sliding or by separating from its contacts.
#[derive(Clone)]
struct Walker {
    slides: bool,
}

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(12.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if self.slides {
            let ground = me.move_and_slide(vec2(2.0, 3.0)).ground().unwrap();
            assert!(me.is::<Tile>(ground));
        } else {
            me.move_by(vec2(2.0, 3.0));
        }
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
    }
}

#[test]
fn a_box_under_gravity_never_snags_on_a_tiled_floor() {
    for slides in [true, false] {
        let mut rig = Rig::new();
        (0..100).for_each(|i| _ = rig.scene.add(Tile, vec2(i as f32 * 16.0, 14.0)));
        let walker = rig.place(Walker { slides }, Vec2::ZERO);
        for tick in 1..=600 {
            rig.tick();
            assert_near(rig.scene.position_of(walker).unwrap(), vec2(tick as f32 * 2.0, 0.0));
        }
    }
}

#[test]
fn with_no_body_nothing_stops_a_slide() {
    let mut rig = Rig::new();
    rig.place(Tile, vec2(20.0, 0.0));
    let ghost = rig.place(STILL, Vec2::ZERO);
    let slide = rig.scene.node_mut(ghost).unwrap().move_and_slide(vec2(40.0, 0.0));
    assert_eq!((slide.position(), slide.hit_wall()), (vec2(40.0, 0.0), false));
    assert_eq!(rig.scene.position_of(ghost), Some(vec2(40.0, 0.0)));
}

#[test]
fn both_sides_may_ask_to_separate() {
    let mut rig = Rig::new();
    let pushy = Thing { answer: |me, contact| me.separate(contact), ..ball("pushy") };
    let pair = [0.0, 6.0].map(|x| rig.place(pushy.clone(), vec2(x, 0.0)));
    rig.tick();
    assert_eq!(pair.map(|it| rig.scene.position_of(it).unwrap().x), [-2.0, 8.0]);
}

#[test]
fn queries_see_the_present_and_leave_out_the_asker() {
    let mut rig = Rig::new();
    let (eye, target) =
        (rig.place(ball("eye"), Vec2::ZERO), rig.place(ball("it"), vec2(0.0, 99.0)));
    rig.scene.call(&mut rig.step, eye, |_, me| {
        let (far, all) = (vec2(100.0, 0.0), QueryFilter::new());
        assert_eq!(me.cast_ray(me.position(), far, all), None);
        me.node_mut(target).unwrap().set_position(vec2(50.0, 0.0));
        let hit = me.cast_ray(me.position(), far, all).unwrap();
        assert_eq!((hit.object(), hit.distance(), hit.normal()), (target.id(), 45.0, Vec2::NEG_X));
        for caught in me.find_in_area(&Body::circle(60.0), me.position(), all).unwrap() {
            me.remove(caught);
        }
        assert!(me.find_in_area(&Body::circle(-1.0), Vec2::ZERO, all).is_err());
    });
    assert!(rig.scene.find_at_point(Vec2::X, QueryFilter::new()).eq([eye]));
    rig.end_tick();
    assert_eq!((rig.scene.contains(eye), rig.scene.contains(target)), (true, false));
}

#[test]
fn a_body_changes_at_the_end_of_the_tick_and_turns_with_its_object() {
    let mut rig = Rig::new();
    let arm = rig.place(ball("arm"), Vec2::ZERO);
    rig.place(ball("far"), vec2(0.0, 40.0));
    let mut contacts_after = |change: &dyn Fn(&mut bluetick_scene::NodeMut)| {
        change(&mut rig.scene.node_mut(arm).unwrap());
        [(); 2].map(|()| {
            rig.tick();
            rig.scene.last_contacts().len()
        })
    };
    let bar = Body::polygon(&[vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(50.0, 0.0)]);
    assert_eq!(contacts_after(&|arm| arm.set_body(Body::circle(40.0))), [0, 1]);
    assert_eq!(contacts_after(&|arm| arm.set_body(bar.clone())), [1, 0]);
    assert_eq!(contacts_after(&|arm| arm.set_rotation(std::f32::consts::FRAC_PI_2)), [1, 1]);
    assert_eq!(contacts_after(&|arm| arm.set_body(None)), [1, 0]);
}

#[test]
fn a_bad_body_is_an_error_that_names_the_type_and_loses_nothing() {
    let mut rig = Rig::new();
    let bad = rig.scene.add(thing("bad", Body::circle(-3.0)), Vec2::ZERO);
    rig.scene.add(ball("a"), Vec2::ZERO);
    rig.scene.add(ball("b"), Vec2::X);
    let message = rig.scene.end_tick(&mut rig.step).unwrap_err().to_string();
    assert!(message.contains("Thing") && message.contains("-3"), "{message}");
    rig.tick();
    assert!(rig.scene.contains(bad));
    assert_eq!(rig.log(), ["a met b", "b met a"]);
}

#[test]
fn a_body_at_nan_collides_with_nothing_and_is_reported_once() {
    struct Warnings(Mutex<Vec<String>>);

    impl log::Log for Warnings {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &log::Record) {
            self.0.lock().unwrap().push(record.args().to_string());
        }

        fn flush(&self) {}
    }

    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let mut rig = Rig::new();
    rig.place(ball("sane"), Vec2::ZERO);
    rig.place(Thing { speed: Vec2::NAN, ..ball("lost") }, Vec2::X);
    (0..5).for_each(|_| rig.tick());
    assert!(rig.log().is_empty());
    let warnings = WARNINGS.0.lock().unwrap();
    assert_eq!(warnings.iter().filter(|line| line.contains("Thing #1v1 is at [NaN")).count(), 1);
}

#[test]
fn a_body_is_read_as_its_object_joins() {
    #[derive(Clone)]
    struct Door(bool);

    impl Object for Door {
        fn body(&self) -> Option<Body> {
            self.0.then(|| Body::circle(5.0))
        }
    }

    for (old_rules, expected) in [(false, [5, 0, 5, 9, 0, 5]), (true, [5, 0, 0, 9, 0, 0])] {
        let (mut scene, mut step) = (Scene::new(), Step::default());
        old_rules.then(|| step.use_format_1_rules());
        let doors =
            [true, true, false, false, false, false].map(|shut| scene.add(Door(shut), Vec2::ZERO));
        for (index, &door) in doors.iter().enumerate() {
            scene.get_mut(door).unwrap().0 = index != 1;
        }
        scene.node_mut(doors[3]).unwrap().set_body(Body::circle(9.0));
        scene.node_mut(doors[4]).unwrap().set_body(None);
        scene.end_tick(&mut step).unwrap();
        let bodies = doors.map(|door| scene.node(door).unwrap().body());
        assert_eq!(
            bodies,
            expected.map(|radius| (radius > 0).then(|| Body::circle(radius as f32)))
        );
    }
}
