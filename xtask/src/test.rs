//! `test` and `accept`.

use std::ffi::OsString;
use std::process::Command;

use crate::failure::{Result, fail};
use crate::packages::{self, BUILD, DESKTOP, GRAPHICS, RIGS, WINDOW};
use crate::shell::Shell;
use crate::workspace::{Package, Workspace};

pub fn everything(workspace: &Workspace, flags: &[OsString]) -> Result {
    packages::ensure(&[BUILD, GRAPHICS, WINDOW, DESKTOP, RIGS])?;
    let mut cargo = workspace.cargo("test --workspace --all-features --no-fail-fast");
    if cfg!(windows) {
        // Windows does not let cargo replace a program that is running.
        cargo.arg("--exclude=xtask");
    }
    // Those need a compiler for wasm, and are left to `test --web`.
    cargo.args(["--", "--skip", crate::web::TESTS]);
    if !cfg!(target_os = "linux") {
        eprintln!("The rigs run only on Linux, so the tests that need one stay ignored.");
    } else if !flags.iter().any(|flag| flag == "--ignored" || flag == "--include-ignored") {
        cargo.arg("--include-ignored");
    }
    cargo.args(flags).run()
}

pub fn recordings_in_release(workspace: &Workspace) -> Result {
    packages::ensure(&[BUILD])?;
    run_matching("committed_recording", || {
        let mut cargo = workspace.cargo("test --release --no-default-features --tests");
        cargo.args(workspace.samples().map(Package::selector)).args(["--", "--include-ignored"]);
        cargo
    })
}

pub fn accept_pictures(workspace: &Workspace) -> Result {
    packages::ensure(&[GRAPHICS])?;
    run_matching("golden", || {
        let mut cargo =
            workspace.cargo("test --package=bluetick-render --all-features --tests -- --ignored");
        cargo.env("BLUETICK_ACCEPT", "1");
        cargo
    })?;
    eprintln!("Look at every picture that `git status` lists before you commit it.");
    Ok(())
}

/// Runs the tests with `word` in their name. Cargo alone would succeed if there were none.
fn run_matching(word: &str, tests: impl Fn() -> Command) -> Result {
    if !tests().args([word, "--list"]).read()?.lines().any(|line| line.ends_with(": test")) {
        return fail(format!("no test has `{word}` in its name"));
    }
    tests().arg(word).run()
}
