//! Input for a [`Browser`]. It enters where a device's would, so the page takes it for a player's.

use serde_json::json;

use crate::Browser;

/// Each key's `code`, its `key`, and the number by which Chromium knows what it does by default.
const NAMED_KEYS: [(&str, &str, u32); 15] = [
    ("Backspace", "Backspace", 8),
    ("Enter", "Enter", 13),
    ("ControlLeft", "Control", 17),
    ("Escape", "Escape", 27),
    ("Space", " ", 32),
    ("PageDown", "PageDown", 34),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowRight", "ArrowRight", 39),
    ("ArrowDown", "ArrowDown", 40),
    ("F5", "F5", 116),
    ("Home", "Home", 36),
    ("F8", "F8", 119),
    ("F9", "F9", 120),
    ("F12", "F12", 123),
];

/// # Input
///
/// Places are in CSS pixels.
impl Browser {
    /// Presses and releases a key, by its `code`, such as `KeyA` or `Space`. `Ctrl+` may come first.
    pub fn tap(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// Presses or releases it.
    pub fn key(&mut self, code: &str, down: bool) {
        let (control, code) = code.strip_prefix("Ctrl+").map_or((false, code), |it| (true, it));
        let (key, number) = match (NAMED_KEYS.iter().find(|it| it.0 == code), code.as_bytes()) {
            (Some(&(_, key, number)), _) => (key.into(), number),
            (None, &[b'K', b'e', b'y', letter]) => (code[3..].to_lowercase(), letter.into()),
            _ => panic!("the rig has no key {code}"),
        };
        let event = json!({
            "type": if down { "keyDown" } else { "keyUp" },
            "code": code,
            "key": key,
            "text": if down && !control && key.len() == 1 { &*key } else { "" },
            "windowsVirtualKeyCode": number,
            "modifiers": if control { 2 } else { 0 },
        });
        self.call("Input.dispatchKeyEvent", event);
    }

    /// Moves the mouse.
    pub fn move_mouse_to(&mut self, x: f32, y: f32) {
        self.call("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": x, "y": y }));
    }

    /// Clicks the `left`, `middle` or `right` button.
    pub fn click(&mut self, button: &str, x: f32, y: f32) {
        self.move_mouse_to(x, y);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Turns the wheel, to scroll down by this much.
    pub fn scroll(&mut self, x: f32, y: f32, down: f32) {
        let event = json!({ "type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": down });
        self.call("Input.dispatchMouseEvent", event);
    }

    /// Puts fingers on these places, or with none, lifts them all.
    pub fn touch(&mut self, places: &[(f32, f32)]) {
        let point = |(id, &(x, y)): (usize, &(f32, f32))| json!({ "id": id, "x": x, "y": y });
        let points: Vec<_> = places.iter().enumerate().map(point).collect();
        let kind = if places.is_empty() { "touchEnd" } else { "touchStart" };
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }
}
