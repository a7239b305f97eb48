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
    Cliff(Cliff),
    /// Whether the voices go through a filter and a reverb.
    Mix(bool),
}
use Workload::*;

#[derive(Clone, Copy)]
pub enum Cliff {
    Replace,
    Bounds,
    Shots,
    Lines,
    Beams,
    Behaviours,
}

pub const WORKLOADS: [(&str, Workload); 17] = [
    ("step", Step),
    ("step-types", StepTypes),
    ("churn", Churn),
    ("collide-circles", Collide(Variant::Circles)),
    ("collide-mixed", Collide(Variant::Mixed)),
    ("collide-static", Collide(Variant::Static)),
    ("collide-boxes", Collide(Variant::Boxes)),
    ("characters", Characters),
    ("level-rollback", LevelRollback),
    ("cliff-replace", Workload::Cliff(Cliff::Replace)),
    ("cliff-bounds", Workload::Cliff(Cliff::Bounds)),
    ("cliff-shots", Workload::Cliff(Cliff::Shots)),
    ("cliff-lines", Workload::Cliff(Cliff::Lines)),
    ("cliff-beams", Workload::Cliff(Cliff::Beams)),
    ("cliff-behaviours", Workload::Cliff(Cliff::Behaviours)),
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
            Workload::Cliff(Cliff::Replace) => (20, 6000),
            Workload::Cliff(_) => (10, 100),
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
    let fields = measure::fields(&mut *sim, warm_up, ticks);
    println!(r#"{{"workload":"{label}","impl":"{name}","n":{n},{fields}}}"#);
    eprintln!(r#"{{"peak_rss_mib":{:.1}}}"#, measure::peak_rss_mib());
    Some(())
}
