//! How the loop thread waits for a message or for its next frame.

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

/// The longest that a message goes unseen while the thread is polling.
const POLL_EVERY: Duration = Duration::from_millis(1);

/// The next message, unless `deadline` comes first.
pub(super) fn receive<T>(messages: &Receiver<T>, deadline: Instant) -> Result<T, RecvTimeoutError> {
    let left = || deadline.saturating_duration_since(Instant::now());
    // On Windows a timeout ends only on a tick of the system's timer, and those are 15.6 ms apart.
    // `sleep` has a high-resolution timer.
    if cfg!(windows) {
        poll(messages, left, std::thread::sleep)
    } else {
        messages.recv_timeout(left())
    }
}

fn poll<T>(
    messages: &Receiver<T>,
    left: impl Fn() -> Duration,
    sleep: impl Fn(Duration),
) -> Result<T, RecvTimeoutError> {
    loop {
        match (messages.try_recv(), left()) {
            (Ok(message), _) => return Ok(message),
            (Err(TryRecvError::Disconnected), _) => return Err(RecvTimeoutError::Disconnected),
            (Err(TryRecvError::Empty), Duration::ZERO) => return Err(RecvTimeoutError::Timeout),
            (Err(TryRecvError::Empty), left) => sleep(left.min(POLL_EVERY)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;
    use std::sync::mpsc;

    /// Waits for a frame at 144 Hz in made-up time. Gives what came, and after how many microseconds.
    fn wait(message_at_us: u128) -> (Result<(), RecvTimeoutError>, u128) {
        let ((sender, messages), now) = (mpsc::channel(), Cell::new(Duration::ZERO));
        let sleep = |time| {
            now.set(now.get() + time);
            if now.get().as_micros() >= message_at_us {
                sender.send(()).unwrap();
            }
        };
        let got = poll(&messages, || Duration::from_micros(6944) - now.get(), sleep);
        (got, now.get().as_micros())
    }

    #[test]
    fn polling_ends_on_the_deadline_or_within_a_millisecond_of_a_message() {
        assert_eq!(wait(u128::MAX), (Err(RecvTimeoutError::Timeout), 6944));
        assert_eq!(wait(2100), (Ok(()), 3000));
    }

    #[test]
    fn polling_ends_when_the_window_hangs_up() {
        let (_, messages) = mpsc::channel::<()>();
        let got = poll(&messages, || POLL_EVERY, |_| panic!("it slept"));
        assert_eq!(got, Err(RecvTimeoutError::Disconnected));
    }
}
