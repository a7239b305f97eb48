use crate::rig::*;
use bluetick_input::{InputEvent, InputQueue};

#[test]
fn collision_types_update_first_then_types_and_objects_by_age() {
    let mut rig = Rig::new();
    rig.scene.add(plain("a"), Vec2::ZERO);
    rig.scene.add(Talker::<2>("b"), Vec2::ZERO);
    rig.scene.add(solid("c"), Vec2::ZERO);
    rig.place(plain("d"), Vec2::ZERO);
    rig.tick();
    assert_eq!(rig.log(), ["update c", "update a", "update d", "update b"]);
}

/// Gives a coin to each of its friends, and spawns one more of its kind if it is rich.
#[derive(Clone, Default)]
struct Giver {
    coins: u32,
    friends: Vec<Handle<Giver>>,
}

impl Object for Giver {
    fn update(&mut self, me: &mut Me<Self>) {
        for &friend in &self.friends {
            me.get_mut(friend).unwrap().coins += 1;
            me.node_mut(friend).unwrap().move_by(Vec2::X);
        }
        assert!(me.get(me.handle()).is_none());
        assert_eq!(me.iter::<Giver>().count() + 1, me.count::<Giver>());
        if self.coins >= 100 {
            let heir = me.add(Giver::default(), me.position());
            me.get_mut(heir).unwrap().coins = 7;
            self.coins = 0;
        }
    }
}

#[test]
fn an_object_changes_others_of_its_type_on_both_sides_of_it() {
    let mut rig = Rig::new();
    let [a, b, c] = [(); 3].map(|()| rig.place(Giver::default(), Vec2::ZERO));
    rig.scene.get_mut(b).unwrap().friends = vec![a, c, c];
    rig.tick();
    assert_eq!([a, b, c].map(|h| rig.scene.get(h).unwrap().coins), [1, 0, 2]);
    assert_eq!([a, b, c].map(|h| rig.scene.position_of(h).unwrap().x), [1.0, 0.0, 2.0]);
}

#[test]
fn an_object_adds_one_of_its_own_type_and_reaches_it_at_once() {
    let mut rig = Rig::new();
    for x in [1.0, 2.0] {
        rig.place(Giver { coins: 100, friends: Vec::new() }, vec2(x, 0.0));
    }
    rig.tick();
    let all =
        rig.scene.iter::<Giver>().map(|(h, g)| (g.coins, rig.scene.position_of(h).unwrap().x));
    assert_eq!(all.collect::<Vec<_>>(), [(0, 1.0), (0, 2.0), (7, 1.0), (7, 2.0)]);
}

#[test]
fn an_object_calls_another_of_any_type_but_never_itself() {
    let mut rig = Rig::new();
    let (first, second) = (rig.place(STILL, Vec2::ZERO), rig.place(STILL, Vec2::ZERO));
    let other = rig.place(plain("other"), Vec2::Y);
    rig.scene.for_each(&mut rig.step, |_: &mut Dot, me| {
        let itself = me.handle() == first;
        let moved = me.call(first, |_, it| it.move_by(Vec2::X));
        assert_eq!(moved.is_none(), itself);
        assert_eq!(
            me.call(other, |talker, it| (talker.0, it.position())),
            Some(("other", Vec2::Y))
        );
    });
    assert_eq!([first, second].map(|h| rig.scene.position_of(h).unwrap()), [Vec2::X, Vec2::ZERO]);
}

#[test]
fn the_scene_gives_one_two_or_all_by_type() {
    let mut rig = Rig::new();
    let (a, b) = (rig.place(plain("a"), Vec2::ZERO), rig.place(plain("b"), Vec2::ZERO));
    let dot = rig.place(STILL, Vec2::ZERO);

    let (first, second) = rig.scene.get_two_mut(b, a).unwrap();
    std::mem::swap(first, second);
    let (talker, moving) = rig.scene.get_two_mut(a, dot).unwrap();
    moving.0.x = talker.0.len() as f32;
    assert!(rig.scene.get_two_mut(a, a).is_none());
    rig.scene.iter_mut::<Dot>().for_each(|(_, dot)| dot.0 *= 2.0);

    assert_eq!(rig.scene.iter::<Plain>().map(|(_, t)| t.0).collect::<Vec<_>>(), ["b", "a"]);
    assert_eq!(rig.scene.get(dot).unwrap().0, vec2(2.0, 0.0));
    assert_eq!(
        (rig.scene.count::<Plain>(), rig.scene.count::<Solid>(), rig.scene.len()),
        (2, 0, 3)
    );
}

#[test]
fn an_id_taken_for_the_wrong_type_finds_nothing() {
    let mut rig = Rig::new();
    let (talker, dot) = (rig.place(plain("a"), Vec2::ZERO).id(), rig.place(STILL, Vec2::ZERO).id());
    assert!(rig.scene.is::<Plain>(talker) && !rig.scene.is::<Dot>(talker));
    assert!(rig.scene.get::<Dot>(talker).is_none() && rig.scene.get_mut::<Dot>(talker).is_none());
    assert!(rig.scene.get_two_mut::<Dot, Plain>(talker, dot).is_none());
    rig.scene.add(STILL, Vec2::ZERO);
    rig.end_tick();
    rig.scene.for_each(&mut rig.step, |_: &mut Dot, me| assert!(me.get::<Plain>(dot).is_none()));
}

