//! The engine's checkout or a maker's game, as `cargo metadata` describes it.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::failure::{Context, Result};
use crate::shell::{self, Shell};

/// The package that games depend on.
pub const ENGINE: &str = "bluetick";

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Default)]
pub struct Package {
    pub name: String,
    pub version: String,
    /// Relative to the root.
    pub folder: PathBuf,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
    pub examples: Vec<Example>,
    /// The names of its executables.
    pub programs: Vec<String>,
    pub default_run: Option<String>,
    /// The table `[package.metadata]`.
    pub metadata: Value,
}

#[derive(Default)]
pub struct Dependency {
    pub name: String,
    /// What the package calls it, if not by its name.
    pub rename: Option<String>,
    pub dev: bool,
    pub optional: bool,
    /// With `default`, unless that is turned off.
    pub features: Vec<String>,
}

pub struct Example {
    pub name: String,
    pub required_features: Vec<String>,
}

impl Workspace {
    pub fn load() -> Result<Self> {
        // Asked at run time, because a checkout can be moved after xtask was built.
        let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into());
        let mut cargo = shell::cargo();
        cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(xtask);
        let metadata: Value =
            serde_json::from_str(&cargo.read()?).cannot("read cargo's metadata")?;
        let root = PathBuf::from(text(&metadata["workspace_root"]));
        Ok(Self {
            packages: items(&metadata["packages"]).map(|p| Package::read(p, &root)).collect(),
            target: text(&metadata["target_directory"]).into(),
            root,
        })
    }

    /// Cargo in the root, with `args` split at spaces.
    pub fn cargo(&self, args: &str) -> Command {
        let mut cargo = shell::cargo();
        cargo.args(args.split(' ')).current_dir(&self.root);
        cargo
    }

    /// The arguments that make cargo build a package's program. In the dev profile, a sample gets the same
    /// builds of other people's crates as the engine's tests, so that wgpu is compiled once: cargo joins the
    /// features of all that is selected, and builds only what the program needs. The game and the engine
    /// keep their own.
    pub fn build_arguments(&self, package: &Package, release: bool) -> Vec<String> {
        let mut arguments = vec![package.selector()];
        if release {
            arguments.push("--release".into());
        } else if package.is_sample() && self.libraries().any(|it| it.name == ENGINE) {
            let tools = self.packages.iter().filter(|it| it.name == env!("CARGO_PKG_NAME"));
            for other in self.libraries().filter(|it| it.name != ENGINE).chain(tools) {
                let features =
                    other.features.keys().map(|it| format!("--features={}/{it}", other.name));
                arguments.extend(features.chain([other.selector()]));
            }
        }
        arguments
    }

    pub fn samples(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_sample())
    }

    /// The crates that are released.
    pub fn libraries(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|p| !p.is_sample() && !p.folder.starts_with("xtask"))
    }
}

impl Package {
    pub fn is_sample(&self) -> bool {
        self.folder.starts_with("samples")
    }

    /// The argument that makes cargo work on this package.
    pub fn selector(&self) -> String {
        format!("--package={}", self.name)
    }

    fn read(package: &Value, root: &Path) -> Self {
        let manifest = PathBuf::from(text(&package["manifest_path"]));
        let features = package["features"].as_object().into_iter().flatten();
        let targets = |kind| items(&package["targets"]).filter(move |it| it["kind"][0] == kind);
        Self {
            name: text(&package["name"]),
            folder: manifest.strip_prefix(root).ok().and_then(Path::parent).unwrap_or(root).into(),
            dependencies: items(&package["dependencies"]).map(Dependency::read).collect(),
            features: features.map(|(name, enables)| (name.clone(), texts(enables))).collect(),
            version: text(&package["version"]),
            programs: targets("bin").map(|target| text(&target["name"])).collect(),
            default_run: package["default_run"].as_str().map(Into::into),
            metadata: package["metadata"].clone(),
            examples: targets("example")
                .map(|target| Example {
                    name: text(&target["name"]),
                    required_features: texts(&target["required-features"]),
                })
                .collect(),
        }
    }
}

impl Dependency {
    fn read(dependency: &Value) -> Self {
        let mut features = texts(&dependency["features"]);
        if dependency["uses_default_features"] == true {
            features.push("default".into());
        }
        Self {
            name: text(&dependency["name"]),
            rename: dependency["rename"].as_str().map(Into::into),
            dev: dependency["kind"] == "dev",
            optional: dependency["optional"] == true,
            features,
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn texts(list: &Value) -> Vec<String> {
    items(list).map(text).collect()
}
