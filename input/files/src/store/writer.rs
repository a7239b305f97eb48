//! Makes writes in order, on a thread that lives for as long as there are any.

use super::{Save, Slots, StoreError};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

type OnFailure = Box<dyn FnOnce(StoreError) + Send>;

pub(super) struct Writer(Arc<Shared>);

struct Shared {
    slots: Slots,
    queue: Mutex<Queue>,
    emptied: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The first is being made.
    writes: VecDeque<(String, Option<Save>, Option<OnFailure>)>,
    /// For each slot whose latest write failed, why.
    failures: BTreeMap<String, StoreError>,
}

impl Writer {
    pub fn new(slots: Slots) -> Self {
        Self(Arc::new(Shared { slots, queue: Mutex::default(), emptied: Condvar::new() }))
    }

    pub fn slots(&self) -> &Slots {
        &self.0.slots
    }

    pub fn waiting(&self) -> Vec<(String, Option<Save>)> {
        self.0.queue().writes.iter().map(|(name, save, _)| (name.clone(), save.clone())).collect()
    }

    pub fn push(&self, name: String, save: Option<Save>, on_failure: OnFailure) {
        let mut queue = self.0.queue();
        // One that has not begun is out of date, so a slow disk never falls behind.
        if let Some(place) = queue.writes.iter().skip(1).position(|it| it.0 == name) {
            queue.writes.remove(place + 1);
        }
        queue.writes.push_back((name, save, Some(on_failure)));
        if queue.writes.len() > 1 {
            return;
        }
        drop(queue);
        // A page has no threads, and memory needs none.
        let (shared, thread) = (self.0.clone(), std::thread::Builder::new().name("saves".into()));
        if cfg!(target_family = "wasm")
            || matches!(self.0.slots, Slots::Memory(_))
            || thread.spawn(move || shared.work()).is_err()
        {
            self.0.work();
        }
    }

    pub fn wait(&self) -> Result<(), StoreError> {
        let queue = self.0.emptied.wait_while(self.0.queue(), |queue| !queue.writes.is_empty());
        queue
            .unwrap_or_else(PoisonError::into_inner)
            .failures
            .values()
            .next()
            .cloned()
            .map_or(Ok(()), Err)
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let mut queue = self.queue();
        while let Some((name, save, on_failure)) = queue.writes.front_mut() {
            let (name, save, on_failure) = (name.clone(), save.clone(), on_failure.take());
            drop(queue);
            let failure = self.slots.write(&name, save.as_ref()).err();
            if let Some((tell, error)) = on_failure.zip(failure.clone()) {
                log::warn!("{error}");
                tell(error);
            }
            queue = self.queue();
            queue.failures.remove(&name);
            queue.failures.extend(failure.map(|error| (name, error)));
            queue.writes.pop_front();
        }
        self.emptied.notify_all();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.wait();
    }
}

impl std::fmt::Debug for Writer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.slots.fmt(f)
    }
}
