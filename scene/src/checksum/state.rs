//! The state checksum, which covers all that the engine stores.

use super::details::{ChecksumDetails, Owner};
use crate::Checksum;
use serde::Serialize;

/// Takes a game's parts as a step ends. Either half may be turned off.
pub(crate) struct Parts<'a> {
    /// Runs on from step to step, and is the same on every machine.
    pub sum: Option<&'a mut Checksum>,
    pub details: Option<&'a mut ChecksumDetails>,
}

impl Parts<'_> {
    pub fn is_wanted(&self) -> bool {
        self.sum.is_some() || self.details.is_some()
    }

    /// A part that every machine must agree on.
    pub fn add(&mut self, name: &'static str, owner: Owner, hash: u64) {
        self.sum.iter_mut().for_each(|sum| sum.add(&hash));
        self.details.iter_mut().for_each(|details| details.shared.push(details.parts.len()));
        self.add_local(name, owner, || hash);
    }

    /// A part that only a rerun on this machine must agree on.
    pub fn add_local(&mut self, name: &'static str, owner: Owner, hash: impl FnOnce() -> u64) {
        if let Some(details) = &mut self.details {
            details.parts.push((name, owner, hash()));
        }
    }
}

#[inline]
pub(crate) fn hash(value: &impl Serialize) -> u64 {
    hash_with(|sum| sum.add(value))
}

#[inline]
pub(crate) fn hash_with(add: impl FnOnce(&mut Checksum)) -> u64 {
    let mut sum = Checksum::default();
    add(&mut sum);
    sum.value()
}

pub(crate) fn hash_all<T: Serialize>(values: impl IntoIterator<Item = T>) -> u64 {
    hash_with(|sum| values.into_iter().for_each(|value| sum.add(&value)))
}

/// As [`hash`] of a slice that holds the values.
pub(crate) fn hash_list<T: Serialize>(values: impl Iterator<Item = T>) -> u64 {
    hash_with(|sum| {
        values.for_each(|value| sum.add(&Some(value)));
        sum.add(&None::<T>);
    })
}

/// The same in any order.
#[inline]
pub(crate) fn combine(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

/// For plain data that has no other way to be hashed. Only local parts can use it, since the text
/// may change with the compiler.
pub(crate) fn hash_debug(value: &impl std::fmt::Debug) -> u64 {
    hash(&format!("{value:?}"))
}
