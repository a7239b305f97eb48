use bluetick_input::{Button, Change, Input};
use std::collections::BTreeMap;
use std::ops::Range;

/// For each button, the steps in which it was held.
#[derive(Debug, Default)]
pub struct Lanes {
    pub(crate) held: BTreeMap<Button, Vec<Range<u64>>>,
    input: Input,
    steps: u64,
}

impl Lanes {
    /// How many it has been given.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn push(&mut self, changes: &[Change]) {
        self.input.apply(changes);
        let step = self.steps;
        for button in self.input.all_held() {
            let spans = self.held.entry(button).or_default();
            match spans.last_mut().filter(|span| span.end == step) {
                Some(span) => span.end += 1,
                None => spans.push(step..step + 1),
            }
        }
        self.steps += 1;
    }
}
