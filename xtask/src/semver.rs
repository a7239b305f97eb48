//! `semver REV`.

use std::process::Command;

use crate::failure::{Result, fail, misuse};
use crate::packages;
use crate::shell::Shell;
use crate::workspace::{Package, Workspace};

pub fn check(workspace: &Workspace, revision: &str) -> Result {
    let mut git = Command::new("git");
    git.args(["rev-parse", "--verify", "--quiet", &format!("{revision}^{{commit}}")]);
    let Ok(commit) = git.current_dir(&workspace.root).read() else {
        return misuse(format!("git knows no commit, tag or branch `{revision}`"));
    };
    if !workspace.cargo("--list").read()?.contains("semver-checks") {
        return fail("this needs `cargo install cargo-semver-checks --locked`");
    }
    packages::ensure(&[packages::BUILD])?;
    // Otherwise a new major version, such as 0.2 after 0.1, would excuse any break.
    let mut cargo = workspace.cargo("semver-checks --all-features --release-type=minor");
    cargo.args(["--baseline-rev", commit.trim()]);
    cargo.args(workspace.libraries().map(Package::selector)).run()
}
