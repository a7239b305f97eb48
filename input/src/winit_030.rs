//! The one place that names winit.

use glam::Vec2;
use winit::event::{self, DeviceEvent, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event::{Touch, TouchPhase};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::button::ButtonSet;
use crate::{InputEvent, Key, MAX_TOUCHES, MouseButton};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

/// Turns the events of winit 0.30 into [`InputEvent`]s. Give it every window and device event.
///
/// Positions come out in physical pixels. Compositions arrive only after
/// `Window::set_ime_allowed(true)`.
///
/// ```
/// use bluetick_input::{InputQueue, WinitAdapter};
/// use winit::event::WindowEvent;
///
/// let (mut adapter, mut queue) = (WinitAdapter::default(), InputQueue::default());
/// adapter.window_event(&WindowEvent::Focused(false), |event| queue.push(event));
/// ```
#[derive(Clone, Debug, Default)]
pub struct WinitAdapter {
    /// Down since before the window had the focus. X11 gives their first repeat as a new press.
    inherited: ButtonSet,
    /// Control or Command is down, so letters are a shortcut and not text.
    shortcut: bool,
    /// X11 reports a wheel that is wired as a button twice a notch, going down and coming up.
    wheel_coming_up: bool,
    /// The system's name for each finger that is down.
    fingers: [Option<(event::DeviceId, u64)>; MAX_TOUCHES],
}

impl WinitAdapter {
    /// Calls `emit` with each input event that `event` amounts to.
    pub fn window_event(&mut self, event: &WindowEvent, mut emit: impl FnMut(InputEvent)) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key_event(event, *is_synthetic, emit);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                // Control with Alt is AltGr on Windows, and does type.
                self.shortcut = held.super_key() || held.control_key() && !held.alt_key();
            }
            WindowEvent::Ime(Ime::Commit(text)) => emit(InputEvent::Text(text.clone())),
            WindowEvent::Ime(Ime::Preedit(text, range)) => {
                emit(InputEvent::Composition { text: text.clone(), caret: range.map(|it| it.1) });
            }
            WindowEvent::Ime(Ime::Disabled) => {
                emit(InputEvent::Composition { text: String::new(), caret: None });
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = mouse_button(*button) {
                    emit(InputEvent::MouseButton { button, down: state.is_pressed() });
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                emit(InputEvent::CursorMoved(Vec2::new(position.x as f32, position.y as f32)));
            }
            WindowEvent::CursorLeft { .. } => emit(InputEvent::CursorLeft),
            // The notch that set this may have been over another window.
            WindowEvent::CursorEntered { .. } => self.wheel_coming_up = false,
            WindowEvent::MouseWheel { .. } if self.wheel_coming_up => self.wheel_coming_up = false,
            WindowEvent::MouseWheel { delta, .. } => emit(InputEvent::Wheel(match *delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
                MouseScrollDelta::PixelDelta(by) => {
                    Vec2::new(by.x as f32, by.y as f32) / PIXELS_A_NOTCH
                }
            })),
            WindowEvent::Touch(touch) => self.touch(touch, emit),
            WindowEvent::Focused(false) => {
                *self = Self::default();
                emit(InputEvent::FocusLost);
            }
            _ => {}
        }
    }

    /// Calls `emit` with each input event that `event` amounts to.
    pub fn device_event(&mut self, event: &DeviceEvent, mut emit: impl FnMut(InputEvent)) {
        match *event {
            DeviceEvent::MouseMotion { delta: (x, y) } => {
                emit(InputEvent::MouseMotion(Vec2::new(x as f32, y as f32)));
            }
            // winit asks X11 which keys are down when it gets round to a change of focus, so after a
            // stall it counts keys that were pressed since. Only a real press has a raw event.
            DeviceEvent::Key(ref raw) if raw.state.is_pressed() => {
                if let Some(key) = key(raw.physical_key) {
                    self.inherited.set(key.into(), false);
                }
            }
            // Elsewhere these numbers are ordinary buttons.
            DeviceEvent::Button { button: 4..=7, state }
                if cfg!(all(unix, not(target_vendor = "apple"))) =>
            {
                self.wheel_coming_up = state == ElementState::Released;
            }
            _ => {}
        }
    }

    /// A finger takes the lowest number that is free.
    fn touch(&mut self, touch: &Touch, mut emit: impl FnMut(InputEvent)) {
        let name = Some((touch.device_id, touch.id));
        let find = |wanted| self.fingers.iter().position(|finger| *finger == wanted);
        let free = find(None).filter(|_| touch.phase == TouchPhase::Started);
        let Some(finger) = find(name).or(free) else { return };
        let position = Vec2::new(touch.location.x as f32, touch.location.y as f32);
        match touch.phase {
            TouchPhase::Started => emit(InputEvent::TouchDown { finger, position }),
            TouchPhase::Moved => emit(InputEvent::TouchMoved { finger, position }),
            TouchPhase::Ended => {
                emit(InputEvent::TouchMoved { finger, position });
                emit(InputEvent::TouchUp(finger));
            }
            TouchPhase::Cancelled => emit(InputEvent::TouchCancelled(finger)),
        }
        let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
        self.fingers[finger] = name.filter(|_| is_down);
    }

    fn key_event(&mut self, event: &KeyEvent, synthetic: bool, mut emit: impl FnMut(InputEvent)) {
        let down = event.state.is_pressed();
        if let Some(key) = key(event.physical_key) {
            if !down || synthetic {
                self.inherited.set(key.into(), down);
            }
            if !down {
                emit(InputEvent::Key { key, down });
            } else if !event.repeat && !self.inherited.contains(key.into()) {
                // The keypad's 1 must not be mistaken for the 1 above the letters.
                if let Some(label) = label(event).filter(|_| !key.name().starts_with("Numpad")) {
                    emit(InputEvent::KeyLabel { key, label });
                }
                emit(InputEvent::Key { key, down });
            }
        }
        if let Some(text) = event.text.as_ref().filter(|_| down && !synthetic && !self.shortcut) {
            emit(InputEvent::Text(text.to_string()));
        }
    }
}

