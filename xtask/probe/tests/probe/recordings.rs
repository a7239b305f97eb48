use crate::*;

fn replay(folder: &TempDir) -> Ended {
    without_display(folder, "--headless --replay run")
}

fn record(flags: &str) -> (TempDir, Ended) {
    let folder = folder();
    std::fs::write(folder.path().join("s"), "10 down Left\n70 tap Space\n200 up Left").unwrap();
    let ended = without_display(&folder, &format!("--headless --script s --record run {flags}"));
    (folder, ended)
}

fn edit(folder: &TempDir, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(folder.path().join("run")).unwrap();
    change(&mut bytes);
    std::fs::write(folder.path().join("run"), bytes).unwrap();
}

#[test]
fn the_checksum_is_the_same_under_ticks_record_and_replay() {
    let flags = "--ticks 300 --seed 9 --rate 50 --tone";
    let (folder, recorded) = record(flags);
    let plain = without_display(&folder, &format!("--headless --script s {flags}"));
    assert_eq!(plain.summary(), recorded.summary());
    assert_eq!(replay(&folder).summary(), recorded.summary());

    let repeated = without_display(&folder, &format!("--headless --replay run {flags}"));
    assert_eq!(repeated.summary(), recorded.summary());
    without_display(&folder, "--headless --replay run --seed 1").failed(2, "--seed differs");
    assert!(
        without_display(&folder, "--headless --replay run --ticks 7")
            .summary()
            .starts_with("ticks=7 ")
    );
}

#[test]
fn a_planted_wall_clock_read_is_caught_at_its_tick() {
    let (folder, _) = record("--ticks 300 --cheat-at 119");
    replay(&folder).failed(1, "diverged at tick 119");
}

#[test]
fn a_panic_is_recorded_and_panics_again() {
    let (folder, recorded) = record("--panic-at 95");
    for ended in [recorded, replay(&folder)] {
        assert!(ended.status == Some(101) && ended.stderr.contains("told to panic"), "{ended:?}");
    }
    let before = without_display(&folder, "--headless --replay run --ticks 95");
    assert!(before.summary().starts_with("ticks=95 "));
}

#[test]
fn an_error_is_recorded_and_fails_again() {
    let (folder, recorded) = record("--fail-at 95");
    recorded.failed(1, "told to fail");
    replay(&folder).failed(1, "at tick 95: the probe was told to fail");
}

#[test]
fn a_truncated_recording_plays_as_far_as_it_is_whole_and_warns() {
    let (folder, _) = record("--ticks 600");
    edit(&folder, |bytes| bytes.truncate(bytes.len() / 2));
    let ended = replay(&folder);
    let ticks = ended.summary().split([' ', '=']).nth(1).unwrap();
    assert!((120..360).contains(&ticks.parse().unwrap()) && ended.stderr.contains("truncated"));
    let short = without_display(&folder, &format!("--headless --script s --ticks {ticks}"));
    assert_eq!(ended.summary(), short.summary());
}

#[test]
fn a_recording_that_is_cut_before_its_first_step_is_refused() {
    let (folder, _) = record("--ticks 1");
    let whole = std::fs::read(folder.path().join("run")).unwrap();
    for length in (1..whole.len()).step_by(7).chain([whole.len() - 1]) {
        edit(&folder, |bytes| *bytes = whole[..length].into());
        replay(&folder).failed(1, "before its first step");
    }
    without_display(&folder, "--headless --resume run").failed(1, "before its first step");
    assert!(replay(&record("--ticks 0").0).summary().starts_with("ticks=0 "));
}

#[test]
fn a_game_that_is_killed_in_a_step_has_recorded_that_steps_input() {
    let folder = folder();
    std::fs::write(folder.path().join("s"), "99 down Up\n100 down Left").unwrap();
    let flags = "--headless --script s --record run --hang-at 100";
    let mut game = Process::spawn(&mut probe(&folder, flags));
    game.wait_for_line("hanging");
    game.kill();

    let mut again = Process::spawn(&mut probe(&folder, "--headless --replay run --trace t"));
    again.wait_for_line("hanging");
    again.send_line("");
    assert!(Ended::of(&mut again).summary().starts_with("ticks=101 "));
    let trace = Trace::read(folder.path().join("t"));
    assert_eq!((trace.presses("Up"), trace.presses("Left")), (vec![99], vec![100]));
}

#[test]
fn a_damaged_recording_or_another_file_is_refused() {
    let (folder, _) = record("--ticks 600");
    edit(&folder, |bytes| *bytes.iter_mut().nth_back(200).unwrap() ^= 1);
    replay(&folder).failed(1, "cannot replay run: the recording is damaged");
    without_display(&folder, "--headless --replay s").failed(1, "not a Bluetick recording");
}

#[test]
#[ignore = "needs a display"]
fn a_kill_between_steps_leaves_a_recording_that_plays() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut live = Live::start(&desktop, &folder, "--record run");
    live.wait_steps(150);
    live.game.kill();
    let ended = replay(&folder);
    let ticks: usize = ended.summary().split([' ', '=']).nth(1).unwrap().parse().unwrap();
    assert!(live.trace().steps.len() <= ticks + 60, "{ended:?}");
}

