use super::stack::Stack;
use super::{Game, Stimuli};
use crate::{Error, Result};
use bluetick_clock::{Clock, Tick};
use bluetick_input::Input;
use bluetick_scene::SavedStep;

pub(crate) struct Snapshot {
    stack: Stack,
    step: SavedStep,
    covered_input: Input,
    clock: Clock,
    next: Tick,
    quit: bool,
}

impl Game {
    pub fn save(&self) -> Result<Snapshot> {
        self.refuse_online()?;
        let mut step = SavedStep::default();
        self.ctx.step.save_into(&mut step);
        let (stack, clock) = (self.stack.try_clone()?, self.ctx.clock.clone());
        let covered_input = self.ctx.covered_input.clone();
        Ok(Snapshot { stack, step, covered_input, clock, next: self.next, quit: self.ctx.quit })
    }

    pub fn restore(&mut self, saved: &Snapshot) -> Result {
        self.refuse_online()?;
        self.stack = saved.stack.try_clone()?;
        self.ctx.step.restore(&saved.step);
        self.ctx.covered_input.clone_from(&saved.covered_input);
        self.ctx.clock = saved.clock.clone();
        self.ctx.quit = saved.quit;
        self.ctx.changes.clear();
        self.next = saved.next;
        Ok(())
    }

    fn refuse_online(&self) -> Result {
        if self.ctx.net.is_online() {
            return Err(Error::new("a game cannot be saved or restored while it is online"));
        }
        Ok(())
    }

    /// Takes a step, goes back and takes it again, and fails if the two differ.
    pub fn step_twice(&mut self, stimuli: &Stimuli) -> Result {
        let saved = self.save()?;
        self.ctx.journal.mark();
        self.step(stimuli)?;
        let first = self.checksum();

        self.restore(&saved)?;
        self.ctx.journal.rewind();
        self.step(stimuli)?;
        if self.checksum() == first {
            return Ok(());
        }
        Err(Error::new(format!(
            "tick {} came out differently when it was restored and run again: the step reads \
             something that is not saved, such as the wall clock, a static or a hash map's order",
            saved.next.count()
        )))
    }
}
