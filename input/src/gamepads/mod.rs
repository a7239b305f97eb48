//! The one place that names gilrs.

mod dpad;
mod ignore_list;
mod slots;

use std::fmt;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{self, BaseEffect, BaseEffectType, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

use self::ignore_list::{IgnoreList, Model};
use self::slots::Slots;
use crate::{InputEvent, MAX_PADS, PadButton, Rumble, Side};

/// The machine's gamepads. Each keeps its slot when it is unplugged and plugged in again, unless a
/// different pad took that slot meanwhile. Pads that the environment tells SDL games to ignore,
/// as Steam Input does, get no slot.
///
/// ```
/// use bluetick_input::{Gamepads, InputQueue, Rumble};
///
/// let (mut pads, mut queue) = (Gamepads::open(), InputQueue::default());
/// pads.poll(|event| queue.push(event));
/// pads.rumble(Rumble::new(0, 0.5, 0.1));
/// ```
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// Whether the pads that were there at the start have been reported.
    announced: bool,
    ignore_list: IgnoreList,
    slots: Slots<GamepadId>,
    /// gilrs reports a stick one axis at a time.
    sticks: [[Vec2; 2]; MAX_PADS],
    /// An effect plays only while it is kept.
    effects: [Option<ff::Effect>; MAX_PADS],
}

impl Gamepads {
    /// Starts watching for pads. If the system will not allow it, logs a warning and finds none.
    pub fn open() -> Self {
        // The default filters include a dead zone, and the queue has its own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        Self {
            gilrs: gilrs.inspect_err(|error| log::warn!("running without gamepads: {error}")).ok(),
            announced: false,
            ignore_list: IgnoreList::from_env(),
            slots: Slots::new(),
            sticks: Default::default(),
            effects: Default::default(),
        }
    }

    /// Calls `emit` with everything that the pads did since the last call. It does not wait.
    pub fn poll(&mut self, mut emit: impl FnMut(InputEvent)) {
        if !std::mem::replace(&mut self.announced, true) {
            let pads = self.gilrs.iter().flat_map(Gilrs::gamepads);
            for device in pads.map(|(device, _)| device).collect::<Vec<_>>() {
                self.connect(device, &mut emit);
            }
        }
        while let Some(gilrs::Event { id, event, .. }) = self.next_event() {
            if event == EventType::Connected {
                self.connect(id, &mut emit);
            } else if let Some(directions) = self.dpad_axis(id, event) {
                directions.into_iter().for_each(&mut emit);
            } else {
                self.translate(id, event).map(&mut emit);
            }
        }
    }

    /// Plays `rumble`, timed to about a twentieth of a second. An empty slot, or a pad with no
    /// motors, ignores it.
    pub fn rumble(&mut self, rumble: Rumble) {
        let (Some(gilrs), Some(device)) = (&mut self.gilrs, self.slots.device(rumble.slot()))
        else {
            return;
        };
        self.effects[rumble.slot()] = play(gilrs, device, rumble)
            .inspect_err(|error| log::debug!("pad {} cannot rumble: {error}", rumble.slot()))
            .ok();
    }

    fn next_event(&mut self) -> Option<gilrs::Event> {
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        // The filter looks at gilrs's record of the d-pad, which has not seen what it made.
        gilrs.update(&event);
        Some(event)
    }

    fn connect(&mut self, device: GamepadId, emit: &mut impl FnMut(InputEvent)) {
        self.ignore_list.notice(self.model(device));
        for slot in 0..MAX_PADS {
            if let Some(ignored) = self.slots.device(slot).filter(|&it| !self.is_allowed(it)) {
                self.translate(ignored, EventType::Disconnected).map(&mut *emit);
            }
        }
        if self.is_allowed(device) {
            self.slots.connect(device).map(InputEvent::PadConnected).map(emit);
        }
    }

    fn is_allowed(&self, device: GamepadId) -> bool {
        self.ignore_list.allows(self.model(device))
    }

    fn model(&self, device: GamepadId) -> Option<Model> {
        let pad = self.gilrs.as_ref()?.gamepad(device);
        pad.vendor_id().zip(pad.product_id())
    }

    /// Both directions of an axis, if `event` is from a d-pad that is wired as two.
    fn dpad_axis(&self, device: GamepadId, event: EventType) -> Option<[InputEvent; 2]> {
        use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp};
        let EventType::ButtonChanged(button, travel, _) = event else { return None };
        let (slot, pad) = (self.slots.slot(device)?, self.gilrs.as_ref()?.gamepad(device));
        let is_mapped = |direction| {
            [DPadLeft, DPadRight, DPadUp, DPadDown]
                .into_iter()
                .any(|it| pad_button(it) == Some(direction) && pad.button_code(it).is_some())
        };
        let ends = dpad::split_axis(pad_button(button)?, travel, is_mapped)?;
        Some(ends.map(|(button, down)| InputEvent::PadButton { slot, button, down }))
    }

    fn translate(&mut self, device: GamepadId, event: EventType) -> Option<InputEvent> {
        let slot = self.slots.slot(device)?;
        Some(match event {
            EventType::Disconnected => {
                self.slots.disconnect(device);
                (self.sticks[slot], self.effects[slot]) = Default::default();
                InputEvent::PadDisconnected(slot)
            }
            // Every press and release comes with one of these, which a trigger's travel does too.
            EventType::ButtonChanged(button, value, _) => {
                let button = pad_button(button)?;
                match button.trigger() {
                    Some(side) => InputEvent::Trigger { slot, side, value },
                    None => InputEvent::PadButton { slot, button, down: value >= 0.5 },
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                let (side, component, value) = match axis {
                    Axis::LeftStickX => (Side::Left, 0, value),
                    Axis::LeftStickY => (Side::Left, 1, -value),
                    Axis::RightStickX => (Side::Right, 0, value),
                    Axis::RightStickY => (Side::Right, 1, -value),
                    _ => return None,
                };
                let stick = &mut self.sticks[slot][side as usize];
                stick[component] = value;
                InputEvent::Stick { slot, side, value: *stick }
            }
            _ => return None,
        })
    }
}

impl fmt::Debug for Gamepads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gamepads").field("slots", &self.slots).finish_non_exhaustive()
    }
}

fn play(gilrs: &mut Gilrs, device: GamepadId, rumble: Rumble) -> Result<ff::Effect, ff::Error> {
    let length = Ticks::from_ms(((rumble.seconds() * 1000.0) as u32).max(1));
    let magnitude = |strength: f32| {
        if rumble.seconds() > 0.0 { (strength * f32::from(u16::MAX)) as u16 } else { 0 }
    };
    let motor = |kind| BaseEffect {
        kind,
        scheduling: Replay { play_for: length, ..Replay::default() },
        ..BaseEffect::default()
    };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.strong()) }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.weak()) }))
        .repeat(Repeat::For(length))
        .gamepads(&[device])
        .finish(gilrs)?;
    effect.play()?;
    Ok(effect)
}

fn pad_button(button: gilrs::Button) -> Option<PadButton> {
    use gilrs::Button;
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}
