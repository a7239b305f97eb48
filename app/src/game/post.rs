use super::value::{ReadBack, decode, encode_checked, read_back};
use crate::{Error, Result};
use bluetick_replay::MAX_NOTE_BYTES;
use bluetick_scene::{Services, Step};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The most messages, and about the most bytes, that one step takes in. The rest wait their turn,
/// so that a step always fits in a recording.
const STEP_MESSAGES: usize = 10_000;
const STEP_BYTES: usize = 8 << 20;

type Mailbox = Mutex<Vec<Waiting>>;

/// An event in the mailbox. Its channel is looked up as it is taken in, since a restore can give
/// the type another.
#[derive(Clone)]
pub(super) struct Waiting {
    is_local: bool,
    type_id: TypeId,
    bytes: Vec<u8>,
    /// Such a one is part of the game, and goes back with it.
    is_from_a_step: bool,
}

/// What this thread is doing as it posts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    NoStep,
    Step,
    /// The step's first run has posted the same, and that has not been taken back.
    RepeatedStep,
}

thread_local!(static ORIGIN: Cell<Origin> = const { Cell::new(Origin::NoStep) });

impl Origin {
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        let outer = ORIGIN.replace(self);
        let outcome = work();
        ORIGIN.set(outer);
        outcome
    }
}

/// An event from another thread, as a step takes it in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Post {
    /// Whether it is for the local states, whose channels are numbered apart.
    pub is_local: bool,
    pub channel: usize,
    pub bytes: Vec<u8>,
}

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
    is_local: bool,
    type_id: TypeId,
    read_back: ReadBack,
    event: PhantomData<fn(T)>,
}

impl<T: Serialize> Poster<T> {
    /// Posts an event. Fails if it is over 8 MiB or is of a type that
    /// [`outside`](crate::Context::outside) would refuse, or the game has ended.
    pub fn post(&self, event: &T) -> Result {
        // The channel's number takes a byte.
        let bytes = encode_checked(event, self.read_back, MAX_NOTE_BYTES - 1)?;
        let mailbox = self.mailbox.upgrade().ok_or_else(|| Error::new("the game has ended"))?;
        let (&Self { is_local, type_id, .. }, origin) = (self, ORIGIN.get());
        if origin != Origin::RepeatedStep {
            let is_from_a_step = origin == Origin::Step;
            lock(&mailbox).push(Waiting { is_local, type_id, bytes, is_from_a_step });
        }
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

#[derive(Default)]
pub(super) struct Posts {
    /// The shared and the local states have the same one.
    mailbox: Arc<Mailbox>,
    is_local: bool,
    /// One for each type of event, in the order that the game first asked for them.
    pub channels: Vec<Channel>,
}

#[derive(Clone)]
pub(super) struct Channel {
    type_id: TypeId,
    read_back: ReadBack,
    raise: fn(&[u8], &mut Step) -> Result,
    /// The state that last asked for a poster.
    reader: u64,
}

impl Posts {
    pub fn new_local(&self) -> Self {
        Self { mailbox: self.mailbox.clone(), is_local: true, channels: Vec::new() }
    }

    /// What steps have posted, and no step has taken in.
    pub fn save(&self) -> Vec<Waiting> {
        lock(&self.mailbox).iter().filter(|post| post.is_from_a_step).cloned().collect()
    }

    pub fn restore(&self, saved: &[Waiting]) {
        let mut mailbox = lock(&self.mailbox);
        mailbox.retain(|post| !post.is_from_a_step);
        mailbox.splice(..0, saved.iter().cloned());
    }

    pub fn poster<T>(&mut self, reader: u64) -> Poster<T>
    where
        T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        let (type_id, read_back) = (TypeId::of::<T>(), read_back::<T>);
        let raise = |bytes: &[u8], step: &mut Step| decode::<T>(bytes).map(|it| step.raise(it));
        match self.channel_of(type_id) {
            Some(channel) => self.channels[channel].reader = reader,
            None => self.channels.push(Channel { type_id, read_back, raise, reader }),
        }
        let (mailbox, is_local) = (Arc::downgrade(&self.mailbox), self.is_local);
        Poster { mailbox, is_local, type_id, read_back, event: PhantomData }
    }

    fn channel_of(&self, type_id: TypeId) -> Option<usize> {
        self.channels.iter().position(|channel| channel.type_id == type_id)
    }

    pub fn collect(&self, posts: &mut Vec<Post>, mut is_suspended: impl FnMut(u64) -> bool) {
        let (mut mailbox, mut size) = (lock(&self.mailbox), 0);
        let due = mailbox.extract_if(.., |post| {
            let channel = self.channel_of(post.type_id).filter(|_| post.is_local == self.is_local);
            let awake = channel.is_some_and(|channel| !is_suspended(self.channels[channel].reader));
            size += if awake { post.bytes.len() } else { 0 };
            awake && size <= STEP_BYTES
        });
        posts.extend(due.take(STEP_MESSAGES).filter_map(
            |Waiting { is_local, type_id, bytes, .. }| {
                Some(Post { is_local, channel: self.channel_of(type_id)?, bytes })
            },
        ));
    }

    pub fn can_read(&self, post: &Post) -> bool {
        self.channels.get(post.channel).is_some_and(|it| (it.read_back)(&post.bytes) == Ok(true))
    }

    pub fn deliver(&self, post: &Post, step: &mut Step) -> Result {
        let unknown =
            || Error::new("an event was posted of a type that the game has no poster for");
        (self.channels.get(post.channel).ok_or_else(unknown)?.raise)(&post.bytes, step)
    }
}

fn lock(mailbox: &Mailbox) -> MutexGuard<'_, Vec<Waiting>> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}
