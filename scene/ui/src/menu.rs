//! The calls that add widgets.

use crate::focus::Focus;
use crate::tree::{Id, Kind, ListState, RootLook, Stage};
use crate::ui::Intent;
use crate::{Phrase, Prompt, Ui};
use bluetick_render::Sprite;
use glam::Vec2;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The presses that take a slider from end to end.
const SLIDER_STEPS: f32 = 20.0;

/// One step of a [`Ui`]. Each call adds a widget under the last, and tells what the player did to it.
///
/// A label is anything with `Display`: a string, `format_args!`, or a translated [`Phrase`].
#[derive(Debug)]
pub struct Menu<'a> {
    ui: &'a mut Ui,
    parent: usize,
    is_enabled: bool,
}

impl<'a> Menu<'a> {
    pub(crate) fn start(ui: &'a mut Ui, look: RootLook, title: &dyn Display) -> Self {
        let (id, anchor) =
            (ui.tree.next_id(), Vec2::splat(if look == RootLook::Bare { 0.0 } else { 0.5 }));
        let parent = ui.tree.push(id, Kind::Root { anchor, look }, None, true, &"");
        let mut menu = Self { ui, parent, is_enabled: true };
        menu.add(id, Kind::Title, title);
        menu
    }

    fn add(&mut self, id: Id, kind: Kind, label: &dyn Display) -> usize {
        self.ui.tree.push(id, kind, Some(self.parent), self.is_enabled, label)
    }

    #[track_caller]
    fn next(&self) -> (Id, Intent) {
        let (id, intent) = (self.ui.tree.next_id(), self.ui.intent);
        (id, if intent.target == Some(id) && self.is_enabled { intent } else { Intent::default() })
    }

    #[track_caller]
    fn add_next(&mut self, kind: Kind, label: &dyn Display) -> bool {
        let (id, intent) = self.next();
        self.add(id, kind, label);
        intent.confirms
    }

    /// Whether the player asked to go back. While a dialog is open, that is its No.
    pub fn cancelled(&self) -> bool {
        self.ui.intent.cancels && !self.ui.seen.has_dialog()
    }

    /// Gives the focus to the widget that was just added.
    pub fn focus_last(&mut self) {
        if let Some(node) = self.ui.tree.nodes.last() {
            self.ui.focus[usize::from(node.is_in_dialog)] = Focus::on_new(node.id);
        }
    }
}

/// # What is only shown
impl Menu<'_> {
    /// Text, which wraps.
    #[track_caller]
    pub fn label(&mut self, text: impl Display) {
        self.add_next(Kind::Label, &text);
    }

    /// A sprite, fitted into this size in the theme's units.
    #[track_caller]
    pub fn picture(&mut self, sprite: Sprite, size: Vec2) {
        self.add_next(Kind::Picture(sprite, size), &"");
    }

    /// A bar that is filled from 0 to 1.
    #[track_caller]
    pub fn progress(&mut self, label: impl Display, share: f32) {
        self.add_next(Kind::Progress(if share >= 0.0 { share.min(1.0) } else { 0.0 }), &label);
    }

    /// A key cap or a pad's glyph, and what it does.
    #[track_caller]
    pub fn prompt(&mut self, prompt: Prompt, label: impl Display) {
        self.add_next(prompt.button().map_or(Kind::Label, Kind::Prompt), &label);
        self.ui.tree.add_text(&prompt);
    }
}

