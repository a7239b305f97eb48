//! `iterate`: the debugger's history, and a change of code in mid-play.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use bluetick_rigs::{Process, Trace, no_sound};
use serde_json::Value;

use super::report::Report;
use super::report::Target::{AtMost, Below, Shown};
use super::runner::Runner;
use crate::failure::{Context, Result, fail};
use crate::shell::Shell;
use crate::workspace::Workspace;

const HISTORY: &str = "bench --package=platformer --bench=history --profile=dev";
const BUILD: &str = "build --package=platformer --bin=platformer --features=bluetick/inspector";
const SOURCE: &str = "samples/platformer/src/hero.rs";

pub fn measure(runner: &mut Runner, rounds: usize, report: &mut Report) -> Result {
    history(runner.workspace, rounds, report)?;
    rebuild(runner, rounds, report)
}

fn history(workspace: &Workspace, rounds: usize, report: &mut Report) -> Result {
    let read =
        |_| serde_json::from_str(&workspace.cargo(HISTORY).read()?).cannot("read its figures");
    let lines = (0..rounds).map(read).collect::<Result<Vec<Value>>>()?;
    for (field, what, target) in [
        ("step_us", "a step of the platformer, microseconds", Shown),
        ("history", "a step with its history kept, against without", Below(1.1)),
        ("near_seek_steps", "the worst seek in the last minute, in steps", AtMost(120.0)),
        ("far_seek_steps", "the worst seek in an hour, in steps", AtMost(2000.0)),
        ("peak_mib", "the process with an hour's history, MiB", AtMost(256.0)),
    ] {
        report.figure(
            what,
            &Vec::from_iter(lines.iter().filter_map(|it| it[field].as_f64())),
            target,
        );
    }
    Ok(())
}

/// Saves the file as it is, which has it compiled and linked again.
fn save(source: &Path) -> Result<Instant> {
    fs::read(source).and_then(|text| fs::write(source, text)).cannot("save the source")?;
    Ok(Instant::now())
}

fn rebuild(runner: &mut Runner, rounds: usize, report: &mut Report) -> Result {
    let workspace = runner.workspace;
    let folder = tempfile::tempdir_in(&workspace.target).cannot("make a temporary folder")?;
    let [recording, trace] = ["run.btr", "trace"].map(|name| folder.path().join(name));
    workspace.cargo(HISTORY).arg("--").arg(&recording).run()?;
    workspace.cargo(BUILD).run()?;
    let (source, mut pairs) = (workspace.root.join(SOURCE), Vec::new());
    for _ in 0..rounds {
        let saved = save(&source)?;
        workspace.cargo(BUILD).arg("--quiet").run()?;
        let bare = saved.elapsed();

        let mut dev = Command::new(std::env::current_exe().cannot("find xtask")?);
        dev.args(["dev", "platformer", "--", "--mute", "--store"]).arg(folder.path());
        dev.arg("--resume").arg(&recording).arg("--trace").arg(&trace);
        let desktop = runner.desktop()?;
        _ = fs::remove_file(&trace);
        let mut dev = Process::spawn(desktop.apply(no_sound(&mut dev)));
        dev.wait_for("play", || Trace::read(&trace).frames.len() > 30);
        let saved = save(&source)?;
        // A rig looks too seldom for this.
        while !dev.stderr().contains("resumed at tick") || Trace::read(&trace).frames.is_empty() {
            if !dev.is_running() || saved.elapsed() > Duration::from_secs(300) {
                return fail(format!("the game did not resume:\n{}", dev.stderr()));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        pairs.push((saved.elapsed().as_secs_f64(), bare.as_secs_f64()));
        desktop.window("Lamplighter").close();
        dev.succeed();
    }
    report.ratio(
        "from a save to the next frame, against the bare rebuild, seconds",
        &pairs,
        AtMost(1.5),
    );
    Ok(())
}
