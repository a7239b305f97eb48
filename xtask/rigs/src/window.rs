use crate::desktop::Display;
use crate::{Picture, wait_for};

/// A window on a [`Desktop`](crate::Desktop). A method returns once the window manager has acted,
/// which may be before the program has heard of it.
#[derive(Clone, Debug)]
pub struct Window {
    display: Display,
    id: String,
}

impl Window {
    pub(crate) fn new(display: Display, id: &str) -> Self {
        Self { display, id: id.to_owned() }
    }

    /// Raises it and gives it the keyboard.
    pub fn activate(&self) {
        wait_for("the window to take the focus", || {
            self.display.text("wmctrl", &["-i", "-a", &self.id]);
            self.has_focus()
        });
    }

    /// The top left corner of its inside, on the desktop.
    pub fn position(&self) -> (i32, i32) {
        let info = self.display.text("xwininfo", &["-id", &self.id]);
        let part = |label| info.split_once(label)?.1.split_whitespace().next()?.parse().ok();
        part("Absolute upper-left X:").zip(part("Absolute upper-left Y:")).expect("a position")
    }

    /// Moves its frame to another place.
    pub fn move_to(&self, x: i32, y: i32) {
        self.display.xdotool(&["windowmove", "--sync", &self.id, &x.to_string(), &y.to_string()]);
    }

    /// Whether keys go to it.
    pub fn has_focus(&self) -> bool {
        let focus = self.display.xdotool(&["getwindowfocus", "-f"]);
        focus.parse::<u32>().is_ok_and(|focus| format!("{focus:#010x}") == self.id)
    }

    /// Its title.
    pub fn title(&self) -> String {
        self.display.xdotool(&["getwindowname", &self.id])
    }

    /// The width and height of its contents, in pixels.
    pub fn size(&self) -> (u32, u32) {
        let geometry = self.display.xdotool(&["getwindowgeometry", "--shell", &self.id]);
        let field = |name| {
            let value = geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
            value.expect("xdotool gave no size")
        };
        (field("WIDTH="), field("HEIGHT="))
    }

    /// Resizes its contents.
    pub fn resize(&self, width: u32, height: u32) {
        self.display.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
        wait_for("the window to take its new size", || self.size() == (width, height));
    }

    /// Hides it, which also takes the focus away.
    pub fn minimise(&self) {
        self.display.xdotool(&["windowminimize", &self.id]);
        wait_for("the window to be hidden", || !self.is_visible());
    }

    /// Shows and activates it after [`minimise`](Self::minimise).
    pub fn restore(&self) {
        self.activate();
        wait_for("the window to be shown", || self.is_visible());
    }

    /// Whether it is on the screen.
    pub fn is_visible(&self) -> bool {
        // xwininfo fails if the window is gone, or goes under it.
        let mut info =
            crate::Process::spawn(self.display.command("xwininfo").args(["-id", &self.id]));
        info.wait().success() && info.stdout().contains("IsViewable")
    }

    /// Asks it to close, as its close button does.
    pub fn close(&self) {
        self.display.text("wmctrl", &["-i", "-c", &self.id]);
    }

    /// Puts the mouse on a pixel of its contents, counted from the top left.
    pub fn move_mouse_to(&self, x: u32, y: u32) {
        self.display.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    /// Its contents, as a player sees them.
    pub fn screenshot(&self) -> Picture {
        self.display.capture(&self.id)
    }

    /// Takes screenshots until one is `wanted`, and returns that one.
    #[track_caller]
    pub fn wait_for_picture(&self, what: &str, wanted: impl Fn(&Picture) -> bool) -> Picture {
        crate::wait_for_some(what, || Some(self.screenshot()).filter(&wanted))
    }
}
