//! Times a simulation tick by tick, on the wall clock and the thread's CPU clock.

use std::{hint::black_box, time::Instant};

pub trait Sim {
    /// Called before each tick, and not timed.
    fn prepare(&mut self) {}
    fn tick(&mut self);
    /// Called once, after the last tick.
    fn check(&mut self) -> u64;
}

/// An implementation's name, and how to build it for a given `n`.
pub type Impl = (&'static str, fn(usize) -> Box<dyn Sim>);

pub struct Spread {
    pub median: u64,
    pub p99: u64,
    pub worst: u64,
}

impl Spread {
    pub fn worst_fields(&self) -> String {
        let (worst, ratio) = (self.worst, self.worst as f64 / self.median as f64);
        format!(r#""worst_ns_per_tick":{worst},"worst_over_median":{ratio:.2}"#)
    }

    pub fn of(mut ns: Vec<u64>) -> Self {
        ns.sort_unstable();
        let p99 = ns[(ns.len() * 99).div_ceil(100) - 1];
        Self { median: ns[ns.len() / 2], p99, worst: ns[ns.len() - 1] }
    }
}

pub fn thread_cpu_ns() -> u64 {
    let mut t = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `t` is a valid, writable timespec.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut t) };
    assert_eq!(status, 0, "no thread CPU clock");
    t.tv_sec as u64 * 1_000_000_000 + t.tv_nsec as u64
}

/// The most memory that this process has held.
pub fn peak_rss_mib() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("no /proc");
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kib.and_then(|kib| kib.trim().parse::<f64>().ok()).expect("no peak memory") / 1024.0
}

/// Returns wall time and CPU time per tick.
fn run(sim: &mut dyn Sim, warm_up: usize, ticks: usize) -> (Spread, Spread) {
    let sim = black_box(sim);
    (0..warm_up).for_each(|_| (sim.prepare(), sim.tick()).1);
    let (mut wall, mut cpu) = (Vec::with_capacity(ticks), Vec::with_capacity(ticks));
    for _ in 0..ticks {
        sim.prepare();
        let cpu_start = thread_cpu_ns();
        let start = Instant::now();
        sim.tick();
        wall.push(start.elapsed().as_nanos() as u64);
        cpu.push(thread_cpu_ns() - cpu_start);
    }
    (Spread::of(wall), Spread::of(cpu))
}

/// Runs it, and gives the fields of its line of JSON. The worst tick is by the CPU clock, which does
/// not count the time that the machine gave to others.
pub fn fields(sim: &mut dyn Sim, warm_up: usize, ticks: usize) -> String {
    let (wall, cpu) = run(sim, warm_up, ticks);
    format!(
        r#""median_ns_per_tick":{},"p99_ns_per_tick":{},"cpu_median_ns_per_tick":{},"cpu_p99_ns_per_tick":{},{},"check":{}"#,
        wall.median,
        wall.p99,
        cpu.median,
        cpu.p99,
        cpu.worst_fields(),
        sim.check()
    )
}
