//! Keeps a device open, on threads of its own.
//!
//! Closing a hung device can block for ever. So a thread that loses its device hands the job to a
//! new thread first, and only then closes it.

use super::Flags;
use crate::link::Link;
use std::error::Error;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, mpsc::Sender};
use std::thread;
use std::time::Duration;

/// How often a device is polled, before and after it first calls back.
const FIRST_POLL: Duration = Duration::from_millis(2);
const POLL: Duration = Duration::from_millis(50);

/// How long a device may go without calling back. Some are slow to start, and some fill their
/// buffer and then take two seconds to wake.
const TIMEOUT_AT_START: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_millis(750);
const TIMEOUT_WITH_ERRORS: Duration = Duration::from_millis(300);

const RETRY: Duration = Duration::from_secs(1);

/// How long a device must play before its loss is warned of again.
const RECOVERY: Duration = Duration::from_secs(5);

/// Time for the last ramps to be played before a device is closed.
const DRAIN_TIME: Duration = Duration::from_millis(300);

/// A bound on the threads that devices which never close can use up.
const MAX_THREADS: usize = 8;

/// What a device's callbacks and its watcher tell each other.
#[derive(Default)]
pub(super) struct Signals {
    pub callbacks: AtomicU32,
    pub errors_in_a_row: AtomicU32,
    /// The stream must be opened again, even if it still calls back.
    pub invalidated: AtomicBool,
    pub closing: AtomicBool,
}

/// A device that plays until `stream` is dropped.
pub(super) struct Opened<S> {
    pub stream: S,
    pub link: Link,
    pub signals: Arc<Signals>,
}

struct Watcher<F> {
    open: F,
    links: Sender<Link>,
    flags: Arc<Flags>,
    /// The silence has been warned of, and no device has recovered since.
    warned: AtomicBool,
}

pub(super) fn start<F, S>(open: F, links: Sender<Link>, flags: Arc<Flags>)
where
    F: Fn() -> Result<Opened<S>, Box<dyn Error>> + Send + Sync + 'static,
{
    let watcher = Arc::new(Watcher { open, links, flags, warned: AtomicBool::new(false) });
    if let Err(error) = watcher.spawn() {
        watcher.warn(&format!("cannot start a thread: {error}"));
    }
}

impl<F, S> Watcher<F>
where
    F: Fn() -> Result<Opened<S>, Box<dyn Error>> + Send + Sync + 'static,
{
    fn spawn(self: &Arc<Self>) -> std::io::Result<()> {
        let watcher = self.clone();
        thread::Builder::new().name("sound device".into()).spawn(move || watcher.run()).map(drop)
    }

    fn run(self: Arc<Self>) {
        while !self.is_closed() {
            match (self.open)() {
                Ok(Opened { stream: _stream, link, signals }) => {
                    self.watch(link, &signals);
                    self.flags.connected.store(false, Release);
                    // A hung device that wakes must not play beside its successor.
                    signals.closing.store(true, Relaxed);
                    if self.is_closed() {
                        return thread::sleep(DRAIN_TIME);
                    }
                    if !signals.invalidated.load(Relaxed) || signals.callbacks.load(Relaxed) == 0 {
                        self.warn("the device has stopped");
                    }
                    if Arc::strong_count(&self) < MAX_THREADS && self.spawn().is_ok() {
                        return;
                    }
                }
                Err(error) => {
                    self.warn(&error.to_string());
                    thread::sleep(RETRY);
                }
            }
        }
    }

    /// Returns when the device is lost or invalidated, or the output is closed.
    ///
    /// A healthy device can report errors by the thousand, so it is judged by its callbacks. Time
    /// is counted in polls, so that a program that was suspended does not blame its device.
    fn watch(&self, link: Link, signals: &Signals) {
        let mut link = Some(link);
        let (mut callbacks, mut quiet, mut played) = (0, Duration::ZERO, Duration::ZERO);
        while !self.is_closed() {
            let (interval, timeout) = match link {
                Some(_) => (FIRST_POLL, TIMEOUT_AT_START),
                None if played < 3 * POLL => (POLL, TIMEOUT_AT_START),
                None if signals.errors_in_a_row.load(Relaxed) > 0 => (POLL, TIMEOUT_WITH_ERRORS),
                None => (POLL, TIMEOUT),
            };
            if quiet >= timeout {
                return;
            }
            thread::sleep(interval);
            quiet += interval;
            // Not before the first callback, or a device that is always invalid would spin.
            if link.is_none() && signals.invalidated.load(Relaxed) {
                return;
            }

            let count = signals.callbacks.load(Relaxed);
            if count != callbacks {
                (callbacks, quiet) = (count, Duration::ZERO);
                // Handed over only now, or the game's commands would grow stale in the queue.
                if let Some(link) = link.take() {
                    _ = self.links.send(link);
                    self.flags.connected.store(true, Release);
                }
                played += interval;
                if played >= RECOVERY && self.warned.swap(false, Relaxed) {
                    log::info!("the sound is back");
                }
            }
        }
    }

    fn is_closed(&self) -> bool {
        self.flags.closed.load(Relaxed)
    }

    fn warn(&self, cause: &str) {
        if !self.warned.swap(true, Relaxed) {
            log::warn!("no sound until a device can be opened: {cause}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mixer;
    use std::sync::{RwLock, mpsc};

    /// A stream that cannot be closed while its lock is held for writing.
    struct HungStream(Arc<RwLock<()>>);

    impl Drop for HungStream {
        fn drop(&mut self) {
            drop(self.0.read());
        }
    }

    #[test]
    fn devices_that_never_close_use_up_only_so_many_threads() {
        let (close_lock, flags) = (Arc::new(RwLock::new(())), Arc::<Flags>::default());
        let guard = close_lock.write().unwrap();
        let (send_signals, opened) = mpsc::channel();
        let lock = close_lock.clone();
        let open = move || {
            let signals = Arc::<Signals>::default();
            send_signals.send(signals.clone())?;
            Ok(Opened {
                stream: HungStream(lock.clone()),
                link: Mixer::with_link(8000, 1)?.1,
                signals,
            })
        };
        start(open, mpsc::channel().0, flags.clone());

        for signals in opened.iter().take(MAX_THREADS) {
            // It plays for a moment, and then fails.
            for _ in 0..25 {
                signals.callbacks.fetch_add(1, Relaxed);
                thread::sleep(POLL / 4);
            }
            signals.errors_in_a_row.store(1, Relaxed);
        }
        assert!(opened.recv_timeout(3 * TIMEOUT_WITH_ERRORS).is_err());
        drop(guard);
        assert!(opened.recv().is_ok());
        flags.closed.store(true, Relaxed);
    }
}