fn label(event: &KeyEvent) -> Option<char> {
    let unshifted = std::cfg_select! {
        any(target_family = "wasm", target_os = "android", target_os = "ios") => {
            event.logical_key.clone()
        }
        _ => {{
            use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
            event.key_without_modifiers()
        }}
    };
    match unshifted {
        winit::keyboard::Key::Character(text) => text.chars().next(),
        winit::keyboard::Key::Dead(accent) => accent,
        _ => None,
    }
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

fn key(key: PhysicalKey) -> Option<Key> {
    macro_rules! keys {
        ($($theirs:ident as $ours:ident),*; $($same:ident),*) => {
            match key {
                $(PhysicalKey::Code(KeyCode::$theirs) => Some(Key::$ours),)*
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    keys! {
        KeyA as A, KeyB as B, KeyC as C, KeyD as D, KeyE as E, KeyF as F, KeyG as G, KeyH as H,
        KeyI as I, KeyJ as J, KeyK as K, KeyL as L, KeyM as M, KeyN as N, KeyO as O, KeyP as P,
        KeyQ as Q, KeyR as R, KeyS as S, KeyT as T, KeyU as U, KeyV as V, KeyW as W, KeyX as X,
        KeyY as Y, KeyZ as Z, ArrowRight as Right, ArrowLeft as Left, ArrowDown as Down,
        ArrowUp as Up;
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Enter,
        Escape, Backspace, Tab, Space, Minus, Equal, BracketLeft, BracketRight, Backslash,
        Semicolon, Quote, Backquote, Comma, Period, Slash, CapsLock, F1, F2, F3, F4, F5, F6, F7,
        F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete,
        End, PageDown, NumLock, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd,
        NumpadEnter, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8,
        Numpad9, Numpad0, NumpadDecimal, IntlBackslash, ContextMenu, NumpadEqual, F13, F14, F15,
        F16, F17, F18, F19, F20, F21, F22, F23, F24, NumpadComma, IntlRo, KanaMode, IntlYen,
        Convert, NonConvert, Lang1, Lang2, ControlLeft, ShiftLeft, AltLeft, SuperLeft,
        ControlRight, ShiftRight, AltRight, SuperRight
    }
}
