//! Whole games in the harness.

mod clock;
mod events;
mod harness;
mod online;
mod recording;
mod saving;
mod states;
mod tutorial;

pub use bluetick::prelude::*;

/// What the states of a test have said, kept as game-wide data.
#[derive(Clone, Default)]
struct Log(Vec<String>);

fn say(ctx: &mut Context, line: impl Into<String>) {
    if ctx.try_data::<Log>().is_none() {
        ctx.set_data(Log::default());
    }
    ctx.data_mut::<Log>().0.push(line.into());
}

/// Takes some steps, and gives what was said in them.
fn said_in(game: &mut Harness, steps: u64) -> String {
    let log = |game: &Harness| game.context().try_data::<Log>().cloned().unwrap_or_default().0;
    let before = log(game).len();
    log(game.step(steps))[before..].join(", ")
}

/// A state that is only its `update`.
#[derive(Clone)]
struct Updates(fn(&mut Context) -> Result);

impl State for Updates {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
