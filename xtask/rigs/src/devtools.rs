//! Chromium's DevTools protocol, over a pipe, so that no port is opened.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

use crate::PATIENCE;

#[derive(Debug)]
pub(crate) struct DevTools {
    chromium: Child,
    messages: Receiver<Value>,
    last_id: u64,
    /// What has come unasked, and has not been taken.
    events: Vec<Value>,
}

impl DevTools {
    /// A command for `chromium` that wants only its arguments. The protocol is on descriptors 3
    /// and 4, which only a shell can set up without `unsafe`.
    pub fn command() -> Command {
        let mut shell = Command::new("sh");
        let line = r#"exec $BLUETICK_RIG_PREFIX "${CHROMIUM:-chromium}" --remote-debugging-pipe "$@" 3<&0 4>&1 </dev/null >&2"#;
        shell.args(["-c", line, "sh"]);
        shell
    }

    pub fn start(command: &mut Command, log: &Path) -> Self {
        let log = File::create(log).expect("cannot create a log");
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn();
        let mut chromium = started.expect("cannot start a shell");
        let (sender, messages) = mpsc::channel();
        let output = BufReader::new(chromium.stdout.take().expect("it is piped"));
        thread::spawn(move || {
            let mut all =
                output.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            all.try_for_each(|message: Value| sender.send(message))
        });
        Self { chromium, messages, last_id: 0, events: Vec::new() }
    }

    /// Calls a method of a page's session, or with none, of the browser.
    #[track_caller]
    pub fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = session {
            request["sessionId"] = session.into();
        }
        // If Chromium has gone, waiting for the answer says so.
        _ = write!(self.chromium.stdin.as_mut().expect("it is piped"), "{request}\0");
        loop {
            let Ok(mut message) = self.messages.recv_timeout(PATIENCE) else {
                panic!("Chromium did not answer {method}; `cargo xtask test --web` installs it")
            };
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method} failed: {}", message["error"]);
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn take_events(&mut self) -> Vec<Value> {
        self.events.drain(..).chain(self.messages.try_iter()).collect()
    }
}

impl Drop for DevTools {
    fn drop(&mut self) {
        // It closes with its pipe, and takes its other processes along.
        self.chromium.stdin = None;
        if crate::wait::poll(PATIENCE / 8, || self.chromium.try_wait().ok()?).is_none() {
            _ = self.chromium.kill();
            _ = self.chromium.wait();
        }
    }
}
