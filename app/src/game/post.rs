use crate::record::{self, Kind, Note};
use crate::{Error, Result};
use bluetick_scene::{Services, Step};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The most messages, and about the most bytes, that one step takes in. The rest wait their turn,
/// so that a step always fits in a recording.
const STEP_MESSAGES: usize = 10_000;
const STEP_BYTES: usize = 8 << 20;

/// Each note, with its channel.
type Mailbox = Mutex<Vec<(usize, Note)>>;

/// Sends events into the game from any thread. Each arrives in [`State::on_event`] at the start of
/// a step, up to 10,000 in one. It is recorded there, so a replay gets it at the same tick and
/// ignores what is posted.
///
/// [`State::on_event`]: crate::State::on_event
///
/// ```
/// # use bluetick::prelude::*;
/// # fn download_news() -> String { String::new() }
/// struct Lobby;
///
/// impl State for Lobby {
///     fn init(&mut self, ctx: &mut Context) -> Result {
///         let poster = ctx.poster::<String>();
///         std::thread::spawn(move || poster.post(&download_news()));
///         Ok(())
///     }
///
///     fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
///         if let Some(news) = event.get::<String>() {
///             ctx.set_data(news.clone());
///         }
///         Ok(())
///     }
/// }
///
/// let mut game = Harness::new(|| Lobby);
/// game.step_until(u64::MAX, |game| game.context().try_data::<String>().is_some());
/// ```
pub struct Poster<T> {
    mailbox: Weak<Mailbox>,
    channel: usize,
    event: PhantomData<fn(T)>,
}

impl<T: Serialize> Poster<T> {
    /// Posts an event. Fails if it is over 8 MiB, or the game has ended.
    pub fn post(&self, event: &T) -> Result {
        let note = Note::new(Kind::Post, &(self.channel, event))?;
        lock(&*self.mailbox.upgrade().ok_or_else(|| Error::new("the game has ended"))?)
            .push((self.channel, note));
        Ok(())
    }
}

impl<T> Clone for Poster<T> {
    fn clone(&self) -> Self {
        Self { mailbox: self.mailbox.clone(), ..*self }
    }
}

impl<T> fmt::Debug for Poster<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Poster<{}>", type_name::<T>())
    }
}

/// Each type of event has a channel, numbered in the order that the game first asked for them.
#[derive(Default)]
pub(super) struct PostOffice {
    mailbox: Arc<Mailbox>,
    channels: Vec<Channel>,
}

struct Channel {
    event: TypeId,
    raise: fn(&[u8], &mut Step) -> Result,
    /// The state that last asked for a poster.
    reader: u64,
}

impl PostOffice {
    pub fn poster<T>(&mut self, reader: u64) -> Poster<T>
    where
        T: DeserializeOwned + Clone + Send + Sync + 'static,
    {
        let event = TypeId::of::<T>();
        let known = self.channels.iter().position(|channel| channel.event == event);
        let channel = known.unwrap_or_else(|| {
            let raise = |bytes: &[u8], step: &mut Step| {
                record::decode::<(usize, T)>(bytes).map(|(_, event)| step.raise(event))
            };
            self.channels.push(Channel { event, raise, reader });
            self.channels.len() - 1
        });
        self.channels[channel].reader = reader;
        Poster { mailbox: Arc::downgrade(&self.mailbox), channel, event: PhantomData }
    }

    pub fn collect(&self, notes: &mut Vec<Note>, mut is_suspended: impl FnMut(u64) -> bool) {
        let (mut mailbox, mut bytes) = (lock(&self.mailbox), 0);
        let due = mailbox.extract_if(.., |(channel, note)| {
            let awake = !is_suspended(self.channels[*channel].reader);
            bytes += if awake { note.bytes.len() } else { 0 };
            awake && bytes <= STEP_BYTES
        });
        notes.extend(due.take(STEP_MESSAGES).map(|(_, note)| note));
    }

    pub fn deliver(&self, note: &Note, step: &mut Step) -> Result {
        let unknown =
            || Error::new("an event was posted of a type that the game has no poster for");
        let channel =
            self.channels.get(record::decode::<usize>(&note.bytes)?).ok_or_else(unknown)?;
        (channel.raise)(&note.bytes, step)
    }
}

fn lock(mailbox: &Mailbox) -> MutexGuard<'_, Vec<(usize, Note)>> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}
