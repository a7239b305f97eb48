//! The input crate, through its public API.

mod actions;
mod bindings_file;
mod buttons;
mod mouse;
mod pads;
mod properties;
#[cfg(all(feature = "gamepads", target_os = "linux"))]
mod real_pads;
#[cfg(all(feature = "winit-030", target_os = "linux"))]
mod real_window;
mod script;
mod script_writer;
mod text;
mod touch;
mod wire;

use bluetick_input::{Action, Button, Input, InputEvent, InputQueue, PadButton, Side};
use glam::vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Turn,
    Fire,
    OpenMap,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Turn, Self::Fire, Self::OpenMap];
}

/// A queue and its snapshot.
#[derive(Default)]
struct Game {
    queue: InputQueue,
    input: Input,
}

impl Game {
    fn push(&mut self, event: InputEvent) -> &mut Self {
        self.queue.push(event);
        self
    }

    fn down(&mut self, button: impl Into<Button>) -> &mut Self {
        self.push(InputEvent::down(button))
    }

    fn up(&mut self, button: impl Into<Button>) -> &mut Self {
        self.push(InputEvent::up(button))
    }

    fn tap(&mut self, button: impl Into<Button> + Copy) -> &mut Self {
        self.down(button).up(button)
    }

    fn pad_down(&mut self, slot: usize, button: PadButton) -> &mut Self {
        self.push(InputEvent::PadButton { slot, button, down: true })
    }

    fn stick(&mut self, x: f32, y: f32) -> &mut Self {
        self.push(InputEvent::Stick { slot: 0, side: Side::Left, value: vec2(x, y) })
    }

    fn step(&mut self) -> &Input {
        self.input.apply(self.queue.step());
        &self.input
    }

    /// A letter for each step: Pressed, Held, Released or a dot.
    fn watch(&mut self, button: impl Into<Button> + Copy, steps: usize) -> String {
        let letter = |input: &Input| match (
            input.pressed(button),
            input.held(button),
            input.released(button),
        ) {
            (true, true, false) => 'P',
            (false, true, false) => 'H',
            (false, false, true) => 'R',
            (false, false, false) => '.',
            state => panic!("impossible state {state:?}"),
        };
        (0..steps).map(|_| letter(self.step())).collect()
    }
}

fn names(buttons: impl Iterator<Item = Button>) -> Vec<&'static str> {
    buttons.map(Button::name).collect()
}

fn every_button() -> Vec<Button> {
    use bluetick_input::{Key, MouseButton};
    let keys = Key::ALL.iter().map(|&key| key.into());
    let mouse = MouseButton::ALL.iter().map(|&button| button.into());
    keys.chain(mouse).chain(PadButton::ALL.iter().map(|&button| button.into())).collect()
}
