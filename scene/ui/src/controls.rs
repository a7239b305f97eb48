//! A menu's own actions, which are apart from the game's.

use bluetick_input::{Button, Input, Key, PadButton};
use glam::IVec2;

/// The seconds before a held direction repeats, and between repeats.
const DELAY: f32 = 0.4;
const INTERVAL: f32 = 0.08;

/// What a key or a pad's button does in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MenuAction {
    /// Moves the focus, or lowers a value.
    Left,
    /// Moves the focus, or raises a value.
    Right,
    /// Moves the focus.
    Up,
    /// Moves the focus.
    Down,
    /// Works what has the focus.
    Confirm,
    /// Goes back.
    Cancel,
    /// Goes to the tab before, wherever the focus is.
    PreviousTab,
    /// Goes to the next tab.
    NextTab,
}

/// Which buttons work a menu. Players cannot rebind these, so they can never lock themselves out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MenuControls {
    buttons: [&'static [Button]; 8],
}

macro_rules! buttons {
    ($($($key:ident)* / $($pad:ident)*;)+) => {
        [$(&[$(Button::Key(Key::$key),)* $(Button::Pad(PadButton::$pad),)*]),+]
    };
}

impl Default for MenuControls {
    fn default() -> Self {
        Self::new()
    }
}

impl MenuControls {
    /// The arrows, WASD, the d-pad and the left stick move. Enter, Space and South confirm; Escape
    /// and East cancel. Q, E and the bumpers change the tab.
    pub const fn new() -> Self {
        let buttons: [&[Button]; 8] = buttons! {
            Left A / Left LeftStickLeft;
            Right D / Right LeftStickRight;
            Up W / Up LeftStickUp;
            Down S / Down LeftStickDown;
            Enter NumpadEnter Space / South;
            Escape / East;
            Q / LeftBumper;
            E / RightBumper;
        };
        Self { buttons }
    }

    /// Gives an action other buttons.
    pub const fn with(mut self, action: MenuAction, buttons: &'static [Button]) -> Self {
        self.buttons[action as usize] = buttons;
        self
    }

    /// The buttons of an action.
    pub const fn get(&self, action: MenuAction) -> &'static [Button] {
        self.buttons[action as usize]
    }
}

/// The devices as one menu hears them.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub input: &'a Input,
    pub controls: &'a MenuControls,
    pub player: Option<usize>,
    /// Whether letters and Space are text.
    pub is_typing: bool,
}

impl Listener<'_> {
    /// A player has the keyboard and the mouse if they have any of them bound, and the first has
    /// them if nobody does.
    pub fn has_keyboard(&self) -> bool {
        let uses_keys = |player| self.binds(player, &|button| !matches!(button, Button::Pad(_)));
        self.player.is_none_or(|own| uses_keys(own) || own == 0 && !self.players().any(uses_keys))
    }

    fn players(&self) -> std::ops::Range<usize> {
        0..self.input.bindings().player_count()
    }

    fn binds(&self, player: usize, is_it: &dyn Fn(Button) -> bool) -> bool {
        let table = self.input.bindings();
        let mut bindings =
            (0..table.action_names().len()).flat_map(|action| table.bindings_of(player, action));
        bindings.any(|binding| binding.buttons().iter().any(|&button| is_it(button)))
    }

    /// Whether a button is pressed, and whether it is held.
    fn state(&self, button: Button) -> [bool; 2] {
        let anywhere = [self.input.pressed(button), self.input.held(button)];
        match (button, self.player) {
            _ if anywhere == [false; 2] => anywhere,
            (Button::Key(key), _)
                if self.is_typing && (key == Key::Space || key.name().len() == 1) =>
            {
                [false; 2]
            }
            (_, None) => anywhere,
            (Button::Pad(button), Some(player)) => {
                let pad = self.input.pad_of(player).map(|slot| self.input.pad(slot));
                pad.map_or([false; 2], |pad| [pad.pressed(button), pad.held(button)])
            }
            (_, Some(own)) => {
                let has = |player| self.binds(player, &|it| it == button);
                anywhere
                    .map(|it| it && (has(own) || self.has_keyboard() && !self.players().any(has)))
            }
        }
    }

    /// The button by which an action was pressed.
    pub fn pressed(&self, action: MenuAction) -> Option<Button> {
        self.controls.get(action).iter().copied().find(|&button| self.state(button)[0])
    }

    fn held(&self, action: MenuAction) -> bool {
        self.controls.get(action).iter().any(|&button| self.state(button)[1])
    }
}

/// The direction that was pressed last, and the seconds until it repeats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repeat(Option<(MenuAction, f32)>);

impl Repeat {
    /// This step's direction, and whether it is a fresh press.
    pub fn step(&mut self, listener: &Listener, dt: f32) -> Option<(IVec2, bool)> {
        use MenuAction::{Down, Left, Right, Up};
        let ways = [(Up, IVec2::NEG_Y), (Down, IVec2::Y), (Left, IVec2::NEG_X), (Right, IVec2::X)];
        if let Some((action, way)) =
            ways.into_iter().find(|&(it, _)| listener.pressed(it).is_some())
        {
            self.0 = Some((action, DELAY));
            return Some((way, true));
        }
        self.0.take_if(|(action, _)| !listener.held(*action));
        let (action, wait) = self.0.as_mut()?;
        *wait -= dt;
        if *wait > 0.0 {
            return None;
        }
        *wait = INTERVAL;
        ways.into_iter().find(|(it, _)| it == action).map(|(_, way)| (way, false))
    }
}
