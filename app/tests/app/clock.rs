use crate::*;

struct Pausing;

impl State for Pausing {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let pressed: Vec<_> = ctx.input().all_pressed().map(|key| key.to_string()).collect();
        say(ctx, format!("step[{}]", pressed.join(" ")));
        ctx.input().pressed(Key::P).then(|| ctx.pause_clock());
        Ok(())
    }

    fn on_clock_paused(&self, clock: &mut PausedClock) {
        let input = clock.input();
        if input.pressed(Key::P) || input.pressed(PadButton::Start) {
            clock.resume();
        }
        input.pressed(Key::N).then(|| clock.single_step());
        input.pressed(Key::Q).then(|| clock.quit());
    }
}

#[test]
fn a_paused_clock_reads_input_and_can_step_resume_or_quit() {
    let mut game = Harness::new(|| Pausing);
    assert_eq!(said_in(game.tap(Key::P), 9), "step[P]");
    assert_eq!(said_in(game.tap(Key::X).press(Key::Space), 9), "");
    assert_eq!(said_in(game.tap(Key::N), 9), "step[Space]", "the tap is gone, and so is N");
    assert_eq!(
        said_in(game.press(Key::P), 3),
        "step[], step[], step[]",
        "P does not pause it again"
    );
    assert_eq!(said_in(game.release(Key::P).tap(Key::P), 9), "step[P]");
    assert_eq!(said_in(game.press(PadButton::Start), 1), "step[]");
    game.tap(Key::P).step(2).tap(Key::Q).step(1);
    assert!(game.is_over() && game.ticks() == 8);
}

#[test]
fn a_run_with_no_player_does_not_pause() {
    let script = tempfile::NamedTempFile::new().unwrap();
    for arguments in [&["--headless"][..], &["--script", script.path().to_str().unwrap()]] {
        let mut game = Harness::start(App::new("test").arguments(arguments), || Pausing).unwrap();
        assert_eq!(game.tap(Key::P).step(9).ticks(), 9);
    }
}

#[test]
fn the_rate_reaches_the_game_and_the_time_scale_does_not_change_it() {
    let app = App::new("test").step_length(Duration::from_millis(10));
    let state = Updates(|ctx| {
        say(ctx, format!("{} {} {}", ctx.dt(), ctx.tick().time(), ctx.time_scale()));
        ctx.set_time_scale(0.5)
    });
    assert_eq!(said_in(&mut Harness::start(app, || state).unwrap(), 2), "0.01 0 1, 0.01 0.01 0.5");
}

#[test]
fn bad_settings_are_errors() {
    let app = || App::new("Pong");
    for (app, words, usage) in [
        (app().rate(0), "a rate of 0", false),
        (app().size(0, 600), "a window of 0 by 600", false),
        (app().pin_rate().arguments(["--rate", "30"]), "Pong is pinned at 60 steps a second", true),
    ] {
        let error = Harness::start(app, || Pausing).err().unwrap();
        assert!(error.to_string().contains(words) && error.is_usage() == usage, "{error}");
    }
    let mut game = Harness::new(|| Updates(|ctx| ctx.set_time_scale(f64::NAN)));
    assert!(game.try_step(1).unwrap_err().to_string().contains("a time scale of NaN"));
}
