//! Whole games: their step rate, their frame pacing and their replay.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use bluetick_rigs::{Process, Trace, no_sound};
use tempfile::TempDir;

use super::report::{Report, Target};
use super::runner::{Runner, complete};
use crate::failure::{Context, Result, fail};
use crate::shell::Shell;
use crate::workspace::Workspace;

/// The first two seconds are the driver compiling shaders.
const WARM_UP: usize = 120;
const FRAME_US: f64 = 1e6 / 60.0;

/// In the dev profile.
fn program(workspace: &Workspace, name: &str) -> Result<Command> {
    workspace.cargo("build --workspace --bin").arg(name).run()?;
    Ok(Command::new(workspace.target.join("debug").join(name)))
}

/// The step rate that `swarm` holds in a window.
pub fn dev_profile(runner: &mut Runner, report: &mut Report) -> Result {
    let mut swarm = program(runner.workspace, "swarm")?;
    let folder = scratch_in(&runner.workspace.target)?;
    let trace = folder.path().join("trace");
    swarm.args(["--count", "10000", "--ticks", "1320", "--trace"]).arg(&trace);
    complete(runner.desktop()?.apply(no_sound(&mut swarm)))?;

    let steps = Trace::read(trace).steps;
    let Some([first, .., last]) = steps.get(WARM_UP..) else {
        return fail("swarm traced too few steps");
    };
    let rate = (last.tick - first.tick) as f64 * 1e6 / (last.at_us - first.at_us) as f64;
    // Steps come in a burst before each frame, which blurs both ends of the span.
    let what = "swarm --count 10000 in the dev profile, steps a second";
    report.figure(what, &[rate], Target::AtLeast(59.5));
    Ok(())
}

/// What the limiter costs and how punctual it is, at 60 frames a second with one square drawn.
pub fn pacing(runner: &mut Runner, report: &mut Report) -> Result {
    let mut probe = program(runner.workspace, "probe")?;
    let folder = scratch_in(&runner.workspace.target)?;
    let trace = folder.path().join("trace");
    probe.args(["--no-vsync", "--frame-limit", "60", "--mute", "--trace"]).arg(&trace);
    // With this set, wgpu's debug build takes a backtrace for every lock.
    probe.env_remove("RUST_BACKTRACE");
    let desktop = runner.desktop()?;
    let mut game = Process::spawn(desktop.apply(&mut probe));
    let window = desktop.window_of(&mut game);
    game.wait_for("the warm-up", || Trace::read(&trace).frames.len() > WARM_UP);

    let drawing = percent_of_a_core(&game, 20)?;
    let frames = Trace::read(trace).frames;
    // Hidden, it still wakes, reads the devices and steps 60 times a second, but calls no driver.
    window.minimise();
    game.wait_for_line("Visible(false)");
    let alone = percent_of_a_core(&game, 5)?;

    report.figure(
        "the loop's thread without the driver, percent of a core",
        &[alone],
        Target::Below(3.0),
    );
    report.figure("the same with wgpu and the driver's calls", &[drawing], Target::Shown);
    let starts: Vec<_> = frames.iter().map(|frame| frame.at_us as f64).collect();
    let on_time = 100.0 * share_on_time(&starts[WARM_UP..]);
    report.figure("limiter, percent of frames within 1 ms", &[on_time], Target::AtLeast(99.0));
    Ok(())
}

/// Of the main thread alone: a software driver's own threads are no part of the loop.
fn percent_of_a_core(game: &Process, seconds: u64) -> Result<f64> {
    let busy = || -> Result<f64> {
        let path = format!("/proc/{}/schedstat", game.id());
        let text = fs::read_to_string(path).cannot("read the processor time")?;
        text.split(' ').next().unwrap_or_default().parse().cannot("read the processor time")
    };
    let (start, before) = (Instant::now(), busy()?);
    std::thread::sleep(Duration::from_secs(seconds));
    Ok(100.0 * (busy()? - before) / start.elapsed().as_nanos() as f64)
}

/// Frames are due on a grid, which moves only after a hitch of over half a frame.
fn share_on_time(starts: &[f64]) -> f64 {
    let (mut due, mut on_time) = (starts[0], 0);
    for &start in starts {
        let off = (start - due).abs();
        on_time += usize::from(off <= 1000.0);
        due = FRAME_US + if off < FRAME_US / 2.0 { due } else { start };
    }
    on_time as f64 / starts.len() as f64
}

/// How many times faster than real time LineSweeper's recording replays, start-up included.
pub fn replay(workspace: &Workspace, rounds: usize, report: &mut Report) -> Result {
    workspace.cargo("build --release --no-default-features --package=linesweeper").run()?;
    let mut game = Command::new(workspace.target.join("release/linesweeper"));
    game.args(["--headless", "--replay"]);
    game.arg(workspace.root.join("samples/linesweeper/recordings/match.btr"));
    let mut round = || {
        let start = Instant::now();
        let summary = game.read()?;
        let ticks = summary.split([' ', '=']).nth(1).unwrap_or_default().parse::<f64>();
        Ok(ticks.cannot("read the count of steps")? / 60.0 / start.elapsed().as_secs_f64())
    };
    let speeds = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    report.figure("linesweeper replay, times real time", &speeds, Target::AtLeast(1000.0));
    Ok(())
}

#[test]
fn a_late_frame_counts_once_whether_or_not_it_moves_the_grid() {
    let starts = |late: [f64; 4]| [0, 1, 2, 3].map(|i| i as f64 * FRAME_US + late[i]);
    assert_eq!(share_on_time(&starts([0.0, 900.0, 0.0, 900.0])), 1.0);
    assert_eq!(share_on_time(&starts([0.0, 2000.0, 0.0, 0.0])), 0.75);
    assert_eq!(share_on_time(&starts([0.0, 9000.0, 9000.0, 9000.0])), 0.75);
}

fn scratch_in(parent: &Path) -> Result<TempDir> {
    fs::create_dir_all(parent).and_then(|()| TempDir::new_in(parent)).cannot("make a folder")
}
