//! `cargo xtask`: runs, tests, lints and measures Bluetick. It needs no native library, so it
//! builds on a fresh machine and can install what the rest needs.

mod args;
mod bench;
mod cross;
mod directions;
mod layers;
mod lint;
mod new;
mod packaging;
mod paths;
mod publishing;
mod release;
mod run;
mod semver;
mod test;
mod web;

use std::env;
use std::process::ExitCode;

use args::Task;
use bluetick_tools::{failure, packages, shell, workspace};
use failure::Result;
use workspace::Workspace;

fn main() -> ExitCode {
    match args::parse(env::args_os().skip(1)).and_then(perform) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn perform(task: Task) -> Result {
    let workspace = &Workspace::load()?;
    match task {
        Task::Help => {
            println!("{}", args::USAGE);
            Ok(())
        }
        Task::Run { name, release, flags } => run::run(workspace, name.as_deref(), release, flags),
        Task::Tools { args } => bluetick_tools::perform(workspace, args),
        Task::Test { flags } => test::everything(workspace, &flags),
        Task::TestRelease => test::recordings_in_release(workspace),
        Task::TestCross => cross::replay(workspace),
        Task::TestWeb { page } => web::test(workspace, page.as_deref()),
        Task::Accept => test::accept_pictures(workspace),
        Task::Lint => lint::everything(workspace),
        Task::LintCross => cross::check(workspace),
        Task::Compare { workload, rounds } => {
            bench::compare(workspace, workload.as_deref(), rounds)
        }
        Task::Measure { workload, name, n } => bench::measure(workspace, &workload, &name, n),
        Task::New { path, git } => new::create(workspace, &path, git.as_deref()),
        Task::CheckRelease { word } => release::check(workspace, &word),
        Task::Semver { revision } => semver::check(workspace, &revision),
    }
}
