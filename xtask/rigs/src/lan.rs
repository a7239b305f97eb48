use std::ffi::OsStr;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::Process;

/// Two network namespaces with a bad link between them, and no way out. WebRTC passes over
/// loopback, so its tests need this. It needs root.
#[derive(Debug)]
pub struct Lan {
    ends: [Process; 2],
    _folder: TempDir,
}

impl Lan {
    /// Of each side.
    pub const ADDRESSES: [&str; 2] = ["10.77.0.1", "10.77.0.2"];

    /// Each packet takes half of `round_trip`, give or take half of `jitter`.
    pub fn start(round_trip: Duration, jitter: Duration, loss: f32) -> Self {
        let folder = crate::scratch();
        let figures = [round_trip.as_secs_f32() / 2.0, jitter.as_secs_f32(), loss];
        let ends = [0, 1].map(|side| {
            let mut end = Command::new("unshare");
            end.args(["--net", "python3", "-c", include_str!("lan.py"), Self::ADDRESSES[side]]);
            end.args([side, 1 - side].map(|side| folder.path().join(side.to_string())));
            let mut end = Process::spawn(end.args(figures.map(|it| it.to_string())));
            end.wait_for_line("ready");
            end
        });
        Self { ends, _folder: folder }
    }

    /// Runs a program on side 0 or 1.
    pub fn command(&self, side: usize, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.arg(self.namespace(side)).arg(program);
        command
    }

    /// For [`Browser::start_with`](crate::Browser::start_with).
    pub fn move_browser(&self, side: usize, browser: &mut Command) {
        browser.env("BLUETICK_RIG_PREFIX", format!("nsenter {}", self.namespace(side)));
    }

    fn namespace(&self, side: usize) -> String {
        format!("--net=/proc/{}/ns/net", self.ends[side].id())
    }
}
