//! Saves, as a game sees them.

use crate::*;
use bluetick::StoreFailed;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    level: u32,
    name: String,
}

fn app(store: &Path) -> App {
    App::new("saves").arguments(["--store".as_ref(), store])
}

/// Adds one to the level in each step.
fn advance(ctx: &mut Context) -> Result {
    let mut progress: Progress = ctx.load("progress")?.unwrap_or_default();
    progress.level += 1;
    ctx.add_to_checksum(progress.level);
    say(ctx, progress.level.to_string());
    ctx.store("progress", &progress)
}

fn one_step(app: App, update: fn(&mut Context) -> Result) -> Result<String> {
    let mut game = Harness::start(app, || Updates(update))?;
    game.try_step(1)?;
    let said = game.context().data::<Log>().0.join(", ");
    game.finish().map(|_| said)
}

#[test]
fn a_save_is_readable_json_and_is_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("not made yet");
    let mut game = Harness::start(app(&store), || Updates(advance)).unwrap();
    assert_eq!(said_in(game.check_rollback(), 3), "1, 2, 3");
    game.finish().unwrap();
    let text = "{\n  \"format\": 1,\n  \"version\": 1,\n  \"data\": {\n    \"level\": 3,\n    \"name\": \"\"\n  }\n}\n";
    assert_eq!(fs::read_to_string(store.join("progress.json")).unwrap(), text);
    assert_eq!(one_step(app(&store), advance).unwrap(), "4");
    assert_eq!([(); 2].map(|()| one_step(App::new("saves"), advance).unwrap()), ["1", "1"]);
}

#[test]
fn slots_are_listed_and_deleted_and_a_step_reads_its_own_writes() {
    let mut game = Harness::new(|| {
        Updates(|ctx| {
            match ctx.tick().count() {
                0 => ["b", "Spiel ü 1", "a"]
                    .into_iter()
                    .try_for_each(|name| ctx.store(name, &0.1_f32))?,
                1 => ctx.delete("b").and(ctx.delete("never there"))?,
                _ => {}
            }
            let line = format!("{} {:?}", ctx.slots()?.join("/"), ctx.load::<f32>("b")?);
            say(ctx, line);
            Ok(())
        })
    });
    assert_eq!(
        said_in(&mut game, 3),
        "Spiel ü 1/a/b Some(0.1), Spiel ü 1/a None, Spiel ü 1/a None"
    );
}

#[test]
fn a_replay_verifies_beside_another_save_and_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, file] = ["first", "second", "run.btr"].map(|it| folder.path().join(it));
    let mut game = Harness::record(app(&first), || Updates(advance), &file).unwrap();
    game.step(5);
    game.finish().unwrap();
    one_step(app(&second), advance).unwrap();

    let before = fs::read(second.join("progress.json")).unwrap();
    Harness::replay(app(&second), || Updates(advance), &file).unwrap().finish().unwrap();
    let resumed =
        App::new("saves").arguments(["--store".as_ref(), &*second, "--resume".as_ref(), &file]);
    let mut game = Harness::start(resumed, || Updates(advance)).unwrap();
    assert_eq!(said_in(&mut game, 5), "1, 2, 3, 4, 5");
    game.finish().unwrap();
    assert_eq!(
        (fs::read(second.join("progress.json")).unwrap(), second.read_dir().unwrap().count()),
        (before, 1)
    );
}

#[test]
fn a_save_with_other_fields_loads_an_old_one_can_be_migrated_and_a_newer_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let with = |version: u32, data: &str| {
        fs::write(
            folder.path().join("progress.json"),
            format!(r#"{{"format": 1, "version": {version}, "data": {data}}}"#),
        )
        .unwrap();
        let migrate = |ctx: &mut Context| {
            if ctx.stored_version("progress")? == Some(1) {
                let level = ctx.load("progress")?.unwrap_or_default();
                ctx.store("progress", &Progress { level, ..Progress::default() })?;
            }
            advance(ctx)
        };
        one_step(app(folder.path()).save_version(2), migrate)
            .unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(
        [with(2, r#"{"level": 7, "hat": true}"#), with(2, "{}"), with(1, "4")],
        ["8", "1", "5"]
    );
    assert!(with(3, "{}").contains("version 3, from a newer game"));
    assert!(with(2, r#"{"level": "seven"}"#).contains("expected u32 at line 1"));
}

#[test]
fn a_bad_name_or_value_is_an_error_and_the_game_goes_on() {
    let said = one_step(App::new("saves"), |ctx| {
        for name in ["../x", "CON", "lpt1", "a:b", "", " a", "a.b", &"x".repeat(51)] {
            let errors = [ctx.store(name, &1), ctx.delete(name), ctx.load::<u8>(name).map(drop)];
            assert!(errors.iter().all(|it| {
                it.as_ref()
                    .is_err_and(|it| it.to_string().contains(&format!("{name:?} as the name")))
            }));
        }
        assert!(ctx.store("x", &f32::NAN).unwrap_err().to_string().contains("NaN"));
        assert!(ctx.store("x", &"x".repeat(4 << 20)).unwrap_err().to_string().contains("4 MiB"));
        advance(ctx)
    });
    assert_eq!(said.unwrap(), "1");
}

struct Saver;

impl State for Saver {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.store("progress", &1)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        event.get::<StoreFailed>().inspect(|failure| ctx.set_data((*failure).clone()));
        Ok(())
    }
}

#[test]
fn a_failed_write_is_told_to_the_game_and_at_the_end() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("progress.json")).unwrap();
    let mut game = Harness::start(app(folder.path()), || Saver).unwrap();
    bluetick_rigs::wait_for("the failure", || {
        game.step(1).context().try_data::<StoreFailed>().is_some()
    });
    let failure = game.context().data::<StoreFailed>();
    assert!(failure.name == "progress" && failure.message.contains("progress.json"));
    assert!(game.finish().unwrap_err().to_string().contains("progress.json"));
}
