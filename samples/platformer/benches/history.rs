//! What the debugger's history costs in an hour of play, as a line of JSON for `cargo xtask bench iterate`.
//! With a file's name, it records five minutes there instead.

use bluetick::prelude::*;
use bluetick::scene::Rng;
use platformer::{Title, app};
use std::time::{Duration, Instant};

const MINUTE: u64 = 60 * 60;
const HOUR: u64 = 60 * MINUTE;

fn start(arguments: &[&str]) -> Result<(Harness, Rng)> {
    let mut game = Harness::start(app().arguments(arguments), Title::default)?;
    game.step(2).tap(Key::Enter);
    Ok((game, Rng::new(1)))
}

/// Runs and jumps about, with a few presses a second.
fn play((game, rng): &mut (Harness, Rng), steps: u64) -> Duration {
    let began = Instant::now();
    for _ in 0..steps / 20 {
        let way = [Key::Left, Key::Right, Key::Right][rng.range(0..3)];
        game.press(way).step(8).tap(Key::Space).step(12).release(way);
    }
    began.elapsed()
}

fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn main() -> Result {
    if let Some(file) = std::env::args().skip(1).find(|it| !it.starts_with('-')) {
        let mut run = start(&["--record", &file])?;
        play(&mut run, 5 * MINUTE);
        return run.0.finish().map(drop);
    }
    // They take turns, so that both see the same machine.
    let (mut plain, mut kept) = (start(&[])?, start(&["--inspect"])?);
    let (mut without, mut with) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..HOUR / 600 {
        without += play(&mut plain, 600);
        with += play(&mut kept, 600);
    }
    let (step, (game, rng)) = (without.as_secs_f64() / HOUR as f64, &mut kept);
    // Each is timed from the end, and only once, since a seek leaves snapshots for the next.
    let mut worst = |ticks: std::ops::Range<u64>| {
        let seek = |tick| {
            game.seek(HOUR);
            let began = Instant::now();
            game.seek(tick);
            began.elapsed()
        };
        let goals = Vec::from_iter((0..100).map(|_| rng.range(ticks.clone())));
        let times = goals.into_iter().map(seek);
        times.max().unwrap_or_default().as_secs_f64() / step
    };
    let (near, far) = (worst(HOUR - MINUTE..HOUR), worst(1..HOUR - MINUTE));
    println!(
        r#"{{"step_us":{},"history":{},"near_seek_steps":{near},"far_seek_steps":{far},"peak_mib":{}}}"#,
        step * 1e6,
        with.div_duration_f64(without),
        peak_mib().unwrap_or(0.0),
    );
    Ok(())
}
