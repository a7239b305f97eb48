//! `peer-scale WORKLOAD bluetick N`: one scene whose cost could grow faster than it should.

mod effects;
mod game;
mod levels;
#[path = "../../workloads/measure.rs"]
#[allow(dead_code)]
mod measure;
#[path = "../../workloads/objects.rs"]
mod objects;
mod sync;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ran = <&[String; 3]>::try_from(&args[..]).ok().and_then(|[workload, name, n]| {
        let n = n.parse().ok().filter(|n| name == "bluetick" && (10..=1_000_000).contains(n))?;
        let mut sim = match workload.strip_prefix("scale-")? {
            "maps" => levels::maps(n),
            "walkers" => levels::walkers(n),
            "dig" => levels::dig(n),
            "ground" => levels::ground(n),
            "ground-save" => levels::ground_save(n),
            "rollback" => levels::rollback(n),
            "buttons" => effects::buttons(n),
            "trails" => effects::trails(n),
            "bursts" => effects::bursts(n),
            "sounds" => effects::sounds(n),
            "client" => sync::client(n),
            "server" => sync::server(n),
            _ => return None,
        };
        let fields = measure::fields(&mut *sim, 100, 200);
        println!(r#"{{"workload":"{workload}","impl":"{name}","n":{n},{fields}}}"#);
        Some(())
    });
    if ran.is_none() {
        eprintln!("usage: peer-scale WORKLOAD bluetick N, as in xtask/peers/scale/README.md");
    }
    ran.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
