//! Fingers and the controls on the screen, through every way of running a game.

use crate::recording::file;
use crate::*;
use bluetick::input::TouchControls;

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];

/// Puts all that fingers can do into the checksum. A finger at the very top opens a menu.
#[derive(Clone, Default)]
struct Walk {
    position: Vec2,
    shots: u32,
}

impl State for Walk {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_touch_controls(TouchControls::new().dpad(ARROWS).button("Fire", Key::Space));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        self.position += input.direction() + input.mouse_motion();
        self.shots += u32::from(input.pressed(Key::Space));
        let cursor = input.mouse_position();
        ctx.add_to_checksum((self.position, self.shots, cursor));
        for touch in ctx.input().touches() {
            ctx.add_to_checksum((touch.finger() as u8, touch.position(), touch.held()));
            touch.cancelled().then(|| say(ctx, "cancelled"));
            (touch.pressed() && touch.position().y == 0.0).then(|| ctx.push_local(Updates(menu)));
        }
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn menu(ctx: &mut Context) -> Result {
    ctx.input().pressed(Key::Space).then(|| ctx.pop());
    Ok(())
}

fn control(game: &Harness, index: usize) -> Vec2 {
    game.context().input().touch_controls().nth(index).unwrap().center()
}

fn play(game: &mut Harness) {
    let (pad, fire) = (control(game, 0), control(game, 1));
    game.touch(0, pad + vec2(90.0, 0.0)).step(10).touch(1, fire).lift(1).step(2).lift(0);
    game.touch(2, vec2(600.3, 50.0)).step(3).touch(2, vec2(600.3, 80.0)).step(3);
    game.touch(3, vec2(600.0, 0.0)).step(3).lift(2).lift(3).step(3).touch(0, fire).step(9);
    assert!(game.is_top::<Walk>());
}

#[test]
fn touches_roll_back_replay_and_are_written_as_a_script() {
    let ((_a, recording), (_b, script)) = (file(), file());
    let with = |flag: &str| App::new("test").arguments([flag.as_ref(), script.as_os_str()]);
    let mut game = Harness::record(with("--write-script"), Walk::default, &recording).unwrap();
    play(game.check_rollback());
    let Walk { position, shots } = game.state::<Walk>();
    assert_eq!((*position, *shots), (vec2(12.0, 30.0), 1));
    let (ticks, checksum) = (game.ticks(), game.checksum());
    game.finish().unwrap();

    let replayed = Harness::replay(App::new("test"), Walk::default, &recording).unwrap();
    let mut scripted = Harness::start(with("--script"), Walk::default).unwrap();
    assert_eq!([replayed.checksum(), scripted.step(ticks).checksum()], [checksum; 2]);
}

#[test]
fn a_state_is_told_of_a_finger_that_lifted_while_it_was_covered() {
    let mut game = Harness::new(Walk::default);
    game.touch(0, vec2(600.0, 0.0)).step(2).lift(0).step(2).tap(Key::Space);
    assert_eq!(said_in(&mut game, 5), "cancelled");
}

#[test]
fn a_resumed_run_lets_go_of_the_recordings_fingers() {
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test"), Walk::default, &path).unwrap();
    let right = control(&game, 0) + vec2(90.0, 0.0);
    game.touch(0, right).step(5);
    game.finish().unwrap();

    let app = App::new("test").arguments(["--resume".as_ref(), path.as_os_str()]);
    let mut game = Harness::start(app, Walk::default).unwrap();
    assert_eq!(game.step(20).state::<Walk>().position, vec2(5.0, 0.0));
}

#[test]
fn the_controls_are_drawn_after_a_touch_and_follow_the_windows_size() {
    let mut game = Harness::new(Walk::default);
    assert!(!game.step(1).shows("Fire"));
    assert!(game.touch(0, vec2(600.0, 300.0)).step(1).shows("Fire"));

    game.resize(bluetick::render::Screen::new(400, 800)).step(2);
    assert_eq!(control(&game, 1).round(), vec2(352.0, 720.0));
    assert_eq!(game.touch(1, vec2(352.0, 720.0)).step(1).state::<Walk>().shots, 1);
}

#[test]
fn the_tap_that_ends_a_pause_is_not_the_games() {
    struct Pausing;

    impl State for Pausing {
        fn update(&mut self, ctx: &mut Context) -> Result {
            let count = ctx.input().touches().count();
            say(ctx, count.to_string());
            at(ctx, 0).then(|| ctx.pause_clock());
            Ok(())
        }

        fn on_clock_paused(&self, clock: &mut PausedClock) {
            clock.input().pressed(MouseButton::Left).then(|| clock.resume());
        }
    }

    let mut game = Harness::new(|| Pausing);
    assert_eq!(said_in(&mut game, 3), "0");
    assert_eq!(said_in(game.touch(0, Vec2::ONE), 2), "0, 0");
}
