//! What `check_rollback` finds, and what it calls it.

use crate::recording::file;
use crate::*;

#[derive(Clone)]
struct Rock(u8);

impl Object for Rock {
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[derive(Clone)]
struct Tree;
impl Object for Tree {}

#[derive(Clone)]
struct Bush;
impl Object for Bush {}

#[derive(Clone)]
struct Moss;
impl Behaviour for Moss {}

/// It is given the second rock, and whether the step has been run before.
type Fault = fn(&mut Context, &mut Scene, Handle<Rock>, bool);

/// Two rocks and a sound. At tick 20 it commits a fault.
#[derive(Clone)]
struct Faulty {
    scene: Scene,
    runs: Counter,
    fault: Fault,
}

const HUM: Sound = Sound::named("hum");

impl State for Faulty {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.audio_mut().load_samples(HUM, 100, 1, &[0.1; 100])?;
        (0..2).for_each(|_| _ = self.scene.add(Rock(0), Vec2::ZERO));
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if at(ctx, 20) {
            let (rock, _) = self.scene.iter::<Rock>().last().unwrap();
            (self.fault)(ctx, &mut self.scene, rock, self.runs.bump() > 0);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn faulty(fault: Fault, runs: &Counter) -> impl FnOnce() -> Faulty {
    move || Faulty { scene: Scene::new(), runs: runs.clone(), fault }
}

/// Raises an event that is left pending.
#[derive(Clone)]
struct Raises(bool);

impl State for Raises {
    fn init(&mut self, ctx: &mut Context) -> Result {
        if self.0 {
            ctx.raise(1_u8)
        } else {
            ctx.raise("one")
        };
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// Each with the words that name it, where ROCK is the second rock.
const SHARED: [(Fault, &str); 14] = [
    (
        |_, scene, rock, again| {
            scene.node_mut(rock).unwrap().set_body(Body::circle(1.0 + f32::from(again)))
        },
        "the body of ROCK",
    ),
    (
        |_, scene, rock, again| {
            let first = scene.first::<Rock>().unwrap().0;
            again.then(|| scene.set_parent(rock, first));
        },
        "the parent of ROCK",
    ),
    (
        |_, scene, rock, again| scene.node_mut(rock).unwrap().set_depth(again.into()),
        "the depth of ROCK",
    ),
    (
        |_, scene, rock, again| scene.node_mut(rock).unwrap().set_visible(again),
        "the visibility of ROCK",
    ),
    (
        |_, scene, rock, again| scene.node_mut(rock).unwrap().turn_by(again.into()),
        "the transform of ROCK",
    ),
    (|_, scene, rock, again| scene.get_mut(rock).unwrap().0 = again.into(), "the fields of ROCK"),
    (
        |_, scene, rock, again| scene.node_mut(rock).unwrap().set_removed_by_bounds(again),
        "removal settings of ROCK",
    ),
    (
        |_, scene, rock, again| _ = again.then(|| scene.remove(rock)),
        "ROCK, which only the first run has",
    ),
    (
        |_, scene, _, again| _ = again.then(|| scene.add(Tree, Vec2::ZERO)),
        "Tree #2v1, which only the rerun",
    ),
    (|_, scene, rock, again| _ = again.then(|| scene.attach(rock, Moss)), "Moss on #1v1"),
    (
        |_, scene, _, again| scene.set_bounds(again.then_some(Rect::new(0.0, 0.0, 9.0, 9.0))),
        "the bounds of the scene",
    ),
    (|ctx, _, _, again| _ = again.then(|| ctx.play(HUM)), "the voices"),
    (|ctx, _, _, again| _ = again.then(|| ctx.rng().bits()), "the game's generator"),
    (|ctx, _, _, again| ctx.add_to_checksum(again), "add_to_checksum"),
];

/// These may differ between machines, so recordings leave them out.
const LOCAL: [(Fault, &str); 8] = [
    (
        |_, scene, _, again| {
            _ = if again {
                scene.add(Bush, Vec2::ZERO).id()
            } else {
                scene.add(Tree, Vec2::ZERO).id()
            }
        },
        "the type of the app::rollback_check::Tree #2v1, which became a app::rollback_check::Bush",
    ),
    (
        |ctx, _, _, again| {
            if again { ctx.push(Updates(|_| Ok(()))) } else { ctx.push(runs(|_| Ok(()))) }
        },
        "the types of the states",
    ),
    (
        |_, scene, _, again| scene.camera_mut(0).set_zoom(1.0 + f32::from(again)),
        "the cameras of the scene",
    ),
    (|ctx, _, _, again| ctx.push(Raises(again)), "the pending events"),
    (|ctx, _, _, again| _ = ctx.play(HUM.pan(again.into())), "the voices or the volumes"),
    (|ctx, _, _, again| ctx.audio_mut().set_muted(again), "the voices or the volumes"),
    (|ctx, _, _, again| _ = again.then(|| ctx.audio_mut().unload(HUM)), "the loaded assets"),
    (|ctx, _, _, again| _ = again.then(|| ctx.set_pad_of(0, None)), "the input"),
];

#[test]
fn the_first_tick_object_and_part_that_differ_are_named() {
    for (fault, words) in SHARED.into_iter().chain(LOCAL) {
        let mut game = Harness::new(faulty(fault, &Counter::default()));
        let said = game.check_rollback().try_step(40).expect_err(words).to_string();
        let words = words.replace("ROCK", "the app::rollback_check::Rock #1v1");
        assert!(said.starts_with("tick 20 came out") && said.contains(&words), "{words}: {said}");
    }
}

#[test]
fn a_replay_diverges_for_what_machines_must_agree_on_and_for_nothing_else() {
    let (_folder, path) = file();
    for (index, (fault, words)) in SHARED.into_iter().chain(LOCAL).enumerate() {
        let runs = Counter::default();
        Harness::record(App::new("test"), faulty(fault, &runs), &path).unwrap().step(40);
        match Harness::replay(App::new("test"), faulty(fault, &runs), &path) {
            Ok(_) => assert!(index >= SHARED.len(), "{words} went unseen"),
            Err(error) => assert!(
                index < SHARED.len() && error.to_string().contains("at tick 20"),
                "{words}: {error}"
            ),
        }
    }
}

#[test]
fn a_fault_that_needs_several_steps_to_be_run_again_is_found() {
    for (delay, found) in [(2, true), (7, true), (9, false)] {
        let counter = Counter::default();
        let game = runs(move |ctx| {
            if at(ctx, 20) {
                ctx.add_to_checksum(counter.get());
            }
            at(ctx, 20 + delay).then(|| counter.0.store(1, Ordering::Relaxed));
            Ok(())
        });
        let error = Harness::new(|| game).check_rollback().try_step(60).err();
        let said = error.map(|error| error.to_string()).unwrap_or_default();
        assert_eq!(said.starts_with("tick 20 came out differently"), found, "{delay}: {said}");
    }
}

#[test]
fn a_rerun_that_asks_the_outside_for_more_or_less_is_named() {
    let faults: [(Fault, &str); 2] = [
        (
            |ctx, _, _, again| {
                _ = again.then(|| ctx.set_bindings(bluetick::input::BindingTable::default()))
            },
            "that the first run did not",
        ),
        (|ctx, _, _, again| _ = (!again).then(|| ctx.outside(|| 1)), "values asked of the outside"),
    ];
    for (fault, words) in faults {
        let mut game = Harness::new(faulty(fault, &Counter::default()));
        let said = game.check_rollback().try_step(40).unwrap_err().to_string();
        assert!(said.starts_with("tick 20 came out") && said.contains(words), "{said}");
    }
}

#[test]
fn a_test_may_set_up_a_case_or_restore_while_it_checks() {
    let mut game = Harness::new(faulty(|_, _, _, _| {}, &Counter::default()));
    let saved = game.step(3).save().unwrap();
    game.check_rollback().step(10).state_mut::<Faulty>().scene.add(Tree, Vec2::ZERO);
    assert_eq!(game.step(10).state::<Faulty>().scene.len(), 3);
    assert_eq!(game.restore(&saved).step(30).state::<Faulty>().scene.len(), 2);
}
