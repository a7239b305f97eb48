//! One part of the stack, shared or local, and the order of its step.

use super::stack::{Entry, Stack};
use super::{Context, HostEvent, Mode, Post, StepInput, WindowEvent};
use crate::Result;
use bluetick_clock::Tick;
use bluetick_scene::{Event, Services, Step};
use std::mem::swap;

pub(super) struct Part {
    pub ctx: Context,
    pub stack: Stack,
}

impl Part {
    pub fn new(ctx: Context) -> Self {
        Self { ctx, stack: Stack::default() }
    }

    pub fn start(&mut self, tick: Tick, first: Entry) -> Result {
        let Self { ctx, stack } = self;
        ctx.step.begin(tick);
        ctx.follow_network_flags()?;
        ctx.enter_match();
        stack.push(first, ctx)?;
        stack.apply_changes(ctx)?;
        ctx.check_device_reads()
    }

    /// All of a step but its [`finish`](Self::finish).
    pub fn step(&mut self, tick: Tick, input: &StepInput) -> Result {
        input.tunings.iter().for_each(|tuning| self.ctx.step.tune(tuning.clone()));
        if input.shortcut.is_some() {
            return self.take_shortcut(tick, input);
        }
        let Self { ctx, stack } = self;
        ctx.step.begin(tick);
        ctx.questions = 0;
        ctx.advance_transition();
        ctx.covered_input.apply(&[]);
        // The size that the player saw as they touched, which this step's events may change.
        if ctx.input().has_touch_controls() {
            let size = ctx.screen().size();
            ctx.step.input_mut().set_screen_size(size);
        }
        stack.is_covered = input.is_covered && !ctx.is_local;
        stack.begin_step(&mut ctx.step, &input.changes, ctx.net.is_online());
        ctx.seat_players(input);
        input.events.iter().for_each(|event| receive(event, ctx));
        for post in input.posts.iter().filter(|post| post.is_local == ctx.is_local) {
            ctx.posts.deliver(post, &mut ctx.step)?;
        }
        self.receive_traffic(&input.packets)?;

        let Self { ctx, stack } = self;
        Step::deliver_pending(ctx, |ctx, event| deliver(event, stack, ctx))?;
        stack.call_stepping(ctx, |state, ctx| state.update(ctx))?;
        Step::deliver_all(ctx, |ctx, event| deliver(event, stack, ctx))?;
        #[cfg(feature = "ui")]
        ctx.finish_menus();
        stack.apply_changes(ctx)?;
        ctx.check_device_reads()?;
        self.send_traffic()
    }

    pub fn finish(&mut self, mode: Mode) {
        let Self { ctx, stack } = self;
        if let Some(sum) = ctx.step.checksum_mut() {
            sum.add(&stack.entries.len());
        }
        for entry in &stack.entries {
            ctx.step.add_state(entry.name, &|sum| entry.state.checksum(sum));
        }
        ctx.step.add_detail("number of values asked of the outside", &ctx.questions);
        ctx.step.add_detail("time scale", &ctx.clock.time_scale());
        match mode {
            Mode::Live => ctx.step.finish(),
            Mode::Rerun => ctx.step.finish_rerun(),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.stack.entries.iter()
    }

    pub fn collect_posts(&mut self, is_covered: bool, posts: &mut Vec<Post>) {
        let Self { ctx, stack } = self;
        let is_online = ctx.net.is_online();
        stack.is_covered = is_covered;
        ctx.posts.collect(posts, |state| stack.is_suspended(state, is_online));
    }
}

/// The local part.
impl Part {
    pub fn new_local(&self, tick: Tick) -> Self {
        let mut local = Self::new(self.ctx.new_local());
        local.ctx.step.begin(tick);
        local
    }

    pub fn is_open(&self) -> bool {
        !self.stack.entries.is_empty()
    }

    /// Runs `work` on this local part, with the shared part's outside and effects.
    pub fn beside(
        &mut self,
        shared: &mut Self,
        work: impl FnOnce(&mut Self, &Self) -> Result,
    ) -> Result {
        self.ctx.step.follow_assets(&shared.ctx.step);
        if self.is_open() {
            self.ctx.step.follow_data(&shared.ctx.step);
        }
        let exchange = |local: &mut Context, shared: &mut Context| {
            swap(&mut local.outside, &mut shared.outside);
            swap(&mut local.effects, &mut shared.effects);
        };
        exchange(&mut self.ctx, &mut shared.ctx);
        let outcome = work(self, shared);
        exchange(&mut self.ctx, &mut shared.ctx);
        outcome
    }

    /// Pushes a state that the shared part has asked for.
    pub fn open(&mut self, entry: Entry, shared: &Self) -> Result {
        if !self.is_open() {
            let (ctx, shared) = (&mut self.ctx, &shared.ctx);
            ctx.step.follow_data(&shared.step);
            match shared.match_state.devices.as_deref() {
                Some(devices) => ctx.step.input_mut().clone_from(devices),
                None => {
                    ctx.step.input_mut().clone_from(shared.input());
                    ctx.covered_input.clone_from(&shared.covered_input);
                }
            }
            ctx.clock.clone_from(&shared.clock);
        }
        self.stack.push(entry, &mut self.ctx)?;
        self.stack.apply_changes(&mut self.ctx)
    }
}

fn receive(event: &HostEvent, ctx: &mut Context) {
    match *event {
        HostEvent::Screen(screen) => {
            ctx.step.set_screen(screen.with_resolution(ctx.screen().resolution()));
            ctx.raise(WindowEvent::Resized);
        }
        HostEvent::Focused(focused) => ctx.raise(WindowEvent::Focused(focused)),
        HostEvent::Visible(visible) => ctx.raise(WindowEvent::Visible(visible)),
        HostEvent::Close => ctx.raise(WindowEvent::CloseRequested),
        HostEvent::TimeScale(_) => {}
        HostEvent::Disconnect => ctx.net.leave(),
    }
}

fn deliver(event: Event, stack: &mut Stack, ctx: &mut Context) -> Result {
    stack.call_stepping(ctx, |state, ctx| state.on_event(ctx, event))?;
    #[cfg(feature = "net")]
    if let Some(bluetick_sync::NetEvent::Disconnected(reason)) = event.get() {
        let Some(index) = stack.shared_scene().0.or(stack.top()) else { return Ok(()) };
        return stack.call(index, ctx, |state, ctx| state.on_disconnect(ctx, reason));
    }
    match event.get() {
        Some(&WindowEvent::Focused(focused)) => {
            stack.call_stepping(ctx, |state, ctx| state.on_focus(ctx, focused))
        }
        Some(WindowEvent::CloseRequested) if !stack.is_covered => {
            stack.call_top(ctx, |state, ctx| state.on_close(ctx))
        }
        _ => Ok(()),
    }
}
