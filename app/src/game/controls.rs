//! How a state sets up its input.

use super::{Context, Kind};
use bluetick_input::{Actions, BindingTable, Input, TouchControls};
use bluetick_scene::Services;

/// # Input
impl Context {
    /// Sets the [`Bindings`](bluetick_input::Bindings) behind `input().player(n)`, at once. They
    /// are recorded, so a replay uses those of the player who made it.
    pub fn set_bindings(&mut self, bindings: impl Into<BindingTable>) {
        if self.match_state.is_shared() {
            return self.bind_in_match(bindings.into());
        }
        match self.ask::<BindingTable>(Kind::Bindings, || bindings.into()) {
            Ok(table) => self.set_up_input(|input| input.set_bindings(table.clone())),
            Err(error) => _ = self.failure.get_or_insert(error),
        }
    }

    /// Gives a player the pad in `slot`, or none, in place of the one in the slot of their own
    /// number. Like a change of bindings, it takes effect at once.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](bluetick_input::MAX_PLAYERS) or more.
    pub fn set_pad_of(&mut self, player: usize, slot: Option<usize>) {
        self.set_up_input(|input| input.set_pad_of(player, slot));
    }

    /// Gives a key the [label](Input::label) that it had in an earlier run, until it is pressed.
    #[cfg(feature = "ui")]
    pub(crate) fn suggest_key_label(&mut self, key: bluetick_input::Key, label: char) {
        self.set_up_input(|input| input.suggest_label(key, label));
    }

    /// Puts sticks and buttons on the screen, over every state, until others are set. They are
    /// drawn once the player touches the screen.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// use bluetick::input::TouchControls;
    /// # fn init(ctx: &mut Context) {
    /// let arrows = [Key::Left, Key::Right, Key::Up, Key::Down];
    /// ctx.set_touch_controls(TouchControls::new().dpad(arrows).button("Fire", Key::Space));
    /// # }
    /// ```
    pub fn set_touch_controls(&mut self, controls: TouchControls) {
        let size = self.screen().size();
        self.set_up_input(|input| {
            input.set_screen_size(size);
            input.set_touch_controls(controls.clone());
        });
    }

    /// Whether one finger stands in for the mouse, as it does otherwise. A game that reads
    /// [`touches`](Input::touches) and the mouse too turns this off, so as not to hear a tap twice.
    pub fn set_touch_as_mouse(&mut self, as_mouse: bool) {
        self.set_up_input(|input| input.set_touch_as_mouse(as_mouse));
    }

    /// Counts every key and button that is down as up, until it is pressed again. Call it in `init`
    /// or `on_resume`, so that one still held from a menu does nothing to the game. A covered state
    /// holds none, so there it does nothing.
    pub fn ignore_held(&mut self) {
        self.step.input_mut().ignore_held();
    }

    /// Makes a change for the states on top and under it alike.
    fn set_up_input(&mut self, change: impl Fn(&mut Input)) {
        change(self.step.input_mut());
        change(&mut self.covered_input);
        self.match_state.devices.as_deref_mut().into_iter().for_each(change);
    }

    /// Puts a bot's `actions` in place of a player's bindings for the rest of this step. Presses
    /// and releases are worked out from what that player did in the last one.
    ///
    /// # Panics
    /// If `player` is [`MAX_PLAYERS`](bluetick_input::MAX_PLAYERS) or more.
    pub fn set_player(&mut self, player: usize, actions: Actions) {
        self.step.input_mut().set_player(player, actions);
    }
}
