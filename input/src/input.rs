use std::fmt::Display;

use glam::Vec2;

use crate::actions::Players;
use crate::button::Edges;
use crate::change::Delta;
use crate::devices::Devices;
use crate::recency::Recency;
use crate::typing::Typing;
use crate::units::{NOTCH, PIXEL, Pair, Tilt, to_vec2};
use crate::{
    Actions, BindingTable, Button, Change, Device, Key, Pad, Touch, TouchControl, TouchControls,
};

/// The keyboard, the mouse, every pad and the touchscreen as one step sees them.
///
/// ```
/// use bluetick_input::{Input, InputEvent, InputQueue, Key, PadButton};
///
/// let (mut queue, mut input) = (InputQueue::default(), Input::default());
/// queue.push(InputEvent::down(Key::Left));
/// queue.push(InputEvent::down(PadButton::South));
/// input.apply(queue.step());
///
/// assert_eq!(input.direction().x, -1.0);
/// assert!(input.pressed(PadButton::South));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub(crate) devices: Devices,
    /// Worked out once, since every object may ask.
    direction: Tilt,
    pub(crate) cursor: Pair,
    pub(crate) cursor_inside: bool,
    pub(crate) motion: Pair,
    pub(crate) wheel: Pair,
    pub(crate) typing: Typing,
    players: Players,
    recency: Recency,
    pub(crate) is_sealed: bool,
}

impl Input {
    /// Moves on by one step, in which `changes` happened. Call it for every step, even with none.
    pub fn apply(&mut self, changes: &[Change]) {
        let Devices { keyboard_mouse, pads, touchscreen } = &mut self.devices;
        let has_changed = touchscreen.begin_step() || !changes.is_empty();
        keyboard_mouse.begin_step();
        pads.iter_mut().for_each(|pad| pad.buttons.begin_step());
        (self.motion, self.wheel) = Default::default();
        self.typing.begin_step();

        for change in changes {
            touchscreen.apply(change.0);
            match change.0 {
                Delta::Button(button, down) => keyboard_mouse.held.set(button, down),
                Delta::PadButton(slot, ..)
                | Delta::Connected(slot, _)
                | Delta::Stick(slot, ..)
                | Delta::Trigger(slot, ..) => pads[slot as usize].apply(change.0),
                Delta::Cursor(place) => (self.cursor, self.cursor_inside) = (place, true),
                Delta::CursorLeft => self.cursor_inside = false,
                Delta::Motion(motion) => self.motion = motion,
                Delta::Wheel(turn) => self.wheel = turn,
                Delta::Label(key, label) => _ = self.typing.labels.set(key, label),
                Delta::Typed(letter) => self.typing.type_letter(letter),
                Delta::ClearComposition => self.typing.clear_composition(),
                Delta::Composed(letter) => self.typing.compose(letter),
                Delta::Caret => self.typing.caret = Some(self.typing.composition.len()),
                Delta::TouchDown(..)
                | Delta::TouchMoved(..)
                | Delta::TouchUp(_)
                | Delta::TouchCancelled(_) => {}
            }
        }
        if has_changed {
            touchscreen.update();
            self.direction = self.devices.direction();
            self.recency.note(changes);
        }
        self.players.step(&self.devices, has_changed);
    }

    /// Counts every button that is down as up, with no press or release, until it is pressed
    /// again, so that a key still held from a menu does nothing to the game under it.
    ///
    /// The players' actions follow at once, but for those given to [`set_player`](Self::set_player).
    /// Sticks and triggers still give their analogue values. A finger that is down is not seen again.
    pub fn ignore_held(&mut self) {
        self.devices.keyboard_mouse.forget_held();
        self.devices.pads.iter_mut().for_each(|pad| pad.buttons.forget_held());
        self.devices.touchscreen.forget_held();
        self.direction = self.devices.direction();
        self.players.forget_held(&self.devices);
    }

    /// Counts each button and action that was down in `earlier`, and is up now, as released in this
    /// step. It is for a part of the game that has not seen the steps between.
    #[doc(hidden)]
    pub fn release_since(&mut self, earlier: &Self) {
        self.devices.keyboard_mouse.release_since(&earlier.devices.keyboard_mouse);
        for (pad, earlier) in self.devices.pads.iter_mut().zip(&earlier.devices.pads) {
            pad.buttons.release_since(&earlier.buttons);
        }
        self.devices.touchscreen.release_since(&earlier.devices.touchscreen);
        self.players.release_since(&earlier.players);
    }

