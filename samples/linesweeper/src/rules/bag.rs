use super::Kind;
use serde::Serialize;
use std::collections::VecDeque;

/// How many of the coming pieces the player sees.
pub const PREVIEW: usize = 5;

/// Deals the seven shapes in a random order, then the seven again, so no wait for one is long.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bag {
    queue: VecDeque<Kind>,
    random: u64,
}

impl Bag {
    /// The same seed gives the same pieces.
    pub fn new(seed: u64) -> Self {
        let mut bag = Self { queue: VecDeque::new(), random: seed };
        bag.refill();
        bag
    }

    /// Takes the next piece.
    pub fn deal(&mut self) -> Kind {
        if self.queue.len() <= PREVIEW {
            self.refill();
        }
        self.queue.pop_front().expect("the queue has been filled")
    }

    /// The coming pieces, soonest first.
    pub fn preview(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().copied().take(PREVIEW)
    }

    fn refill(&mut self) {
        let mut kinds = Kind::ALL;
        for last in (1..kinds.len()).rev() {
            // A linear congruential generator, whose high bits are the good ones.
            self.random = self.random.wrapping_add(1).wrapping_mul(6_364_136_223_846_793_005);
            kinds.swap(last, (self.random >> 33) as usize % (last + 1));
        }
        self.queue.extend(kinds);
    }
}
