use crate::*;
use bluetick_rigs::{MouseButton, Wayland};

#[test]
#[ignore = "needs a display"]
fn both_loops_and_headless_give_the_same_checksum() {
    let (desktop, folder) = (Desktop::start(), folder());
    std::fs::write(folder.path().join("s"), "5 down Left\n10 tap P\n20 tap Space").unwrap();
    let [headless, main, thread] = ["--headless", "--frame-limit 7", "--loop-thread"].map(|mode| {
        let flags = format!("--ticks 40 --script s --mute {mode}");
        Ended::of(&mut Process::spawn(desktop.apply(&mut probe(&folder, &flags))))
    });
    assert_eq!([main.summary(), thread.summary()], [headless.summary(); 2]);
}

#[test]
#[ignore = "needs a display"]
fn a_panic_or_an_error_ends_either_loop_cleanly() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let [failed, panicked] = ["--fail-at", "--panic-at"].map(|flag| {
            let flags = format!("--mute {flag} 10 {mode}");
            Ended::of(&mut Process::spawn(desktop.apply(&mut probe(&folder, &flags))))
        });
        failed.failed(1, "told to fail");
        assert_eq!((panicked.status, panicked.stderr.matches("panicked").count()), (Some(101), 1));
    }
}

#[test]
#[ignore = "needs a display"]
fn with_a_loop_thread_the_window_answers_during_a_long_step() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut live = Live::start(&desktop, &folder, "--loop-thread --hang-at 60");
    live.game.wait_for_line("hanging");

    // The main thread goes back to sleep once for each time that it is woken.
    let status = format!("/proc/{}/status", live.game.id());
    let sleeps = || -> u64 {
        let status = std::fs::read_to_string(&status).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        line.unwrap().trim().parse().unwrap()
    };
    for _ in 0..3 {
        let before = sleeps();
        desktop.tap("space");
        live.game.wait_for("the main thread to take the key", || sleeps() > before);
    }
    live.game.send_line("");
    live.wait_for("the presses", |trace| trace.presses("Space").len() == 3);
    assert_eq!(live.close().status, Some(0));
}

#[test]
#[ignore = "needs a display"]
fn a_minimised_window_draws_nothing_and_steps_on() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut live = Live::start(&desktop, &folder, mode);
        desktop.key_down("d");
        live.wait_for("the press", |trace| trace.presses("D").len() == 1);
        live.window.minimise();
        live.game.wait_for_line("Visible(false)");
        desktop.key_up("d");
        let frames = live.wait_steps(5).frames.len();
        assert_eq!(live.wait_steps(60).frames.len(), frames);

        live.window.restore();
        let trace = live.wait_frames(10);
        assert_eq!((trace.presses("D").len(), trace.releases("D").len()), (1, 1));
    }
}

#[test]
#[ignore = "needs a display"]
fn a_game_resizes_renames_and_fills_the_screen() {
    let (desktop, folder) = (Desktop::start(), folder());
    for (mode, backend) in BOTH_LOOPS.into_iter().zip(["gl", "vulkan"]) {
        let mut command = probe(&folder, &format!("--mute {mode}"));
        let mut live = Live::of(&desktop, &folder, command.env("WGPU_BACKEND", backend));
        for (key, (width, height)) in [("r", (500, 300)), ("f", (1920, 1080))] {
            desktop.tap(key);
            live.game.wait_for_line(&format!("resized [{width}, {height}]"));
            live.window.wait_for_picture("a whole frame at the new size", |picture| {
                picture.size() == (width, height)
                    && picture.pixel(width - 1, height - 1) == [0, 0, 80]
                    && picture.count(is_marker) == 400
            });
        }
        desktop.tap("t");
        live.game.wait_for("the title", || live.window.title() == "Re named");
        assert_eq!(live.close().status, Some(0));
    }
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_and_the_picture_agree_at_scale_factor_2() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut command = probe(&folder, "--mute");
    let mut live = Live::of(&desktop, &folder, command.env("WINIT_X11_SCALE_FACTOR", "2"));
    live.window.wait_for_picture("the marker at twice the size", |it| it.count(is_marker) == 1600);
    live.window.move_mouse_to(200, 100);
    desktop.click(MouseButton::Left);
    assert_eq!(live.game.wait_for_line("click"), "click [100, 50]");
}

