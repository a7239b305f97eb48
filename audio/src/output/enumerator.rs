//! On Windows, cpal keeps its device enumerator in a static. That COM object belongs to the first
//! thread that asks for a device, and cpal shuts down a thread's COM when the thread ends.

use std::sync::{Mutex, PoisonError, mpsc};
use std::{io, thread};

/// A thread that creates the enumerator, and then sleeps until the program ends.
pub(super) struct EnumeratorThread {
    started: Mutex<bool>,
}

impl EnumeratorThread {
    pub const fn new() -> Self {
        Self { started: Mutex::new(false) }
    }

    /// Returns once the thread has run the first caller's `create`.
    pub fn start(&self, create: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let mut started = self.started.lock().unwrap_or_else(PoisonError::into_inner);
        if !*started {
            let (send_done, done) = mpsc::channel();
            thread::Builder::new().name("sound enumerator".into()).spawn(move || {
                create();
                _ = send_done.send(());
                loop {
                    thread::park();
                }
            })?;
            done.recv().map_err(|_| io::Error::other("the devices cannot be listed"))?;
            *started = true;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;
    use std::sync::mpsc::{RecvTimeoutError, Sender};
    use std::time::Duration;

    thread_local! {
        /// Like cpal's hold on COM, this is dropped when its thread ends.
        static COM: RefCell<Option<Sender<&'static str>>> = const { RefCell::new(None) };
    }

    #[test]
    fn the_enumerator_is_made_once_and_outlives_the_threads_that_ask_for_it() {
        let (owner, (send, events)) = (EnumeratorThread::new(), mpsc::channel());
        thread::scope(|scope| {
            for send in vec![send; 4] {
                let create = move || {
                    send.send("created").unwrap();
                    COM.set(Some(send));
                };
                scope.spawn(|| owner.start(create).unwrap());
            }
        });
        assert_eq!(events.try_recv(), Ok("created"));
        let next = events.recv_timeout(Duration::from_millis(200));
        assert_eq!(next, Err(RecvTimeoutError::Timeout));
    }
}
