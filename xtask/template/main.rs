//! Arrow keys or a stick move the ship, and Space fires.

use bluetick::prelude::*;

const TITLE: &str = {{title}};

fn main() -> ExitCode {
    App::new(TITLE).version(env!("CARGO_PKG_VERSION")).command_line().run(Play::default)
}

#[derive(Default)]
struct Play {
    scene: Scene,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.scene.add(Ship, ctx.screen().size() / 2.0);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
    }
}

#[derive(Clone)]
struct Ship;

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.input().direction() * 400.0 * me.dt());
        if me.input().pressed(Key::Space) {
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
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::NEG_Y * 800.0 * me.dt());
        self.steps_left -= 1;
        me.set_for_deletion(self.steps_left == 0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 4.0, Color::WHITE);
    }
}

#[test]
fn space_fires_once() {
    let mut game = Harness::new(Play::default);
    game.tap(Key::Space).step(3);
    assert_eq!(game.state::<Play>().scene.count::<Shot>(), 1);
}
