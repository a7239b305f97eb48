use std::thread;
use std::time::{Duration, Instant};

/// How long any wait lasts before it fails the test. A busy machine can be very slow.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Waits until `condition` holds. `what` completes the failure's "gave up waiting for".
#[track_caller]
pub fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for_some(what, || condition().then_some(()));
}

/// Waits until `attempt` gives a value, and returns it.
#[track_caller]
pub fn wait_for_some<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    match poll(PATIENCE, attempt) {
        Some(value) => value,
        None => panic!("gave up waiting for {what} after {PATIENCE:?}"),
    }
}

/// Tries often at first, then backs off, since an attempt may cost a process.
pub(crate) fn poll<T>(limit: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let waited = start.elapsed();
        let value = attempt();
        if value.is_some() || waited > limit {
            return value;
        }
        thread::sleep((waited / 8).clamp(Duration::from_millis(1), Duration::from_millis(100)));
    }
}
