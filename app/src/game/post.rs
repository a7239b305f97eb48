use crate::record::{self, Kind, Note};
use crate::{Error, Result};
use bluetick_scene::{Services, Step};
use serde::{Serialize, de::DeserializeOwned};
use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The most messages, and about the most bytes, that one step takes in. The rest wait their turn,
/// so that a step always fits in a recording.
const STEP_MESSAGES: usize = 10_000;
const STEP_BYTES: usize = 8 << 20;

type Mailbox = Mutex<Vec<Note>>;

/// Sends events into the game from any thread. Each arrives in [`State::on_event`] at the start of
/// a step, and is recorded there, so a replay gets it at the same tick and ignores what is posted.
///
/// [`State::on_event`]: crate::State::on_event
///
/// ```
/// # use bluetick::prelude::*;
/// # fn download_news() -> String { String::new() }
/// # fn init(ctx: &mut Context) {
/// let poster = ctx.poster::<String>();
/// std::thread::spawn(move || poster.post(&download_news()));
/// # }
/// ```
#[derive(Debug)]
pub struct Poster<T> {
    mailbox: Weak<Mailbox>,
    channel: usize,
    event: PhantomData<fn(T)>,
}

impl<T: Serialize> Poster<T> {
    /// Posts an event. Fails if it is over 8 MiB, or the game has ended.
    pub fn post(&self, event: &T) -> Result {
        let note = Note::new(Kind::Post, &(self.channel, event))?;
        lock(&*self.mailbox.upgrade().ok_or_else(|| Error::new("the game has ended"))?).push(note);
        Ok(())
    }
}

impl<T> Clone for Poster<T> {
    fn clone(&self) -> Self {
        Self { mailbox: self.mailbox.clone(), ..*self }
    }
}

/// Each type of event has a channel, numbered in the order that the game first asked for them.
#[derive(Default)]
pub(super) struct PostOffice {
    mailbox: Arc<Mailbox>,
    channels: Vec<(TypeId, Raise)>,
}

type Raise = fn(&[u8], &mut Step) -> Result;

impl PostOffice {
    pub fn poster<T: DeserializeOwned + Clone + Send + Sync + 'static>(&mut self) -> Poster<T> {
        let known = self.channels.iter().position(|&(kind, _)| kind == TypeId::of::<T>());
        let channel = known.unwrap_or_else(|| {
            self.channels.push((TypeId::of::<T>(), |bytes, step| {
                record::decode::<(usize, T)>(bytes).map(|(_, event)| step.raise(event))
            }));
            self.channels.len() - 1
        });
        Poster { mailbox: Arc::downgrade(&self.mailbox), channel, event: PhantomData }
    }

    pub fn collect(&self, notes: &mut Vec<Note>) {
        let (mut mailbox, mut bytes) = (lock(&self.mailbox), 0);
        let fit = mailbox.iter().take(STEP_MESSAGES).take_while(|note| {
            bytes += note.bytes.len();
            bytes <= STEP_BYTES
        });
        let count = fit.count();
        notes.extend(mailbox.drain(..count));
    }

    pub fn deliver(&self, note: &Note, step: &mut Step) -> Result {
        match self.channels.get(record::decode::<usize>(&note.bytes)?) {
            Some((_, raise)) => raise(&note.bytes, step),
            None => {
                Err(Error::new("an event was posted of a type that the game has no poster for"))
            }
        }
    }
}

fn lock(mailbox: &Mailbox) -> MutexGuard<'_, Vec<Note>> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}
