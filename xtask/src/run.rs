//! `run NAME`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, from_str};

use crate::failure::{Context, Failure, Result, fail, misuse};
use crate::packages::{self, BUILD, GRAPHICS, WINDOW};
use crate::shell::Shell;
use crate::workspace::{ENGINE, Example, Package, Workspace};

/// How long a game runs when there is no display to close it from.
const HEADLESS_TICKS: &str = "300";

/// A sample, or an example of a package.
struct Program<'a> {
    package: &'a Package,
    example: Option<&'a Example>,
}

pub fn run(
    workspace: &Workspace,
    name: Option<&str>,
    release: bool,
    mut flags: Vec<OsString>,
) -> Result {
    let program = find(workspace, name)?;
    let display = has_display();
    packages::ensure(&[BUILD, GRAPHICS, if display { WINDOW } else { &[] }])?;

    let mut screenshot = None;
    let needs_window = !["--headless", "--help", "-h"].iter().any(|flag| has(&flags, flag));
    if !display && needs_window && program.is_game() {
        screenshot = Some(go_headless(workspace, program.name(), &mut flags)?);
    }

    let mut game = Command::new(program.build(workspace, release, has(&flags, "--inspect"))?);
    // It finds its assets by this, and stays in the user's folder, which paths in the flags start from.
    game.env("CARGO_MANIFEST_DIR", workspace.root.join(&program.package.folder));
    Failure::pass_on(game.args(flags).attempt()?)?;
    if let Some(path) = screenshot.filter(|path| path.exists()) {
        eprintln!("The last frame is in {}", path.display());
    }
    Ok(())
}

/// Adds those flags for a short run with no window that the user has not given, and returns where
/// the screenshot will be.
fn go_headless(workspace: &Workspace, name: &str, flags: &mut Vec<OsString>) -> Result<PathBuf> {
    let mut added: Vec<OsString> = vec!["--headless".into()];
    if has(flags, "--ticks") || has(flags, "--replay") {
        eprintln!("There is no display, so {name} runs headless.");
    } else {
        eprintln!("There is no display, so {name} runs headless for {HEADLESS_TICKS} steps.");
        added.extend(["--ticks".into(), HEADLESS_TICKS.into()]);
    }
    let screenshot = match value(flags, "--screenshot") {
        Some(path) => path.into(),
        None => {
            let folder = workspace.target.join("screenshots");
            fs::create_dir_all(&folder).cannot(format_args!("make {}", folder.display()))?;
            let path = folder.join(format!("{name}.png"));
            // An earlier run's picture must not pass for this one's.
            let _ = fs::remove_file(&path);
            added.extend(["--screenshot".into(), path.clone().into()]);
            path
        }
    };
    // In front, so that a last flag which lacks its value does not take one of ours.
    flags.splice(..0, added);
    Ok(screenshot)
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn has(flags: &[OsString], name: &str) -> bool {
    value(flags, name).is_some()
}

/// What follows a flag, after a space or an equals sign.
fn value(flags: &[OsString], name: &str) -> Option<OsString> {
    flags.iter().enumerate().find_map(|(index, flag)| {
        match flag.to_string_lossy().strip_prefix(name)? {
            "" => Some(flags.get(index + 1).cloned().unwrap_or_default()),
            rest => rest.strip_prefix('=').map(OsString::from),
        }
    })
}

fn find<'a>(workspace: &'a Workspace, name: Option<&str>) -> Result<Program<'a>> {
    let samples = workspace.samples().map(|package| Program { package, example: None });
    let examples = workspace.packages.iter().flat_map(|package| {
        package.examples.iter().map(move |example| Program { package, example: Some(example) })
    });
    let mut programs: Vec<_> = samples.chain(examples).collect();
    // Examples of several crates may share a name; a sample keeps its own.
    let label = |program: &Program| {
        let namesakes = programs.iter().filter(|other| other.name() == program.name()).count();
        match program.example {
            Some(example) if namesakes > 1 => format!("{}/{}", program.package.name, example.name),
            _ => program.name().to_owned(),
        }
    };
    let labels: Vec<_> = programs.iter().map(label).collect();
    if let Some(index) = labels.iter().position(|label| Some(label.as_str()) == name) {
        return Ok(programs.swap_remove(index));
    }
    let problem = match name {
        None => "name what to run".to_owned(),
        Some(name) if programs.iter().any(|program| program.name() == name) => {
            format!("several examples are called `{name}`")
        }
        Some(name) => format!("there is no sample or example `{name}`"),
    };
    let (samples, examples) = labels.split_at(workspace.samples().count());
    misuse(format!(
        "{problem}\n  samples: {}\n  examples: {}",
        samples.join(", "),
        examples.join(", ")
    ))
}

impl Program<'_> {
    /// Gives the executable.
    fn build(&self, workspace: &Workspace, release: bool, inspects: bool) -> Result<PathBuf> {
        let mut cargo = workspace.cargo("build --message-format=json-render-diagnostics");
        cargo.args(workspace.build_arguments(self.package, release));
        match self.example {
            Some(Example { name, required_features }) => {
                cargo.args(["--example", name, "--features", &required_features.join(",")])
            }
            None => cargo.args(["--bin", self.name()]),
        };
        if inspects && self.package.is_sample() {
            cargo.arg(format!("--features={ENGINE}/inspector"));
        }
        let messages = cargo.read()?;
        let executable = |line| Some(from_str::<Value>(line).ok()?["executable"].as_str()?.into());
        messages.lines().find_map(executable).map_or_else(|| fail("cargo built no program"), Ok)
    }

    fn name(&self) -> &str {
        self.example.map_or(&self.package.name, |example| &example.name)
    }

    /// Whether it has the engine's command line, which a single crate's example does not.
    fn is_game(&self) -> bool {
        self.package.is_sample() || self.package.name == ENGINE
    }
}
