//! Whole games in the harness.

mod assets;
mod clock;
mod events;
mod harness;
mod lighting;
mod local;
mod menus;
mod online;
mod options;
mod placed_sounds;
mod recording;
mod rerun;
mod resume;
mod rollback;
mod rollback_check;
mod saving;
mod states;
mod store;
mod tiles;
mod touch;
mod transitions;
mod translation;
mod tutorial;

pub use bluetick::prelude::*;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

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

/// A state that is only its `update`, which may hold what is not saved.
#[derive(Clone)]
struct Runs(Rc<dyn Fn(&mut Context) -> Result>);

fn runs(update: impl Fn(&mut Context) -> Result + 'static) -> Runs {
    Runs(Rc::new(update))
}

impl State for Runs {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn at(ctx: &Context, tick: u64) -> bool {
    ctx.tick().count() == tick
}

/// A count that no restore takes back.
#[derive(Clone, Default)]
struct Counter(Arc<AtomicU32>);

impl Counter {
    /// Gives what it was.
    fn bump(&self) -> u32 {
        self.0.fetch_add(1, Ordering::Relaxed)
    }

    fn get(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Steps, and gives what a mixer made of those steps at 6,000 frames a second, on the left.
fn listen(game: &mut Harness, mixer: &mut bluetick::audio::Mixer, steps: usize) -> Vec<f32> {
    let mut samples = vec![0.0; 200 * steps];
    for step in samples.chunks_mut(200) {
        game.step(1);
        mixer.fill(step);
    }
    samples.into_iter().step_by(2).collect()
}
