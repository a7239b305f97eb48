//! Arrow keys or a stick move the ship, Space fires, Escape pauses, and F9 opens the debugger.

mod menus;

use bluetick::prelude::*;
use bluetick::scene::Tunable;

const TITLE: &str = {{title}};
const SPEED: Tunable = Tunable::new("speed", 400.0, 0.0..=1000.0);

fn main() -> ExitCode {
    App::new(TITLE).version(env!("CARGO_PKG_VERSION")).command_line().run(menus::Title::default)
}

#[derive(Clone)]
struct Best(u32);

#[derive(Clone, Default)]
struct Play {
    scene: Scene,
    score: u32,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.scene.add(Ship, ctx.screen().size() / 2.0);
        self.scene.add(Target, ctx.screen().size() * vec2(0.5, 0.2));
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        bluetick::ui::Pause::open_if_asked(ctx);
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        self.score += u32::from(event.get::<Hit>().is_some());
        if self.score > ctx.data::<Best>().0 {
            ctx.set_data(Best(self.score));
            ctx.store("best", &self.score)?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
        frame.text(&self.score.to_string(), vec2(16.0, 12.0), 32.0, Color::WHITE);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone)]
struct Ship;

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        let player = me.input().player(0);
        me.move_by(player.axis2(menus::Act::Move) * me.tuned(SPEED) * me.dt());
        if player.pressed(menus::Act::Fire) {
            me.add(Shot { steps_left: 60 }, me.position());
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 16.0, Color::WHITE);
    }
}

#[derive(Clone)]
struct Shot {
    steps_left: u32,
}

impl Object for Shot {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(4.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::NEG_Y * 800.0 * me.dt());
        self.steps_left -= 1;
        me.set_for_deletion(self.steps_left == 0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 4.0, Color::WHITE);
    }
}

#[derive(Clone)]
struct Target;

#[derive(Clone)]
struct Hit;

impl Object for Target {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(24.0))
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        me.teleport(me.screen().size() * vec2(me.random(0.1..0.9), 0.2));
        me.raise(Hit);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 24.0, Color::GOLD);
    }
}

#[test]
fn a_hit_is_the_best_score() {
    let mut game = Harness::new(menus::Title::default);
    game.step(1).click("Play").tap(Key::Space).step(30);
    assert!(game.tap(Key::Escape).step(2).click("Quit").click("Yes").step(1).shows("Best: 1"));
}
