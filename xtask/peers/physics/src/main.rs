//! `peer-physics WORKLOAD IMPL N`: one workload of physics.

mod box2d;
#[path = "../../workloads/measure.rs"]
#[allow(dead_code)]
mod measure;
mod ours;
mod rapier;
mod scenes;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ran = <&[String; 3]>::try_from(&args[..]).ok().and_then(|[workload, name, n]| {
        let n = n.parse().ok().filter(|n| (1..=200).contains(n))?;
        let plan = scenes::named(workload.strip_prefix("physics-")?, n)?;
        let mut sim = match name.as_str() {
            "rapier2d" => rapier::new(plan),
            "box2d" => box2d::new(plan),
            _ => ours::new(plan, name.strip_prefix("bluetick")?)?,
        };
        let fields = measure::fields(&mut *sim, 60, 150);
        println!(r#"{{"workload":"{workload}","impl":"{name}","n":{n},{fields}}}"#);
        Some(())
    });
    if ran.is_none() {
        eprintln!("usage: peer-physics WORKLOAD IMPL N, as in xtask/peers/physics/README.md");
    }
    ran.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
