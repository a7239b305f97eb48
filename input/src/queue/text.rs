use crate::Key;
use crate::change::Delta;
use crate::typing::{BACKSPACE, Labels, MAX_TEXT};

/// Text, composition and key labels between two steps.
#[derive(Clone, Debug, Default)]
pub(super) struct TextQueue {
    typed: Vec<char>,
    composition: String,
    caret: Option<usize>,
    composition_changed: bool,
    labels: Labels,
    new_labels: Labels,
}

impl TextQueue {
    pub fn type_text(&mut self, text: &str) {
        let wanted = text.chars().filter(|&letter| letter == BACKSPACE || !letter.is_control());
        self.typed.extend(wanted.take(MAX_TEXT - self.typed.len()));
    }

    pub fn forget_text(&mut self) {
        self.typed.clear();
    }

    pub fn compose(&mut self, text: &str, caret: Option<usize>) {
        let text = text.char_indices().nth(MAX_TEXT).map_or(text, |(end, _)| &text[..end]);
        let caret = caret.filter(|_| !text.is_empty()).map(|at| text.floor_char_boundary(at));
        if (text, caret) != (&self.composition, self.caret) {
            text.clone_into(&mut self.composition);
            (self.caret, self.composition_changed) = (caret, true);
        }
    }

    pub fn label(&mut self, key: Key, label: char) {
        if !label.is_control() && !label.is_whitespace() && self.labels.set(key, label) {
            self.new_labels.set(key, label);
        }
    }

    pub fn step(&mut self, emit: &mut impl FnMut(Delta)) {
        self.new_labels.drain().for_each(|(key, label)| emit(Delta::Label(key, label)));
        self.typed.drain(..).for_each(|letter| emit(Delta::Typed(letter)));
        if std::mem::take(&mut self.composition_changed) {
            Delta::composition(&self.composition, self.caret).for_each(emit);
        }
    }
}
