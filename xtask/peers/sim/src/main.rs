//! CPU-side 2D game workloads, measured on existing libraries. See ../README.md.

mod characters;
mod churn;
mod collide;
mod mix;
mod motion;
mod step;
#[path = "../../workloads/mod.rs"]
mod workloads;

use std::process::{Command, ExitCode};
use workloads::measure::{self, Impl, Sim};
use workloads::workload::Workload::{self, *};
use workloads::workload::{self, WORKLOADS};

impl Workload {
    fn sizes(self) -> &'static [usize] {
        match self {
            Step => &[10_000, 100_000, 1_000_000],
            StepTypes | Churn => &[100_000],
            Collide(_) => &[1_000, 10_000, 100_000],
            Characters => &[1_000],
            Mix(_) => &[256],
            LevelRollback | Workload::Cliff(_) => &[],
        }
    }

    fn impls(self) -> Vec<&'static str> {
        match self {
            Step => step::IMPLS.iter().map(|i| i.0).collect(),
            StepTypes => step::MANY_TYPES.iter().map(|i| i.0).collect(),
            Churn => churn::IMPLS.iter().map(|i| i.0).collect(),
            Collide(_) => collide::IMPLS.iter().map(|i| i.0).collect(),
            Characters => characters::IMPLS.iter().map(|i| i.0).collect(),
            Mix(false) => mix::IMPLS.iter().map(|i| i.0).collect(),
            Mix(true) => mix::WITH_EFFECTS.iter().map(|i| i.0).collect(),
            LevelRollback | Workload::Cliff(_) => Vec::new(),
        }
    }

    fn build(self, name: &str, n: usize) -> Option<Box<dyn Sim>> {
        let pick = |impls: &[Impl]| impls.iter().find(|i| i.0 == name).map(|i| i.1(n));
        match self {
            Step => pick(step::IMPLS),
            StepTypes => pick(step::MANY_TYPES),
            Churn => pick(churn::IMPLS),
            Collide(variant) => collide::build(variant, name, n),
            Characters => pick(characters::IMPLS),
            Mix(false) => pick(mix::IMPLS),
            Mix(true) => pick(mix::WITH_EFFECTS),
            LevelRollback | Workload::Cliff(_) => None,
        }
    }
}

/// Runs every row in a process of its own, so that no row inherits another's heap.
fn all(prefix: &str) -> bool {
    let exe = std::env::current_exe().expect("path of this program");
    let mut ok = true;
    for (label, workload) in WORKLOADS.iter().filter(|w| w.0.starts_with(prefix)) {
        for n in workload.sizes() {
            for name in workload.impls() {
                let status = Command::new(&exe).args([label, name, &n.to_string()]).status();
                ok &= status.is_ok_and(|s| s.success());
            }
        }
    }
    ok
}

fn usage() -> ! {
    eprintln!("usage: sim-peers <workload> <impl> <n> | all [workload prefix] | verify");
    for (label, workload) in WORKLOADS {
        eprintln!("  {label}: {}", workload.impls().join(" "));
    }
    std::process::exit(2)
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ok = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["all"] => all(""),
        ["all", prefix] if WORKLOADS.iter().any(|w| w.0.starts_with(prefix)) => all(prefix),
        ["verify"] => collide::verify::run(),
        [label, name, n] => workload::run(label, name, n, |w, n| w.build(name, n))
            .map_or_else(|| usage(), |()| true),
        _ => usage(),
    };
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
