//! xtask as a user meets it, on a stand-in checkout that builds in a moment.
#![cfg(target_os = "linux")]

mod bench;
mod dev;
mod new;
mod packages;
mod run;
mod ship;
mod test;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use bluetick_rigs::{Process, no_display};
use tempfile::TempDir;

/// Prints its flags, saves a screenshot and exits as it is told to.
const GAME: &str = r#"
fn main() {
    let flags: Vec<_> = std::env::args().skip(1).collect();
    println!("{}", flags.join(" "));
    let value = |name| flags.iter().skip_while(|flag| *flag != name).nth(1);
    value("--screenshot").map(|path| std::fs::write(path, ""));
    std::process::exit(value("--exit").map_or(0, |status| status.parse().unwrap()));
}"#;

/// Its name needs escaping wherever it is written.
const ROOT: &str = "the \"check\" out";

/// A checkout, and beside it the folder where the user stands.
struct Checkout(TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        let members = r#"["app", "render", "samples/game", "xtask", "xtask/tools"]"#;
        checkout.write("Cargo.toml", &format!("[workspace]\nresolver = '3'\nmembers = {members}"));
        checkout.write("Cargo.lock", "version = 4");
        checkout.package("app", "bluetick", "lib", "");
        checkout.package("render", "bluetick-render", "lib", "");
        checkout.package("xtask", "xtask", "lib", "");
        checkout.package("xtask/tools", "bluetick-tools", "lib", "");
        checkout.package("samples/game", "game", "main", GAME);
        checkout
    }

    fn package(&self, folder: &str, name: &str, kind: &str, source: &str) {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n");
        self.write(&format!("{folder}/Cargo.toml"), &manifest);
        self.write(&format!("{folder}/src/{kind}.rs"), source);
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.path(ROOT).join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Relative to where the user stands.
    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        no_display(&mut command).args(args.split(' ')).current_dir(self.0.path());
        command.env("CARGO_MANIFEST_DIR", self.path(ROOT).join("xtask"));
        command.env("CARGO_TARGET_DIR", self.path("target")).env("BLUETICK_INSTALL", "no");
        command.env_remove("BLUETICK_BENCH_TARGETS");
        command
    }

    fn xtask(&self, args: &str) -> Outcome {
        Outcome::of(&mut self.command(args))
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let mut process = Process::spawn(command);
        let status = process.wait().code().unwrap();
        Self { status, stdout: process.stdout(), stderr: process.stderr() }
    }

    /// Checks the status and a part of standard error, and returns standard output.
    #[track_caller]
    fn expect(self, status: i32, said: &str) -> String {
        let Self { stdout, stderr, .. } = self;
        assert!(
            self.status == status && stderr.contains(said),
            "{}: {stdout}{stderr}",
            self.status
        );
        stdout
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let checkout = Checkout::new();
    checkout.xtask("walk").expect(2, "no command `walk`");
    checkout
        .xtask("bench walk")
        .expect(2, "no workload `walk`; there are build, characters, churn");
    checkout.xtask("bench sprites walk 5").expect(2, "bevy, ggez and macroquad");
    checkout.xtask("semver walk").expect(2, "no commit, tag or branch `walk`");
}

#[test]
fn lint_reads_the_directions_from_the_manifests() {
    let checkout = Checkout::new();
    let manifest = "[package]\nname = 'bluetick-render'\n[dependencies]\nbluetick.path = '../app'";
    checkout.write("render/Cargo.toml", manifest);
    checkout.xtask("lint").expect(1, "bluetick-render may not use bluetick\n");
}
