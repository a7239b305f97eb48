//! Copy-on-write storage, so that a copy of a large level costs only what has changed.
//!
//! Nothing is shared until `share` is called, which an owner does at the end of each tick once it
//! has been copied. So a game that never saves pays one branch, and no allocation.

use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Fewer values than this are quicker to copy than to share.
pub const WORTH_SHARING: usize = 1024;
const PAGE: usize = 512;

/// A copy into reused memory allocates nothing, and sharing would end that. So it starts to share only
/// from this many objects or bodies, where it is many times quicker.
pub const TOO_MANY_TO_COPY: usize = 20_000;

/// `clone` sets it in both the original and the copy. `clone_from` only passes it on.
#[derive(Default)]
pub struct WasCopied(AtomicBool);

impl WasCopied {
    /// Whether it has been.
    #[inline]
    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// As `clone` does.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Clone for WasCopied {
    fn clone(&self) -> Self {
        self.set();
        Self(AtomicBool::new(true))
    }

    fn clone_from(&mut self, source: &Self) {
        *self.0.get_mut() = source.get();
    }
}

/// A value that its copies share while nothing writes it.
pub enum Cow<T> {
    /// Each copy has its own.
    Own(T, Rest),
    /// Copies are not made until it is written.
    Shared(Arc<T>, Rest),
}

/// Counts in ticks. The wait doubles whenever sharing is undone, so that a value which is written
/// every few ticks soon stays its owner's, and allocates no more.
#[derive(Clone, Copy)]
pub struct Rest {
    since_written: u8,
    is_clean: bool,
    wait: u8,
}

const LONGEST_WAIT: u8 = 64;

impl<T> Cow<T> {
    /// One that is not shared yet.
    pub fn new(value: T) -> Self {
        Self::Own(value, Rest { since_written: 0, is_clean: false, wait: 1 })
    }

    /// For upkeep that a value at rest does not need, and that is not to count as writing.
    #[inline]
    pub fn unless_shared(&mut self) -> Option<&mut T> {
        match self {
            Self::Own(value, _) => Some(value),
            Self::Shared(..) => None,
        }
    }

    /// Whether it has not been written since `mark_clean`.
    pub fn is_clean(&self) -> bool {
        let (Self::Own(_, rest) | Self::Shared(_, rest)) = self;
        rest.is_clean
    }

    /// Starts to watch for a write.
    pub fn mark_clean(&mut self) {
        let (Self::Own(_, rest) | Self::Shared(_, rest)) = self;
        rest.is_clean = true;
    }

    /// Shares it, if it has rested long enough. `blank` holds its place meanwhile.
    pub fn share(&mut self, blank: impl FnOnce(&T) -> T) {
        let Self::Own(_, rest) = self else { return };
        rest.since_written += 1;
        if rest.since_written > rest.wait {
            self.share_now(blank);
        }
    }

    /// The same, with no wait.
    pub fn share_now(&mut self, blank: impl FnOnce(&T) -> T) {
        if let Self::Own(value, rest) = self {
            let blank = blank(value);
            *self = Self::Shared(Arc::new(std::mem::replace(value, blank)), *rest);
        }
    }
}

impl<T: Clone> Cow<T> {
    #[cold]
    #[inline(never)]
    fn unshare(&mut self) {
        if let Self::Shared(value, rest) = self {
            let wait = LONGEST_WAIT.min(2 * rest.wait);
            *self = Self::Own(T::clone(value), Rest { since_written: 0, is_clean: false, wait });
        }
    }
}

impl<T: Default> Default for Cow<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for Cow<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Own(value, _) => value,
            Self::Shared(value, _) => {
                std::hint::cold_path();
                value
            }
        }
    }
}

impl<T: Clone> DerefMut for Cow<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let Self::Shared(..) = self {
            self.unshare();
        }
        let Self::Own(value, rest) = self else { unreachable!() };
        (rest.since_written, rest.is_clean) = (0, false);
        value
    }
}

impl<T: Clone> Clone for Cow<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Own(value, rest) => Self::Own(value.clone(), *rest),
            Self::Shared(value, rest) => Self::Shared(value.clone(), *rest),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Own(value, rest), Self::Own(theirs, their_rest)) => {
                value.clone_from(theirs);
                *rest = *their_rest;
            }
            (target, _) => *target = source.clone(),
        }
    }
}

/// A `Vec` that its copies share page by page.
pub struct PagedVec<T> {
    /// All of the values until it is first shared, and none after. So a bounds check that any `Vec`
    /// would make is all that tells the two apart.
    dense: Vec<T>,
    /// None is empty, and only the last is not full.
    pages: Vec<Cow<Vec<T>>>,
}

