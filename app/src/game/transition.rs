//! Transitions between states.

use super::stack::Entry;
use super::{Context, Game};
use bluetick_clock::Stats;
use bluetick_render::{DrawList, Transition};
use bluetick_scene::{Frame, SavedStep, Step};
use std::rc::Rc;

/// What the screen showed before a transition.
pub(super) struct Before {
    transition: Transition,
    /// How many of the stack's lowest states are a part of it.
    kept: usize,
    /// The states above those, which are now only drawn.
    pub removed: Vec<Entry>,
    /// What those last saw.
    step: Step,
}

#[derive(Clone)]
pub(super) struct Running {
    before: Rc<Before>,
    elapsed: u32,
}

impl Context {
    /// Shows this step's changes to the stack through a transition. The changes themselves are made
    /// as ever: a state that has left is drawn as it last was, and the new one steps at once.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// use bluetick::render::Transition;
    /// # struct Level;
    /// # impl State for Level { fn update(&mut self, _: &mut Context) -> Result { Ok(()) } }
    /// # fn update(ctx: &mut Context) {
    /// ctx.transition(Transition::fade(30, Color::BLACK));
    /// ctx.replace(Level);
    /// # }
    /// ```
    pub fn transition(&mut self, transition: Transition) {
        let (mut saved, mut step) = (SavedStep::default(), Step::default());
        self.step.save_with_assets_into(&mut saved);
        step.restore(&saved);
        let removed = self.next_transition.take().map_or(Vec::new(), |asked| asked.removed);
        self.next_transition = Some(Box::new(Before { transition, kept: 0, removed, step }));
    }

    /// Whether a transition has been asked for or is still being shown, for a state that waits.
    pub fn is_in_transition(&self) -> bool {
        self.transition.is_some() || self.next_transition.is_some()
    }

    /// Starts the one that has been asked for, once the stack has changed.
    pub(super) fn start_transition(&mut self, kept: usize) {
        if let Some(before) = self.next_transition.take() {
            let is_instant = before.transition.ticks() == 0;
            self.transition = (!is_instant)
                .then(|| Running { before: Rc::new(Before { kept, ..*before }), elapsed: 0 });
        }
    }

    #[inline]
    pub(super) fn advance_transition(&mut self) {
        self.transition.take_if(|running| {
            running.elapsed += 1;
            running.elapsed >= running.before.transition.ticks()
        });
    }
}

/// What a frame is drawn with, besides its states.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub alpha: f32,
    pub stats: &'a Stats,
    /// Whether local states are drawn over these.
    pub is_covered: bool,
}

impl Game {
    /// Draws the states of the lowest `parts` parts. Local states are over a shared transition, and
    /// a local one takes in the shared states.
    pub(super) fn draw_parts(&self, list: &mut DrawList, parts: usize, moment: Moment) {
        let Some(part) = parts.checked_sub(1).and_then(|top| self.parts().nth(top)) else { return };
        let live = &part.ctx.step;
        let under = |list: &mut DrawList, moment: Moment| self.draw_parts(list, parts - 1, moment);
        let states = part.entries().map(|entry| (entry, live, None));
        let Some(Running { before, elapsed }) = &part.ctx.transition else {
            return draw_states(list, states, moment, &under);
        };
        let removed = before.removed.iter().map(|entry| (entry, &before.step, Some(1.0)));
        before.transition.draw(
            list,
            (*elapsed as f32 + moment.alpha) / before.transition.ticks() as f32,
            |list| {
                draw_states(list, states.clone().take(before.kept).chain(removed), moment, &under)
            },
            |list| draw_states(list, states.clone(), moment, &under),
        );
    }
}

/// Each state comes with its step, and an alpha if its time has stopped.
fn draw_states<'a>(
    list: &mut DrawList,
    states: impl Iterator<Item = (&'a Entry, &'a Step, Option<f32>)> + Clone,
    moment: Moment,
    under: &dyn Fn(&mut DrawList, Moment),
) {
    let covering =
        states.clone().enumerate().filter(|(_, (entry, ..))| entry.state.covers_screen()).last();
    let count = states.clone().count();
    if covering.is_none() {
        under(list, Moment { is_covered: count > 0, ..moment });
    }
    let lowest = covering.map_or(0, |(index, _)| index);
    for (index, (entry, step, fixed_alpha)) in states.enumerate().skip(lowest) {
        let frame = Frame::new(list, step, fixed_alpha.unwrap_or(moment.alpha))
            .with_stats(moment.stats)
            .on_top(index + 1 == count && !moment.is_covered);
        entry.state.draw(&mut if entry.stepped { frame } else { frame.held_still() });
    }
}
