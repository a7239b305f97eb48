//! Shares the work of a large search between threads.

use super::Bodies;
use super::scan::Search;
use crate::{Contact, narrow};

#[derive(Default)]
pub(super) struct Workers {
    pub single_threaded: bool,
    /// The pairs that each chunk but the first has found.
    #[cfg(feature = "parallel")]
    found: Vec<Vec<u64>>,
}

impl Workers {
    /// Appends the pairs that a search finds.
    pub fn search(&mut self, search: Search, bodies: Bodies, pairs: &mut Vec<u64>) {
        #[cfg(feature = "parallel")]
        if let Some(size) = self.chunk_size(search.len()) {
            return self.search_in_chunks(size, search, bodies, pairs);
        }
        search.run(0..search.len(), bodies, pairs);
    }

    /// Replaces `contacts` with those of the pairs.
    pub fn measure(&self, bodies: Bodies, pairs: &[u64], contacts: &mut Vec<Contact>) {
        #[cfg(feature = "parallel")]
        if let Some(size) = self.chunk_size(pairs.len()) {
            return threads::measure_in_chunks(size, bodies, pairs, contacts);
        }
        contacts.clear();
        narrow::measure_all(bodies, pairs, &mut |batch| contacts.extend_from_slice(batch));
    }
}

#[cfg(feature = "parallel")]
mod threads {
    use super::{Bodies, Contact, Search, Workers, narrow};
    use rayon::prelude::*;

    /// With less work than this, moving it between the cores' caches costs about what they save.
    const WORTH_THREADS: usize = 200_000;
    const MIN_CHUNK: usize = 32_768;
    const MAX_CHUNKS: usize = 16;

    impl Workers {
        /// How many of `total` items each thread should take, if threads are worth using.
        pub(super) fn chunk_size(&self, total: usize) -> Option<usize> {
            if self.single_threaded || total < WORTH_THREADS {
                return None;
            }
            let chunks = rayon::current_num_threads().min(total / MIN_CHUNK).min(MAX_CHUNKS);
            (chunks > 1).then(|| total.div_ceil(chunks))
        }

        pub(super) fn search_in_chunks(
            &mut self,
            size: usize,
            search: Search,
            bodies: Bodies,
            pairs: &mut Vec<u64>,
        ) {
            self.found.resize_with(MAX_CHUNKS, Vec::new);
            let found = &mut self.found[..search.len().div_ceil(size)];
            std::mem::swap(pairs, &mut found[0]);
            found.par_iter_mut().enumerate().for_each(|(i, found)| {
                // Side by side, the lists' lengths would share a cache line.
                let mut own = std::mem::take(found);
                search.run(i * size..search.len().min((i + 1) * size), bodies, &mut own);
                *found = own;
            });
            std::mem::swap(pairs, &mut found[0]);
            found[1..].iter_mut().for_each(|found| pairs.append(found));
        }
    }

    pub(super) fn measure_in_chunks(
        size: usize,
        bodies: Bodies,
        pairs: &[u64],
        contacts: &mut Vec<Contact>,
    ) {
        contacts.resize(pairs.len(), Contact::BLANK);
        let mut counts = [0; MAX_CHUNKS];
        let chunks = pairs.par_chunks(size).zip(contacts.par_chunks_mut(size));
        chunks.zip(&mut counts).for_each(|((pairs, contacts), count)| {
            narrow::measure_all(bodies, pairs, &mut |batch| {
                contacts[*count..][..batch.len()].copy_from_slice(batch);
                *count += batch.len();
            });
        });
        let starts = (0..pairs.len()).step_by(size).zip(counts);
        let total = starts.skip(1).fold(counts[0], |total, (start, count)| {
            contacts.copy_within(start..start + count, total);
            total + count
        });
        contacts.truncate(total);
    }
}
