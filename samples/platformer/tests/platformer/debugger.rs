//! The debugger, by real keys and clicks. The window is 960 by 540.

use crate::hero;
use bluetick_rigs::{
    Desktop, MouseButton, Picture, Process, Trace, Window, wait_for, wait_for_some,
};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// Starts the level, runs to the right with one jump, and then stands.
const SCRIPT: &str =
    "2 down Enter\n3 up Enter\n10 down Right\n20 down Space\n21 up Space\n100 up Right";

const TIMELINE: u32 = 520;
const BUTTONS: u32 = 472;

struct Rig {
    desktop: Desktop,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new() -> Self {
        let rig = Self { desktop: Desktop::start(), folder: tempfile::tempdir().unwrap() };
        fs::write(rig.path("script"), SCRIPT).unwrap();
        rig
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The flags are split at spaces.
    fn command(&self, flags: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_platformer"));
        command.args(["--mute", "--store=store"]).args(flags.split(' ')).current_dir(&self.folder);
        self.desktop.apply(&mut command);
        command
    }

    fn last_line(&self, flags: &str) -> String {
        Process::spawn(&mut self.command(flags)).succeed()
    }

    /// Waits until it has taken so many steps.
    fn open(&self, command: &mut Command, ticks: u64) -> (Process, Window) {
        let mut game = Process::spawn(command.arg("--trace=trace"));
        let window = self.desktop.window_of(&mut game);
        window.activate();
        let trace = || Trace::read(self.path("trace"));
        game.wait_for("its steps", || trace().steps.last().is_some_and(|it| it.tick >= ticks));
        (game, window)
    }

    fn click(&self, window: &Window, x: u32, y: u32) {
        window.move_mouse_to(x, y);
        self.desktop.click(MouseButton::Left);
    }

    /// Clicks a button that saves the run, and gives the file's name.
    fn save(&self, window: &Window, x: u32, extension: &str) -> String {
        self.click(window, x, BUTTONS);
        let name = wait_for_some("the file", || {
            let names = fs::read_dir(&self.folder).unwrap().flatten().map(|it| it.file_name());
            names
                .flat_map(|it| it.into_string())
                .find(|it| it.starts_with("run-") && it.ends_with(extension))
        });
        // The file is whole once the game has gone on to its next frame.
        let frames = || Trace::read(self.path("trace")).frames.len();
        let seen = frames();
        wait_for("the next frame", || frames() > seen + 1);
        name
    }
}

fn has_panels(picture: &Picture) -> bool {
    picture.pixel(955, 300) == [27; 3] && picture.pixel(500, 530) == [10; 3]
}

/// Where the timeline's marker is.
fn marker(picture: &Picture) -> Option<u32> {
    (0..960).find(|&x| picture.pixel(x, 535) == [255, 215, 0])
}

#[test]
#[ignore = "needs a display"]
fn the_checksum_is_the_same_with_it_open() {
    let (rig, flags) = (Rig::new(), "--script=script --ticks=200");
    let plain = rig.last_line(&format!("{flags} --headless"));
    assert_eq!(rig.last_line(&format!("{flags} --inspect")), plain);
}

#[test]
#[ignore = "needs a display"]
fn a_player_goes_back_tunes_a_loop_saves_the_run_and_takes_over() {
    let rig = Rig::new();
    let (mut game, window) = rig.open(&mut rig.command("--script=script --record=all.btr"), 150);
    let Rig { desktop, .. } = &rig;
    ["F9", "F8"].iter().for_each(|key| desktop.tap(key));
    let at_end = window.wait_for_picture("the panels", |it| has_panels(it) && hero(it).is_some());
    desktop.tap("Home");
    window.wait_for_picture("the title", |it| hero(it).is_none() && marker(it) < Some(12));
    desktop.tap("End");
    window.wait_for_picture("the end again", |it| {
        hero(it).is_some() && marker(it) == marker(&at_end)
    });

    // Picking the hero shows its trail, in white.
    let (x, y) = hero(&window.screenshot()).unwrap();
    let white = |picture: &Picture| picture.count(|it| it == [255; 3]);
    let before = white(&window.screenshot());
    rig.click(&window, x as u32, y as u32);
    window.wait_for_picture("its trail", |it| white(it) > before + 20);

    window.move_mouse_to(9, TIMELINE);
    desktop.mouse_down(MouseButton::Right);
    window.move_mouse_to(940, TIMELINE);
    window.wait_for_picture("the loop", |it| it.pixel(900, 535) == [75, 60, 20]);
    desktop.mouse_up(MouseButton::Right);
    rig.click(&window, 900, TIMELINE);
    let picture =
        window.wait_for_picture("that tick", |it| marker(it).is_some_and(|x| x.abs_diff(900) < 5));
    // The second slider is how fast the hero runs.
    rig.click(&window, 722, 84);
    window.wait_for_picture("a slower run", |it| {
        hero(it).unwrap().0 < hero(&picture).unwrap().0 - 100.0
    });

    let [recording, script, test] =
        [(434, "btr"), (502, "script"), (554, "rs")].map(|(x, it)| rig.save(&window, x, it));
    let ticks = recording.trim_start_matches("run-").trim_end_matches(".btr");
    assert!(
        rig.last_line(&format!("--headless --replay={recording}"))
            .starts_with(&format!("ticks={ticks} "))
    );
    let script = fs::read_to_string(rig.path(&script)).unwrap();
    assert!(script.contains("\n20 down Space\n"), "{script}");
    let test = fs::read_to_string(rig.path(&test)).unwrap();
    assert!(test.contains(".press(Key::Space);\n    game.step(1).release(Key::Space)"), "{test}");
    assert!(test.contains("a tuned number") && test.contains("is_top::<Play>()"), "{test}");

    desktop.tap("Return");
    let slow = hero(&window.screenshot()).unwrap().0;
    desktop.key_down("Right");
    window.wait_for_picture("the player's own run", |it| hero(it).unwrap().0 > slow + 30.0);
    window.close();
    assert_eq!(game.succeed(), rig.last_line("--headless --replay=all.btr"));
}

#[test]
#[ignore = "needs a display"]
fn a_replay_starts_where_it_is_told_to_and_waits_at_its_end() {
    let rig = Rig::new();
    let line = rig.last_line("--headless --script=script --ticks=3000 --record=all.btr");
    let (mut game, window) =
        rig.open(&mut rig.command("--replay=all.btr --seek=2950 --inspect"), 2999);
    let Trace { steps, frames, .. } = Trace::read(rig.path("trace"));
    assert!(frames.iter().all(|frame| frame.at_us >= steps[2949].at_us));
    window.wait_for_picture("the end", |it| has_panels(it) && marker(it) > Some(945));
    rig.click(&window, 480, TIMELINE);
    window.wait_for_picture("the middle", |it| marker(it).is_some_and(|x| x.abs_diff(480) < 3));
    ["End", "F9"].iter().for_each(|key| rig.desktop.tap(key));
    assert_eq!(game.succeed(), line);
}

/// The test stands in for `cargo xtask dev`, and the build is the same.
#[test]
#[ignore = "needs a display"]
fn a_new_build_resumes_from_the_last_checkpoint_at_the_same_tick_and_place() {
    let rig = Rig::new();
    fs::write(rig.path("script"), "2500 tap Enter").unwrap();
    rig.last_line("--headless --script=script --ticks=3000 --record=all.btr");
    let launch = |ticks| {
        fs::write(rig.path("build"), "running\n").unwrap();
        let mut command = rig.command("--resume=all.btr --record=new.btr");
        rig.open(
            command.env("BLUETICK_HANDOVER", rig.folder.path()).env("BLUETICK_DEV", "1"),
            ticks,
        )
    };
    let (mut game, window) = launch(3010);
    window.resize(800, 450);
    window.move_to(150, 90);
    fs::write(rig.path("build"), "failed\nerror: expected `;`").unwrap();
    let before = window.wait_for_picture("the error", |it| {
        it.size() == (800, 450) && it.count(|it| it == [110, 25, 25]) > 100
    });
    let place = window.position();
    fs::write(rig.path("build"), "built\n").unwrap();
    assert_eq!(game.wait().code(), Some(75));
    let last = Trace::read(rig.path("trace")).steps.last().unwrap().tick;
    fs::remove_file(rig.path("trace")).unwrap();

    let (mut game, window) = launch(0);
    assert!(
        game.stderr()
            .contains(&format!("resumed at tick {}: nothing came out differently", last + 1))
    );
    assert_eq!(Trace::read(rig.path("trace")).steps[0].tick, last + 1);
    window.wait_for_picture("the hero", |it| {
        hero(it).is_some_and(|it| Some(it.1.round()) == hero(&before).map(|it| it.1.round()))
    });
    assert_eq!((window.position(), window.size()), (place, (800, 450)));
    window.close();
    assert_eq!(game.succeed(), rig.last_line("--headless --replay=new.btr"));
    // Until the checkpoint, that run takes no step, so its title never begins to snow.
    let picture = |recording, ticks| {
        rig.last_line(&format!(
            "--headless --replay={recording} --ticks={ticks} --screenshot=a.png"
        ));
        Picture::open(rig.path("a.png")).pixels().to_vec()
    };
    assert!(picture("new.btr", 1000) != picture("all.btr", 1000));
}
