use super::{Answer, Context, State};
use crate::{Error, Result};
use bluetick_input::{Change as InputChange, Input};
use bluetick_scene::{Scene, Services, Step};
use std::any::type_name;
use std::rc::Rc;

/// The most changes to the stack in one step, past which hooks are taken to be in a loop.
const MAX_CHANGES: usize = 1000;

#[derive(Default)]
pub(super) struct Stack {
    /// Only a local stack is ever empty. The last pop of a shared one quits, and leaves its state to
    /// be drawn.
    pub entries: Vec<Entry>,
    /// Whether local states are over all of these.
    pub is_covered: bool,
    /// How many states have ever joined.
    joined: u64,
    /// How many of the lowest were there as this step began.
    unchanged: usize,
}

pub(crate) struct Entry {
    pub state: Box<dyn State>,
    pub name: &'static str,
    /// Whether it was updated in the last step.
    pub stepped: bool,
    serial: u64,
    has_seen_input: bool,
    /// While it is covered, the last input that it saw.
    last_seen: Option<Rc<Input>>,
}

impl Entry {
    pub fn new<S: State>(state: S) -> Self {
        let (state, name) = (Box::new(state), type_name::<S>());
        Self { state, name, stepped: false, serial: 0, has_seen_input: false, last_seen: None }
    }

    pub fn try_clone(&self) -> Result<Self> {
        match self.state.save() {
            Some(state) => Ok(Self { state, last_seen: self.last_seen.clone(), ..*self }),
            None => Err(Error::new(format!(
                "the game cannot be saved, because {} does not implement State::save",
                self.name
            ))),
        }
    }
}

/// The state that is being called.
#[derive(Clone, Copy, Default)]
pub(super) struct Caller {
    pub serial: u64,
    pub on_top: bool,
}

pub(super) enum Change {
    Push(Entry),
    Pop(Answer),
    Replace(Entry),
}

impl Stack {
    pub fn top(&self) -> Option<usize> {
        self.entries.len().checked_sub(1)
    }

    pub fn is_on_top(&self, index: usize) -> bool {
        Some(index) == self.top() && !self.is_covered
    }

    /// The topmost shared scene, and the place of its state.
    pub fn shared_scene(&mut self) -> (Option<usize>, Option<&mut Scene>) {
        let mut states = self.entries.iter_mut().enumerate().rev();
        states.find_map(|(index, entry)| Some((index, entry.state.shared_scene()?))).unzip()
    }

    /// Whether a state is to take part in the next step.
    fn steps(&mut self, index: usize, is_online: bool) -> bool {
        self.is_on_top(index)
            || self.entries[index].state.steps_when_covered()
            || is_online && self.shared_scene().0 == Some(index)
    }

    /// Whether a state is on the stack, but is to sit out the next step.
    pub fn is_suspended(&mut self, serial: u64, is_online: bool) -> bool {
        self.place_of(serial).is_some_and(|index| !self.steps(index, is_online))
    }

    fn place_of(&self, serial: u64) -> Option<usize> {
        self.entries.iter().position(|entry| entry.serial == serial)
    }

    pub fn call(
        &mut self,
        index: usize,
        ctx: &mut Context,
        hook: impl FnOnce(&mut dyn State, &mut Context) -> Result,
    ) -> Result {
        let on_top = self.is_on_top(index);
        let entry = &mut self.entries[index];
        ctx.caller = Caller { serial: entry.serial, on_top };
        let outcome = ctx.with_input_for(on_top, |ctx| hook(&mut *entry.state, ctx));
        ctx.failure.take().map_or(outcome, Err)
    }

    pub fn call_top(
        &mut self,
        ctx: &mut Context,
        hook: impl FnOnce(&mut dyn State, &mut Context) -> Result,
    ) -> Result {
        self.top().map_or(Ok(()), |top| self.call(top, ctx, hook))
    }

