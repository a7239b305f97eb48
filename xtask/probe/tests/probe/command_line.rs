use crate::*;
use bluetick_rigs::{Picture, no_gpu};

#[test]
fn ticks_stops_at_exactly_that_many_and_prints_the_checksum() {
    let folder = folder();
    for ticks in [0, 1, 100] {
        let ended = without_display(&folder, &format!("--headless --ticks {ticks} --trace t"));
        let checksum = ended.summary().strip_prefix(&format!("ticks={ticks} checksum=")).unwrap();
        assert!(checksum.len() == 16 && u64::from_str_radix(checksum, 16).is_ok());
        assert_eq!(Trace::read(folder.path().join("t")).steps.len(), ticks);
    }
}

#[test]
fn the_seed_the_rate_and_the_script_each_change_the_run() {
    let folder = folder();
    std::fs::write(folder.path().join("s"), "3 down Left\n").unwrap();
    let flags = ["", "--seed 0", "--seed=1", "--script s", "--script s --rate 30"];
    let [plain, zero, seeded, scripted, slow] =
        flags.map(|flags| without_display(&folder, &format!("--headless --ticks 9 {flags}")));
    assert_eq!(plain.summary(), zero.summary());
    assert_ne!(plain.summary(), seeded.summary());
    assert_ne!(plain.summary(), scripted.summary());
    assert_ne!(scripted.summary(), slow.summary());
}

#[test]
fn a_script_shows_in_the_trace() {
    let folder = folder();
    let script = "# a walk\r\n30 down Left\r\n 45  UP  left\r\n60 tap Space\r\n70 tap Escape";
    std::fs::write(folder.path().join("s"), script).unwrap();
    let ended = without_display(&folder, "--headless --script s --trace t --ticks 999");
    assert!(ended.summary().starts_with("ticks=71 "));
    let trace = Trace::read(folder.path().join("t"));
    assert_eq!((trace.presses("Left"), trace.releases("Left")), (vec![30], vec![45]));
    assert_eq!((trace.presses("Space"), trace.releases("Space")), (vec![60], vec![61]));
}

#[test]
fn bad_usage_is_one_message_and_status_2() {
    for (flags, words) in [
        ("--fast", "unknown flag --fast"),
        ("stray", "stray"),
        ("--rate 0", "a rate of 0 steps a second"),
        ("--rate 10001", "use 1 to 10000"),
        ("--ticks -1", "--ticks cannot be \"-1\""),
        ("--ticks", "--ticks"),
        ("--frame-limit 0", "--frame-limit cannot be \"0\""),
        ("--headless=yes", "--headless"),
        ("--panic-at soon", "--panic-at cannot be \"soon\""),
        ("--replay a --record b", "--replay brings its own input"),
        ("--record --mute", "--record needs a value, and --mute looks like a flag"),
        ("--trace --mutt", "if it is the value, write --trace=--mutt"),
        ("--panic-at --ticks=3", "--panic-at needs a value"),
        ("--script a --record a", "a is given for two flags"),
        ("--record a --trace ./a", "a is given for two flags"),
    ] {
        without_display(&folder(), flags).failed(2, words);
    }
}

#[test]
fn a_failure_is_one_message_and_status_1() {
    let folder = folder();
    std::fs::write(folder.path().join("typo"), "1 down Left\n2 down Spcae\n").unwrap();
    for (flags, words) in [
        ("--headless --fail-at 5", "the probe was told to fail"),
        ("--headless --script missing", "missing"),
        ("--headless --script typo", "Spcae"),
        ("--headless --replay missing", "cannot replay missing"),
        ("--headless --record no/such/folder", "cannot record to no/such/folder"),
        ("--headless --trace no/such/folder", "cannot write no/such/folder"),
    ] {
        without_display(&folder, flags).failed(1, words);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_anything_runs_or_is_replaced() {
    let folder = folder();
    let kept = folder.path().join("kept");
    std::fs::write(&kept, "0 down Left").unwrap();
    std::fs::hard_link(&kept, folder.path().join("link")).unwrap();
    for (flags, status, words) in [
        ("--trace kept --screenshot no/such.png", 1, "cannot write no/such.png"),
        ("--write-script kept --trace new --record .", 1, "cannot record to ."),
        ("--script kept --record link", 2, "link is given for two flags"),
    ] {
        without_display(&folder, &format!("--headless --fail-at 0 {flags}")).failed(status, words);
        assert_eq!(std::fs::read_to_string(&kept).unwrap(), "0 down Left");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    }
    without_display(&folder, "--headless --ticks 1 --record=--mute").summary();
    assert!(folder.path().join("--mute").exists());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_screenshot_before_the_first_step_is_an_error() {
    without_display(&folder(), "--headless --ticks 0 --screenshot a.png")
        .failed(1, "nothing is drawn before the first step");
}

#[test]
fn help_lists_the_standard_flags_and_the_games_own() {
    let help = without_display(&folder(), "--help");
    assert_eq!(help.status, Some(0));
    assert!(help.stdout.contains("--replay FILE") && help.stdout.contains("--panic-at TICK"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_offers_headless() {
    let ended = without_display(&folder(), "");
    ended.failed(1, "--headless runs without one");
    assert!(!ended.stderr.contains(".rs:"), "{ended:?}");
}

#[test]
#[ignore = "needs a display"]
fn with_no_adapter_there_is_one_error() {
    let (desktop, folder) = (Desktop::start(), folder());
    for flags in ["", "--loop-thread", "--headless --ticks 1 --screenshot a.png"] {
        let mut game = Process::spawn(no_gpu(desktop.apply(&mut probe(&folder, flags))));
        Ended::of(&mut game).failed(1, "adapter");
    }
}

#[test]
#[ignore = "needs a graphics adapter and a display"]
fn a_screenshot_is_the_same_in_a_window_and_headless() {
    let (desktop, folder) = (Desktop::start(), folder());
    std::fs::write(folder.path().join("s"), "0 down Right").unwrap();
    for mode in ["--headless", "--mute", "--mute --loop-thread"] {
        let flags = format!("{mode} --ticks 30 --script s --screenshot shot.png");
        Process::spawn(desktop.apply(&mut probe(&folder, &flags))).succeed();
        let picture = Picture::open(folder.path().join("shot.png"));
        let (x, y) = picture.center_of(is_marker).unwrap();
        assert_eq!((picture.size(), picture.count(is_marker)), ((320, 240), 400));
        assert!((x - 190.0).abs() <= 0.5 && (y - 120.0).abs() <= 0.5, "{x} {y}");
        std::fs::remove_file(folder.path().join("shot.png")).unwrap();
    }
}
