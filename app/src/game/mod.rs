//! The deterministic part: given the same stimuli, a game takes the same steps. Nothing here knows
//! the time, a device or a window.

mod context;
#[cfg_attr(not(feature = "net"), path = "offline.rs")]
mod net;
mod post;
mod save;
mod stack;
mod state;
mod window;

pub use context::Context;
pub(crate) use net::Net;
pub use post::Poster;
pub(crate) use save::Snapshot;
pub(crate) use stack::Entry;
pub(crate) use state::Choice;
pub use state::{Answer, PausedClock, State};
pub(crate) use window::MAX_WINDOW_SIDE;
pub use window::{WindowControl, WindowEvent};

use crate::Result;
use crate::record::{Arrival, Note};
use bluetick_clock::{Stats, Tick};
use bluetick_input::Change;
use bluetick_render::{DrawList, Screen};
use bluetick_scene::{Event, Frame, Services, Step};
use stack::Stack;

pub(crate) struct Game {
    pub ctx: Context,
    pub stack: Stack,
    next: Tick,
}

/// All that reaches a game from outside at the start of one step.
#[derive(Default)]
pub(crate) struct Stimuli {
    pub changes: Vec<Change>,
    pub arrivals: Vec<Note>,
}

impl Game {
    pub fn start(mut ctx: Context, first: Entry) -> Result<Self> {
        let (mut stack, next) = (Stack::default(), Tick::new(0, ctx.clock.rate()));
        ctx.step.begin(next);
        ctx.follow_network_flags()?;
        stack.join(first, &mut ctx)?;
        stack.apply_changes(&mut ctx)?;
        Ok(Self { ctx, stack, next })
    }

    /// The number of steps taken.
    pub fn ticks(&self) -> u64 {
        self.next.count()
    }

    pub fn checksum(&self) -> Option<u64> {
        self.ctx.step.checksum().map(|sum| sum.value())
    }

    /// Moves what other threads have posted into `notes`.
    pub fn collect_post(&mut self, notes: &mut Vec<Note>) {
        let is_online = self.ctx.net.is_online();
        self.ctx.post.collect(notes, |state| self.stack.is_suspended(state, is_online));
    }

    pub fn step(&mut self, stimuli: &Stimuli) -> Result {
        let Self { ctx, stack, next } = self;
        ctx.step.begin(*next);
        ctx.step.input_mut().apply(&stimuli.changes);
        ctx.covered_input.apply(&[]);
        stack.begin_step(ctx.net.is_online());
        stimuli.arrivals.iter().try_for_each(|note| receive(note, ctx))?;
        self.receive_traffic()?;

        let Self { ctx, stack, .. } = self;
        Step::deliver_pending(ctx, |ctx, event| deliver(event, stack, ctx))?;
        stack.call_stepping(ctx, |state, ctx| state.update(ctx))?;
        Step::deliver_all(ctx, |ctx, event| deliver(event, stack, ctx))?;
        stack.apply_changes(ctx)?;
        self.send_traffic()?;

        let Self { ctx, stack, next } = self;
        if let Some(sum) = ctx.step.checksum_mut() {
            sum.add(&stack.entries.len());
            stack.entries.iter().for_each(|entry| entry.state.checksum(sum));
        }
        ctx.step.finish();
        *next = next.next();
        Ok(())
    }

    /// Records a frame. Before the first step it is empty.
    pub fn draw(&self, list: &mut DrawList, screen: Screen, alpha: f32, stats: &Stats) {
        list.begin(screen);
        for entry in self.stack.visible().iter().filter(|_| self.ticks() > 0) {
            let frame = Frame::new(list, &self.ctx.step, alpha).with_stats(stats);
            entry.state.draw(&mut if entry.stepped { frame } else { frame.held_still() });
        }
    }
}

fn receive(note: &Note, ctx: &mut Context) -> Result {
    let Some(arrival) = Arrival::read(note)? else { return ctx.post.deliver(note, &mut ctx.step) };
    match arrival {
        Arrival::Screen(screen) => {
            ctx.step.set_screen(screen.with_resolution(ctx.screen().resolution()));
            ctx.raise(WindowEvent::Resized);
        }
        Arrival::Focused(focused) => ctx.raise(WindowEvent::Focused(focused)),
        Arrival::Visible(visible) => ctx.raise(WindowEvent::Visible(visible)),
        Arrival::Close => ctx.raise(WindowEvent::CloseRequested),
        Arrival::TimeScale(_) => {}
    }
    Ok(())
}

fn deliver(event: Event, stack: &mut Stack, ctx: &mut Context) -> Result {
    stack.call_stepping(ctx, |state, ctx| state.on_event(ctx, event))?;
    #[cfg(feature = "net")]
    if let Some(bluetick_sync::NetEvent::Disconnected(reason)) = event.get() {
        let index = stack.shared_scene().0.unwrap_or(stack.top());
        return stack.call(index, ctx, |state, ctx| state.on_disconnect(ctx, reason));
    }
    match event.get() {
        Some(&WindowEvent::Focused(focused)) => {
            stack.call_stepping(ctx, |state, ctx| state.on_focus(ctx, focused))
        }
        Some(WindowEvent::CloseRequested) => {
            stack.call(stack.top(), ctx, |state, ctx| state.on_close(ctx))
        }
        _ => Ok(()),
    }
}
