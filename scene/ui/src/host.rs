use bluetick_render::Rect;
use bluetick_scene::{Services, Step};

/// What a step learns from layout. Recordings hold these, so their meanings are fixed.
#[doc(hidden)]
pub type LayoutAnswer = [i32; 3];

/// What a menu runs in: a state's `Context`, or a bare [`Step`].
pub trait MenuHost: Services {
    /// A recorded answer, so that a new font, translation or layout breaks no recording.
    #[doc(hidden)]
    fn ask_layout(&mut self, read: &dyn Fn(&Step) -> LayoutAnswer) -> LayoutAnswer {
        read(self.as_step())
    }

    #[doc(hidden)]
    fn text_to_paste(&mut self) -> String {
        String::new()
    }

    /// A text field has the focus in this step.
    #[doc(hidden)]
    fn note_text_field(&mut self, _place: Rect) {}

    /// A menu has taken a press, which must not reach whichever state comes next.
    #[doc(hidden)]
    fn note_menu_press(&mut self) {}
}

impl MenuHost for Step {}
