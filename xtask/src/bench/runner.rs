//! Builds the benchmark programs in `xtask/peers` and runs them, a process for each measurement.

use std::collections::HashSet;
use std::path::{self, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, thread};

use bluetick_rigs::{Desktop, Process, Sink, no_display, no_sound};
use serde_json::{Map, Value};

use crate::failure::{Context, Failure, Result, fail, misuse};
use crate::packages::{self, BUILD, DESKTOP, GRAPHICS, RIGS, WINDOW};
use crate::shell::Shell;
use crate::workspace::Workspace;

pub const OURS: &str = "bluetick";

/// Names the folder that holds each package's `target-NAME`, in place of `target/peers`.
const TARGETS: &str = "BLUETICK_BENCH_TARGETS";
const FRAMES: &str = "200";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Run<'a> {
    pub workload: &'a str,
    pub name: &'a str,
    pub n: usize,
}

impl fmt::Display for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.workload, self.name, self.n)
    }
}

pub struct Measurement {
    /// The line of JSON that the program printed.
    pub line: String,
    /// Its fields, and any that the program gave on standard error.
    pub fields: Map<String, Value>,
}

impl Measurement {
    pub fn number(&self, field: &str) -> Result<f64> {
        match self.fields.get(field).and_then(Value::as_f64) {
            Some(number) => Ok(number),
            None => fail(format!("there is no `{field}` in {}", self.line)),
        }
    }
}

pub struct Runner<'a> {
    pub workspace: &'a Workspace,
    targets: PathBuf,
    built: HashSet<String>,
    desktop: Option<Desktop>,
}

impl<'a> Runner<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return fail("the benchmarks run only on Linux");
        }
        let targets = match env::var_os(TARGETS) {
            Some(folder) => path::absolute(folder).cannot(format_args!("use {TARGETS}"))?,
            None => workspace.target.join("peers"),
        };
        Ok(Self { workspace, targets, built: HashSet::new(), desktop: None })
    }

    pub fn measure(&mut self, run: Run) -> Result<Measurement> {
        let Run { workload, name, n } = run;
        let mut command = Command::new(self.program(run)?);
        let count = n.to_string();
        // With none, an offscreen renderer takes OpenGL, whose software driver works on the timed thread.
        let runtime = env::var_os("XDG_RUNTIME_DIR").unwrap_or(env::temp_dir().into());
        let measurement = match workload {
            "sprites" => return self.in_a_window(command, run),
            "survivors" => return self.with_sound(command, run),
            "start-up" => return self.first_frame(command, run),
            "sprites-offscreen" => {
                command.args(["sprites", &count, FRAMES, "--offscreen"]);
                finish(
                    no_display(&mut command)
                        .env("XDG_RUNTIME_DIR", runtime)
                        .args(name.ends_with("-pull").then_some("--pull")),
                )?
            }
            _ => {
                return finish(
                    command.args([workload, name, &count]).env("XDG_RUNTIME_DIR", runtime),
                );
            }
        };
        check_pixels(run, measurement.number("lit_pct")?)?;
        Ok(measurement)
    }

    /// Builds the program for a run, once.
    pub fn program(&mut self, run: Run) -> Result<PathBuf> {
        let package = match (run.workload, run.name) {
            (workload, _) if workload.starts_with("tiles-") || workload.starts_with("looks-") => {
                "tiles"
            }
            (workload, _) if workload.starts_with("physics-") => "physics",
            (workload, _) if workload.starts_with("scale-") => "scale",
            ("survivors", OURS) => "bluetick-survivors",
            ("survivors", "bevy" | "bevy-grid") => "bevy-survivors",
            ("survivors", _) => return misuse("`survivors` has bluetick, bevy and bevy-grid"),
            ("start-up", OURS) => "minimal",
            ("start-up", "wgpu-window") => "wgpu-window",
            ("start-up", _) => return misuse("`start-up` has bluetick and wgpu-window"),
            ("sprites" | "sprites-offscreen", OURS) => OURS,
            (_, name) if name.starts_with(OURS) => "ours",
            ("sprites", name @ ("bevy" | "ggez" | "macroquad")) => name,
            ("sprites", _) => return misuse("`sprites` has bluetick, bevy, ggez and macroquad"),
            ("sprites-offscreen", "bevy") => "bevy",
            ("sprites-offscreen", "wgpu-limit" | "wgpu-limit-pull") => "wgpu-limit",
            ("sprites-offscreen", _) => {
                return misuse(
                    "`sprites-offscreen` has bluetick, bevy, wgpu-limit and wgpu-limit-pull",
                );
            }
            (_, "bevy_ggrs") => "bevy-ggrs",
            _ => "sim",
        };
        let (folder, binary) = self.package(package);
        let target = self.target(package);
        if run.workload.starts_with("sprites") || package == "tiles" {
            packages::ensure(&[GRAPHICS])?;
        }
        if self.built.insert(package.to_owned()) {
            if !["sim", "ours", "bevy-ggrs"].contains(&package) {
                packages::ensure(&[BUILD])?;
            }
            let mut cargo = self.workspace.cargo("build --release --manifest-path");
            cargo.arg(folder.join("Cargo.toml")).env("CARGO_TARGET_DIR", &target);
            // Our lock files follow the engine's dependencies; the peers' must not move.
            cargo.args((!run.name.starts_with(OURS)).then_some("--locked")).run()?;
        }
        Ok(target.join("release").join(binary))
    }

    /// Where a package is built.
    pub fn target(&self, package: &str) -> PathBuf {
        self.targets.join(format!("target-{package}"))
    }

    /// A package's folder, and the name of its program.
    pub fn package(&self, name: &str) -> (PathBuf, String) {
        let peers = self.workspace.root.join("xtask/peers");
        match name {
            "ours" => (peers.join(name), name.into()),
            "tiles" | "physics" | "scale" | "bevy-ggrs" => {
                (peers.join(name), format!("peer-{name}"))
            }
            "minimal" => (self.workspace.root.join("samples/minimal"), name.into()),
            "sim" => (peers.join(name), "sim-peers".into()),
            _ => (peers.join("engines").join(name), format!("peer-{name}")),
        }
    }

    pub fn desktop(&mut self) -> Result<&Desktop> {
        if self.desktop.is_none() {
            packages::ensure(&[BUILD, GRAPHICS, WINDOW, DESKTOP])?;
        }
        Ok(self.desktop.get_or_insert_with(Desktop::start))
    }

    /// A whole game. One that killed nothing, or did not take a step for each frame, did other work.
    fn with_sound(&mut self, mut game: Command, run: Run) -> Result<Measurement> {
        packages::ensure(&[RIGS])?;
        let sink = Sink::start();
        game.args([run.workload, &run.n.to_string(), FRAMES]);
        game.args(run.name.ends_with("-grid").then_some("--grid"));
        let played = finish(self.desktop()?.apply(sink.apply(&mut game)))?;
        let steps = played.number("steps")? / played.number("frames")?;
        match played.number("kills")? > 0.0 && (0.95..1.05).contains(&steps) {
            true => Ok(played),
            false => fail(format!("{run} did not play as the rules say: {}", played.line)),
        }
    }

    fn first_frame(&mut self, timed: Command, run: Run) -> Result<Measurement> {
        let mut stopwatch = Command::new(self.program(Run { name: "wgpu-window", ..run })?);
        finish(self.desktop()?.apply(no_sound(stopwatch.arg(timed.get_program()))))
    }

    fn in_a_window(&mut self, mut timed: Command, run: Run) -> Result<Measurement> {
        let desktop = self.desktop()?;
        let args = ["sprites", &run.n.to_string()];
        // The pixels are checked in a run of their own, since a screenshot disturbs the timing.
        let mut shown = Command::new(timed.get_program());
        let mut shown = Process::spawn(desktop.apply(shown.args(args).arg("1000000000")));
        // A large scene on a software driver can warm up for longer than a rig would wait.
        while !shown.stderr().contains("measuring") {
            if !shown.is_running() {
                return fail(format!("{run} ended early:\n{}", shown.stderr()));
            }
            thread::sleep(Duration::from_millis(100));
        }
        let picture = desktop.window("").screenshot();
        drop(shown);
        let lit = picture.count(|[_, green, _]| green != 0);
        check_pixels(run, 100.0 * lit as f64 / picture.pixels().len() as f64)?;
        finish(desktop.apply(timed.args(args).arg(FRAMES)))
    }
}

