//! The part of a snapshot that depends on the player's layout: text, composition and labels.

use std::fmt;

use crate::{Button, Key};

pub(crate) const BACKSPACE: char = '\u{8}';
/// The most characters that one step can type, and that a composition can hold.
pub(crate) const MAX_TEXT: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Typing {
    pub text: String,
    /// Backspaces that reached past this step's text.
    pub erased: usize,
    pub composition: String,
    pub caret: Option<usize>,
    pub labels: Labels,
}

impl Typing {
    pub fn begin_step(&mut self) {
        self.text.clear();
        self.erased = 0;
    }

    pub fn type_letter(&mut self, letter: char) {
        if letter != BACKSPACE {
            self.text.push(letter);
        } else if self.text.pop().is_none() {
            self.erased += 1;
        }
    }

    pub fn clear_composition(&mut self) {
        self.composition.clear();
        self.caret = None;
    }

    pub fn compose(&mut self, letter: char) {
        // A composition outlives its step, so changes from a file could grow it for ever.
        if self.composition.len() < MAX_TEXT * char::MAX.len_utf8() {
            self.composition.push(letter);
        }
    }
}

/// What is printed on the keys that have been seen, sorted by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels(Vec<(Key, char)>);

impl Labels {
    /// Returns whether the label is new or has changed.
    pub fn set(&mut self, key: Key, label: char) -> bool {
        match self.0.binary_search_by_key(&key, |entry| entry.0) {
            Ok(at) => std::mem::replace(&mut self.0[at].1, label) != label,
            Err(at) => {
                self.0.insert(at, (key, label));
                true
            }
        }
    }

    pub fn get(&self, button: Button) -> Label {
        let entry = self.0.iter().find(|entry| button == entry.0.into());
        entry.map_or(Label::Name(button), |entry| Label::Letter(entry.1))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, char)> {
        self.0.iter().copied()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (Key, char)> {
        self.0.drain(..)
    }
}

pub(crate) enum Label {
    Letter(char),
    Name(Button),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // A key cap shows ß as it is, not as SS.
            Self::Letter(letter) if letter.to_uppercase().len() > 1 => letter.fmt(f),
            Self::Letter(letter) => letter.to_uppercase().next().unwrap_or(letter).fmt(f),
            Self::Name(button) => f.pad(button.name().trim_start_matches("Digit")),
        }
    }
}
