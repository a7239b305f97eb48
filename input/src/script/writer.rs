//! From each step's changes back to the lines that would cause them.

use std::fmt::Write;

use glam::Vec2;

use super::analogue::{self, Control};
use crate::change::Delta;
use crate::typing::{BACKSPACE, MAX_TEXT};
use crate::units::{NOTCH, PIXEL, to_vec2};
use crate::{Button, Change, Input, InputEvent, InputQueue, MAX_PADS, Side};

/// Writes a run's input as a [`Script`](crate::Script), a step at a time.
///
/// ```
/// use bluetick_input::{InputEvent, InputQueue, Key, ScriptWriter};
///
/// let mut queue = InputQueue::default();
/// let mut writer = ScriptWriter::new(queue.clone());
/// queue.extend([InputEvent::down(Key::Space), InputEvent::up(Key::Space)]);
///
/// let mut text = String::new();
/// (0..5).for_each(|_| writer.step(queue.step(), &mut text));
/// assert_eq!(text, "0 down Space\n1 up Space\n");
/// ```
#[derive(Clone, Debug)]
pub struct ScriptWriter {
    /// Takes what is written, and gives `played`: the input that the script will cause.
    queue: InputQueue,
    played: Input,
    /// The input of the run itself.
    wanted: Input,
    tick: u64,
    first_difference: Option<u64>,
}

impl ScriptWriter {
    /// For a script that will be played through a new queue such as this, whose dead zone and
    /// strictness count.
    pub fn new(queue: InputQueue) -> Self {
        let (played, wanted) = Default::default();
        Self { queue, played, wanted, tick: 0, first_difference: None }
    }

    /// Appends the lines for the next step. Call it for every step, even with no changes.
    pub fn step(&mut self, changes: &[Change], text: &mut String) {
        self.wanted.apply(changes);
        for event in keyboard_and_mouse(changes, &self.wanted).into_iter().chain(touches(changes)) {
            self.write(event, text);
        }
        for slot in (0..MAX_PADS).filter(|_| !changes.is_empty()) {
            self.write_pad(slot, changes, text);
        }
        self.played.apply(self.queue.step());
        if self.played != self.wanted {
            self.first_difference.get_or_insert(self.tick);
        }
        self.tick += 1;
    }

    /// The first tick for which the script does not give exactly the run's input, as for a stick
    /// that was recorded with another dead zone, or a pad that was unplugged in mid-tap.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    fn write_pad(&mut self, slot: usize, changes: &[Change], text: &mut String) {
        let has = |connected| changes.contains(&Change(Delta::Connected(slot as u8, connected)));
        if has(true) {
            self.write(InputEvent::PadConnected(slot), text);
        }
        let mut controls = Vec::new();
        for change in changes.iter().filter(|change| change.0.slot() == Some(slot)) {
            let control = match change.0 {
                Delta::Stick(_, side, _) => Control::Stick(side),
                Delta::Trigger(_, side, _) => Control::Trigger(side),
                Delta::PadButton(_, button, down) => {
                    let Some(control) = Control::of(button) else {
                        self.write(InputEvent::PadButton { slot, button, down }, text);
                        continue;
                    };
                    control
                }
                _ => continue,
            };
            if !controls.contains(&control) {
                controls.push(control);
            }
        }
        for control in controls {
            let (played, wanted) = (self.played.pad(slot), self.wanted.pad(slot));
            for event in analogue::events(control, slot, &self.queue, played, wanted) {
                self.write(event, text);
            }
        }
        if has(false) {
            self.write(InputEvent::PadDisconnected(slot), text);
        }
    }

    fn write(&mut self, event: InputEvent, text: &mut String) {
        if let Some(words) = words(&event) {
            _ = writeln!(text, "{} {words}", self.tick);
            self.queue.push(event);
        }
    }
}

