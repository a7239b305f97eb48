//! The screen after the last level.

use crate::controls::Act;
use crate::hud::caption;
use crate::level::Layout;
use crate::progress::{Run, clock};
use crate::{SCREEN, art, sounds};
use bluetick::prelude::*;
use bluetick::render::Transition;

/// Day breaks over the last level, under fireworks.
#[derive(Clone)]
pub struct Ending {
    run: Run,
    scene: Scene,
    dawn: Timer,
}

impl Ending {
    pub fn new(run: Run, scene: Scene) -> Self {
        Self { run, scene, dawn: Timer::after(150) }
    }
}

impl State for Ending {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.scene.set_lighting(None);
        sounds::play_music(ctx, "day")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.dawn.tick();
        if ctx.tick().count().is_multiple_of(24) {
            let place = SCREEN * ctx.random(vec2(0.1, 0.1)..vec2(0.9, 0.5));
            let place = self.scene.view(0).screen_to_world(place, ctx.screen());
            let firework = art::SPARKS.life(0.7..1.3).speed(40.0..160.0).gravity(vec2(0.0, 50.0));
            self.scene.emit_burst_at(&firework, 90, place);
        }
        let is_asked = (0..2).any(|player| ctx.input().player(player).pressed(Act::Jump));
        if is_asked && self.dawn.is_finished() {
            ctx.transition(Transition::fade(40, Color::BLACK));
            ctx.pop();
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        let ([top, horizon], dawn) = (frame.data::<Layout>().sky, self.dawn.progress());
        let sky = [top.lerp(Color::hex(0x4c6cc8), dawn), horizon.lerp(Color::hex(0xffb878), dawn)];
        art::draw_sky(frame, sky);
        self.scene.draw(frame);
        frame.sharp(|frame| {
            let (Run { coins, coins_offered, .. }, time) = (self.run, clock(self.run.seconds));
            let tally = frame.phrase("tally").with("coins", coins).with("all", coins_offered);
            caption(frame, frame.phrase("ending"), 70.0, 22.0, 1.0);
            caption(frame, tally.with("time", time.as_str()), 100.0, 11.0, 1.0);
            caption(frame, frame.phrase("thanks"), SCREEN.y - 18.0, 10.0, dawn * 4.0 - 3.0);
        });
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
