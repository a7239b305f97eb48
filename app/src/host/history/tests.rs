use crate::prelude::*;
use crate::scene::{Rng, Tunable};
use bluetick_inspector::{Command, Motion, Search};
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

const SPEED: Tunable = Tunable::new("speed", 1.0, 0.0..=9.0);

#[derive(Clone, Debug)]
struct Ship;

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.input().direction() * me.tuned(SPEED));
    }
}

#[derive(Clone, Debug)]
struct Flag(u32);

impl Object for Flag {
    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

/// Right moves the ship, F plants a flag, G changes it, and P panics. Each step draws a number.
#[derive(Clone, Default)]
struct Play {
    scene: Scene,
    luck: u32,
    effects: Rc<Cell<u32>>,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.scene.add(Ship, Vec2::ZERO);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        assert!(!ctx.input().pressed(Key::P) || ctx.tuned(SPEED) == 0.0, "P was pressed");
        let effects = self.effects.clone();
        ctx.effect(move || effects.set(effects.get() + 1));
        self.luck ^= ctx.random(0..1000) + ctx.outside(|| self.effects.get())?;
        if ctx.input().pressed(Key::F) {
            self.scene.add(Flag(0), Vec2::ONE);
        }
        let is_changed = ctx.input().pressed(Key::G);
        self.scene.for_each(ctx, |flag: &mut Flag, _| flag.0 += u32::from(is_changed));
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.luck);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app(arguments: &[&str]) -> App {
    App::new("Test").arguments([&["--inspect"], arguments].concat())
}

fn start(arguments: &[&str]) -> Harness {
    Harness::start(app(arguments), Play::default).unwrap()
}

fn x(game: &Harness) -> f32 {
    let scene = &game.state::<Play>().scene;
    scene.position_of(scene.first::<Ship>().unwrap().0).unwrap().x
}

/// Gives the message that is then showing.
fn command(game: &mut Harness, command: impl Into<Option<Command>>) -> String {
    game.runner.command(command.into(), &mut game.host).unwrap().unwrap_or_default()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn any_tick_is_as_it_first_was_and_nothing_is_done_twice() {
    let (mut game, mut rng, mut checksums) = (start(&[]), Rng::new(1), vec![0]);
    for _ in 0..6000 {
        _ = if rng.range(0..9) == 0 { game.press(Key::Right) } else { game.release(Key::Right) };
        checksums.push(game.step(1).checksum());
    }
    for tick in (0..60).map(|_| rng.range(1..5900)).chain([1, 96, 97, 96, 95]) {
        assert_eq!((game.seek(tick).ticks(), game.checksum()), (tick, checksums[tick as usize]));
        assert_eq!(game.step(3).checksum(), checksums[tick as usize + 3]);
    }
    assert_eq!(game.seek(u64::MAX).state::<Play>().effects.get(), 6000);
    assert_eq!((game.step(1).ticks(), command(&mut game, None)), (6001, String::new()));
}

#[test]
fn a_run_that_is_taken_over_and_tuned_records_as_if_it_had_gone_straight() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btr");
    let mut game = start(&["--record", text(&path)]);
    game.step(100).press(Key::Right).step(200).release(Key::Right).step(100);
    // The key was down at that tick, and is not now.
    assert_eq!(x(game.seek(150).take_over().step(50)), 50.0);
    assert_eq!(x(game.tune(SPEED, 3.0).press(Key::Right).step(10)), 80.0);
    assert_eq!(x(game.seek(120).tune(SPEED, 2.0).seek(210)), 20.0 + 2.0 * 40.0);
    let outcome = game.finish().unwrap();
    let replayed = Harness::replay(App::new("Test"), Play::default, &path).unwrap();
    assert_eq!((x(&replayed), replayed.finish().unwrap()), (100.0, outcome));
}

#[test]
fn a_replay_goes_either_way_and_can_be_taken_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btr");
    let mut game = Harness::record(App::new("Test"), Play::default, &path).unwrap();
    game.press(Key::Right).step(500);
    game.finish().unwrap();

    let mut game = start(&["--replay", text(&path)]);
    assert_eq!([400, 30, 450].map(|tick| x(game.seek(tick))), [400.0, 30.0, 450.0]);
    assert!(game.step(99).is_over() && game.state::<Play>().effects.get() == 0);
    assert_eq!(x(game.seek(490).take_over().press(Key::Left).step(100)), 390.0);
    assert_eq!(game.state::<Play>().effects.get(), 100);

    let past_the_end = Harness::start(app(&["--replay", text(&path), "--seek=501"]), Play::default);
    assert!(past_the_end.unwrap_err().to_string().contains("has 500 ticks"));
}

