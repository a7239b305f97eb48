use crate::*;
use bluetick_rigs::{PadButton, Pads, Sink};

#[test]
#[ignore = "needs a display"]
fn each_real_press_is_seen_once_at_any_frame_rate_in_both_loops() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        for pace in ["--frame-limit 10", "--no-vsync"] {
            let mut live = Live::start(&desktop, &folder, &format!("{mode} {pace}"));
            (0..30).for_each(|_| desktop.tap("space"));
            // Held for long enough to repeat.
            desktop.key_down("a");
            live.wait_for("the presses", |trace| trace.releases("Space").len() >= 30);
            live.wait_steps(70);
            desktop.key_up("a");
            let trace = live.wait_for("the release", |trace| !trace.releases("A").is_empty());
            let counts =
                ["Space", "A"].map(|key| (trace.presses(key).len(), trace.releases(key).len()));
            assert_eq!(counts, [(30, 30), (1, 1)], "{mode} {pace}");
        }
    }
}

#[test]
#[ignore = "needs a display and virtual pads"]
fn a_pad_button_and_a_key_pressed_together_share_a_step() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut pads = Pads::start();
        pads.plug(0);
        // Both go down while one step waits, so that no step can fall between them.
        let mut command = probe(&folder, &format!("--mute --hang-at 90 {mode}"));
        let mut live = Live::of(&desktop, &folder, pads.apply(&mut command));
        live.game.wait_for_line("pad connected");
        live.game.wait_for_line("hanging");
        pads.press(0, PadButton::South);
        desktop.key_down("space");
        live.window.screenshot();
        live.game.send_line("");

        let trace = live.wait_for("both", |trace| {
            trace.steps.iter().map(|it| it.pressed.len()).sum::<usize>() == 2
        });
        desktop.key_up("space");
        let together = trace.steps.iter().find(|step| !step.pressed.is_empty()).unwrap();
        assert_eq!(together.pressed, ["Space", "PadSouth"], "{mode}");
        live.game.wait_for("rumble", || pads.rumbles(0).iter().any(|&(strong, _)| strong > 60_000));
    }
}

#[test]
#[ignore = "needs a display and a sound server"]
fn a_tone_is_heard_and_the_game_outlives_the_sound_server() {
    let (desktop, folder, mut sink) = (Desktop::start(), folder(), Sink::start());
    let hear_tone = |sink: &Sink| {
        let recorder = sink.record();
        bluetick_rigs::wait_for("a clean half second of the tone", || {
            let heard = recorder.samples().left;
            let tone = heard.between((heard.seconds() - 0.5).max(0.0)..heard.seconds());
            tone.seconds() > 0.4
                && (tone.frequency() - 440.0).abs() < 1.0
                && (tone.rms() - 0.3536).abs() < 0.005
        });
    };
    let mut live =
        Live::of(&desktop, &folder, sink.apply(&mut probe(&folder, "--tone --record run")));
    hear_tone(&sink);
    sink.kill();
    live.wait_steps(120);
    sink.restart();
    hear_tone(&sink);
    let played = live.close();
    assert_eq!(without_display(&folder, "--headless --replay run").summary(), played.summary());
}

#[test]
#[ignore = "needs a display and a sound server"]
fn with_no_sound_device_the_game_warns_once_and_is_the_same() {
    let (desktop, folder, sink) = (Desktop::start(), folder(), Sink::start());
    let game = || probe(&folder, "--tone --ticks 200");
    let heard = Ended::of(&mut Process::spawn(desktop.apply(sink.apply(&mut game()))));
    let silent = Ended::of(&mut Process::spawn(desktop.apply(no_sound(&mut game()))));
    assert_eq!(silent.summary(), heard.summary());
    assert_eq!(
        silent.stderr.lines().filter(|line| line.contains("sound")).count(),
        1,
        "{silent:?}"
    );
}
