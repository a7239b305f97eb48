//! What to call a button, and its glyph.

use crate::{MenuAction, MenuControls, Theme};
use bluetick_input::{Action, Binding, Button, Device, Input, Key, MouseButton, PadButton};
use bluetick_render::{Assets, Paint, Rect, Text};
use glam::Vec2;
use std::fmt;

/// The button to show a player for something, on the device that they used last.
///
/// It displays as a name: a key's is what the player's layout has there, and a pad's buttons have
/// an Xbox pad's. [`Menu::prompt`](crate::Menu::prompt) draws a key cap, or for a face button its
/// place among the four, which is right on any pad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prompt {
    /// Each with what is printed on it, if that is known.
    buttons: [Option<(Button, Option<char>)>; 4],
}

impl Prompt {
    /// For one button.
    pub fn of_button(input: &Input, button: impl Into<Button>) -> Self {
        Self::of_binding(input, Binding::from(button))
    }

    /// For one of a player's actions. It is empty if that has no binding.
    pub fn of_action<A: Action>(input: &Input, player: usize, action: A) -> Self {
        let index = A::ALL.iter().position(|&it| it == action).unwrap_or(usize::MAX);
        Self::best(input, input.bindings().bindings_of(player, index), input.last_device_of(player))
    }

    /// For one of a menu's actions.
    pub fn of_menu(input: &Input, controls: &MenuControls, action: MenuAction) -> Self {
        Self::best(input, controls.get(action).iter().map(|&it| it.into()), input.last_device())
    }

    /// Its first button.
    pub fn button(&self) -> Option<Button> {
        self.buttons[0].map(|it| it.0)
    }

    fn best(input: &Input, bindings: impl Iterator<Item = Binding>, device: Device) -> Self {
        let is_other = |it: &Binding| {
            matches!(it.buttons()[0], Button::Pad(_)) != matches!(device, Device::Pad(_))
        };
        bindings.min_by_key(is_other).map_or(Self::default(), |it| Self::of_binding(input, it))
    }

    fn of_binding(input: &Input, binding: Binding) -> Self {
        let label = |button| if let Button::Key(key) = button { input.label_of(key) } else { None };
        let order: &[usize] =
            if binding.buttons().len() == 4 { &[2, 0, 3, 1] } else { &[0, 1, 2, 3] };
        Self {
            buttons: std::array::from_fn(|place| {
                binding.buttons().get(order[place]).map(|&it| (it, label(it)))
            }),
        }
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [Some((Button::Pad(up), _)), .., Some(_)] = self.buttons
            && let Some(whole) = pad_name(up).strip_suffix(" ↑")
        {
            return f.write_str(whole);
        }
        for (place, &(button, label)) in self.buttons.iter().flatten().enumerate() {
            f.write_str(if place > 0 { " " } else { "" })?;
            match (button, label.filter(|it| !it.is_whitespace())) {
                // A key cap shows ß as it is, not as SS.
                (_, Some(letter)) if letter.to_uppercase().len() > 1 => write!(f, "{letter}"),
                (_, Some(letter)) => write!(f, "{}", letter.to_uppercase()),
                (Button::Pad(button), _) => f.write_str(pad_name(button)),
                _ => f.write_str(key_name(button)),
            }?;
        }
        Ok(())
    }
}

fn key_name(button: Button) -> &'static str {
    use Key::*;
    const KEYS: [(Key, &str); 22] = [
        (Left, "←"),
        (Right, "→"),
        (Up, "↑"),
        (Down, "↓"),
        (Escape, "Esc"),
        (Minus, "-"),
        (Equal, "="),
        (BracketLeft, "["),
        (BracketRight, "]"),
        (Backslash, "\\"),
        (Semicolon, ";"),
        (Quote, "'"),
        (Backquote, "`"),
        (Comma, ","),
        (Period, "."),
        (Slash, "/"),
        (ShiftLeft, "Shift"),
        (ShiftRight, "Right Shift"),
        (ControlLeft, "Ctrl"),
        (ControlRight, "Right Ctrl"),
        (AltLeft, "Alt"),
        (AltRight, "Right Alt"),
    ];
    match button {
        Button::Mouse(MouseButton::Left) => "Click",
        Button::Mouse(MouseButton::Right) => "Right click",
        Button::Mouse(MouseButton::Middle) => "Middle click",
        _ => KEYS
            .iter()
            .find(|it| button == it.0.into())
            .map_or(button.name().trim_start_matches("Digit"), |it| it.1),
    }
}

fn pad_name(button: PadButton) -> &'static str {
    const NAMES: &str = "A,B,X,Y,LB,RB,LT,RT,Select,Start,Guide,Left stick click,Right stick click,\
        D-pad ←,D-pad →,D-pad ↑,D-pad ↓,Left stick ←,Left stick →,Left stick ↑,Left stick ↓,\
        Right stick ←,Right stick →,Right stick ↑,Right stick ↓";
    let place = PadButton::ALL.iter().position(|&it| it == button);
    place.and_then(|place| NAMES.split(',').nth(place)).unwrap_or(button.name())
}

/// Where a face button is among the four.
fn face(button: Button) -> Option<Vec2> {
    use PadButton::{East, North, South, West};
    let places = [(South, Vec2::Y), (East, Vec2::X), (West, Vec2::NEG_X), (North, Vec2::NEG_Y)];
    places.into_iter().find(|it| button == it.0.into()).map(|it| it.1)
}

fn cap<'a>(theme: &Theme, name: &'a str) -> Text<'a> {
    Text::new(name).font(theme.font).size(theme.font_size * 0.8)
}

pub(crate) fn width(button: Button, name: &str, theme: &Theme, assets: &Assets) -> f32 {
    let least = theme.row_height * 0.7;
    if face(button).is_some() {
        least
    } else {
        least.max(assets.measure(&cap(theme, name)).x + theme.inset())
    }
}

pub(crate) fn paint(
    canvas: &mut impl Paint,
    theme: &Theme,
    button: Button,
    name: &str,
    area: Rect,
) {
    let (center, height) = (area.center(), theme.row_height * 0.7);
    let Some(own) = face(button) else {
        theme.fill(
            canvas,
            Rect::centered(center, area.size().with_y(height)),
            theme.text,
            theme.radius * 0.6,
        );
        return canvas.draw(cap(theme, name).centered().at(center).color(theme.track));
    };
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let color = if way == own { theme.accent } else { theme.text.lerp(theme.track, 0.55) };
        theme.fill(
            canvas,
            Rect::centered(center + way * height * 0.31, Vec2::splat(height * 0.38)),
            color,
            height,
        );
    }
}
