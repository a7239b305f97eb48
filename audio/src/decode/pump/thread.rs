use super::{Decoder, turn};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::{thread, time::Duration};

/// How long the thread sleeps when every queue is full.
const FULL_QUEUE_SLEEP: Duration = Duration::from_millis(20);

/// The way to the thread, while there is one. It is held only to send, or to hang up.
static PUMP: Mutex<Option<Sender<Decoder>>> = Mutex::new(None);

pub(crate) fn add(decoder: Decoder) {
    let mut pump = PUMP.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(sender) = &*pump {
        _ = sender.send(decoder);
        return;
    }
    let ((sender, added), name) = (mpsc::channel(), decoder.encoded.name.clone());
    let thread = thread::Builder::new().name("sound decoder".into());
    match thread.spawn(move || run(vec![decoder], &added)) {
        Ok(_) => *pump = Some(sender),
        Err(error) => log::warn!("cannot start a thread to stream the sound {name}: {error}"),
    }
}

fn run(mut decoders: Vec<Decoder>, added: &Receiver<Decoder>) {
    loop {
        decoders.extend(added.try_iter());
        if decoders.is_empty() {
            let mut pump = PUMP.lock().unwrap_or_else(PoisonError::into_inner);
            decoders.extend(added.try_iter());
            if decoders.is_empty() {
                *pump = None;
                return;
            }
        }
        if !turn(&mut decoders) {
            decoders.extend(added.recv_timeout(FULL_QUEUE_SLEEP));
        }
    }
}
