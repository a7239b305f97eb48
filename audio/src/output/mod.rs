#[cfg(not(target_family = "wasm"))]
mod buffer;
#[cfg(not(target_family = "wasm"))]
mod device;
#[cfg(not(target_family = "wasm"))]
mod enumerator;
#[cfg(not(target_family = "wasm"))]
mod watcher;
#[cfg(target_family = "wasm")]
mod web;

use crate::Audio;
use crate::link::Connection;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// The longest buffer that a device is asked for.
const MAX_REQUESTED: Duration = Duration::from_millis(100);

/// Plays an [`Audio`] on the system's default sound device, until it is dropped.
///
/// The device is opened, watched and closed on another thread, so nothing here waits, not even
/// dropping it. With no device, the game runs silent and one warning is logged. A device that
/// vanishes, hangs or floods errors is let go, the default one is tried each second, and sounds go
/// on from where the steps have taken them. They also follow a change of default device.
///
/// In a page it is silent until the browser allows sound, which is usually at the first click or key.
///
/// ```
/// use bluetick_audio::{Audio, Output};
///
/// let mut audio = Audio::new();
/// let _output = Output::open(&mut audio);
/// ```
#[derive(Debug)]
#[must_use = "the sound stops when this is dropped"]
pub struct Output {
    flags: Arc<Flags>,
}

#[derive(Debug, Default)]
struct Flags {
    connected: AtomicBool,
    closed: AtomicBool,
}

impl Output {
    /// Starts playing `audio`, in place of any earlier mixer or output, with a 20 ms buffer.
    pub fn open(audio: &mut Audio) -> Self {
        Self::open_with_buffer(audio, Duration::from_millis(20))
    }

    /// Like [`open`](Self::open), asking the device to take this much sound at a time, from 1 to
    /// 100 ms. Less is heard sooner, and more survives a busier machine. A device may choose
    /// another length, and is not used if that is over 250 ms.
    pub fn open_with_buffer(audio: &mut Audio, buffer: Duration) -> Self {
        let buffer = buffer.clamp(Duration::from_millis(1), MAX_REQUESTED);
        let (send_link, links) = mpsc::channel();
        audio.connection = Connection::new(None, Some(links));
        let flags = Arc::<Flags>::default();
        #[cfg(not(target_family = "wasm"))]
        watcher::start(move || device::open(buffer), send_link, flags.clone());
        #[cfg(target_family = "wasm")]
        web::start(buffer, send_link, flags.clone());
        Self { flags }
    }

    /// Whether a device is taking sound. This differs from run to run, so keep it out of steps.
    pub fn is_connected(&self) -> bool {
        self.flags.connected.load(Ordering::Acquire)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flags.closed.store(true, Ordering::Relaxed);
    }
}
