//! `semver REV`.

use std::process::Command;

use crate::failure::{Result, misuse};
use crate::packages;
use crate::shell::Shell;
use crate::workspace::{Package, Workspace};

pub fn check(workspace: &Workspace, revision: &str) -> Result {
    let mut git = Command::new("git");
    git.args(["rev-parse", "--verify", "--quiet", &format!("{revision}^{{commit}}")]);
    let Ok(commit) = git.current_dir(&workspace.root).read() else {
        return misuse(format!("git knows no commit, tag or branch `{revision}`"));
    };
    packages::ensure(&[packages::BUILD])?;
    let mut checker = checker(workspace)?;
    // Otherwise a new major version, such as 0.2 after 0.1, would excuse any break.
    checker.args(["--all-features", "--release-type=minor", "--baseline-rev", commit.trim()]);
    let was_there = |library: &&Package| {
        let manifest = library.folder.join("Cargo.toml");
        let mut git = Command::new("git");
        git.args(["ls-tree", "--name-only", commit.trim()]).arg(manifest);
        !git.current_dir(&workspace.root).read().is_ok_and(|listed| listed.is_empty())
    };
    checker.args(workspace.libraries().filter(was_there).map(Package::selector)).run()
}

/// The user's cargo-semver-checks, or else one that is installed under the target folder.
fn checker(workspace: &Workspace) -> Result<Command> {
    if workspace.cargo("--list").read()?.contains("semver-checks") {
        return Ok(workspace.cargo("semver-checks"));
    }
    let tools = workspace.target.join("tools");
    workspace.cargo("install cargo-semver-checks --locked --root").arg(&tools).run()?;
    let mut checker = Command::new(tools.join("bin/cargo-semver-checks"));
    checker.arg("semver-checks").current_dir(&workspace.root);
    Ok(checker)
}
