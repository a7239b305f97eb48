//! A whole game with no scene.
use bluetick::prelude::*;

struct Game(Vec2);

impl State for Game {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += ctx.input().direction() * 400.0 * ctx.dt();
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.circle(self.0, 24.0, Color::GOLD);
    }
}

fn main() -> ExitCode {
    App::new("Hello").command_line().run(|| Game(vec2(640.0, 360.0)))
}
