use crate::events::{Echo, post};
use crate::*;
use bluetick::render::Screen;
use std::path::{Path, PathBuf};

pub fn file() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btr");
    (folder, path)
}

fn record<S: State>(path: &Path, state: S) -> Harness {
    Harness::record(App::new("test").seed(5), || state, path).unwrap()
}

pub fn log(game: &Harness) -> String {
    game.context().data::<Log>().0.join(", ")
}

#[test]
fn posts_and_window_events_come_back_at_the_same_ticks() {
    let (_folder, path) = file();
    let mut game = record(&path, Echo::default());
    post(game.step(2), "hi");
    game.step(1).resize(Screen::new(300, 200).with_scale_factor(1.5)).set_focus(false).step(2);
    let (said, outcome) = (log(&game), game.finish().unwrap());

    let app = App::new("test").arguments(["--replay".as_ref(), path.as_path()]);
    let mut replay = Harness::start(app, Echo::default).unwrap();
    post(&replay, "not recorded");
    replay.tap(Key::E).resize(Screen::new(1, 1)).step(99);
    assert_eq!((log(&replay), replay.finish().unwrap()), (said, outcome));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Jump,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Jump];
}

/// Stands for a player's own machine: their save file and their bindings.
#[derive(Clone)]
pub struct Home {
    pub best: u32,
    pub jump: Key,
}

impl State for Home {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_bindings(Bindings::new().bind_all(Act::Jump, [Key::F1, self.jump]));
        let best = ctx.outside(|| self.best)?;
        say(ctx, format!("best {best}"));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().player(0).pressed(Act::Jump) {
            let read = ctx.outside(|| (self.best + 1, std::time::SystemTime::now()))?;
            ctx.add_to_checksum(read);
            say(ctx, format!("jump {}", read.0));
        }
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

#[test]
fn a_replay_gets_the_recorded_bindings_and_outside_values() {
    let (_folder, path) = file();
    let mut game = record(&path, Home { best: 7, jump: Key::J });
    game.step(3).tap(Key::J).step(3);
    let checksum = game.checksum();
    game.finish().unwrap();

    let replay =
        Harness::replay(App::new("test"), || Home { best: 0, jump: Key::K }, &path).unwrap();
    assert_eq!((log(&replay).as_str(), replay.checksum()), ("best 7, jump 8", checksum));
}

#[test]
fn a_game_that_cannot_start_leaves_the_old_recording_and_trace() {
    struct Broken;

    impl State for Broken {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.outside(|| 7)?;
            Err(Error::new("no level"))
        }
    }

    let (folder, path) = file();
    let (trace, nowhere) = (folder.path().join("trace"), folder.path().join("none/trace"));
    let traced = |trace: &Path| App::new("test").arguments(["--trace".as_ref(), trace]);
    Harness::record(traced(&trace), Echo::default, &path).unwrap().step(3);
    let read = || [&path, &trace].map(|path| std::fs::read(path).unwrap());
    let old = read();

    assert_eq!(
        Harness::record(traced(&trace), || Broken, &path).unwrap_err().to_string(),
        "no level"
    );
    assert!(Harness::record(traced(&nowhere), Echo::default, &path).is_err());
    assert!(read() == old && old.iter().all(|bytes| !bytes.is_empty()));
}

#[test]
fn a_state_under_a_menu_can_change_the_bindings() {
    struct Match;

    impl State for Match {
        fn update(&mut self, ctx: &mut Context) -> Result {
            match ctx.is_top() {
                true => ctx.push(Updates(|_| Ok(()))),
                false => ctx.set_bindings(Bindings::new().bind(Act::Jump, Key::J)),
            }
            Ok(())
        }

        fn steps_when_covered(&self) -> bool {
            true
        }
    }

    let mut game = Harness::new(|| Match);
    assert!(game.step(2).press(Key::J).step(1).context().input().player(0).pressed(Act::Jump));
}

#[test]
fn a_game_that_has_changed_is_caught_at_the_first_tick_that_differs() {
    let (_folder, path) = file();
    let mut game = record(&path, Updates(|_| Ok(())));
    game.step(100);
    game.finish().unwrap();

    fn at_37(ctx: &Context) -> bool {
        ctx.tick().count() == 37
    }
    for changed in [
        Updates(|ctx| Ok(_ = at_37(ctx).then(|| ctx.rng().bits()))),
        Updates(|ctx| Ok(_ = at_37(ctx).then(|| ctx.quit()))),
        Updates(|ctx| if at_37(ctx) { ctx.outside(|| ()) } else { Ok(()) }),
    ] {
        let error = Harness::replay(App::new("test"), || changed, &path).err().unwrap();
        assert!(error.to_string().contains("at tick 37"), "{error}");
    }
}

#[test]
fn another_games_recording_is_refused_and_another_versions_plays() {
    let (_folder, path) = file();
    record(&path, Echo::default()).step(1);
    let error = Harness::replay(App::new("other"), Echo::default, &path).err().unwrap();
    assert!(error.to_string().contains("of the game \"test\", not \"other\""), "{error}");
    assert_eq!(
        Harness::replay(App::new("test").version("2"), Echo::default, &path).unwrap().ticks(),
        1
    );
}

/// It holds each kind of note that a test can make. It must open in every later release, so it is never made anew.
#[test]
fn a_recording_in_format_1_still_plays() {
    #[derive(Default)]
    struct Everything(Echo);

    impl State for Everything {
        fn init(&mut self, ctx: &mut Context) -> Result {
            Home { best: 3, jump: Key::J }.init(ctx)?;
            say(ctx, format!("level {:?}", ctx.flag::<u8>("level")));
            self.0.init(ctx)
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.set_time_scale(2.0)?;
            Home { best: 3, jump: Key::J }.update(ctx)
        }

        fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
            self.0.on_event(ctx, event)
        }
    }

    let app = App::new("test").flag::<u8>("level", "N", "");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1.btr");
    let game = Harness::replay(app, Everything::default, path).unwrap();
    let said = "best 3, level Some(4), a, jump 4, Resized [400, 200], Focused(false) [400, 200], \
        CloseRequested [400, 200]";
    assert_eq!((log(&game).as_str(), game.ticks(), game.context().dt()), (said, 65, 0.02));
}
