//! `ours WORKLOAD IMPL N`: one CPU workload, written as a game would write it.

mod characters;
mod cliffs;
mod collide;
mod level;
mod mix;
mod motion;
#[path = "../../workloads/objects.rs"]
mod objects;
#[path = "../../workloads/mod.rs"]
mod workloads;

use std::process::ExitCode;
use workloads::workload::{self, Workload};

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ran = <&[String; 3]>::try_from(&args[..]).ok().and_then(|[label, name, n]| {
        if name != "bluetick-threads" {
            // The pool is this thread alone, so its CPU clock sees all the work.
            rayon::ThreadPoolBuilder::new()
                .num_threads(1)
                .use_current_thread()
                .build_global()
                .ok()?;
        }
        workload::run(label, name, n, |workload, n| match (workload, name.as_str()) {
            (Workload::Step, "bluetick") => Some(motion::step(n)),
            (Workload::Step, "bluetick-save") => Some(motion::save(n)),
            (Workload::Step, "bluetick-eight") => Some(motion::eight_steps(n, false)),
            (Workload::Step, "bluetick-rollback") => Some(motion::eight_steps(n, true)),
            (Workload::StepTypes, "bluetick") => Some(motion::step_types(n)),
            (Workload::Churn, "bluetick") => Some(motion::churn(n)),
            (Workload::Collide(kind), "bluetick" | "bluetick-threads") => {
                Some(collide::new(kind, n))
            }
            (Workload::Collide(kind), "bluetick-save") => Some(collide::save(kind, n)),
            (Workload::Characters, "bluetick") => Some(characters::new(n)),
            (Workload::LevelRollback, "bluetick") => Some(level::new(n)),
            (Workload::Cliff(cliff), "bluetick") => Some(cliffs::new(cliff, n, false)),
            (Workload::Cliff(cliff), "bluetick-calm") => Some(cliffs::new(cliff, n, true)),
            (Workload::Mix(has_effects), "bluetick") => Some(mix::new(n, has_effects)),
            _ => None,
        })
    });
    if ran.is_none() {
        eprintln!("usage: ours WORKLOAD IMPL N, as in xtask/peers/README.md");
    }
    ran.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
