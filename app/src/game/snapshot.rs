//! Copies of a game between two steps.

use super::Game;
use super::matches::Seats;
use super::part::Part;
use super::post::{Channel, Waiting};
use super::stack::Stack;
use super::transition::Running;
use crate::{Error, Result};
use bluetick_clock::{Clock, Tick};
use bluetick_input::Input;
use bluetick_scene::{SavedStep, Services};

/// The whole game.
pub(crate) struct Snapshot {
    shared: SharedSnapshot,
    local: Option<PartSnapshot>,
    posts: Vec<Waiting>,
}

/// What a rollback puts back. The local states go on as they are.
pub(crate) struct SharedSnapshot {
    part: PartSnapshot,
    next: Tick,
}

struct PartSnapshot {
    stack: Stack,
    step: SavedStep,
    covered_input: Input,
    seats: Seats,
    clock: Clock,
    channels: Vec<Channel>,
    transition: Option<Running>,
}

impl Game {
    pub fn save(&self) -> Result<Snapshot> {
        self.refuse_live_match()?;
        let shared = self.save_shared()?;
        let local = self.local.as_deref().map(Part::save).transpose()?;
        Ok(Snapshot { shared, local, posts: self.shared.ctx.posts.save() })
    }

    pub fn restore(&mut self, saved: &Snapshot) -> Result {
        self.refuse_live_match()?;
        self.restore_shared(&saved.shared)?;
        self.local_ticks = self.ticks();
        self.shared.ctx.posts.restore(&saved.posts);
        match &saved.local {
            Some(saved) => {
                let local =
                    self.local.get_or_insert_with(|| self.shared.new_local(self.next).into());
                local.restore(saved)?;
            }
            None => self.local = None,
        }
        let overlay = self.local.as_ref().map(|local| local.ctx.audio());
        self.shared.ctx.audio_mut().set_overlay(overlay);
        Ok(())
    }

    pub fn save_shared(&self) -> Result<SharedSnapshot> {
        self.refuse_online()?;
        Ok(SharedSnapshot { part: self.shared.save()?, next: self.next })
    }

    pub fn restore_shared(&mut self, saved: &SharedSnapshot) -> Result {
        self.refuse_online()?;
        self.shared.restore(&saved.part)?;
        self.next = saved.next;
        Ok(())
    }

    fn refuse_live_match(&self) -> Result {
        if self.shared.ctx.match_state.devices.is_some() {
            return Err(Error::new("a game cannot be saved or restored in the middle of a match"));
        }
        Ok(())
    }

    fn refuse_online(&self) -> Result {
        if self.is_online() {
            return Err(Error::new("a game cannot be saved or restored while it is online"));
        }
        Ok(())
    }
}

impl Part {
    fn save(&self) -> Result<PartSnapshot> {
        let (ctx, stack, mut step) = (&self.ctx, self.stack.try_clone()?, SavedStep::default());
        ctx.step.save_with_assets_into(&mut step);
        let (covered_input, clock) = (ctx.covered_input.clone(), ctx.clock.clone());
        Ok(PartSnapshot {
            stack,
            step,
            covered_input,
            seats: ctx.match_state.seats,
            clock,
            channels: ctx.posts.channels.clone(),
            transition: ctx.transition.clone(),
        })
    }

    fn restore(&mut self, saved: &PartSnapshot) -> Result {
        let Self { ctx, stack } = self;
        *stack = saved.stack.try_clone()?;
        ctx.step.restore(&saved.step);
        ctx.covered_input.clone_from(&saved.covered_input);
        ctx.match_state.seats = saved.seats;
        ctx.clock.clone_from(&saved.clock);
        ctx.posts.channels.clone_from(&saved.channels);
        ctx.transition.clone_from(&saved.transition);
        // A step that failed may have left these.
        ctx.next_transition = None;
        ctx.changes.clear();
        ctx.opened.clear();
        ctx.failure = None;
        Ok(())
    }
}
