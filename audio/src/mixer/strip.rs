//! The mixer's side of a bus that has effects.

use super::BLOCK;
use super::low_pass::LowPass;
use super::reverberator::Reverberator;
use crate::bus::Effects;
use crate::sound::Frame;

pub(crate) struct Strip {
    pub(super) effects: Effects,
    /// The bus's voices are added up here.
    pub(super) input: [Frame; BLOCK],
    filter: LowPass,
    reverberator: Reverberator,
}

impl Strip {
    /// Made on the game's thread, since it allocates.
    pub fn new(rate: u32, effects: Effects) -> Box<Self> {
        let (filter, reverberator) = (LowPass::new(rate), Reverberator::new(rate));
        Box::new(Self { effects, input: [[0.0; 2]; BLOCK], filter, reverberator })
    }

    /// Adds what becomes of its input to `sum`, and empties the input.
    pub(super) fn add_to(&mut self, sum: &mut [Frame]) {
        let input = &mut self.input[..sum.len()];
        self.filter.apply(input, self.effects.low_pass);
        self.reverberator.add(input, self.effects.reverb, self.effects.is_silent, sum);
        let sum = sum.as_flattened_mut().iter_mut();
        sum.zip(input.as_flattened_mut()).for_each(|(to, from)| *to += std::mem::take(from));
    }
}