/// # What the player works
impl Menu<'_> {
    /// Says whether it was pressed.
    #[track_caller]
    pub fn button(&mut self, label: impl Display) -> bool {
        self.add_next(Kind::Button, &label)
    }

    /// A button with a picture over its label, as in an inventory.
    #[track_caller]
    pub fn picture_button(&mut self, sprite: Sprite, label: impl Display) -> bool {
        self.add_next(Kind::PictureButton(sprite), &label)
    }

    /// An on-off switch. Like each widget with a value, it says whether that changed.
    #[track_caller]
    pub fn toggle(&mut self, label: impl Display, value: &mut bool) -> bool {
        *value ^= self.next().1.confirms;
        self.add_next(Kind::Toggle(*value), &label)
    }

    /// A number in a range. Left and right move it by a twentieth.
    #[track_caller]
    pub fn slider(
        &mut self,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
    ) -> bool {
        let ((id, intent), (low, high), old) = (self.next(), range.into_inner(), value.to_bits());
        let share_of = |value: f32| {
            Some((value - low) / (high - low)).filter(|it| *it > 0.0).map_or(0.0, |it| it.min(1.0))
        };
        let stepped =
            ((share_of(*value) * SLIDER_STEPS).round() + intent.step as f32) / SLIDER_STEPS;
        if let Some(share) = intent.share.or((intent.step != 0).then_some(stepped)) {
            *value = if share >= 1.0 { high } else { low + (high - low) * share.max(0.0) };
        }
        self.add(id, Kind::Slider(share_of(*value)), &label);
        value.to_bits() != old
    }

    /// One of some options, by its place among them.
    #[track_caller]
    pub fn choice<T: Display>(
        &mut self,
        label: impl Display,
        value: &mut usize,
        options: impl IntoIterator<Item = T, IntoIter: Clone>,
    ) -> bool {
        let ((id, intent), mut options) = (self.next(), options.into_iter());
        let has_changed =
            turn(value, if intent.confirms { 1 } else { intent.step }, options.clone().count());
        self.add(id, Kind::Choice, &label);
        options.nth(*value).inspect(|option| self.ui.tree.add_text(option));
        has_changed
    }

    /// A row of tabs. The game adds the widgets of the chosen one after it.
    #[track_caller]
    pub fn tabs<T: Display>(
        &mut self,
        value: &mut usize,
        names: impl IntoIterator<Item = T, IntoIter: Clone>,
    ) -> bool {
        let ((id, intent), names, old) = (self.next(), names.into_iter(), *value);
        let (count, step) = (
            names.clone().count(),
            if self.is_enabled { intent.step + self.ui.intent.tab } else { 0 },
        );
        *value = intent.part.filter(|&tab| tab < count).unwrap_or(*value);
        turn(value, step + i32::from(intent.confirms), count);
        self.add(id, Kind::Tabs(*value), &"");
        names.for_each(|name| self.ui.tree.add_text(&name));
        if step != 0 {
            self.focus_last();
        }
        *value != old
    }

    /// One line of up to `limit` characters, from the keyboard, an input method or the clipboard. A
    /// pad's confirm starts spelling with its directions.
    #[track_caller]
    pub fn text_field(&mut self, label: impl Display, value: &mut String, limit: usize) -> bool {
        let (id, intent) = self.next();
        let typing = &mut self.ui.typing;
        let is_active = self.is_enabled && (typing.field == Some(id) || intent.target == Some(id));
        let has_changed = is_active && typing.edit(value, intent.step, limit);
        let (behind, is_spelling) =
            if is_active { (typing.behind, typing.is_spelling) } else { (0, false) };
        self.add(id, Kind::Field { is_spelling }, &label);
        let ((before, after), Ui { tree, typing, .. }) =
            (value.split_at(value.len() - behind), &mut *self.ui);
        [before, if is_active { &typing.composition } else { "" }, after]
            .iter()
            .for_each(|part| tree.add_text(part));
        has_changed
    }

    /// A scrolling list of `count` rows, which shows `rows` at once. `label` is asked only for those,
    /// and what follows a tab in it goes at the row's far end. Says whether the selected one was pressed.
    #[track_caller]
    pub fn list<T: Display>(
        &mut self,
        selected: &mut usize,
        count: usize,
        rows: usize,
        mut label: impl FnMut(usize) -> T,
    ) -> bool {
        let ((id, intent), rows) = (self.next(), rows.clamp(1, 100));
        let old = self
            .ui
            .seen
            .find(id)
            .and_then(|node| if let Kind::List(list) = node.kind { Some(list) } else { None });
        *selected = intent
            .part
            .unwrap_or(selected.saturating_add_signed(intent.step as isize))
            .min(count.saturating_sub(1));
        let mut first =
            intent.scroll.or(old.map(|it| it.first)).unwrap_or(0).min(count.saturating_sub(rows));
        // Scrolling takes the selection along, and otherwise it is the other way round.
        match intent.scroll {
            Some(_) => *selected = (*selected).clamp(first, first + rows - 1),
            None => first = first.clamp(selected.saturating_sub(rows - 1), *selected),
        }
        self.add(id, Kind::List(ListState { first, selected: *selected, count, rows }), &"");
        (first..count.min(first + rows)).for_each(|row| self.ui.tree.add_text(&label(row)));
        intent.confirms && count > 0
    }

    /// A yes-or-no dialog over everything else, which it shuts off for as long as it is called. The
    /// focus starts on No.
    #[track_caller]
    pub fn confirm(&mut self, question: impl Display) -> Option<bool> {
        let mut answer = (self.ui.intent.cancels && self.ui.seen.has_dialog()).then_some(false);
        let word = |id, english| Phrase::new(self.ui.translations.clone(), id).or(english);
        let (yes, no, root) =
            (word("ui-yes", "Yes"), word("ui-no", "No"), self.ui.tree.nodes.len());
        self.group(Kind::Root { anchor: Vec2::splat(0.5), look: RootLook::Dialog }, |menu| {
            menu.label(question);
            menu.row(|menu| {
                answer = menu.button(yes).then_some(true).or(answer);
                answer = menu.button(no).then_some(false).or(answer);
                if !menu.ui.focus[1].is_set() {
                    menu.focus_last();
                }
            });
        });
        answer.inspect(|_| self.ui.tree.truncate(root))
    }

    /// A box at the foot of the screen that types a speech out, in pages of three lines. Confirm
    /// finishes a page and then turns it. Says whether the last has been turned, after which it
    /// starts again with whatever it is next given.
    #[track_caller]
    pub fn dialogue(&mut self, speaker: impl Display, speech: impl Display) -> bool {
        self.question(speaker, speech, [""; 0]).is_some()
    }

    /// A [`dialogue`](Self::dialogue) whose last page stays up under some answers. Gives the place of
    /// the one that is chosen or, if there are none, 0 as the speech ends.
    #[track_caller]
    pub fn question<T: Display>(
        &mut self,
        speaker: impl Display,
        speech: impl Display,
        answers: impl IntoIterator<Item = T>,
    ) -> Option<usize> {
        let ((id, intent), mut answers) = (self.next(), answers.into_iter().peekable());
        let old = self
            .ui
            .seen
            .find(id)
            .and_then(|node| if let Kind::Dialogue(it) = node.kind { Some(it) } else { None });
        let mut state = old.unwrap_or_default().next(intent, self.ui.dt);
        let mut chosen = (state.stage == Stage::Asking && answers.peek().is_none()).then_some(0);
        self.anchored(Vec2::new(0.5, 1.0), |menu| {
            if state.stage == Stage::Asking && chosen.is_none() {
                menu.group(Kind::Answers, |menu| {
                    for (place, answer) in answers.enumerate() {
                        chosen = menu.button(answer).then_some(place).or(chosen);
                    }
                });
            }
            state.stage = if chosen.is_some() { Stage::Over } else { state.stage };
            menu.add(id, Kind::Dialogue(state), &speaker);
            menu.ui.tree.add_text(&speech);
        });
        chosen
    }
}