#[test]
#[ignore = "needs a display"]
fn a_window_too_large_for_the_desktop_is_scaled_down_and_keeps_its_logical_size() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut command = probe(&folder, &format!("--mute --large {mode}"));
        let mut live = Live::of(&desktop, &folder, command.env("WINIT_X11_SCALE_FACTOR", "1.5"));
        assert_eq!(live.window.size(), (1600, 900));
        live.window.move_mouse_to(1500, 850);
        desktop.click(MouseButton::Left);
        assert_eq!(live.game.wait_for_line("click"), "click [1200, 680]");

        // A size that fits has the desktop's own scale factor.
        desktop.tap("r");
        live.game.wait_for_line("resized [500, 300]");
        assert_eq!(live.window.size(), (750, 450));
    }
}

#[test]
#[ignore = "needs a display"]
fn a_window_that_was_scaled_down_fills_the_screen_at_the_desktops_scale_factor() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut command = probe(&folder, "--mute --large");
    let live = Live::of(&desktop, &folder, command.env("WINIT_X11_SCALE_FACTOR", "1.5"));
    live.window.wait_for_picture("a frame", |it| it.count(is_marker) > 0);
    desktop.tap("f");
    live.window.wait_for_picture("a marker of 30 a side", |picture| {
        picture.size() == (1920, 1080) && picture.count(is_marker) == 900
    });
    assert_eq!(live.close().status, Some(0));
}

#[test]
#[ignore = "needs a display"]
fn a_captured_and_hidden_cursor_moves_and_stays_in_the_window() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut live = Live::start(&desktop, &folder, mode);
        live.window.move_mouse_to(100, 50);
        // Requests are carried out in order, so the title shows that the others have been.
        ["c", "h", "t"].into_iter().for_each(|key| desktop.tap(key));
        live.game.wait_for("the title", || live.window.title() == "Re named");
        desktop.move_mouse_by(500, 10);
        desktop.click(MouseButton::Left);
        assert_eq!(live.game.wait_for_line("click"), "click [319, 60]");
    }
}

/// Only upper bounds, which hold however busy the machine is.
#[test]
#[ignore = "needs a display"]
fn vsync_that_does_not_block_and_a_new_limit_both_hold_the_frame_rate() {
    let (desktop, folder) = (Desktop::start(), folder());
    let mut live = Live::start(&desktop, &folder, "");
    let rate_of_last = |frames: usize, trace: Trace| {
        let recent = &trace.frames[trace.frames.len() - frames - 1..];
        frames as f64 * 1e6 / (recent[frames].at_us - recent[0].at_us) as f64
    };
    let with_vsync = rate_of_last(120, live.wait_frames(121));
    assert!(with_vsync < 66.0, "{with_vsync}");

    desktop.tap("l");
    live.wait_for("the press", |trace| !trace.presses("L").is_empty());
    let limited = rate_of_last(8, live.wait_frames(9));
    assert!(limited < 4.6, "{limited}");
}

#[test]
#[ignore = "needs a display and Weston"]
fn a_game_plays_on_wayland() {
    let (desktop, folder) = (Desktop::start(), folder());
    let wayland = Wayland::start(&desktop);
    for mode in ["", "--loop-thread --no-vsync"] {
        let mut game =
            Process::spawn(wayland.apply(&mut probe(&folder, &format!("--mute {mode}"))));
        game.wait_for_line("Focused(true)");
        let marker = |picture: &bluetick_rigs::Picture| picture.center_of(is_marker).map(|at| at.0);
        let start =
            marker(&wayland.window().wait_for_picture("a frame", |it| marker(it).is_some()));
        desktop.key_down("Right");
        wayland.window().wait_for_picture("it to move", |it| marker(it) > start.map(|x| x + 20.0));
        desktop.key_up("Right");
        desktop.tap("Escape");
        game.succeed();
        wayland.window().wait_for_picture("it to close", |it| marker(it).is_none());
    }
}

/// Losing the compositor ends winit's loop by the same call as Cmd+Q does on macOS.
#[test]
#[ignore = "needs a display and Weston"]
fn a_game_that_the_system_ends_is_told_that_its_window_is_closing() {
    let (desktop, folder) = (Desktop::start(), folder());
    for mode in BOTH_LOOPS {
        let mut wayland = Wayland::start(&desktop);
        let mut game =
            Process::spawn(wayland.apply(&mut probe(&folder, &format!("--mute {mode}"))));
        wayland.window().wait_for_picture("a frame", |it| it.count(is_marker) > 0);
        wayland.kill();
        let ended = Ended::of(&mut game);
        ended.failed(1, "the window was lost");
        assert_eq!(ended.stdout.matches("CloseRequested").count(), 1, "{ended:?}");
    }
}
