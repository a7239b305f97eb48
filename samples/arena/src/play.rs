use crate::controls::{self, Couch, Players};
use crate::show::Show;
use crate::world::{self, Cue, Pilot, Seat, pilot_of};
use crate::{Bot, Gun, Pause, online};
use bluetick::prelude::*;

/// A match, and each rematch after it: offline, on a host or on a client.
#[derive(Clone, Default)]
pub struct Play {
    /// Everything in the arena.
    pub scene: Scene,
    couch: Couch,
    /// One stands by for each seat.
    bots: Vec<Bot>,
    show: Show,
}

impl Play {
    /// The seats of the people at this screen.
    pub fn seats(&self) -> &[Seat] {
        &self.couch.seats
    }

    fn sit(&mut self, ctx: &Context, seats: &[Seat]) {
        self.couch.seats = seats.to_vec();
        self.show.watch(ctx, &mut self.scene, seats);
    }

    /// A host's bots play the empty seats. A client with nobody at it has a bot play its own.
    fn drive_bots(&mut self, ctx: &mut Context) {
        for bot in &mut self.bots {
            let Some((_, pilot)) = pilot_of(&self.scene, bot.seat()) else { continue };
            let plays = match ctx.is_client() {
                true => ctx.is_unattended() && self.couch.seats.contains(&pilot.seat),
                false => pilot.taken_by.is_none(),
            };
            if plays {
                ctx.set_player(pilot.player(), bot.decide(&mut self.scene));
            }
        }
    }
}

/// How many people have a seat at this screen from the start. A client must wait to be given one.
fn people(ctx: &Context) -> Result<usize> {
    match ctx.flag("players") {
        Some(Players(2..)) if ctx.is_client() => {
            Err(Error::usage("a client seats one player: leave out --players, or host the match"))
        }
        _ if ctx.is_client() => Ok(0),
        Some(_) if ctx.is_unattended() => {
            Err(Error::usage("a dedicated server seats nobody: leave out --players or --headless"))
        }
        Some(Players(people)) => Ok(people),
        None => Ok(usize::from(!ctx.is_unattended())),
    }
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let taken = &Seat::ALL[..people(ctx)?];
        self.bots = Seat::ALL.map(|seat| Bot::new(seat, ctx.rng().fork())).into();
        ctx.set_bindings(controls::bindings());
        ctx.window_mut().set_cursor_visible(false);

        world::build(&mut self.scene);
        world::open(&mut self.scene, taken);
        self.show = Show::new(ctx, &mut self.scene)?;
        self.sit(ctx, taken);
        ctx.reset_elapsed_time();
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.is_client() {
            let seat = online::own_seat(ctx, &self.scene);
            if seat.as_slice() != self.couch.seats {
                self.sit(ctx, seat.as_slice());
            }
        } else if ctx.is_online() {
            online::deal_seats(ctx, &mut self.scene);
        }
        if ctx.input().pressed(Key::Escape) || ctx.input().pressed(PadButton::Start) {
            ctx.push(Pause::default());
        }
        // Online, the match goes on under the menu, with nobody at the controls.
        if ctx.is_top() {
            self.couch.steer(ctx, &self.scene);
        }
        self.drive_bots(ctx);

        self.scene.update(ctx);
        self.scene.resolve(ctx);
        // The game's own phase. Contacts have pushed the ships for the last time, so a gun that is
        // placed now never lags behind its ship, and a shot leaves from where the gun is drawn.
        self.scene.for_each(ctx, Gun::hold);
        if !ctx.is_client() {
            self.scene.for_each(ctx, Pilot::shoot);
        }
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

    fn shared_scene(&mut self) -> Option<&mut Scene> {
        Some(&mut self.scene)
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.couch, &self.bots));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