    /// Whether `button` is down now and was not in the last step. A pad button counts on any pad.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.note_read("a key or a button");
        self.devices.any(button.into(), Edges::pressed)
    }

    /// Whether `button` is down. A pad button counts on any pad.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.note_read("a key or a button");
        self.devices.any(button.into(), |edges| edges.held)
    }

    /// Whether `button` was down in the last step and is not now. A pad button counts on any pad.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.note_read("a key or a button");
        self.devices.any(button.into(), Edges::released)
    }

    /// Whether anything at all was pressed in this step, or a finger landed.
    pub fn any_pressed(&self) -> bool {
        self.all_pressed().next().is_some() || self.fingers_landed().next().is_some()
    }

    /// Everything that is [`pressed`](Self::pressed), in a fixed order.
    pub fn all_pressed(&self) -> impl Iterator<Item = Button> + use<> {
        self.note_read("the keys and buttons");
        self.devices.all(Edges::pressed).iter()
    }

    /// Everything that is [`held`](Self::held), in a fixed order.
    pub fn all_held(&self) -> impl Iterator<Item = Button> + use<> {
        self.note_read("the keys and buttons");
        self.devices.all(|edges| edges.held).iter()
    }

    /// Everything that is [`released`](Self::released), in a fixed order.
    pub fn all_released(&self) -> impl Iterator<Item = Button> + use<> {
        self.note_read("the keys and buttons");
        self.devices.all(Edges::released).iter()
    }

    /// Where the arrows, WASD, and any pad's d-pad and left stick point: y down, length at most 1.
    pub fn direction(&self) -> Vec2 {
        self.note_read("direction()");
        self.direction.value()
    }

    /// The pad in `slot`, counted from 0.
    pub fn pad(&self, slot: usize) -> Pad {
        self.note_read("a pad");
        self.devices.pads.get(slot).copied().unwrap_or_default()
    }

    /// Where the cursor is, or last was, in pixels from the top left, to a sixteenth of a pixel.
    /// In a step where a mouse button is pressed, it is where the press happened.
    pub fn mouse_position(&self) -> Vec2 {
        self.note_read("the mouse");
        to_vec2(self.devices.touchscreen.cursor.unwrap_or(self.cursor), PIXEL)
    }

    /// Whether the cursor is over the window.
    pub fn mouse_inside(&self) -> bool {
        self.note_read("the mouse");
        let touchscreen = &self.devices.touchscreen;
        touchscreen.cursor.map_or(self.cursor_inside, |_| touchscreen.mouse().is_some())
    }

    /// How far the mouse moved since the last step, in the device's own units, y down. The edge of
    /// the screen does not stop it.
    pub fn mouse_motion(&self) -> Vec2 {
        self.note_read("the mouse");
        let motion = to_vec2(self.motion, PIXEL);
        self.devices.touchscreen.mouse().map_or(motion, |finger| motion + finger.motion())
    }

    /// How many notches the wheel turned since the last step. Positive y is away from the player,
    /// and positive x scrolls to the left. A touchpad gives fractions.
    pub fn wheel(&self) -> Vec2 {
        self.note_read("the wheel");
        to_vec2(self.wheel, NOTCH)
    }

    /// What was typed since the last step, in the player's layout and with auto-repeat. It has no
    /// control characters, and nothing that Backspace took back in the same step.
    pub fn text(&self) -> &str {
        self.note_read("typed text");
        &self.typing.text
    }

    /// Does this step's typing to `field`: Backspace takes a character off its end, with
    /// auto-repeat, and [`text`](Self::text) is added.
    pub fn type_into(&self, field: &mut String) {
        for _ in 0..self.typing.erased {
            field.pop();
        }
        field.push_str(self.text());
    }

    /// The text that an input method is still composing, to be shown after what was typed.
    pub fn composition(&self) -> &str {
        self.note_read("typed text");
        &self.typing.composition
    }

    /// The caret in the [`composition`](Self::composition), as a byte offset.
    pub fn composition_caret(&self) -> Option<usize> {
        self.typing.caret
    }

    /// What to call `button` on screen: `Z` for `Key::W` on AZERTY. A key's label is learnt when
    /// it is pressed; until then, and for keys that type nothing, this is its name.
    pub fn label<B: Into<Button>>(&self, button: B) -> impl Display + use<B> {
        self.typing.labels.get(button.into())
    }

    /// What is printed on a key, if that has been learnt.
    pub fn label_of(&self, key: Key) -> Option<char> {
        self.typing.labels.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    /// Gives a key a label from an earlier run, unless it has one. Pressing it corrects that.
    #[doc(hidden)]
    pub fn suggest_label(&mut self, key: Key, label: char) {
        self.typing.labels.set(key, self.label_of(key).unwrap_or(label));
    }

    /// The Backspaces that reached past this step's [`text`](Self::text).
    #[doc(hidden)]
    pub fn erased(&self) -> usize {
        self.typing.erased
    }

    /// The device on which something was pressed last. It starts as the keyboard.
    pub fn last_device(&self) -> Device {
        self.recency.latest(|_| true)
    }

    /// The same among those of one player, who has only their own pad.
    pub fn last_device_of(&self, player: usize) -> Device {
        let is_shared = self.bindings().player_count() <= 1;
        self.recency.latest(|slot| is_shared || self.pad_of(player) == Some(slot))
    }

    /// The actions of `player`, counted from 0. A player with no bindings does nothing.
    pub fn player(&self, player: usize) -> Actions {
        self.players.get(player)
    }

    /// Puts `actions`, from a bot or a packet, in place of the player's bindings for this step.
    /// Presses and releases are worked out from what that player did in the last step.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](crate::MAX_PLAYERS) or more.
    pub fn set_player(&mut self, player: usize, actions: Actions) {
        self.players.replace(player, actions);
    }

    /// The slot of a player's pad, if it is connected, as for rumble. For a lone player, who may use
    /// any, it is the first. In a rollback match it is the player's number, and rumble for that goes
    /// to the right machine.
    pub fn pad_of(&self, player: usize) -> Option<usize> {
        if self.is_sealed {
            return (player < crate::MAX_PADS).then_some(player);
        }
        let own = self.players.slot(self.bindings(), player);
        let is_theirs = |&slot: &usize| own.is_none_or(|own| own == slot);
        (0..crate::MAX_PADS).filter(is_theirs).find(|&slot| self.pad(slot).is_connected())
    }

    /// Gives a player the pad in `slot`, or none, in place of the one in the slot of their own
    /// number. Like a change of bindings, it takes effect at once.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](crate::MAX_PLAYERS) or more.
    pub fn set_pad_of(&mut self, player: usize, slot: Option<usize>) {
        self.players.assign_pad(player, slot, &self.devices);
    }

    /// The bindings in force.
    pub fn bindings(&self) -> &BindingTable {
        self.players.table()
    }

    /// Changes the bindings at once. An action whose button is already down is held, not pressed.
    pub fn set_bindings(&mut self, bindings: impl Into<BindingTable>) {
        self.players.rebind(bindings.into(), &self.devices);
    }
}