#[test]
fn a_loop_goes_round_either_way_and_a_tuning_holds_from_its_start() {
    let mut game = start(&[]);
    game.press(Key::Right).step(300);
    command(&mut game, Command::Loop(Some(100..110)));
    let ticks =
        |game: &mut Harness, count| Vec::from_iter((0..count).map(|_| game.step(1).ticks()));
    assert_eq!(ticks(&mut game, 13)[8..], [109, 110, 100, 101, 102]);
    let told = command(&mut game, Command::Tune(SPEED, 5.0));
    assert_eq!((x(&game), &*told), (110.0, "Tick 100 is the first that came out differently"));
    command(&mut game, Command::Move(Motion::Backwards));
    assert_eq!((ticks(&mut game, 4), x(&game)), (vec![101, 100, 110, 109], 145.0));
    command(&mut game, Command::Move(Motion::Paused));
    assert_eq!(ticks(&mut game, 2), [109, 109]);
    command(&mut game, Command::Step { is_forwards: true });
    assert_eq!(ticks(&mut game, 1), [110]);
}

#[test]
fn a_panic_stops_the_run_a_tick_before_and_ends_it_with_that_step_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btr");
    let stopped = |arguments: &[&str]| {
        let mut game = start(arguments);
        command(&mut game, None);
        game.press(Key::Right).step(200).tap(Key::P).step(50);
        let message = command(&mut game, Command::Step { is_forwards: true });
        assert!(message.contains("tick 200") && message.contains("P was pressed"), "{message}");
        assert!(message.contains("tests.rs:") && game.runner.inspector().is_open);
        assert_eq!((game.ticks(), x(&game)), (200, 200.0));
        game
    };
    let error = stopped(&["--record", text(&path)]).finish().unwrap_err();
    assert!(error.to_string().contains("P was pressed"));
    let replay = std::panic::catch_unwind(|| {
        Harness::replay(App::new("Test"), Play::default, &path).is_ok()
    });
    assert!(replay.is_err());

    let mut game = stopped(&[]);
    command(&mut game, Command::Tune(SPEED, 0.0));
    command(&mut game, Command::Move(Motion::Forwards));
    assert_eq!(game.step(1).ticks(), 201);
    game.finish().unwrap();
}

#[test]
fn it_runs_back_to_where_an_object_last_changed_and_to_where_it_came() {
    let mut game = start(&[]);
    game.step(250).tap(Key::F).step(134).tap(Key::G).step(300).tap(Key::G).step(700);
    let (flag, checksum) = (game.state::<Play>().scene.first::<Flag>().unwrap().0, game.checksum());
    game.runner.inspector().is_open = true;
    command(&mut game, Command::Move(Motion::Paused));
    game.draw(1.0);
    let scene = game.runner.game.step_mut().probe_mut().scenes[0].serial;
    game.runner.inspector().chosen = Some((scene, flag.id()));
    command(&mut game, Command::Trace);
    assert_eq!(game.checksum(), checksum);

    let mut run_back = |search| (command(&mut game, Command::RunBack(search)), game.ticks()).1;
    use Search::*;
    assert_eq!([LastChange, LastChange, Appearance].map(&mut run_back), [685, 385, 251]);
}

#[test]
fn a_step_that_reads_what_is_not_saved_is_named_on_the_way_back() {
    #[derive(Clone, Default)]
    struct Leaky(Rc<Cell<u32>>);

    impl State for Leaky {
        fn update(&mut self, ctx: &mut Context) -> Result {
            self.0.set(self.0.get() + u32::from(ctx.tick().count() == 100));
            ctx.add_to_checksum((ctx.tick().count() == 100).then(|| self.0.get()));
            Ok(())
        }

        fn save(&self) -> Option<Box<dyn State>> {
            Some(Box::new(self.clone()))
        }
    }
    let mut game = Harness::start(app(&[]), Leaky::default).unwrap();
    let message = command(game.step(300), Command::Seek(150));
    assert!(message.starts_with("Tick 100 ") && message.contains("not saved"), "{message}");
}

mod reloading {
    use super::*;
    use crate::render::{AssetFolder, Image};
    use std::path::PathBuf;

    /// Reads one number at its start and another in tick 150, and counts up by them.
    #[derive(Clone)]
    struct Reader(PathBuf, u32, u32);

    impl State for Reader {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.assets_mut().set_folder(AssetFolder::at(&self.0));
            ctx.assets_mut().load_texture("dot.png")?;
            _ = ctx.assets_mut().load_font("font.ttf")?;
            _ = ctx.assets_mut().load_material("look.wgsl")?;
            ctx.load_sound("beep.wav")?;
            self.1 = ctx.assets_mut().load_text("early.txt")?.parse()?;
            Ok(())
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            if ctx.tick().count() == 150 {
                self.1 = ctx.assets_mut().load_text("late.txt")?.parse()?;
            }
            self.2 += self.1;
            Ok(())
        }

        fn checksum(&self, sum: &mut Checksum) {
            sum.add(&self.2);
        }

