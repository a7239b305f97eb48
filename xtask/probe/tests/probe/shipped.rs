//! What a player gets from a shipped build. The variable stands in for `ship`.

use crate::*;
#[cfg(target_os = "linux")]
use std::fs;

const NAME: &str = "-The <Probe>";

fn shipped(folder: &TempDir, flags: &str) -> Command {
    let mut command = probe(folder, flags);
    no_sound(&mut command).env("BLUETICK_SHIPPED", NAME).env("XDG_STATE_HOME", folder.path());
    command
}

fn kept(folder: &TempDir, file: &str) -> PathBuf {
    folder.path().join("bluetick/Probe").join(file)
}

/// Closes the dialog, and gives the arguments of the program that showed it.
#[cfg(target_os = "linux")]
fn dismiss(desktop: &Desktop, game: &mut Process) -> String {
    let dialog = desktop.window(NAME);
    let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", game.id())).unwrap();
    let said = fs::read_to_string(format!("/proc/{}/cmdline", children.trim())).unwrap();
    assert!(game.is_running());
    dialog.close();
    said
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a desktop"]
fn a_failure_is_shown_and_logged_and_its_recording_repeats_it() {
    let desktop = Desktop::start();
    for (flags, status, cause) in [
        ("--fail-at 9", 1, "the probe was told to fail"),
        ("--panic-at 9", 101, "the probe was told to panic"),
        ("--panic-at 9 --loop-thread", 101, "the probe was told to panic"),
    ] {
        let folder = folder();
        let mut game = Process::spawn(desktop.apply(shipped(&folder, flags).arg("--hang-at=5")));
        game.wait_for_line("hanging");
        let window = desktop.window_of(&mut game);
        game.send_line("");
        game.wait_for("its window to go", || !window.is_visible());
        let said = dismiss(&desktop, &mut game);
        let (log, recording) = (kept(&folder, "last-run.log"), kept(&folder, "last-run.btr"));
        for part in [cause, log.to_str().unwrap(), recording.to_str().unwrap()] {
            assert!(said.contains(part), "{said}");
        }
        assert_eq!(game.wait().code(), Some(status));

        let mut replay = shipped(&folder, "--headless --replay");
        let mut replay = Process::spawn(replay.arg(&recording));
        replay.close_stdin();
        let replayed = Ended::of(&mut replay);
        assert!(replayed.status == Some(status) && replayed.stderr.contains(cause), "{replayed:?}");
        assert!(fs::read_to_string(log).unwrap().contains(cause));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a desktop"]
fn the_run_before_is_kept_and_a_folder_that_cannot_be_written_stops_no_game() {
    let (desktop, folder) = (Desktop::start(), folder());
    let play = |flags| Live::of(&desktop, &folder, &mut shipped(&folder, flags)).close();
    let summaries = ["--seed 1", "--seed 2"].map(play);
    for (file, played) in ["previous-run.btr", "last-run.btr"].into_iter().zip(summaries) {
        let flags = format!("--headless --replay bluetick/Probe/{file}");
        assert_eq!(without_display(&folder, &flags).summary(), played.summary());
    }
    assert!(fs::read_to_string(kept(&folder, "last-run.log")).unwrap().contains("WARN"));

    fs::remove_dir_all(folder.path().join("bluetick")).unwrap();
    fs::write(folder.path().join("bluetick"), "").unwrap();
    let ended = play("");
    assert!(ended.status == Some(0) && ended.stderr.contains("there is no log"), "{ended:?}");
}

#[test]
fn a_run_with_no_player_keeps_nothing_and_shows_nothing() {
    let folder = folder();
    let mut command = shipped(&folder, "--headless --fail-at 3");
    Ended::of(&mut Process::spawn(&mut command)).failed(1, "told to fail");
    assert!(!kept(&folder, "").exists());
}
