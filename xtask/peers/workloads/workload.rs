//! The names of the workloads, and the line of JSON that a run prints.

use super::collide::Variant;
use super::measure::{self, Sim};
use super::mix;

#[derive(Clone, Copy)]
pub enum Workload {
    Step,
    StepTypes,
    Churn,
    Collide(Variant),
    Characters,
    LevelRollback,
    /// Whether the voices go through a filter and a reverb.
    Mix(bool),
}
use Workload::*;

pub const WORKLOADS: [(&str, Workload); 11] = [
    ("step", Step),
    ("step-types", StepTypes),
    ("churn", Churn),
    ("collide-circles", Collide(Variant::Circles)),
    ("collide-mixed", Collide(Variant::Mixed)),
    ("collide-static", Collide(Variant::Static)),
    ("collide-boxes", Collide(Variant::Boxes)),
    ("characters", Characters),
    ("level-rollback", LevelRollback),
    ("mix", Mix(false)),
    ("mix-effects", Mix(true)),
];

impl Workload {
    /// Warm-up ticks and measured ticks.
    fn ticks(self, n: usize) -> (usize, usize) {
        match self {
            Step | StepTypes => (60, (100_000_000 / n).clamp(100, 1000)),
            Churn => (60, 500),
            Collide(_) => (20, (3_000_000 / n).clamp(100, 1000)),
            Characters | LevelRollback => (60, 360),
            Mix(_) => (mix::WARM_UP, 500),
        }
    }
}

/// Measures one implementation and prints its line; `None` if the arguments name nothing.
pub fn run(
    label: &str,
    name: &str,
    n: &str,
    build: impl FnOnce(Workload, usize) -> Option<Box<dyn Sim>>,
) -> Option<()> {
    let workload = WORKLOADS.iter().find(|w| w.0 == label)?.1;
    let n = n.parse().ok().filter(|n| (1..=10_000_000).contains(n))?;
    let mut sim = build(workload, n)?;
    let (warm_up, ticks) = workload.ticks(n);
    let (wall, cpu) = measure::run(&mut *sim, warm_up, ticks);
    println!(
        r#"{{"workload":"{label}","impl":"{name}","n":{n},"median_ns_per_tick":{},"p99_ns_per_tick":{},"cpu_median_ns_per_tick":{},"cpu_p99_ns_per_tick":{},"check":{}}}"#,
        wall.median,
        wall.p99,
        cpu.median,
        cpu.p99,
        sim.check()
    );
    eprintln!(r#"{{"peak_rss_mib":{:.1}}}"#, measure::peak_rss_mib());
    Some(())
}
