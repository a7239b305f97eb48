use std::process::{self, Command};
use std::{env, thread};

use crate::process::output;

const CHILD_VARIABLE: &str = "BLUETICK_RIG_CHILD";

/// A command that runs `body` in a process of its own, whose environment a rig can then set.
///
/// The command runs the current test again, and there this call runs `body` and exits. So call it
/// once, as the test's first statement. A panic in `body` fails the process, and what it prints
/// follows the test runner's "running 1 test". `body` is not on the main thread, so winit needs
/// `with_any_thread(true)`.
///
/// ```no_run
/// use bluetick_rigs::{Process, Sink, child};
///
/// let mut command = child(|| println!("open the sound device here"));
/// let sink = Sink::start();
/// Process::spawn(sink.apply(&mut command)).succeed();
/// ```
pub fn child(body: impl FnOnce()) -> Command {
    if env::var_os(CHILD_VARIABLE).is_some() {
        body();
        process::exit(0);
    }
    // The test runner names each thread after its test.
    let test = thread::current().name().unwrap_or_default().to_owned();
    let runner = || {
        let mut command = Command::new(env::current_exe().expect("cannot find the test binary"));
        command.args([&test, "--exact", "--include-ignored", "--quiet"]);
        command
    };
    // A name that matched no test would succeed without running anything.
    let found = !output(runner().arg("--list")).is_empty();
    assert!(found, "call `child` on the test's own thread, not on `{test}`");
    let mut command = runner();
    command.arg("--nocapture").env(CHILD_VARIABLE, "1");
    command
}
