//! Running other programs.

use std::env;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use crate::failure::{Context, Result, fail};

/// The cargo that started us, without the variables in which it described our own package. ring's build
/// script watches those, and would run again whenever cargo is run by hand.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let is_ours =
        |name: &str| ["CARGO_MANIFEST_", "CARGO_PKG_"].iter().any(|it| name.starts_with(it));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        cargo.env_remove(name);
    }
    cargo
}

pub fn on_path(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(&file).is_file())
}

pub trait Shell {
    /// Runs it, and leaves its status to the caller.
    fn attempt(&mut self) -> Result<ExitStatus>;

    /// Shows it and runs it; it must succeed.
    fn run(&mut self) -> Result;

    /// Runs it for its standard output; it must succeed.
    fn read(&mut self) -> Result<String>;
}

impl Shell for Command {
    fn attempt(&mut self) -> Result<ExitStatus> {
        self.status().cannot(format_args!("start `{}`", show(self)))
    }

    fn run(&mut self) -> Result {
        eprintln!("$ {}", show(self));
        let status = self.attempt()?;
        succeeded(self, status)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.cannot(format_args!("start `{}`", show(self)))?;
        succeeded(self, output.status)?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn succeeded(command: &Command, status: ExitStatus) -> Result {
    if status.success() { Ok(()) } else { fail(format!("`{}` failed ({status})", show(command))) }
}

fn show(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem();
    let words = program.into_iter().chain(command.get_args()).map(|word| word.to_string_lossy());
    words.collect::<Vec<_>>().join(" ")
}
