//! A compiler that has the standard library for other targets.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use crate::failure::{Context, Result, fail};
use crate::shell::{Shell, on_path};
use crate::workspace::Workspace;

pub const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
pub const WASM: &str = "wasm32-unknown-unknown";

/// Names the folder to use in place of `target/cross`.
const FOLDER: &str = "BLUETICK_CROSS";

/// The oldest Rust that builds the engine and for which conda-forge has these libraries.
const CONDA_RUST: &str = "1.96.0";

pub struct Toolchain<'a> {
    workspace: &'a Workspace,
    /// Holds the build output, and the compiler if it is conda-forge's.
    pub folder: PathBuf,
    conda: Option<PathBuf>,
}

impl<'a> Toolchain<'a> {
    /// Takes the compiler already in the folder, else adds `targets` with rustup, else fetches a
    /// compiler with micromamba.
    pub fn get(workspace: &'a Workspace, targets: &[&str]) -> Result<Self> {
        let folder = match env::var_os(FOLDER) {
            Some(folder) => path::absolute(folder).cannot(format_args!("use {FOLDER}"))?,
            None => workspace.target.join("cross"),
        };
        let conda = folder.join("toolchain");
        if !conda.join("bin/cargo").exists() {
            let mut rustup = Command::new("rustup");
            rustup.args(["target", "add"]).args(targets).current_dir(&workspace.root);
            if targets.iter().all(|target| is_installed(workspace, target)) || rustup.run().is_ok()
            {
                return Ok(Self { workspace, folder, conda: None });
            }
            fetch(&conda, targets)?;
        }
        Ok(Self { workspace, folder, conda: Some(conda) })
    }

    /// Cargo in the workspace's root, with `args` split at spaces, building for `target`.
    pub fn cargo(&self, args: &str, target: &str) -> Command {
        let mut cargo = self.workspace.cargo(args);
        if let Some(conda) = &self.conda {
            let bin = conda.join("bin");
            let inherited = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths(iter::once(bin.clone()).chain(env::split_paths(&inherited)));
            cargo = Command::new(bin.join("cargo"));
            cargo.args(args.split(' ')).current_dir(&self.workspace.root);
            cargo.env("PATH", path.unwrap_or(inherited)).env("RUSTC", bin.join("rustc"));
            cargo.env_remove("LD_LIBRARY_PATH").env_remove("CARGO");
            if !conda.join("lib/rustlib").join(target).exists() {
                cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
            }
        }
        cargo.args(["--target", target]).env("CARGO_TARGET_DIR", self.folder.join("target"));
        cargo
    }

    /// The folder of the programs that were built for `target`.
    pub fn output(&self, target: &str) -> PathBuf {
        self.folder.join("target").join(target).join("debug")
    }
}

/// Whether the usual compiler has the target, as one from a system's packages may.
fn is_installed(workspace: &Workspace, target: &str) -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print=target-libdir", "--target", target]).current_dir(&workspace.root);
    rustc.read().is_ok_and(|folder| Path::new(folder.trim()).is_dir())
}

fn fetch(folder: &Path, targets: &[&str]) -> Result {
    if !on_path("micromamba") {
        return fail(format!(
            "this Rust cannot build for {targets}. Install rustup, and run\n  rustup target add {targets}",
            targets = targets.join(" ")
        ));
    }
    eprintln!("rustup could not add the targets, so a compiler comes from conda-forge (2 GB).");
    let libraries = DESKTOPS.iter().chain([&WASM]).map(|target| format!("rust-std-{target}"));
    let packages = ["rust".into(), "rust-src".into()].into_iter().chain(libraries);
    Command::new("micromamba")
        .args(["create", "--yes", "--channel=conda-forge", "--prefix"])
        .arg(folder)
        .args(packages.map(|package| format!("{package}={CONDA_RUST}")))
        .run()
}
