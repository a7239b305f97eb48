//! Places that a rebuilt game can start from, so that it need not play its whole past again.

use super::part::Part;
use super::{Context, HostEvent, StepInput, decode, encode};
use crate::{App, Error, Result};
use bluetick_clock::Tick;
use bluetick_scene::{Rng, Services};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

type Restart = Box<dyn Fn(&mut Context, &str) -> Result + Send + Sync>;

/// What takes the place of a step that comes before a checkpoint, or that gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shortcut {
    Skip,
    /// The game's generator, and the value as JSON, which outlives a change to its type's fields.
    Restart(Vec<u8>),
}

impl App {
    /// Says how to go from the first state, just after its `init`, to a
    /// [checkpoint](Context::checkpoint). `cargo xtask dev` then plays only the input since the last.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// struct Level(u32);
    ///
    /// impl State for Level {
    ///     fn init(&mut self, ctx: &mut Context) -> Result {
    ///         ctx.checkpoint(&self.0)
    ///     }
    /// }
    ///
    /// let app = App::new("Caves").on_checkpoint(|ctx, number: u32| {
    ///     ctx.push(Level(number));
    ///     Ok(())
    /// });
    /// ```
    pub fn on_checkpoint<T: DeserializeOwned>(
        self,
        start: impl Fn(&mut Context, T) -> Result + Send + Sync + 'static,
    ) -> Self {
        let restart: Restart = Box::new(move |ctx, text| {
            let unreadable =
                |why| Error::new(format!("the checkpoint {text} cannot be read: {why}"));
            start(ctx, serde_json::from_str(text).map_err(unreadable)?)
        });
        Self { restart: Some(Arc::new(restart)), ..self }
    }
}

impl Context {
    /// Says that the game could start again from the end of this step, given this value. It does
    /// nothing without the `inspector` feature and [`App::on_checkpoint`].
    ///
    /// The generator is put back as it is now, so call this before anything random.
    pub fn checkpoint(&mut self, value: &impl Serialize) -> Result {
        if cfg!(feature = "inspector") && self.restart.is_some() {
            let text = serde_json::to_string(value)
                .map_err(|why| Error::new(format!("a checkpoint cannot be kept: {why}")))?;
            self.effects.checkpoint = Some(encode(&(self.step.rng().clone(), text))?);
        }
        Ok(())
    }
}

impl Part {
    /// The devices and the window move on, and no state steps.
    pub(super) fn take_shortcut(&mut self, tick: Tick, input: &StepInput) -> Result {
        let Self { ctx, stack } = self;
        ctx.step.begin(tick);
        ctx.step.input_mut().apply(&input.changes);
        for event in &input.events {
            if let HostEvent::Screen(screen) = event {
                ctx.step.set_screen(screen.with_resolution(ctx.screen().resolution()));
            }
        }
        let (Some(Shortcut::Restart(bytes)), false) = (&input.shortcut, ctx.is_local) else {
            return Ok(());
        };
        let (rng, text): (Rng, String) = decode(bytes)?;
        let restart = ctx.restart.clone().and_then(|it| it.downcast::<Restart>().ok());
        let restart = restart.ok_or_else(|| {
            Error::new("the run starts from a checkpoint, and the game has no App::on_checkpoint")
        })?;
        *ctx.step.rng() = rng;
        stack.call_top(ctx, |_, ctx| restart(ctx, &text))?;
        stack.apply_changes(ctx)
    }
}