/// Runs a program to its end, and returns it for its output.
pub fn complete(command: &mut Command) -> Result<Process> {
    let mut process = Process::spawn(command);
    let status = process.wait_within(Duration::from_secs(3600));
    if !status.success() {
        eprint!("{}", process.stderr());
    }
    Failure::pass_on(status).map(|()| process)
}

fn finish(command: &mut Command) -> Result<Measurement> {
    let process = complete(command)?;
    let line = process.stdout().lines().last().unwrap_or_default().to_owned();
    let mut fields: Map<_, _> =
        serde_json::from_str(&line).cannot(format_args!("read `{line}`"))?;
    fields.extend(process.stderr().lines().flat_map(serde_json::from_str::<Map<_, _>>).flatten());
    Ok(Measurement { line, fields })
}

/// Holds the share of lit pixels to what that many scattered 4x4 sprites cover of 1280x720.
fn check_pixels(run: Run, lit_percent: f64) -> Result {
    let missed_by_one = 1.0 - 16.0 / (1280.0 * 720.0);
    let expected = 100.0 * (1.0 - (0..run.n).map(|_| missed_by_one).product::<f64>());
    // The tenth is the rounding of the figure.
    if (lit_percent - expected).abs() > 0.05 * expected + 0.1 {
        return fail(format!("{run} lit {lit_percent:.1}% of the pixels, not {expected:.1}%"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_must_show_all_its_sprites() {
        let passes = |n, lit| check_pixels(Run { workload: "sprites", name: OURS, n }, lit).is_ok();
        assert!(passes(10_000, 16.0) && passes(100_000, 82.0) && passes(1_000_000, 100.0));
        assert!(!passes(1_000, 0.0) && !passes(100_000, 58.0) && !passes(100_000, 100.0));
    }
}
