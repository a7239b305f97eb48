use std::fmt;

use super::Button;

/// A bit for each button, at its code.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ButtonSet([u64; 4]);

impl ButtonSet {
    pub fn contains(&self, button: Button) -> bool {
        let code = usize::from(button.code());
        self.0[code / 64] >> (code % 64) & 1 == 1
    }

    pub fn set(&mut self, button: Button, present: bool) {
        let code = usize::from(button.code());
        let word = &mut self.0[code / 64];
        *word = *word & !(1 << (code % 64)) | u64::from(present) << (code % 64);
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The buttons in the order of their codes.
    /// Each button that only one of the two has, and whether that is `other`.
    pub fn differences(self, other: Self) -> impl Iterator<Item = (Button, bool)> {
        let either = self.without(other).union(other.without(self));
        either.iter().map(move |button| (button, other.contains(button)))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Button> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let code = index as u8 * 64 + word.trailing_zeros() as u8;
            *word &= *word - 1;
            Button::from_code(code)
        })
    }
}

impl fmt::Debug for ButtonSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Button::name)).finish()
    }
}

/// One device's buttons in this step and the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edges {
    pub held: ButtonSet,
    before: ButtonSet,
}

impl Edges {
    pub fn begin_step(&mut self) {
        self.before = self.held;
    }

    /// Changes are differences, so a button that is forgotten stays up until its next press.
    pub fn forget_held(&mut self) {
        self.before = self.released();
        self.held = ButtonSet::default();
    }

    pub fn release_since(&mut self, earlier: &Self) {
        self.before = self.before.union(earlier.held.without(self.held));
    }

    /// As one device, on which a button is down while it is down on either.
    pub fn union(self, other: Self) -> Self {
        Self { held: self.held.union(other.held), before: self.before.union(other.before) }
    }

    pub fn pressed(&self) -> ButtonSet {
        self.held.without(self.before)
    }

    pub fn released(&self) -> ButtonSet {
        self.before.without(self.held)
    }
}
