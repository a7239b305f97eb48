use std::process::Command;

use tempfile::TempDir;

use crate::process::output;
use crate::{Picture, Process, Window, no_display, wait_for_some};

/// A private 1920x1080 X11 screen with a window manager, a keyboard and a mouse.
///
/// Keys have X's names (`space`, `Left`, `Return`, `Escape`, `a`), or are a key code for a position
/// (`25` is where QWERTY has W). They go to the window that was [activated](Window::activate).
#[derive(Debug)]
pub struct Desktop {
    _manager: Process,
    _server: Process,
    display: Display,
    home: TempDir,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MouseButton {
    Left = 1,
    Middle = 2,
    Right = 3,
    WheelUp = 4,
    WheelDown = 5,
}

impl Desktop {
    /// Starts Xvfb on a free display, and openbox on it.
    pub fn start() -> Self {
        let home = crate::scratch();
        let mut server = Process::spawn(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' ')),
        );
        let display = Display(format!(":{}", server.wait_for_line("")));
        let mut manager = Process::spawn(
            display
                .command("openbox")
                .args(["--sm-disable", "--startup", "echo managing"])
                .env("HOME", home.path())
                .env_remove("XDG_CONFIG_HOME"),
        );
        manager.wait_for_line("managing");
        Self { _manager: manager, _server: server, display, home }
    }

    /// Makes `command` open its windows here.
    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        no_display(command).env("DISPLAY", &self.display.0).env("XDG_RUNTIME_DIR", self.home.path())
    }

    /// Waits for a window whose title contains `title`.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window {
        wait_for_some(&format!("a window named {title:?}"), || {
            self.find(|_, name| name.contains(title))
        })
    }

    /// Waits for a window of `process`, which may not have drawn anything yet.
    #[track_caller]
    pub fn window_of(&self, process: &mut Process) -> Window {
        let id = process.id().to_string();
        process.wait_for_some("its window", |_| self.find(|owner, _| owner == id))
    }

    /// Presses a key and holds it. X repeats it, as it would for a player.
    pub fn key_down(&self, key: &str) {
        self.display.xdotool(&["keydown", key]);
    }

    /// Releases a key.
    pub fn key_up(&self, key: &str) {
        self.display.xdotool(&["keyup", key]);
    }

    /// Presses and releases a key, a few milliseconds apart.
    pub fn tap(&self, key: &str) {
        self.display.xdotool(&["key", key]);
    }

    /// Presses a mouse button and holds it.
    pub fn mouse_down(&self, button: MouseButton) {
        self.mouse("mousedown", button);
    }

    /// Releases a mouse button.
    pub fn mouse_up(&self, button: MouseButton) {
        self.mouse("mouseup", button);
    }

    /// Presses and releases a mouse button. winit reports a click of the wheel as two events.
    pub fn click(&self, button: MouseButton) {
        self.mouse("click", button);
    }

    /// Moves the mouse by so many pixels, which also gives raw motion.
    pub fn move_mouse_by(&self, x: i32, y: i32) {
        self.display.xdotool(&["mousemove_relative", "--", &x.to_string(), &y.to_string()]);
    }

    /// Changes the keyboard layout, to `fr` or `us` say.
    pub fn set_layout(&self, layout: &str) {
        output(self.display.command("setxkbmap").arg(layout));
    }

    /// The whole screen.
    pub fn screenshot(&self) -> Picture {
        self.display.capture("root")
    }

    fn mouse(&self, action: &str, button: MouseButton) {
        self.display.xdotool(&[action, &(button as u8).to_string()]);
    }

    /// The first window whose process id and title are `wanted`.
    fn find(&self, wanted: impl Fn(&str, &str) -> bool) -> Option<Window> {
        // wmctrl fails while there are no windows, or if one closes under it.
        let mut list = Process::spawn(self.display.command("wmctrl").arg("-lp"));
        list.wait();
        list.stdout().lines().find_map(|line| {
            let words: Vec<_> = line.split_whitespace().collect();
            let [id, _desktop, owner, _host, title @ ..] = &words[..] else { return None };
            wanted(owner, &title.join(" ")).then(|| Window::new(self.display.clone(), id))
        })
    }
}

/// The name of an X display, and the tools that act on it.
#[derive(Clone, Debug)]
pub(crate) struct Display(String);

impl Display {
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.0).env("LC_ALL", "C.UTF-8");
        command
    }

    pub(crate) fn text(&self, program: &str, args: &[&str]) -> String {
        String::from_utf8_lossy(&output(self.command(program).args(args))).trim_end().to_owned()
    }

    pub(crate) fn xdotool(&self, args: &[&str]) -> String {
        self.text("xdotool", args)
    }

    pub(crate) fn capture(&self, window: &str) -> Picture {
        Picture::printed_by(self.command("import").args(["-silent", "-window", window]))
    }
}
