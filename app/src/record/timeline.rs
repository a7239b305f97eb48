//! The steps of a test, which may save and restore at will.
//!
//! A saved game may be restored at any time, even after an earlier one, so the steps form a tree.
//! Each saved game holds its own branch, back to the root.

use super::{Noted, Start, StepRecord};
use crate::game::{Kind, StepInput};
use std::cell::OnceCell;
use std::rc::Rc;

/// It keeps nothing until it is given a start or asked for a mark.
#[derive(Default)]
pub(crate) struct Timeline {
    now: OnceCell<Mark>,
    /// The steps that a restore took back and that have not been run again, the next one last.
    undone: Vec<Mark>,
}

/// A place between two steps.
#[derive(Clone)]
pub(crate) struct Mark(Rc<Node>);

struct Node {
    entry: Entry,
    previous: Option<Mark>,
}

enum Entry {
    Start(Start, Noted),
    Step(StepRecord),
    /// What came before is not known, or was changed by something other than a step.
    Unknown,
}

impl Timeline {
    /// One that can give the whole run.
    pub fn from_start(start: Start, noted: Noted) -> Self {
        Self { now: Mark::new(Entry::Start(start, noted), None).into(), undone: Vec::new() }
    }

    pub fn is_kept(&self) -> bool {
        self.now.get().is_some()
    }

    pub fn mark(&self) -> Mark {
        self.now.get_or_init(|| Mark::new(Entry::Unknown, None)).clone()
    }

    pub fn go_to(&mut self, mark: &Mark) {
        let tip = self.undone.first().or(self.now.get());
        let mut since: Vec<_> =
            tip.into_iter().flat_map(Mark::branch).take_while(|it| !it.is(mark)).cloned().collect();
        if since.last().is_some_and(|oldest| oldest.0.previous.is_none()) {
            since.clear();
        }
        (self.now, self.undone) = (mark.clone().into(), since);
    }

    /// If the next step has been run before with this input, moves past it and gives its record.
    /// What was posted to it then need not be posted again.
    pub fn redo(&mut self, input: &StepInput) -> Option<&StepRecord> {
        let is_same = |next: &mut Mark| match &next.0.entry {
            Entry::Step(step) => is_repeat(step, input),
            _ => false,
        };
        let Some(next) = self.undone.pop_if(is_same) else {
            self.undone.clear();
            return None;
        };
        self.now = next.into();
        self.now.get()?.step()
    }

    pub fn push(&mut self, step: StepRecord) {
        self.append(Entry::Step(step));
    }

    /// The game has been changed by hand, so the steps after this do not follow from those before.
    pub fn note_edit(&mut self) {
        self.append(Entry::Unknown);
    }

    fn append(&mut self, entry: Entry) {
        self.undone.clear();
        if let Some(previous) = self.now.take() {
            self.now = Mark::new(entry, Some(previous)).into();
        }
    }

    /// How the game started and every step since, if that is known.
    pub fn whole_run(&self) -> Option<(&Start, &Noted, Vec<&StepRecord>)> {
        let now = self.now.get()?;
        let Entry::Start(start, noted) = &now.branch().last()?.0.entry else { return None };
        let mut steps: Vec<_> = now.branch().filter_map(Mark::step).collect();
        steps.reverse();
        Some((start, noted, steps))
    }
}

/// A step that went online is never a repeat, since its socket has closed.
fn is_repeat(step: &StepRecord, input: &StepInput) -> bool {
    (&step.input.changes, &step.input.events) == (&input.changes, &input.events)
        && (input.posts.is_empty() || input.posts == step.input.posts)
        && step.noted.answers.iter().all(|answer| answer.kind != Kind::Network)
}

impl Mark {
    fn new(entry: Entry, previous: Option<Self>) -> Self {
        Self(Rc::new(Node { entry, previous }))
    }

    fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// This mark and those before it, the newest first.
    fn branch(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |mark| mark.0.previous.as_ref())
    }

    fn step(&self) -> Option<&StepRecord> {
        if let Entry::Step(step) = &self.0.entry { Some(step) } else { None }
    }
}

/// In a loop, since a long run would overflow the stack.
impl Drop for Node {
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some(mut node) = previous.and_then(|mark| Rc::into_inner(mark.0)) {
            previous = node.previous.take();
        }
    }
}