    /// Calls the states that step, from the bottom up.
    pub fn call_stepping(
        &mut self,
        ctx: &mut Context,
        mut hook: impl FnMut(&mut dyn State, &mut Context) -> Result,
    ) -> Result {
        (0..self.entries.len()).try_for_each(|index| match self.entries[index].stepped {
            true => self.call(index, ctx, &mut hook),
            false => Ok(()),
        })
    }

    /// Moves the input on, and settles which states take part in the step that is starting.
    pub fn begin_step(&mut self, step: &mut Step, changes: &[InputChange], is_online: bool) {
        self.unchanged = self.entries.len();
        if self.is_covered {
            self.cover_top(step);
        }
        step.input_mut().apply(changes);
        let top = self.entries.last_mut().filter(|_| !self.is_covered);
        if let Some(last_seen) = top.and_then(|top| top.last_seen.take()) {
            step.input_mut().release_since(&last_seen);
        }
        for index in 0..self.entries.len() {
            let is_on_top = self.is_on_top(index);
            self.entries[index].stepped = self.steps(index, is_online);
            self.entries[index].has_seen_input |= is_on_top;
        }
    }

    /// Notes what the top state has seen held, so that it misses no release.
    fn cover_top(&mut self, step: &Step) {
        let top = self.entries.last_mut().filter(|top| top.has_seen_input);
        if let Some(top) = top.filter(|_| step.shows_missed_releases()) {
            top.last_seen.get_or_insert_with(|| step.input().clone().into());
        }
    }

    pub fn push(&mut self, entry: Entry, ctx: &mut Context) -> Result {
        self.cover_top(&ctx.step);
        self.call_top(ctx, |state, ctx| state.on_suspend(ctx))?;
        self.join(entry, ctx)
    }

    fn join(&mut self, mut entry: Entry, ctx: &mut Context) -> Result {
        self.joined += 1;
        entry.serial = self.joined;
        ctx.share_scene_of(&mut *entry.state)?;
        self.entries.push(entry);
        self.call_top(ctx, |state, ctx| state.init(ctx))
    }

    /// Makes the changes that states have asked for, and those that their hooks ask for in turn.
    pub fn apply_changes(&mut self, ctx: &mut Context) -> Result {
        let (mut count, mut last_caller) = (0, None);
        while let Some((caller, change)) = ctx.changes.pop_front() {
            // A state that has left of its own accord may go on to act on the new top. One that
            // another state took off has no more say.
            let own = self.place_of(caller.serial);
            let index =
                own.or((last_caller == Some(caller.serial)).then(|| self.top().unwrap_or(0)));
            let Some(index) = index.filter(|_| !ctx.effects.quit) else { continue };
            last_caller = Some(caller.serial);
            count += 1;
            if count > MAX_CHANGES {
                let name = self.entries.get(index).map_or("a local state", |entry| entry.name);
                return Err(Error::new(format!("{name} keeps changing the stack within one step")));
            }
            self.apply(index, change, ctx)?;
        }
        ctx.start_transition(self.unchanged);
        Ok(())
    }

    /// Takes off the states from `index` up. A transition keeps those that it is to draw.
    fn truncate(&mut self, index: usize, ctx: &mut Context) {
        if let Some(before) = ctx.next_transition.as_mut().filter(|_| index < self.unchanged) {
            before.removed.splice(..0, self.entries.drain(index..self.unchanged));
        }
        self.unchanged = self.unchanged.min(index);
        self.entries.truncate(index);
    }

    fn apply(&mut self, index: usize, change: Change, ctx: &mut Context) -> Result {
        match change {
            Change::Push(entry) => self.push(entry, ctx),
            Change::Replace(entry) => {
                self.truncate(index, ctx);
                self.join(entry, ctx)
            }
            Change::Pop(_) if index == 0 && !ctx.is_local => {
                (ctx.effects.quit, ctx.effects.has_popped) = (true, true);
                Ok(())
            }
            Change::Pop(answer) => {
                self.truncate(index, ctx);
                self.call_top(ctx, |state, ctx| state.on_resume(ctx, answer))
            }
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let entries = self.entries.iter().map(Entry::try_clone).collect::<Result<_>>()?;
        Ok(Self { entries, ..*self })
    }
}
