//! Input written by hand, a line an event.

mod analogue;
mod writer;

pub use writer::ScriptWriter;

use std::path::Path;

use glam::Vec2;

use crate::text_file::{self, without_comment};
use crate::typing::{BACKSPACE, MAX_TEXT};
use crate::{Button, InputError, InputEvent, MAX_PADS, MAX_TOUCHES, Side};

/// Input from a text file, for demos and tests. Letter case, spacing, line ends and the order of
/// the lines do not matter.
///
/// ```
/// use bluetick_input::{InputEvent, Key, Script};
///
/// let script = Script::parse(
///     r#"
///     30 down Left              # held until tick 45
///     45 up Left
///     60 tap Space              # down at 60, up at 61
///     70 cursor 100 50
///     70 tap MouseLeft
///     80 text "Ada"
///     90 stick left 1 0         # on the pad in slot 0
///     90 pad 1 tap PadSouth
///     "#,
/// )?;
/// assert!(script.events(61).eq([InputEvent::up(Key::Space)]));
/// # Ok::<(), bluetick_input::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Sorted by tick.
    events: Vec<(u64, InputEvent)>,
}

impl Script {
    /// The most bytes in a script: 16 MiB.
    pub const MAX_BYTES: usize = text_file::MAX_BYTES;

    /// Reads a script of up to 16 MiB. An error names the line and the word.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, InputError> {
        let (mut events, mut written) = (Vec::new(), Vec::new());
        text_file::for_each_line(text.as_ref(), |line| {
            let mut words = Words(line);
            let tick = words.tick()?;
            let (event, next_tick) = words.event()?;
            words.end()?;
            written.push((tick, event));
            events.extend(next_tick.map(|event| (tick + 1, event)));
            Ok(())
        })?;
        // The end of a tap goes first in its tick, or it would undo a `down` written for that tick.
        events.append(&mut written);
        events.sort_by_key(|entry| entry.0);
        Ok(Self { events })
    }

    /// Reads a script file. An error names the file and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        text_file::load(path.as_ref(), Self::parse)
    }

    /// The events to push just before the step numbered `tick`, counted from 0.
    pub fn events(&self, tick: u64) -> impl Iterator<Item = InputEvent> {
        let later = &self.events[self.events.partition_point(|entry| entry.0 < tick)..];
        later.iter().take_while(move |entry| entry.0 == tick).map(|entry| entry.1.clone())
    }

    /// The last tick that has an event.
    pub fn last_tick(&self) -> Option<u64> {
        self.events.last().map(|entry| entry.0)
    }
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Empty at the end of the line and at a comment.
    fn word(&mut self) -> &'a str {
        let rest = self.0.trim_start();
        let end = rest.find(|letter: char| letter.is_whitespace() || letter == '#');
        let word;
        (word, self.0) = rest.split_at(end.unwrap_or(rest.len()));
        word
    }

    fn tick(&mut self) -> Result<u64, InputError> {
        let word = self.word();
        let tick = word.parse().ok().filter(|&tick| tick < u64::MAX);
        tick.ok_or_else(|| InputError::word(word, "a tick (a whole number from 0)"))
    }

    /// The line's event, and one for the tick after.
    fn event(&mut self) -> Result<(InputEvent, Option<InputEvent>), InputError> {
        let (mut verb, mut pad) = (self.word(), None);
        if verb.eq_ignore_ascii_case("pad") {
            pad = Some(text_file::index(self.word(), "a pad's slot", MAX_PADS)?);
            verb = self.word();
        }
        let slot = pad.unwrap_or(0);
        let event = match (verb.to_lowercase().as_str(), pad) {
            ("down", _) => InputEvent::button(self.button(pad)?, slot, true),
            ("up", _) => InputEvent::button(self.button(pad)?, slot, false),
            ("tap", _) => {
                let button = self.button(pad)?;
                let event = |down| InputEvent::button(button, slot, down);
                return Ok((event(true), Some(event(false))));
            }
            ("stick", _) => InputEvent::Stick { slot, side: self.side()?, value: self.pair(1.0)? },
            ("trigger", _) => {
                InputEvent::Trigger { slot, side: self.side()?, value: self.number(0.0, 1.0)? }
            }
            ("connect", Some(_)) => InputEvent::PadConnected(slot),
            ("disconnect", Some(_)) => InputEvent::PadDisconnected(slot),
            ("cursor", None) => InputEvent::CursorMoved(self.pair(1e6)?),
            ("motion", None) => InputEvent::MouseMotion(self.pair(1e6)?),
            ("wheel", None) => InputEvent::Wheel(self.pair(1e6)?),
            ("text", None) => InputEvent::Text(self.text()?),
            ("touch", None) => return self.touch(),
            ("leave", None) => InputEvent::CursorLeft,
            ("backspace", None) => InputEvent::Text(BACKSPACE.into()),
            ("label", None) => self.label()?,
            ("compose", None) => self.composition()?,
            (_, Some(_)) => {
                let verbs = "down, up, tap, stick, trigger, connect or disconnect";
                return Err(InputError::word(verb, verbs));
            }
            (_, None) => {
                let verbs = "down, up, tap, text, backspace, compose, label, cursor, leave, \
                             motion, wheel, touch, stick, trigger or pad";
                return Err(InputError::word(verb, verbs));
            }
        };
        Ok((event, None))
    }

    fn touch(&mut self) -> Result<(InputEvent, Option<InputEvent>), InputError> {
        let (finger, verb) = (text_file::index(self.word(), "a finger", MAX_TOUCHES)?, self.word());
        let up = InputEvent::TouchUp(finger);
        Ok(match verb.to_lowercase().as_str() {
            "down" => (InputEvent::TouchDown { finger, position: self.pair(1e6)? }, None),
            "tap" => (InputEvent::TouchDown { finger, position: self.pair(1e6)? }, Some(up)),
            "move" => (InputEvent::TouchMoved { finger, position: self.pair(1e6)? }, None),
            "up" => (up, None),
            "cancel" => (InputEvent::TouchCancelled(finger), None),
            _ => return Err(InputError::word(verb, "down, move, up, tap or cancel")),
        })
    }

    fn button(&mut self, pad: Option<usize>) -> Result<Button, InputError> {
        let word = self.word();
        match word.parse() {
            Ok(button @ Button::Pad(_)) => Ok(button),
            _ if pad.is_some() => Err(InputError::word(word, "a pad button such as PadSouth")),
            other => other,
        }
    }

    fn side(&mut self) -> Result<Side, InputError> {
        match self.word() {
            word if word.eq_ignore_ascii_case("left") => Ok(Side::Left),
            word if word.eq_ignore_ascii_case("right") => Ok(Side::Right),
            word => Err(InputError::word(word, "left or right")),
        }
    }

    fn number(&mut self, least: f32, most: f32) -> Result<f32, InputError> {
        let word = self.word();
        let number = word.strip_suffix(',').unwrap_or(word).parse().ok();
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            InputError::word(word, format!("a number from {least} to {most}, written like 0.5"))
        })
    }

    fn pair(&mut self, most: f32) -> Result<Vec2, InputError> {
        Ok(Vec2::new(self.number(-most, most)?, self.number(-most, most)?))
    }

    /// The rest of the line, or what is in quotes, where `""` is one quote and `#` is no comment.
    fn text(&mut self) -> Result<String, InputError> {
        let all = self.0.trim_start();
        let text = if all.starts_with('"') {
            let (mut pieces, mut rest) = (Vec::new(), all);
            while let Some(inside) = rest.strip_prefix('"') {
                let piece;
                (piece, rest) = (inside.split_once('"'))
                    .ok_or_else(|| InputError::word(all, "text with a closing quote"))?;
                pieces.push(piece);
            }
            self.0 = rest;
            pieces.join("\"")
        } else {
            self.0 = "";
            without_comment(all).to_owned()
        };
        if text.chars().count() > MAX_TEXT {
            return Err(InputError::TooMany { what: "characters of text", limit: MAX_TEXT });
        }
        if text.is_empty() || text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(InputError::word(&text, "some text, in a file saved as UTF-8"));
        }
        Ok(text)
    }

    fn label(&mut self) -> Result<InputEvent, InputError> {
        let (key, text) = (self.word().parse()?, self.text()?);
        let label = text.parse().map_err(|_| InputError::word(&text, "one character"))?;
        Ok(InputEvent::KeyLabel { key, label })
    }

    /// Some text, and how many of its characters are before the caret if it has one; or nothing.
    fn composition(&mut self) -> Result<InputEvent, InputError> {
        let text = if without_comment(self.0).is_empty() { String::new() } else { self.text()? };
        let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let caret = match self.word() {
            "" => None,
            word => Some(places[text_file::index(word, "a caret", places.len())?]),
        };
        Ok(InputEvent::Composition { text, caret })
    }

    fn end(&mut self) -> Result<(), InputError> {
        match self.word() {
            "" => Ok(()),
            word => Err(InputError::word(word, "the end of the line")),
        }
    }
}