        fn save(&self) -> Option<Box<dyn State>> {
            Some(Box::new(self.clone()))
        }
    }

    const LOOK: &str = "fn material(in: Fragment) -> vec4f { return in.color; }";

    fn png(width: u32) -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        Image::from_fn(width, 1, |_, _| Color::WHITE).save_png(file.path()).unwrap();
        std::fs::read(file.path()).unwrap()
    }

    /// So many seconds of silence, in 8 bits at 8 kHz.
    fn wav(seconds: u32) -> Vec<u8> {
        let (size, words) = (8000 * seconds, [16, 0x1_0001, 8000, 8000, 0x8_0001]);
        let format = words.map(u32::to_le_bytes).concat();
        let head = [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data"];
        [&head.concat()[..], &size.to_le_bytes(), &vec![128; size as usize]].concat()
    }

    struct Rig(Harness, tempfile::TempDir);

    impl Rig {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            for (name, bytes) in [
                ("dot.png", png(1)),
                ("font.ttf", dejavu::sans::regular().into()),
                ("look.wgsl", LOOK.into()),
                ("beep.wav", wav(1)),
                ("early.txt", "1".into()),
                ("late.txt", "10".into()),
            ] {
                std::fs::write(folder.path().join(name), bytes).unwrap();
            }
            let app = app(&["--record", text(&folder.path().join("run.btr"))]);
            let mut game = Harness::start(app, || Reader(folder.path().into(), 0, 0)).unwrap();
            game.step(200);
            command(&mut game, None);
            Self(game, folder)
        }

        /// Saves as an editor does, and gives the first message about that file.
        fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> String {
            let [spare, path] = ["spare", name].map(|name| self.1.path().join(name));
            self.0.runner.inspector().clear_notice();
            std::fs::write(&spare, bytes).unwrap();
            std::fs::remove_file(&path).unwrap();
            std::fs::rename(spare, path).unwrap();
            let message = || Some(command(&mut self.0, None)).filter(|it| !it.is_empty());
            bluetick_rigs::wait_for_some("a reload", message)
        }

        /// The texture's width, that of some text, and the sound's length.
        fn sizes(&self) -> (f32, f32, u64) {
            let ctx = self.0.context();
            let text = ctx.assets().measure(&Text::new("iii").font(Font::named("font.ttf")));
            let texture = ctx.assets().texture_size(Texture::named("dot.png")).unwrap();
            (texture.x, text.x, ctx.audio().duration(Sound::named("beep.wav")).unwrap().as_secs())
        }

        fn count(&self) -> (u64, u32) {
            (self.0.ticks(), self.0.state::<Reader>().2)
        }
    }

    #[test]
    fn what_the_engine_holds_is_replaced_each_time_and_stays_so_in_the_past() {
        let mut rig = Rig::new();
        let narrow = rig.sizes().1;
        for width in [2, 3] {
            assert_eq!(rig.save("dot.png", png(width)), "Reloaded dot.png");
            assert_eq!(rig.sizes().0, width as f32);
        }
        assert_eq!(rig.save("font.ttf", dejavu::sans_mono::regular()), "Reloaded font.ttf");
        assert_eq!(rig.save("beep.wav", wav(2)), "Reloaded beep.wav");
        assert_eq!(rig.save("look.wgsl", format!("{LOOK}\n")), "Reloaded look.wgsl");
        let sizes = rig.sizes();
        assert!(sizes.1 > 2.0 * narrow && sizes.2 == 2, "{sizes:?}");
        rig.0.seek(10);
        assert_eq!(rig.sizes(), sizes);
    }

    #[test]
    fn a_file_that_cannot_be_read_leaves_the_old_one_and_shows_why() {
        let mut rig = Rig::new();
        let before = (rig.sizes(), rig.count(), rig.0.checksum());
        for (name, bytes) in [
            ("dot.png", png(9)[..40].to_vec()),
            ("font.ttf", vec![0; 9]),
            ("beep.wav", vec![]),
            ("look.wgsl", "fn material(".into()),
            ("early.txt", "many".into()),
            ("late.txt", "more".into()),
        ] {
            let message = rig.save(name, bytes);
            assert!(message.starts_with(&format!("{name} stays as it was: ")), "{message}");
            assert_eq!((rig.sizes(), rig.count(), rig.0.checksum()), before);
        }
        rig.0.step(1);
        assert_eq!(rig.count(), (201, 660));
    }

    #[test]
    fn the_run_is_played_again_with_data_and_its_recording_verifies() {
        let mut rig = Rig::new();
        assert!(rig.save("late.txt", "20").starts_with("Tick 150 is the first"));
        assert_eq!(rig.count(), (200, 150 + 50 * 20));
        assert!(rig.save("early.txt", "2").starts_with("Tick 0 is the first"));
        rig.0.step(1);
        assert_eq!(rig.count(), (201, 300 + 51 * 20));
        let Rig(game, folder) = rig;
        let (outcome, first) = (game.finish().unwrap(), || Reader(folder.path().into(), 0, 0));
        let replayed = Harness::replay(App::new("Test"), first, folder.path().join("run.btr"));
        assert_eq!(replayed.unwrap().finish().unwrap(), outcome);
    }
}
