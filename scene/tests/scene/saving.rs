use crate::rig::*;

/// Wanders, bumps, breeds and dies, all by chance.
#[derive(Clone)]
pub struct Germ;

impl Object for Germ {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(4.0))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.attach(me.id(), Age(me.random(5..30)));
        me.add_child(me.id(), STILL, Vec2::X);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.random(Vec2::NEG_ONE..Vec2::ONE));
        me.turn_by(0.1);
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.add(Germ, me.random(Vec2::ZERO..Vec2::splat(100.0)));
    }
}

#[derive(Clone)]
struct Age(u32);

impl Behaviour for Age {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        self.0 -= 1;
        me.set_for_deletion(self.0 == 0);
    }
}

pub fn dish() -> Rig {
    let mut rig = Rig::new();
    (0..100).for_each(|i| _ = rig.scene.add(Germ, vec2((i % 10) as f32, (i / 10) as f32) * 9.0));
    rig.end_tick();
    rig
}

type History = Vec<(Vec<Handle<Germ>>, Vec<Contact>, Vec<Vec2>, u64)>;

fn run(rig: &mut Rig) -> History {
    rig.step.start_checksum();
    let tick = |_| {
        rig.tick();
        let handles = rig.scene.iter().map(|(handle, _)| handle).collect();
        let sum = rig.step.checksum().unwrap().value();
        (handles, rig.scene.last_contacts().collect::<Vec<_>>(), rig.drawn(0.5), sum)
    };
    (0..60).map(tick).collect()
}

#[test]
fn a_restored_scene_runs_the_same_again() {
    let mut rig = dish();
    run(&mut rig);
    let waiting = rig.scene.add(Germ, Vec2::ZERO);
    let saved = rig.scene.clone();

    let first = run(&mut rig);
    assert!(first[0].0.contains(&waiting) && !first[59].1.is_empty());
    rig.scene.clone_from(&saved);
    assert_eq!(run(&mut rig), first);
}

#[test]
fn a_scene_is_restored_over_one_with_other_types() {
    let mut rig = dish();
    let saved = rig.scene.clone();
    let first = run(&mut rig);

    rig.scene = Scene::new();
    ["a", "b"].into_iter().for_each(|name| _ = rig.scene.add(plain(name), Vec2::ZERO));
    rig.scene.add(solid("c"), Vec2::ZERO);
    rig.scene.add(Talker::<2>("d"), Vec2::ZERO);
    rig.scene.clone_from(&saved);
    assert_eq!(run(&mut rig), first);
}