impl<T> Default for PagedVec<T> {
    fn default() -> Self {
        Self { dense: Vec::new(), pages: Vec::new() }
    }
}

#[expect(missing_docs, reason = "these are a `Vec`'s")]
impl<T: Clone> PagedVec<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.pages
            .last()
            .map_or(self.dense.len(), |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.dense.len() {
            return Some(&self.dense[index]);
        }
        std::hint::cold_path();
        self.pages.get(index / PAGE)?.get(index % PAGE)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.dense.len() {
            return Some(&mut self.dense[index]);
        }
        self.in_page_mut(index)
    }

    #[cold]
    #[inline(never)]
    fn in_page_mut(&mut self, index: usize) -> Option<&mut T> {
        self.pages.get_mut(index / PAGE)?.get_mut(index % PAGE)
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.dense.iter().chain(self.pages.iter().flat_map(|page| page.iter()))
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        match self.pages.last_mut() {
            None => self.dense.push(value),
            Some(last) if last.len() < PAGE => last.push(value),
            Some(_) => self.pages.push(Cow::new(vec![value])),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let Some(last) = self.pages.last_mut() else { return self.dense.pop() };
        let value = last.pop();
        self.pages.pop_if(|last| last.is_empty());
        value
    }

    /// Adds copies of `value` until it has at least `length`.
    pub fn lengthen(&mut self, length: usize, value: T) {
        match self.pages.is_empty() {
            true => self.dense.resize(length.max(self.dense.len()), value),
            false => (self.len()..length).for_each(|_| self.push(value.clone())),
        }
    }

    /// Pages grow a little at a time, and need no room.
    pub fn reserve(&mut self, more: usize) {
        if self.pages.is_empty() {
            self.dense.reserve(more);
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.dense.truncate(length);
        self.pages.truncate(length.div_ceil(PAGE));
        if let Some(last) = self.pages.get_mut(length / PAGE) {
            last.truncate(length % PAGE);
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        for page in self.pages.drain(..) {
            self.dense.extend_from_slice(&page);
        }
        self.dense.retain(keep);
    }

    /// Shares each page that has rested long enough.
    pub fn share(&mut self) {
        if self.dense.len() >= WORTH_SHARING {
            let dense = std::mem::take(&mut self.dense);
            self.pages.extend(dense.chunks(PAGE).map(|page| Cow::new(page.to_vec())));
        }
        self.pages.iter_mut().for_each(|page| page.share(|_| Vec::new()));
    }
}

impl<T: Clone> Clone for PagedVec<T> {
    fn clone(&self) -> Self {
        Self { dense: self.dense.clone(), pages: self.pages.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.dense.clone_from(&source.dense);
        self.pages.clone_from(&source.pages);
    }
}

impl<T: Clone> Index<usize> for PagedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is in range")
    }
}

impl<T: Clone> IndexMut<usize> for PagedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.get_mut(index).expect("the index is in range")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_vec_and_its_copies_stay_as_they_were() {
        let (mut paged, mut plain, mut copies) = (PagedVec::default(), Vec::new(), Vec::new());
        let mut seed = 1_u32;
        for turn in 0..4000_u32 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let (choice, number) = (seed >> 28, (seed >> 8) as usize % 3000);
            match choice {
                0 => (paged.lengthen(number, turn), plain.resize(number.max(plain.len()), turn)).0,
                1 => (0..number / 4).for_each(|_| assert_eq!(paged.pop(), plain.pop())),
                2 if turn % 8 == 0 => {
                    (paged.retain(|it| it % 3 > 0), plain.retain(|it| it % 3 > 0)).0
                }
                2 if turn % 8 == 1 => (paged.truncate(number), plain.truncate(number)).0,
                3 => copies.push((paged.clone(), plain.clone())),
                4..8 => (0..number % 80).for_each(|_| paged.share()),
                8 | 9 => (paged.push(turn), plain.push(turn)).0,
                _ => assert_eq!(
                    paged.get_mut(number).map(|it| std::mem::replace(it, turn)),
                    plain.get_mut(number).map(|it| std::mem::replace(it, turn))
                ),
            }
            assert_eq!((paged.len(), paged.last()), (plain.len(), plain.last()));
        }
        assert!(copies.iter().any(|(paged, _)| paged.pages.len() > 2));
        assert!(copies.iter().all(|(paged, plain)| paged.iter().eq(plain)));
    }
}
