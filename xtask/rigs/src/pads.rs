use std::process::Command;

use tempfile::TempDir;

use crate::Process;

/// Virtual Xbox 360 pads, numbered from 0, that a program finds through its real udev and evdev
/// code. They can be plugged in before it starts, or while it runs.
///
/// Of two plugs or unplugs between its polls, gilrs holds the second back, so wait until the
/// program has seen each one.
#[derive(Debug)]
pub struct Pads {
    server: Process,
    devices: String,
    _home: TempDir,
}

/// A button, with its evdev code. Linux calls the Xbox pad's X button north and Y west, and
/// gilrs's mapping for the pad puts them back; the names here are places on the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PadButton {
    South = 0x130,
    East = 0x131,
    West = 0x133,
    North = 0x134,
    LeftBumper = 0x136,
    RightBumper = 0x137,
    Select = 0x13A,
    Start = 0x13B,
    Mode = 0x13C,
    LeftStick = 0x13D,
    RightStick = 0x13E,
}

/// An axis, with its evdev code. Right and down are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PadAxis {
    LeftX = 0,
    LeftY = 1,
    LeftTrigger = 2,
    RightX = 3,
    RightY = 4,
    RightTrigger = 5,
    DpadX = 16,
    DpadY = 17,
}

impl Pads {
    /// Starts a machine with no pad plugged in.
    pub fn start() -> Self {
        let home = crate::scratch();
        let mut server = Process::spawn(
            // The system's Python is the one that has the `gi` module.
            Command::new("umockdev-wrapper")
                .args(["/usr/bin/python3", "-c", include_str!("pads.py")])
                .env("TMPDIR", home.path()),
        );
        let devices = server.wait_for_line("");
        Self { server, devices, _home: home }
    }

    /// Makes `command` see these pads and no others.
    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("LD_PRELOAD", "libumockdev-preload.so.0").env("UMOCKDEV_DIR", &self.devices)
    }

    /// Plugs a pad in, for the first time or again.
    pub fn plug(&mut self, pad: u8) {
        self.send_command(&format!("plug {pad}"));
    }

    /// Plugs in a new pad that gives this USB vendor and product as its own.
    pub fn plug_model(&mut self, pad: u8, vendor: u16, product: u16) {
        self.send_command(&format!("plug {pad} {vendor} {product}"));
    }

    /// Pulls a pad out.
    pub fn unplug(&mut self, pad: u8) {
        self.send_command(&format!("unplug {pad}"));
    }

    /// Presses a button and holds it.
    pub fn press(&mut self, pad: u8, button: PadButton) {
        self.send_command(&format!("key {pad} {} 1", button as u16));
    }

    /// Releases a button.
    pub fn release(&mut self, pad: u8, button: PadButton) {
        self.send_command(&format!("key {pad} {} 0", button as u16));
    }

    /// Moves an axis: a stick from -1 to 1, a trigger from 0 to 1, the d-pad to -1, 0 or 1.
    pub fn set_axis(&mut self, pad: u8, axis: PadAxis, value: f32) {
        let full = match axis {
            PadAxis::LeftTrigger | PadAxis::RightTrigger => 255.0,
            PadAxis::DpadX | PadAxis::DpadY => 1.0,
            _ => 32768.0,
        };
        self.send_command(&format!("abs {pad} {} {}", axis as u16, (value * full).round() as i16));
    }

    /// Each change that the program has made to a pad's strong and weak motors, oldest first.
    /// Full power is 65535.
    pub fn rumbles(&self, pad: u8) -> Vec<(u16, u16)> {
        let prefix = format!("rumble {pad} ");
        let motors = |line: &str| {
            let (strong, weak) = line.strip_prefix(&prefix)?.split_once(' ')?;
            Some((strong.parse().ok()?, weak.parse().ok()?))
        };
        self.server.stdout().lines().filter_map(motors).collect()
    }

    fn send_command(&mut self, line: &str) {
        self.server.send_line(line);
        self.server.wait_for_line("done");
    }
}
