use crate::*;

const BEEP: Sound = Sound::named("beep");

#[derive(Default)]
struct Toy {
    place: Vec2,
    name: String,
}

impl State for Toy {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.audio_mut().load_fn(BEEP, Duration::from_millis(100), |_| 0.1)?;
        self.place.x = ctx.flag("x").unwrap_or(20.0);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.place += ctx.input().direction();
        ctx.input().type_into(&mut self.name);
        if ctx.input().pressed(MouseButton::Left) {
            self.place = ctx.input().mouse_position();
            ctx.play(BEEP);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.circle(self.place, 8.0, Color::RED);
        frame.text(&self.name, vec2(0.0, 100.0), 10.0, Color::WHITE);
    }
}

fn app() -> App {
    App::new("toy").size(64, 128).flag::<f32>("x", "X", "where to start")
}

fn toy(app: App) -> Harness {
    Harness::start(app, Toy::default).unwrap()
}

#[test]
fn a_test_plays_with_every_device_and_sees_sounds_and_drawing() {
    let mut game = toy(app());
    game.move_mouse(vec2(30.0, 40.0)).tap(MouseButton::Left).type_text("Ada").step(1);
    game.move_stick(0, Side::Left, vec2(0.6, 0.0)).step(4);
    assert!(game.draw(1.0)[0].position().abs_diff_eq(vec2(32.0, 40.0), 0.01));
    assert!(game.shows("Ada") && !game.shows("Bob"));
    assert_eq!((game.times_played(BEEP), game.context().audio().voice_count()), (1, 1));
    assert_eq!(game.step(2).context().audio().voice_count(), 0);
}

#[test]
fn a_tap_between_steps_is_kept_unless_sampling_is_strict() {
    for (strict, moved) in [(false, 21.0), (true, 20.0)] {
        let mut game = toy(app().strict_input(strict));
        assert_eq!(game.tap(Key::Right).step(5).state::<Toy>().place.x, moved);
    }
}

#[test]
fn a_games_own_flag_reaches_it() {
    assert_eq!(toy(app().arguments(["--x", "7"])).state::<Toy>().place.x, 7.0);
}

#[test]
#[should_panic = "which holds [\"app::harness::Toy\"]"]
fn asking_for_a_missing_state_lists_the_stack() {
    toy(app()).state::<Updates>();
}

#[test]
#[should_panic = "did not happen within 5 steps"]
fn waiting_in_vain_fails() {
    toy(app()).step_until(5, |game| game.ticks() == 6);
}

#[test]
fn a_warm_step_of_the_whole_loop_allocates_nothing() {
    let mut game = toy(app());
    let mut play = || (0..50).for_each(|_| _ = game.tap(Key::Left).move_mouse(Vec2::ONE).step(2));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
#[cfg(feature = "window")]
#[ignore = "needs a graphics adapter"]
fn a_test_can_render_a_picture() {
    let picture = toy(app()).step(1).screenshot().unwrap();
    assert_eq!((picture.width(), picture.height()), (64, 128));
    assert_eq!([picture.pixel(20, 2), picture.pixel(40, 2)], [Color::RED, Color::BLACK]);
}
