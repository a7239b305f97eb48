//! What menus need of a step.

use super::{Context, Kind};
use bluetick_render::Rect;
use bluetick_scene::Step;
use bluetick_ui::{LayoutAnswer, MenuHost};

/// The most characters that are taken from the clipboard.
const MAX_PASTE: usize = 4096;

#[derive(Default)]
pub(super) struct MenuRequests {
    has_taken_press: bool,
    text_field: Option<Rect>,
    /// The one that the window was last told of.
    open_field: Option<Rect>,
}

impl Context {
    /// The player's languages as the system lists them, such as `de-AT`. They are recorded. The
    /// harness has none.
    pub fn system_languages(&mut self) -> Vec<String> {
        let asked = self.ask_machine(Kind::System, |machine, _| (machine.languages)(), |_| true);
        self.or_fail(asked)
    }

    /// Whether the state being called runs on every machine of a match.
    pub(crate) fn is_shared_by_match(&self) -> bool {
        self.match_state.is_shared()
    }

    fn or_fail<T: Default>(&mut self, outcome: crate::Result<T>) -> T {
        outcome.map_err(|error| _ = self.failure.get_or_insert(error)).unwrap_or_default()
    }

    /// Comes before the stack changes.
    pub(super) fn finish_menus(&mut self) {
        let field = self.menus.text_field.take();
        if std::mem::replace(&mut self.menus.open_field, field) != field {
            self.window_mut().set_text_input(field);
        }
        if std::mem::take(&mut self.menus.has_taken_press) && !self.changes.is_empty() {
            self.ignore_held();
        }
    }
}

impl MenuHost for Context {
    fn ask_layout(&mut self, read: &dyn Fn(&Step) -> LayoutAnswer) -> LayoutAnswer {
        let asked = self.ask_machine(Kind::Layout, |_, step| read(step), |_| true);
        self.or_fail(asked)
    }

    fn text_to_paste(&mut self) -> String {
        let read = |machine: &super::Machine, _: &Step| {
            String::from_iter((machine.clipboard)().chars().take(MAX_PASTE))
        };
        let asked = self.ask_machine(Kind::System, read, |_| true);
        self.or_fail(asked)
    }

    fn note_text_field(&mut self, place: Rect) {
        self.menus.text_field = Some(place);
    }

    fn note_menu_press(&mut self) {
        self.menus.has_taken_press = true;
    }
}
