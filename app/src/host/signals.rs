//! Ctrl-C and SIGTERM close an online game as its window would, so that other machines are told.
//!
//! Until a game goes online they kill it as they do any program. A second one always does.

use crate::game::HostEvent;
use crate::runner::{Host, Runner};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long a game has to quit by itself. Nobody may be there to answer its "Are you sure?".
const GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Signals {
    has_come: Option<Arc<AtomicBool>>,
    deadline: Option<Duration>,
}

impl Signals {
    /// Call it on each turn of a loop.
    pub fn check(&mut self, runner: &mut Runner, host: &dyn Host) {
        match (&self.has_come, self.deadline) {
            (None, _) if runner.needs_real_time() => self.has_come = Some(listen()),
            (Some(has_come), None) if has_come.load(Ordering::Relaxed) => {
                self.deadline = Some(host.now() + GRACE);
                runner.push_event(HostEvent::Close);
            }
            (_, Some(deadline)) if host.now() >= deadline => runner.quit(),
            _ => {}
        }
    }
}

fn listen() -> Arc<AtomicBool> {
    let has_come = Arc::new(AtomicBool::new(false));
    #[cfg(any(unix, windows))]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let listening = signal_hook::flag::register_conditional_default(signal, has_come.clone())
            .and_then(|_| signal_hook::flag::register(signal, has_come.clone()));
        if let Err(why) = listening {
            log::warn!("Ctrl-C will end the game without a goodbye: {why}");
        }
    }
    has_come
}
