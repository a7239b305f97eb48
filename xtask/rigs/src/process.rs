use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::wait::{PATIENCE, poll, wait_for_some};

/// A running program whose output is gathered. Dropping it ends the program, and shows that
/// output if the test is failing.
#[derive(Debug)]
pub struct Process {
    child: Child,
    name: String,
    logs: TempDir,
    lines_seen: usize,
}

impl Process {
    /// Starts `command`, taking over its three standard streams.
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        let name = command.get_program().to_string_lossy().into_owned();
        // Files, unlike pipes, never fill up and block the program.
        let logs = crate::scratch();
        let log = |name| File::create(logs.path().join(name)).expect("cannot create a log");
        match command.stdin(Stdio::piped()).stdout(log("out")).stderr(log("err")).spawn() {
            Ok(child) => Self { child, name, logs, lines_seen: 0 },
            Err(error) => {
                panic!("cannot start {name}: {error}; `cargo xtask test` installs the rigs")
            }
        }
    }

    /// The process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Its standard output so far.
    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.log("out")).into_owned()
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.log("err")).into_owned()
    }

    /// Writes a line to its standard input.
    #[track_caller]
    pub fn send_line(&mut self, line: &str) {
        let stdin = self.child.stdin.as_mut().expect("standard input is closed");
        stdin.write_all(format!("{line}\n").as_bytes()).expect("cannot write to the program");
    }

    /// Closes its standard input.
    pub fn close_stdin(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for a whole line of standard output that contains `text`, and returns it. Each call
    /// looks only after the line that the last call found.
    #[track_caller]
    pub fn wait_for_line(&mut self, text: &str) -> String {
        let (index, line) = self.wait_for_some(&format!("a line with {text:?}"), |process| {
            let stdout = process.stdout();
            let mut lines = stdout.split_inclusive('\n').enumerate().skip(process.lines_seen);
            let (index, line) = lines.find(|(_, l)| l.ends_with('\n') && l.contains(text))?;
            Some((index, line.trim_end().to_owned()))
        });
        self.lines_seen = index + 1;
        line
    }

    /// Waits until its standard error contains `text`.
    #[track_caller]
    pub fn wait_for_stderr(&mut self, text: &str) {
        let what = format!("{text:?} on standard error");
        self.wait_for_some(&what, |process| process.stderr().contains(text).then_some(()));
    }

    /// Like [`wait_for`](crate::wait_for), but fails at once if the program exits first.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, mut condition: impl FnMut() -> bool) {
        self.wait_for_some(what, |_| condition().then_some(()));
    }

    /// Like [`wait_for_some`](crate::wait_for_some), but fails at once if the program exits first.
    #[track_caller]
    pub fn wait_for_some<T>(
        &mut self,
        what: &str,
        mut attempt: impl FnMut(&Self) -> Option<T>,
    ) -> T {
        let outcome = wait_for_some(what, || {
            // Asked first, so that the attempt sees all that the program did before it exited.
            let exited = self.status();
            attempt(self).map(Ok).or(exited.map(Err))
        });
        match outcome {
            Ok(value) => value,
            Err(status) => panic!("{} ended ({status}) while we waited for {what}", self.name),
        }
    }

    /// Whether it has not exited yet.
    pub fn is_running(&mut self) -> bool {
        self.status().is_none()
    }

    /// Waits for it to exit.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        self.wait_within(PATIENCE)
    }

    /// Waits for it to exit, and fails if that takes longer than `limit`.
    #[track_caller]
    pub fn wait_within(&mut self, limit: Duration) -> ExitStatus {
        match poll(limit, || self.status()) {
            Some(status) => status,
            None => panic!("{} is still running after {limit:?}", self.name),
        }
    }

    /// Waits for it to exit with status 0, and returns its standard output.
    #[track_caller]
    pub fn succeed(&mut self) -> String {
        let status = self.wait();
        assert!(status.success(), "{} failed ({status})", self.name);
        self.stdout()
    }

    /// Ends it with no chance to clean up, like `kill -9`.
    pub fn kill(&mut self) {
        // Either fails only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Asks it to end, as a service manager does, or with `interrupt` as Ctrl-C does.
    #[track_caller]
    pub fn terminate(&mut self, interrupt: bool) {
        let signal = if interrupt { "-INT" } else { "-TERM" };
        assert!(self.signal(signal), "cannot signal {}", self.name);
    }

    /// Freezes it until [`resume`](Self::resume).
    #[track_caller]
    pub fn hang(&mut self) {
        assert!(self.signal("-STOP"), "cannot stop {}", self.name);
    }

    /// Lets it go on after [`hang`](Self::hang).
    #[track_caller]
    pub fn resume(&mut self) {
        assert!(self.signal("-CONT"), "cannot resume {}", self.name);
    }

    /// The processor time that all its threads have used, to the nearest 10 ms.
    #[track_caller]
    pub fn cpu_time(&self) -> Duration {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id())).expect("it has exited");
        let (_, after_name) = stat.rsplit_once(") ").expect("a name in brackets");
        let user_and_system = after_name.split(' ').skip(11).take(2);
        let ticks: u64 = user_and_system.map(|n| n.parse::<u64>().expect("a number")).sum();
        Duration::from_millis(ticks * 10)
    }

    pub(crate) fn log(&self, name: &str) -> Vec<u8> {
        fs::read(self.logs.path().join(name)).expect("cannot read a log")
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("cannot ask after a child process")
    }

    fn signal(&mut self, signal: &str) -> bool {
        // Until the child is reaped, its id cannot belong to anything else.
        let id = self.id().to_string();
        self.is_running()
            && Command::new("kill").args([signal, &id]).status().is_ok_and(|s| s.success())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asking first lets a server remove its sockets.
        if self.signal("-TERM") {
            self.signal("-CONT");
            poll(Duration::from_secs(5), || self.status());
        }
        self.kill();
        if thread::panicking() {
            for (stream, text) in [("stdout", self.stdout()), ("stderr", self.stderr())] {
                let end = &text[text.floor_char_boundary(text.len().saturating_sub(4000))..];
                if !end.is_empty() && !end.contains('\0') {
                    eprintln!("---- {stream} of {} ----\n{end}", self.name);
                }
            }
        }
    }
}

/// Runs a tool that must succeed, and returns its standard output.
#[track_caller]
pub(crate) fn output(command: &mut Command) -> Vec<u8> {
    let mut tool = Process::spawn(command);
    assert!(tool.wait().success(), "{command:?} failed");
    tool.log("out")
}
