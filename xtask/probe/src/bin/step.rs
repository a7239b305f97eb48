//! The `step` workload as a game, so that `cargo xtask bench web` can ship it like any other.

extern crate bluetick as bluetick_scene;

#[allow(dead_code)]
#[path = "../../../peers/ours/src/motion.rs"]
mod motion;

/// The peers' own, but for their clock, which a page does not have.
#[allow(dead_code)]
#[path = "../../../peers/workloads"]
mod workloads {
    pub mod motion;
    pub mod rng;

    pub mod measure {
        pub trait Sim {
            fn tick(&mut self);
            fn check(&mut self) -> u64;
        }
    }
}

use bluetick::prelude::*;
use web_time::Instant;

/// As many as the native run takes, so that the two end with the same check value.
const WARM_UP: usize = 60;
/// A browser's clock is too coarse for one tick.
const TICKS_A_READING: usize = 10;

struct Measure;

impl State for Measure {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let count = ctx.flag("count").unwrap_or(100_000_usize).max(1);
        let mut sim = motion::step(count);
        let mut time = |ticks| {
            let start = Instant::now();
            (0..ticks).for_each(|_| sim.tick());
            start.elapsed().as_nanos() / ticks as u128
        };
        time(WARM_UP);
        let readings = (100_000_000 / count).clamp(100, 1000) / TICKS_A_READING;
        let mut times: Vec<_> = (0..readings).map(|_| time(TICKS_A_READING)).collect();
        times.sort_unstable();
        log::warn!(r#"{{"median_ns_per_tick":{},"check":{}}}"#, times[readings / 2], sim.check());
        ctx.quit();
        Ok(())
    }
}

fn main() -> ExitCode {
    App::new("Step").flag::<usize>("count", "N", "how many objects").command_line().run(|| Measure)
}