/// # Layout
impl Menu<'_> {
    /// A column with no panel at a place of its own: (0, 0) is the screen's top left, and (1, 1) its
    /// bottom right.
    pub fn anchored(&mut self, anchor: Vec2, add: impl FnOnce(&mut Self)) {
        self.group(Kind::Root { anchor, look: RootLook::Bare }, add);
    }

    /// Puts widgets side by side.
    pub fn row(&mut self, add: impl FnOnce(&mut Self)) {
        self.group(Kind::Row, add);
    }

    /// Puts widgets one under another, within a row or a grid.
    pub fn column(&mut self, add: impl FnOnce(&mut Self)) {
        self.group(Kind::Column, add);
    }

    /// Puts widgets in cells of one width, up to 100 to a row.
    pub fn grid(&mut self, columns: usize, add: impl FnOnce(&mut Self)) {
        self.group(Kind::Grid(columns.clamp(1, 100) as u16), add);
    }

    /// Unless `is_enabled`, these widgets are greyed out and passed over.
    pub fn enabled(&mut self, is_enabled: bool, add: impl FnOnce(&mut Self)) {
        let outer = self.is_enabled;
        self.is_enabled &= is_enabled;
        add(self);
        self.is_enabled = outer;
    }

    fn group(&mut self, kind: Kind, add: impl FnOnce(&mut Self)) {
        let (outer, id) = (self.parent, self.ui.tree.nodes[0].id);
        let parent = Some(outer).filter(|_| !matches!(kind, Kind::Root { .. }));
        self.parent = self.ui.tree.push(id, kind, parent, true, &"");
        add(self);
        self.parent = outer;
    }
}

/// Goes round some options. A value past their end stays until it is changed.
fn turn(value: &mut usize, step: i32, count: usize) -> bool {
    let old = *value;
    if step != 0 && count > 0 {
        *value = (old.min(count) as i64 + i64::from(step)).rem_euclid(count as i64) as usize;
    }
    *value != old
}