#[test]
fn an_object_reaches_everything_that_a_step_has() {
    const BEEP: Sound = Sound::named("beep");

    #[derive(Clone)]
    struct Busy;

    impl Object for Busy {
        fn update(&mut self, me: &mut Me<Self>) {
            me.move_by(me.input().direction() * me.random(60.0..=60.0) * me.dt());
            me.play(BEEP);
            me.raise(me.tick().count());
            me.rumble(Rumble::new(0, 1.0, 0.1));
            *me.data_mut::<f32>() = me.assets().measure(&Text::new("Score")).x;
            *me.camera_mut(0) = Camera::at(vec2(3.0, 4.0));
        }
    }

    let mut rig = Rig::new();
    let mut queue = InputQueue::default();
    queue.push(InputEvent::down(Key::Right));
    rig.step.input_mut().apply(queue.step());
    rig.step.audio_mut().load_fn("beep", Duration::from_secs(1), |_| 0.5).unwrap();
    rig.step.set_data(0.0f32);
    let busy = rig.place(Busy, Vec2::ZERO);
    rig.tick();

    assert_near(rig.scene.position_of(busy).unwrap(), Vec2::X);
    assert_eq!(rig.step.audio().played()[0].sound(), BEEP);
    assert_eq!(rig.step.rumbles().len(), 1);
    assert!(*rig.step.data::<f32>() > 10.0);
    assert_eq!(rig.scene.view(0).camera.position(), vec2(3.0, 4.0));
    let mut raised = Vec::new();
    Step::deliver_all(&mut rig.step, |_, event| {
        raised.extend(event.get::<u64>().copied());
        Ok::<_, SceneError>(())
    })
    .unwrap();
    assert_eq!(raised, [1]);
}

#[test]
#[should_panic = "there is no game-wide u8: call set_data"]
fn data_that_was_never_set_is_named() {
    Step::default().data::<u8>();
}

#[test]
fn the_previous_position_is_from_before_the_tick() {
    let mut rig = Rig::new();
    let dot = rig.place(Dot(Vec2::X), vec2(5.0, 0.0));
    rig.tick_with(|scene| assert_eq!(scene.node(dot).unwrap().previous_position().x, 5.0));
    rig.tick_with(|scene| assert_eq!(scene.node(dot).unwrap().previous_position().x, 6.0));
    assert_eq!(rig.scene.node(dot).unwrap().previous_position().x, 6.0);
}

#[test]
fn the_first_of_a_type_is_the_oldest_that_is_left() {
    let mut rig = Rig::new();
    assert!(rig.scene.first::<Dot>().is_none());
    let [a, b] = [(); 2].map(|()| rig.place(STILL, Vec2::ZERO));
    assert_eq!(rig.scene.first().unwrap().0, a);
    rig.scene.remove(a);
    rig.end_tick();
    rig.scene.first_mut::<Dot>().unwrap().1.0 = Vec2::X;
    assert_eq!(rig.scene.get(b).unwrap().0, Vec2::X);
}

#[test]
fn an_object_calls_all_of_a_type_but_itself() {
    let mut rig = Rig::new();
    let all = [(); 3].map(|()| rig.place(STILL, Vec2::ZERO));
    rig.scene.for_each(&mut rig.step, |_: &mut Dot, me| {
        me.move_by(Vec2::Y);
        me.for_each(|_: &mut Dot, other| other.move_by(Vec2::X));
    });
    assert_eq!(all.map(|dot| rig.scene.position_of(dot).unwrap()), [vec2(2.0, 1.0); 3]);
}

#[test]
fn a_default_hook_silences_no_other_type() {
    /// As a behaviour, it runs its own default `update` with its owner's `me`.
    #[derive(Clone)]
    struct Both;

    impl Object for Both {
        fn body(&self) -> Option<Body> {
            Some(Body::circle(5.0))
        }
    }

    impl Behaviour for Both {
        fn on_tick(&mut self, me: &mut Me<Self>) {
            Object::update(self, me);
        }
    }

    let mut rig = Rig::new();
    let [both, _] = [(); 2].map(|()| rig.place(Both, Vec2::ZERO));
    (0..3).for_each(|_| rig.tick());
    assert_eq!(rig.scene.last_contacts().len(), 1);
    rig.scene.remove(both);
    rig.tick();
    assert_eq!(rig.scene.last_contacts().len(), 0, "a doomed object meets nothing");

    let talker = rig.place(solid("a"), Vec2::ZERO);
    rig.scene.attach(talker, Both);
    (0..3).for_each(|_| rig.tick());
    assert_eq!(rig.log(), ["update a", "contact a"].repeat(3));
}

#[cfg(feature = "decode")]
#[test]
fn a_sound_file_is_found_by_its_name_or_its_handle() {
    const TONES: Sound = Sound::named("sounds/tones.ogg");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../audio/tests/audio");
    let mut step = Step::default();
    step.assets_mut().set_folder(bluetick_render::AssetFolder::at(folder));
    let flac = step.stream_sound(Sound::named("sounds/tones.flac")).unwrap();
    let sounds =
        [step.load_sound(TONES).unwrap(), step.load_sound("sounds/tones.mp3").unwrap(), flac];
    assert_eq!(sounds.map(|it| step.audio().duration(it).unwrap().as_millis()), [1500; 3]);

    let by_handle = step.load_sound(Sound::named("gone.wav")).unwrap_err().to_string();
    assert!(by_handle.contains(file!()) && by_handle.contains(folder), "{by_handle}");
    assert!(step.stream_sound("gone.wav").unwrap_err().to_string().contains("gone.wav"));

    step.assets_mut().set_folder(bluetick_render::AssetFolder::at("nowhere"));
    assert_eq!(step.load_sound(TONES).unwrap(), TONES);
    assert_eq!(step.load_sound("sounds/tones.ogg").unwrap(), TONES);
}