/// The touchscreen.
impl Input {
    /// Each finger that is down or has just ended, in order of their numbers, but for those that
    /// landed on a [control](Self::set_touch_controls).
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<> {
        self.note_read("the touches");
        self.devices.touchscreen.fingers.into_iter().flatten().filter(Touch::is_seen)
    }

    /// The one of the [`touches`](Self::touches) with this number.
    pub fn touch(&self, finger: usize) -> Option<Touch> {
        self.touches().find(|touch| touch.finger() == finger)
    }

    /// The numbers of the fingers that landed in this step, on a control or not.
    #[doc(hidden)]
    pub fn fingers_landed(&self) -> impl Iterator<Item = usize> {
        self.devices.touchscreen.all().filter(Touch::is_press).map(|touch| touch.finger())
    }

    /// Whether one finger moves the cursor and holds the left mouse button, as it does otherwise.
    /// It counts for the fingers that land from now on.
    pub fn set_touch_as_mouse(&mut self, as_mouse: bool) {
        self.devices.touchscreen.is_not_mouse = !as_mouse;
    }

    /// Puts controls on the screen, in place of any others. A finger that is on one of those does
    /// nothing more. Setting the same ones again changes nothing.
    pub fn set_touch_controls(&mut self, controls: TouchControls) {
        self.devices.touchscreen.set_controls(controls);
    }

    /// Gives the size of the screen that the controls are laid out on, in pixels.
    pub fn set_screen_size(&mut self, size: Vec2) {
        self.devices.touchscreen.set_size(size);
    }

    /// The controls on the screen, in the order that they were added.
    pub fn touch_controls(&self) -> impl Iterator<Item = TouchControl<'_>> {
        self.devices.touchscreen.controls()
    }

    /// Whether there are any controls on the screen.
    #[doc(hidden)]
    #[inline]
    pub fn has_touch_controls(&self) -> bool {
        self.devices.touchscreen.has_controls()
    }

    /// Whether the controls are to be drawn. They work either way.
    pub fn shows_touch_controls(&self) -> bool {
        self.devices.touchscreen.shows_controls()
    }
}
