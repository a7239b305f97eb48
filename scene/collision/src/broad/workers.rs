//! Shares the work of a large search between threads.

use super::Bodies;
use super::scan::Search;
use crate::{Contact, narrow};

#[derive(Default)]
pub(super) struct Workers {
    pub forbidden: bool,
    /// The pairs that each share but the first has found.
    #[cfg(feature = "parallel")]
    found: Vec<Vec<u64>>,
}

impl Workers {
    /// Appends the pairs that a search finds.
    pub fn search(&mut self, search: Search, bodies: Bodies, pairs: &mut Vec<u64>) {
        #[cfg(feature = "parallel")]
        if let Some(share) = self.share(search.len()) {
            return self.search_in_shares(share, search, bodies, pairs);
        }
        search.run(0..search.len(), bodies, pairs);
    }

    /// Replaces `contacts` with those of the pairs.
    pub fn measure(&self, bodies: Bodies, pairs: &[u64], contacts: &mut Vec<Contact>) {
        #[cfg(feature = "parallel")]
        if let Some(share) = self.share(pairs.len()) {
            return threads::measure_in_shares(share, bodies, pairs, contacts);
        }
        contacts.clear();
        narrow::measure_all(bodies, pairs, &mut |batch| contacts.extend_from_slice(batch));
    }
}

#[cfg(feature = "parallel")]
mod threads {
    use super::{Bodies, Contact, Search, Workers, narrow};
    use rayon::prelude::*;

    /// Less work than this is done sooner than a thread wakes.
    const LEAST_SHARE: usize = 8192;
    const MOST_SHARES: usize = 16;

    impl Workers {
        /// How many of `total` items each thread should take, if threads are worth using.
        pub(super) fn share(&self, total: usize) -> Option<usize> {
            if self.forbidden || total < 2 * LEAST_SHARE {
                return None;
            }
            let shares = rayon::current_num_threads().min(total / LEAST_SHARE).min(MOST_SHARES);
            (shares > 1).then(|| total.div_ceil(shares))
        }

        pub(super) fn search_in_shares(
            &mut self,
            share: usize,
            search: Search,
            bodies: Bodies,
            pairs: &mut Vec<u64>,
        ) {
            self.found.resize_with(MOST_SHARES, Vec::new);
            let found = &mut self.found[..search.len().div_ceil(share)];
            std::mem::swap(pairs, &mut found[0]);
            found.par_iter_mut().enumerate().for_each(|(i, found)| {
                // Side by side, the lists' lengths would share a cache line.
                let mut own = std::mem::take(found);
                search.run(i * share..search.len().min((i + 1) * share), bodies, &mut own);
                *found = own;
            });
            std::mem::swap(pairs, &mut found[0]);
            found[1..].iter_mut().for_each(|found| pairs.append(found));
        }
    }

    pub(super) fn measure_in_shares(
        share: usize,
        bodies: Bodies,
        pairs: &[u64],
        contacts: &mut Vec<Contact>,
    ) {
        contacts.resize(pairs.len(), Contact::BLANK);
        let mut counts = [0; MOST_SHARES];
        let shares = pairs.par_chunks(share).zip(contacts.par_chunks_mut(share));
        shares.zip(&mut counts).for_each(|((pairs, contacts), count)| {
            narrow::measure_all(bodies, pairs, &mut |batch| {
                contacts[*count..][..batch.len()].copy_from_slice(batch);
                *count += batch.len();
            });
        });
        let starts = (0..pairs.len()).step_by(share).zip(counts);
        let total = starts.skip(1).fold(counts[0], |total, (start, count)| {
            contacts.copy_within(start..start + count, total);
            total + count
        });
        contacts.truncate(total);
    }
}