/// `now` is the input after the changes. The cursor goes first, so that a click lands there.
fn keyboard_and_mouse(changes: &[Change], now: &Input) -> Vec<InputEvent> {
    let place = |units, unit| to_vec2(units, unit).clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
    let (mut events, mut typed) = (Vec::new(), Vec::new());
    for change in changes {
        match change.0 {
            Delta::Cursor(to) => events.insert(0, InputEvent::CursorMoved(place(to, PIXEL))),
            Delta::Button(button, down) => events.push(InputEvent::button(button, 0, down)),
            Delta::CursorLeft => events.push(InputEvent::CursorLeft),
            Delta::Motion(by) => events.push(InputEvent::MouseMotion(place(by, PIXEL))),
            Delta::Wheel(by) => events.push(InputEvent::Wheel(place(by, NOTCH))),
            Delta::Label(key, label) if !label.is_whitespace() && can_be_written(label) => {
                events.push(InputEvent::KeyLabel { key, label });
            }
            Delta::Typed(letter) if letter == BACKSPACE || can_be_written(letter) => {
                typed.push(letter);
            }
            Delta::ClearComposition => {
                let letters = now.composition().chars().filter(|&letter| can_be_written(letter));
                let (text, caret) = (letters.take(MAX_TEXT).collect(), now.composition_caret());
                events.push(InputEvent::Composition { text, caret });
            }
            _ => {}
        }
    }
    typed.truncate(MAX_TEXT);
    let runs = typed.chunk_by(|&a, &b| a != BACKSPACE && b != BACKSPACE);
    events.extend(runs.map(|run| InputEvent::Text(run.iter().collect())));
    events
}

fn touches(changes: &[Change]) -> impl Iterator<Item = InputEvent> {
    changes.iter().filter_map(|change| {
        Some(match change.0 {
            Delta::TouchDown(finger, to) => {
                InputEvent::TouchDown { finger: finger.into(), position: to_vec2(to, PIXEL) }
            }
            Delta::TouchMoved(finger, to) => {
                InputEvent::TouchMoved { finger: finger.into(), position: to_vec2(to, PIXEL) }
            }
            Delta::TouchUp(finger) => InputEvent::TouchUp(finger.into()),
            Delta::TouchCancelled(finger) => InputEvent::TouchCancelled(finger.into()),
            _ => return None,
        })
    })
}

/// No device types a control character, but a file could hold one, and it might end the line.
fn can_be_written(letter: char) -> bool {
    !letter.is_control() && letter != char::REPLACEMENT_CHARACTER
}

fn words(event: &InputEvent) -> Option<String> {
    let button = |button: Button, down| format!("{} {button}", if down { "down" } else { "up" });
    let side = |side| if side == Side::Left { "left" } else { "right" };
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    Some(match *event {
        InputEvent::Key { key, down } => button(key.into(), down),
        InputEvent::MouseButton { button: which, down } => button(which.into(), down),
        InputEvent::KeyLabel { key, label } => {
            format!("label {key} {}", quoted(&label.to_string()))
        }
        InputEvent::Text(ref text) if text.starts_with(BACKSPACE) => "backspace".into(),
        InputEvent::Text(ref text) => format!("text {}", quoted(text)),
        InputEvent::Composition { ref text, .. } if text.is_empty() => "compose".into(),
        InputEvent::Composition { ref text, caret } => {
            let before = |at: usize| text[..text.floor_char_boundary(at)].chars().count();
            let caret = caret.map(|at| format!(" {}", before(at))).unwrap_or_default();
            format!("compose {}{caret}", quoted(text))
        }
        InputEvent::CursorMoved(to) => format!("cursor {} {}", to.x, to.y),
        InputEvent::CursorLeft => "leave".into(),
        InputEvent::MouseMotion(by) => format!("motion {} {}", by.x, by.y),
        InputEvent::Wheel(by) => format!("wheel {} {}", by.x, by.y),
        InputEvent::PadConnected(slot) => format!("pad {slot} connect"),
        InputEvent::PadDisconnected(slot) => format!("pad {slot} disconnect"),
        InputEvent::PadButton { slot, button: which, down } => {
            format!("pad {slot} {}", button(which.into(), down))
        }
        InputEvent::Stick { slot, side: which, value } => {
            format!("pad {slot} stick {} {} {}", side(which), value.x, value.y)
        }
        InputEvent::Trigger { slot, side: which, value } => {
            format!("pad {slot} trigger {} {value}", side(which))
        }
        InputEvent::TouchDown { finger, position: to } => {
            format!("touch {finger} down {} {}", to.x, to.y)
        }
        InputEvent::TouchMoved { finger, position: to } => {
            format!("touch {finger} move {} {}", to.x, to.y)
        }
        InputEvent::TouchUp(finger) => format!("touch {finger} up"),
        InputEvent::TouchCancelled(finger) => format!("touch {finger} cancel"),
        InputEvent::FocusLost => return None,
    })
}
