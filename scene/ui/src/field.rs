//! Editing a text field.

use crate::tree::Id;
use crate::ui::Intent;
use crate::{MenuHost, Ui};
use bluetick_input::{Input, Key};
use glam::IVec2;
use unicode_segmentation::UnicodeSegmentation;

/// What a pad can spell with.
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz0123456789.-";

/// The caret, and this step's edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Typing {
    /// The field that the edits are for.
    pub field: Option<Id>,
    /// The bytes after the caret, so that it starts at the end.
    pub behind: usize,
    pub composition: String,
    /// Whether a pad is choosing letters.
    pub is_spelling: bool,
    text: String,
    erased: usize,
    deletes: bool,
    /// To the start or the end.
    jump: Option<usize>,
    spelt: IVec2,
}

impl Typing {
    pub fn begin_step(&mut self) {
        self.text.clear();
        (self.field, self.erased, self.deletes, self.jump, self.spelt) = Default::default();
    }

    pub fn leave(&mut self) {
        self.composition.clear();
        (self.behind, self.is_spelling) = (0, false);
    }

    /// It counts the step that ends a composition, too.
    pub fn is_composing(&self, input: &Input) -> bool {
        !self.composition.is_empty() || !input.composition().is_empty()
    }

    /// A pad's confirm starts spelling: up and down turn the last letter, right adds one and left
    /// takes one off. Says whether it has taken this step's input.
    pub fn spell(&mut self, way: Option<IVec2>, is_pad_confirm: bool, intent: &mut Intent) -> bool {
        if !self.is_spelling {
            self.is_spelling = is_pad_confirm;
            return is_pad_confirm;
        }
        self.is_spelling = !(std::mem::take(&mut intent.cancels) || intent.confirms);
        (self.spelt, self.behind) = (way.unwrap_or_default(), 0);
        true
    }

    /// Makes the edits, with the caret moved by `step`. Says whether the text changed.
    pub fn edit(&mut self, value: &mut String, step: i32, limit: usize) -> bool {
        let mut caret =
            value.floor_char_boundary(value.len().saturating_sub(self.jump.unwrap_or(self.behind)));
        let before = |value: &str, caret: usize| {
            value[..caret].grapheme_indices(true).next_back().map_or(0, |it| it.0)
        };
        let after = |value: &str, caret: usize| {
            caret + value[caret..].graphemes(true).next().map_or(0, str::len)
        };
        caret = [before(value, caret), caret, after(value, caret)][(step + 1) as usize];

        if self.spelt.y != 0 || self.spelt.x > 0 {
            let last = value
                .bytes()
                .last()
                .and_then(|last| ALPHABET.iter().position(|&it| it == last))
                .filter(|_| self.spelt.y != 0);
            let turned = last
                .map_or(0, |last| (last as i32 + self.spelt.y).rem_euclid(ALPHABET.len() as i32));
            self.erased += usize::from(last.is_some());
            self.text.push(ALPHABET[turned as usize].into());
        }
        let start = (0..self.erased + usize::from(self.spelt.x < 0))
            .fold(caret, |caret, _| before(value, caret));
        let end = if self.deletes { after(value, caret) } else { caret };
        value.drain(start..end);
        let room = limit.saturating_sub(value.chars().count());
        let typed =
            &self.text[..self.text.char_indices().nth(room).map_or(self.text.len(), |it| it.0)];
        value.insert_str(start, typed);
        self.behind = value.len() - start - typed.len();
        start < end || !typed.is_empty()
    }
}

impl Ui {
    pub(crate) fn read_typing(&mut self, ctx: &mut impl MenuHost, index: usize) {
        let layout = self.layout_in(ctx.as_step());
        ctx.note_text_field(layout.to_screen(layout.control(&self.theme, layout.areas[index])));

        let (input, typing) = (ctx.input(), &mut self.typing);
        // A quick shortcut is over by the time that a step sees it.
        let holds = |keys: &[Key]| keys.iter().any(|&key| input.held(key) || input.released(key));
        let is_shortcut =
            holds(&[Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight])
                && !holds(&[Key::AltLeft, Key::AltRight]);
        // On a layout with no Latin letters, a shortcut goes by its place.
        let is_v = |key| {
            input
                .label_of(key)
                .filter(char::is_ascii_alphabetic)
                .map_or(key == Key::V, |it| it.eq_ignore_ascii_case(&'v'))
        };
        let presses_v = input
            .all_pressed()
            .any(|it| matches!(it, bluetick_input::Button::Key(key) if is_v(key)));
        let pastes = is_shortcut && presses_v
            || holds(&[Key::ShiftLeft, Key::ShiftRight]) && input.pressed(Key::Insert);

        (typing.field, typing.erased, typing.deletes) =
            (Some(self.tree.nodes[index].id), input.erased(), input.pressed(Key::Delete));
        typing.jump = [(Key::Home, usize::MAX), (Key::End, 0)]
            .into_iter()
            .find(|it| input.pressed(it.0))
            .map(|it| it.1);
        input.composition().clone_into(&mut typing.composition);
        typing.text.push_str(input.text());
        if pastes {
            let pasted = ctx.text_to_paste().replace("\r\n", " ");
            typing.text.extend(
                pasted
                    .trim()
                    .chars()
                    .map(|it| if it.is_whitespace() { ' ' } else { it })
                    .filter(|it| !it.is_control()),
            );
        }
    }
}
