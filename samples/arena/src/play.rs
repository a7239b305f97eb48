use crate::controls::{self, Couch, Players};
use crate::show::Show;
use crate::world::{self, Cue, Pilot, Seat};
use crate::{Bot, Gun, Pause};
use bluetick::prelude::*;

/// A match, and each rematch after it.
#[derive(Clone, Default)]
pub struct Play {
    /// Everything in the arena.
    pub scene: Scene,
    couch: Couch,
    bots: Vec<Bot>,
    show: Show,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let Players(people) = ctx.flag("players").unwrap_or(Players(1));
        let (taken, empty) = Seat::ALL.split_at(people);
        self.couch.seats = taken.to_vec();
        self.bots = empty.iter().map(|&seat| Bot::new(seat, ctx.rng().fork())).collect();
        ctx.set_bindings(controls::bindings());
        ctx.window().set_cursor_visible(false);

        world::build(&mut self.scene);
        world::open(&mut self.scene, taken);
        self.show = Show::new(ctx, &mut self.scene)?;
        self.show.watch(ctx, &mut self.scene, taken);
        ctx.reset_elapsed_time();
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::Escape) || ctx.input().pressed(PadButton::Start) {
            ctx.push(Pause::default());
        }
        self.couch.steer(ctx, &self.scene);
        for bot in &mut self.bots {
            ctx.set_player(bot.seat().index(), bot.decide(&mut self.scene));
        }

        self.scene.update(ctx);
        self.scene.resolve(ctx);
        // The game's own phase. Contacts have pushed the ships for the last time, so a gun that is
        // placed now never lags behind its ship, and a shot leaves from where the gun is drawn.
        self.scene.for_each(ctx, Gun::hold);
        self.scene.for_each(ctx, Pilot::shoot);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(&cue) = event.get::<Cue>() {
            self.show.present(cue, ctx, &mut self.scene, &self.couch);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.show.draw(frame, &self.scene, &self.couch);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.couch, &self.bots));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
