//! `peer-tiles WORKLOAD IMPL N`: one workload of tile maps, or of looks.

mod draw;
mod level;
mod load;
mod looks;
#[path = "../../workloads/measure.rs"]
#[allow(dead_code)]
mod measure;
mod play;
#[path = "../../workloads/rng.rs"]
#[allow(dead_code)]
mod rng;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ran = <&[String; 3]>::try_from(&args[..]).ok().and_then(|[workload, name, n]| {
        let n: i32 = n.parse().ok()?;
        let fields = match workload.split_once('-')? {
            ("tiles", workload) if (64..=8192).contains(&n) => run(workload, name, n)?,
            ("looks", workload) if (100..=1_000_000).contains(&n) => looks::run(workload, name, n)?,
            _ => return None,
        };
        println!(r#"{{"workload":"{workload}","impl":"{name}","n":{n},{fields}}}"#);
        Some(())
    });
    if ran.is_none() {
        eprintln!("usage: peer-tiles WORKLOAD IMPL N, as in xtask/peers/tiles/README.md");
    }
    ran.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn run(workload: &str, name: &str, n: i32) -> Option<String> {
    let (mut sim, warm_up, ticks) = match (workload, name) {
        ("memory", "bluetick") => return Some(level::memory(n)),
        ("draw", _) => return draw::run(name, n),
        ("step", "bluetick") => (play::stepped(n), 100, 2000),
        ("save", "bluetick") => (play::saved(n), 100, 2000),
        ("dig", "bluetick") => (play::dug(n), 100, 2000),
        _ => (load::new(workload.strip_prefix("load-")?, name, n)?, 1, 9),
    };
    Some(measure::fields(&mut *sim, warm_up, ticks))
}
