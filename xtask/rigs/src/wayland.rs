use std::process::Command;

use tempfile::TempDir;

use crate::{Desktop, Process, Window, no_display};

/// A 1280x720 Wayland compositor in a window of a [`Desktop`], whose keys and mouse reach it. A
/// client fills it, and can draw only with Vulkan.
#[derive(Debug)]
pub struct Wayland {
    weston: Process,
    window: Window,
    sockets: TempDir,
}

impl Wayland {
    /// Starts Weston and gives it the keyboard.
    pub fn start(desktop: &Desktop) -> Self {
        let sockets = crate::scratch();
        let mut weston = Process::spawn(
            desktop
                .apply(&mut Command::new("weston"))
                .args(["--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman"])
                .args(["--no-config", "--idle-time=0", "--socket=wayland"])
                .args(["--width=1280", "--height=720"])
                .env("XDG_RUNTIME_DIR", sockets.path()),
        );
        weston.wait_for("Weston's socket", || sockets.path().join("wayland").exists());
        let window = desktop.window("Weston");
        window.activate();
        Self { weston, window, sockets }
    }

    /// Makes `command` open its windows here, and hides X11 from it.
    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        no_display(command)
            .env("WAYLAND_DISPLAY", "wayland")
            .env("XDG_RUNTIME_DIR", self.sockets.path())
    }

    /// Ends the compositor under its clients.
    pub fn kill(&mut self) {
        self.weston.kill();
    }

    /// The compositor's window, for screenshots and the mouse.
    pub fn window(&self) -> &Window {
        &self.window
    }
}
