use std::process::Command;
use std::time::Duration;
use std::{env, io, thread};

use bluetick_rigs::{Process, child};

#[test]
fn a_child_has_its_own_environment_and_streams() {
    let mut command = child(|| {
        eprintln!("{}", env::var("GREETING").unwrap());
        io::stdin().lines().for_each(|line| println!("heard {}", line.unwrap()));
    });
    let mut process = Process::spawn(command.env("GREETING", "hello"));
    process.send_line("one");
    process.send_line("two");
    assert_eq!(process.wait_for_line("heard"), "heard one");
    assert_eq!(process.wait_for_line("heard"), "heard two");
    process.close_stdin();
    process.succeed();
    assert_eq!(process.stderr(), "hello\n");
}

#[test]
fn a_panic_fails_the_child() {
    let mut process = Process::spawn(&mut child(|| panic!("on purpose")));
    assert!(!process.wait().success());
    assert!(process.stderr().contains("on purpose"));
}

#[test]
fn a_child_that_would_run_no_test_is_refused() {
    assert!(thread::spawn(|| child(|| ())).join().is_err());
}

#[test]
#[should_panic = "while we waited for a line"]
fn a_wait_ends_with_the_program() {
    Process::spawn(&mut child(|| ())).wait_for_line("never");
}

#[test]
#[should_panic = "is still running after"]
fn a_wait_has_a_limit() {
    let mut command = child(|| thread::sleep(Duration::from_secs(600)));
    Process::spawn(&mut command).wait_within(Duration::from_millis(10));
}

#[test]
#[should_panic = "`cargo xtask test` installs the rigs"]
fn a_missing_program_fails() {
    Process::spawn(&mut Command::new("bluetick-no-such-program"));
}

#[test]
#[cfg(target_os = "linux")]
fn even_a_hung_program_ends_with_its_guard() {
    let mut process = Process::spawn(Command::new("sh").args(["-c", "while :; do :; done"]));
    process.wait_for_some("it to use the processor", |p| (!p.cpu_time().is_zero()).then_some(()));
    process.hang();
    let entry = format!("/proc/{}", process.id());
    drop(process);
    assert!(!std::fs::exists(entry).unwrap());
}
