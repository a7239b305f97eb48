//! The options screen's page of controls.

use super::Settings;
use crate::Context;
use bluetick_input::{BindingTable, Button, Device, Input, Key, MAX_PADS, PadButton, Side};
use bluetick_scene::Services;
use bluetick_ui::{Menu, Prompt, Translate};
use std::fmt;

/// How long it waits for a button. No key cancels, since any can be bound.
const SECONDS: f32 = 5.0;
/// How far a stick or a trigger must go to be meant, and not to be drifting.
const FIRM: f32 = 0.85;

#[derive(Clone, Debug, Default)]
pub(super) struct Rebinding {
    /// The keyboard and the mouse, or a pad.
    device: usize,
    rows: Vec<Row>,
    selected: usize,
    phase: Phase,
}

/// One button of one binding.
#[derive(Clone, Debug)]
struct Row {
    player: usize,
    action: usize,
    button: Button,
    /// The name of the action's message, and what to show if there is none.
    name: [String; 2],
    way: &'static str,
}

#[derive(Clone, Debug, Default)]
enum Phase {
    #[default]
    Browsing,
    /// The seconds that are left, and the buttons that have been down from the start.
    Listening(f32, Vec<Button>),
    /// Whether to bind a button that also pauses the game.
    Asking(Button),
}

impl Rebinding {
    pub fn open(&mut self, ctx: &Context) {
        self.device = matches!(ctx.input().last_device(), Device::Pad(_)).into();
        self.list_rows(ctx.input().bindings());
    }

    fn list_rows(&mut self, table: &BindingTable) {
        self.rows.clear();
        for player in 0..table.player_count() {
            for (action, name) in table.action_names().iter().enumerate() {
                for binding in table.bindings_of(player, action) {
                    let ways: &[&str] = [&[""][..], &[" −", " +"], &[], &[" ←", " →", " ↑", " ↓"]]
                        [binding.buttons().len() - 1];
                    let own = binding
                        .buttons()
                        .iter()
                        .zip(ways)
                        .filter(|(it, _)| is_pad(**it) == (self.device == 1));
                    self.rows.extend(own.map(|(&button, way)| Row {
                        player,
                        action,
                        button,
                        name: names(name),
                        way,
                    }));
                }
            }
        }
    }

    /// Waits for the button to bind. Says whether this step's input was its own.
    pub fn listen(&mut self, ctx: &mut Context, settings: &mut Settings) -> bool {
        let (Phase::Listening(seconds, stale), input) = (&mut self.phase, ctx.input()) else {
            return false;
        };
        stale.retain(|&button| input.held(button));
        *seconds -= ctx.dt();
        let is_tap = input.touches().next().is_some();
        let is_meant = |it: &Button| {
            is_pad(*it) == (self.device == 1) && !stale.contains(it) && is_firm(input, *it)
        };
        match input.all_held().find(is_meant).filter(|_| !is_tap) {
            Some(button) if [Key::Escape.into(), PadButton::Start.into()].contains(&button) => {
                self.phase = Phase::Asking(button)
            }
            Some(button) => self.bind(ctx, settings, button),
            None if *seconds <= 0.0 || is_tap => self.phase = Phase::Browsing,
            None => {}
        }
        true
    }

    /// Whatever had the new button gets the old one, so that nothing is left unbound.
    fn bind(&mut self, ctx: &mut Context, settings: &mut Settings, new: Button) {
        self.phase = Phase::Browsing;
        let (Some(row), old_table) = (self.rows.get(self.selected), ctx.input().bindings()) else {
            return;
        };
        let mut table = old_table.clone();
        // Players share the keyboard, and each has a pad.
        for player in (0..table.player_count()).filter(|&it| it == row.player || !is_pad(new)) {
            for action in 0..table.action_names().len() {
                let is_own = (player, action) == (row.player, row.action);
                let swap = |it| {
                    if it == new {
                        row.button
                    } else if it == row.button && is_own {
                        new
                    } else {
                        it
                    }
                };
                _ = table.set_bindings_of(
                    player,
                    action,
                    old_table.bindings_of(player, action).map(|it| it.map(swap)),
                );
            }
        }
        self.list_rows(&table);
        settings.set_bindings(ctx, table);
    }

