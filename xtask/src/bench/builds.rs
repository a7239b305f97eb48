//! What a game's author waits for: builds.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Instant, SystemTime};

use super::report::{Report, Target};
use super::runner::Runner;
use crate::failure::{Context, Result};
use crate::packages;
use crate::shell::{self, Shell};

/// A release build of one package, into a folder that is emptied first. It is left in place,
/// which spares `sprites` a second build of Bevy.
struct Build {
    folder: PathBuf,
    target: PathBuf,
}

/// Cold build, rebuild and size of `minimal`, beside Bevy's.
pub fn compare(runner: &Runner, rounds: usize, report: &mut Report) -> Result {
    packages::ensure(&[packages::BUILD])?;
    let ours = Build::new(runner.package("minimal").0, runner.target("minimal"))?;
    let bevy = Build::new(runner.package("bevy").0, runner.target("bevy"))?;

    let cold = (ours.cpu_seconds()?, bevy.cpu_seconds()?);
    report.ratio("cold release build of minimal, CPU seconds, bevy", &[cold], Target::AtMost(0.5));
    let rebuilds = (0..rounds).map(|_| Ok((ours.rebuild_seconds()?, bevy.rebuild_seconds()?)));
    let rebuilds = rebuilds.collect::<Result<Vec<_>>>()?;
    report.ratio("rebuild of minimal, wall seconds, bevy", &rebuilds, Target::AtMost(0.5));

    let program = ours.target.join("release/minimal");
    Command::new("strip").arg(&program).run()?;
    let bytes = fs::metadata(program).cannot("measure minimal")?.len();
    report.figure("stripped minimal, MB", &[bytes as f64 / 1e6], Target::Below(14.0));
    Ok(())
}

impl Build {
    fn new(folder: PathBuf, target: PathBuf) -> Result<Self> {
        // Downloading is not part of the measurement.
        shell::cargo().args(["fetch", "--locked"]).current_dir(&folder).run()?;
        shell::cargo().arg("clean").current_dir(&folder).env("CARGO_TARGET_DIR", &target).run()?;
        Ok(Self { folder, target })
    }

    fn run(&self) -> Result {
        shell::cargo()
            .args(["build", "--quiet", "--release", "--locked"])
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &self.target)
            // A compiler cache would make a cold build warm.
            .env("RUSTC_WRAPPER", "")
            .run()
    }

    fn cpu_seconds(&self) -> Result<f64> {
        let before = cpu_seconds_of_children()?;
        self.run()?;
        Ok(cpu_seconds_of_children()? - before)
    }

    fn rebuild_seconds(&self) -> Result<f64> {
        let main = self.folder.join("src/main.rs");
        File::open(&main)
            .and_then(|file| file.set_modified(SystemTime::now()))
            .cannot(format_args!("touch {}", main.display()))?;
        let start = Instant::now();
        self.run()?;
        Ok(start.elapsed().as_secs_f64())
    }
}

/// User and system time of every process that we have waited for.
fn cpu_seconds_of_children() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat").cannot("read the processor time")?;
    let after_name = stat.rsplit(") ").next().unwrap_or_default();
    let hundredths = after_name.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(hundredths.sum::<std::result::Result<f64, _>>().cannot("read the processor time")? / 100.0)
}