#[test]
#[ignore = "needs a display"]
fn real_play_at_an_uneven_frame_rate_replays_headless() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut live = Live::start(&desktop, &folder, &format!("--record run --no-vsync {mode}"));
        desktop.key_down("Left");
        for key in ["space", "l", "a", "u", "p", "n", "n", "p", "r", "Down"] {
            desktop.tap(key);
            live.wait_frames(3);
        }
        live.game.wait_for_line("resized [500, 300]");
        desktop.key_up("Left");
        let played = live.close();
        let replayed = replay(&folder);
        assert_eq!(replayed.summary(), played.summary());
        assert_eq!(replayed.stdout, played.stdout, "it sees the same window events");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_replay_in_a_window_pauses_steps_and_speeds_up() {
    let (desktop, (folder, recorded)) = (Desktop::start(), record("--ticks 9000"));
    let mut live = Live::start(&desktop, &folder, "--replay run");
    desktop.tap("space");
    let is_still = |trace: &Trace| {
        trace
            .frames
            .iter()
            .rev()
            .take_while(|frame| frame.steps_before == trace.steps.len())
            .count()
            > 30
    };
    let paused_at = live.wait_for("the pause", is_still).steps.len();
    desktop.tap("Right");
    live.wait_for("one step", |trace| trace.steps.len() > paused_at);
    assert_eq!(live.wait_frames(10).steps.len(), paused_at + 1);

    // At its own pace it would outlast the rig's patience.
    ["Up", "Up", "Up", "Up", "space"].into_iter().for_each(|key| desktop.tap(key));
    assert_eq!(Ended::of(&mut live.game).summary(), recorded.summary());
}

#[test]
fn checking_rollback_prints_the_same_or_fails_at_the_tick() {
    let folder = folder();
    std::fs::write(folder.path().join("s"), "10 down Left\n20 cursor 3 4\n20 tap MouseLeft")
        .unwrap();
    let run = |flags| {
        without_display(&folder, &format!("--headless --script s --tone --ticks 99 {flags}"))
    };
    let (plain, checked) = (run(""), run("--check-rollback --record run"));
    assert_eq!(checked.stdout, format!("click [3, 4]\n{}\n", plain.summary()));
    let replayed = without_display(&folder, "--headless --replay run --check-rollback");
    assert_eq!(replayed.stdout, format!("{}\n", plain.summary()));
    run("--check-rollback --cheat-at 40").failed(1, "tick 40 came out differently");
}

#[test]
fn a_resumed_run_counts_its_ticks_from_the_start_and_its_script_does_the_same() {
    let (folder, recorded) = record("--ticks 100 --seed 9");
    let run = |flags| without_display(&folder, &format!("--headless {flags}"));
    let straight = run("--script s --ticks 300 --seed 9");
    assert_eq!(run("--resume run --script s --ticks 300").summary(), straight.summary());
    assert_eq!(run("--resume run").summary(), recorded.summary());
    assert!(run("--resume run --ticks 7").summary().starts_with("ticks=7 "));

    let let_go = run("--resume run --ticks 300 --write-script out");
    assert_ne!(let_go.summary(), straight.summary());
    assert_eq!(run("--script out --ticks 300 --seed 9").summary(), let_go.summary());
    let script = std::fs::read_to_string(folder.path().join("out")).unwrap();
    assert!(
        script.contains(
            "\n10 down Left\n70 down Space\n71 up Space\n100 up Left\n# The run ended after 300"
        ),
        "{script}"
    );

    run("--rate 30 --seed 4 --tone --ticks 9 --write-script out").summary();
    let script = std::fs::read_to_string(folder.path().join("out")).unwrap();
    assert!(script.contains("# It needs --seed 4 --rate 30 --tone\n"), "{script}");

    run("--resume run --replay s").failed(2, "--replay or --resume, not both");
    run("--resume run --write-script run").failed(2, "given for two flags");
    run("--resume s").failed(1, "not a Bluetick recording");
}

#[test]
fn a_recording_that_no_longer_verifies_can_still_be_resumed() {
    let (folder, _) = record("--ticks 300 --cheat-at 119");
    let resumed = without_display(&folder, "--headless --resume run --ticks 400");
    assert!(resumed.summary().starts_with("ticks=400 "));
}

#[test]
#[ignore = "needs a display"]
fn a_long_recording_is_resumed_at_once_and_then_real_keys_play_on() {
    // At its own pace it would outlast the rig's patience.
    let (desktop, (folder, _)) = (Desktop::start(), record("--ticks 20000"));
    for mode in BOTH_LOOPS {
        let mut live = Live::start(&desktop, &folder, &format!("--resume run --record on {mode}"));
        assert!(live.trace().frames[0].steps_before >= 20_000);
        desktop.tap("a");
        live.wait_for("the key", |trace| trace.presses("A").len() == 1);
        let played = live.close();
        assert_eq!(without_display(&folder, "--headless --replay on").summary(), played.summary());
    }
}
