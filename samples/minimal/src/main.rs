//! The template to copy. The arrow keys or a stick move the text, Space plays a sound, and Escape
//! asks whether to quit.

use bluetick::prelude::*;
use std::f32::consts::TAU;

const CHIME: Sound = Sound::named("chime");
/// In pixels a second.
const SPEED: f32 = 400.0;

fn main() -> ExitCode {
    App::new("Minimal").size(800, 600).command_line().run(Play::default)
}

#[derive(Clone)]
struct Greeting;

impl Object for Greeting {
    fn update(&mut self, me: &mut Me<Self>) {
        let to = me.position() + me.input().direction() * SPEED * me.dt();
        me.set_position(to.clamp(Vec2::ZERO, me.screen().size()));
        if me.input().pressed(Key::Space) || me.input().pressed(PadButton::South) {
            me.play(CHIME);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Text::new("Hello, Bluetick!").size(48.0).centered().color(Color::GOLD));
    }
}

#[derive(Default)]
struct Play {
    scene: Scene,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let chime = |t: f32| 0.5 * math::sin(TAU * 440.0 * t) * (1.0 - t / 0.3);
        ctx.audio_mut().load_fn(CHIME, Duration::from_millis(300), chime)?;
        self.scene.add(Greeting, ctx.screen().size() / 2.0);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::Escape) || ctx.input().pressed(PadButton::Start) {
            ctx.push(ReallyQuit);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x1c2c4c));
        self.scene.draw(frame);
        frame.text("Arrows move, Space chimes, Escape quits", vec2(16.0, 12.0), 18.0, Color::WHITE);
    }
}

struct ReallyQuit;

impl State for ReallyQuit {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        if input.pressed(Key::Enter) || input.pressed(Key::Y) || input.pressed(PadButton::South) {
            ctx.quit();
        } else if input.pressed(Key::Escape)
            || input.pressed(Key::N)
            || input.pressed(PadButton::East)
        {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let (size, white) = (frame.size(), Color::WHITE);
        frame.rect(Rect::from_corners(Vec2::ZERO, size), Color::BLACK.with_alpha(0.6));
        let line = |text, y| Text::new(text).at(size * vec2(0.5, y)).centered().color(white);
        frame.draw(line("Really quit?", 0.22).size(40.0));
        frame.draw(line("Enter quits, Escape goes back", 0.31).size(18.0));
    }

    fn covers_screen(&self) -> bool {
        false
    }
}

#[test]
fn the_text_moves_and_chimes_until_the_menu_opens() {
    let mut game = Harness::new(Play::default);
    game.press(Key::Right).tap(Key::Space).step(29).tap(Key::Escape).step(30);

    let scene = &game.state::<Play>().scene;
    let (greeting, _) = scene.first::<Greeting>().unwrap();
    assert!(scene.position_of(greeting).unwrap().abs_diff_eq(vec2(840.0, 360.0), 0.01));
    assert_eq!(game.times_played(CHIME), 1);
    assert!(game.shows("Hello") && game.shows("Really quit?"));
    assert!(game.tap(Key::Enter).step(1).is_over());
}
