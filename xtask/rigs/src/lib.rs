//! Real windows, sound and gamepads for tests, with no hardware.