    pub fn widgets(&mut self, menu: &mut Menu, ctx: &mut Context, settings: &mut Settings) {
        let word = |id, english| ctx.phrase(id).or(english);
        if menu.choice(
            word("ui-device", "Device"),
            &mut self.device,
            [word("ui-keyboard", "Keyboard"), word("ui-gamepad", "Gamepad")],
        ) {
            self.list_rows(ctx.input().bindings());
        }
        let waiting = if let Phase::Listening(seconds, _) = self.phase {
            Some((self.selected, seconds.ceil()))
        } else {
            None
        };
        let (rows, seen) = (&self.rows, &*ctx);
        let label = |place| {
            fmt::from_fn(move |f| {
                write_row(f, seen, &rows[place], waiting.filter(|it| it.0 == place).map(|it| it.1))
            })
        };
        if menu.list(&mut self.selected, rows.len(), 6, label) {
            self.phase = Phase::Listening(SECONDS, ctx.input().all_held().collect());
        }
        if menu.button(word("ui-reset", "Reset to defaults")) {
            self.list_rows(&settings.default_bindings);
            settings.set_bindings(ctx, settings.default_bindings.clone());
        }
        if let Phase::Asking(button) = self.phase {
            match menu.confirm(
                ctx.phrase("ui-also-pauses").or("That button also pauses the game. Use it anyway?"),
            ) {
                Some(true) => self.bind(ctx, settings, button),
                Some(false) => self.phase = Phase::Browsing,
                None => {}
            }
        }
    }
}

fn write_row(
    f: &mut fmt::Formatter,
    ctx: &Context,
    row: &Row,
    seconds: Option<f32>,
) -> fmt::Result {
    if ctx.input().bindings().player_count() > 1 {
        write!(f, "{} {}: ", ctx.phrase("ui-player").or("Player"), row.player + 1)?;
    }
    write!(f, "{}{}\t", ctx.phrase(&row.name[0]).or(&row.name[1]), row.way)?;
    match seconds {
        Some(seconds) => write!(f, "{} {seconds}", ctx.phrase("ui-press").or("Press a button…")),
        None => write!(f, "{}", Prompt::of_button(ctx.input(), row.button)),
    }
}

/// `DropBomb` has the message `action-drop-bomb`, and otherwise shows as `Drop bomb`.
fn names(action: &str) -> [String; 2] {
    let mut words = String::new();
    for (place, letter) in action.char_indices() {
        if place > 0 && letter.is_uppercase() {
            words.extend([' '].into_iter().chain(letter.to_lowercase()));
        } else {
            words.push(letter);
        }
    }
    [format!("action-{}", words.to_lowercase().replace(' ', "-")), words]
}

fn is_pad(button: Button) -> bool {
    matches!(button, Button::Pad(_))
}

fn is_firm(input: &Input, button: Button) -> bool {
    use PadButton::*;
    let Button::Pad(button) = button else { return true };
    (0..MAX_PADS).map(|slot| input.pad(slot)).filter(|pad| pad.held(button)).any(|pad| {
        let (left, right) = (pad.stick(Side::Left).abs(), pad.stick(Side::Right).abs());
        let amount = match button {
            LeftTrigger => pad.trigger(Side::Left),
            RightTrigger => pad.trigger(Side::Right),
            LeftStickLeft | LeftStickRight => left.x,
            LeftStickUp | LeftStickDown => left.y,
            RightStickLeft | RightStickRight => right.x,
            RightStickUp | RightStickDown => right.y,
            _ => 1.0,
        };
        amount >= FIRM
    })
}
