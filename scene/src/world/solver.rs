//! Steps a rigid-body solver, and takes in its moves and its contacts.

use super::table::{flag, hook};
use super::{Address, World};
use crate::Step;
use crate::solving::{Host, Pair, Solver};
use bluetick_collision::{Contact, solver::Role};
use glam::Vec2;

#[derive(Default)]
pub(crate) struct Slot {
    pub boxed: Option<Box<dyn Solver>>,
    /// Those that the running step has moved, and that have a parent or a child.
    linked: Vec<Address>,
}

impl Slot {
    #[inline]
    pub fn get(&self) -> Option<&dyn Solver> {
        self.boxed.as_deref()
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { boxed: self.get().map(Solver::boxed), linked: Vec::new() }
    }

    /// The old copy goes first, so that the new one can have its memory.
    fn clone_from(&mut self, source: &Self) {
        self.boxed = None;
        self.boxed = source.get().map(Solver::boxed);
    }
}

impl World {
    pub(super) fn step_solver(&mut self, step: &mut Step) {
        let Some(mut solver) = self.solver.boxed.take() else { return };
        solver.step(&mut Host(self), step);
        self.solver.boxed = Some(solver);
        while let Some(at) = self.solver.linked.pop() {
            self.visit_subtree(at, Self::relink);
        }
        self.carry_riders();
    }

    #[inline]
    pub(crate) fn place_simulated(&mut self, at: Address, position: Vec2, rotation: Option<f32>) {
        let table = &mut *self.tables[at.table];
        table.set_position(at.row, position);
        if let Some(rotation) = rotation {
            table.set_rotation(at.row, rotation);
        }
        table.needs_bounds_check = true;
        if let Some(body) = table.bodies.get(at.row) {
            self.space.place_simulated(body, position, table.rotation.current.get(at.row));
        }
        if self.has(at, flag::NOT_INTERPOLATED) {
            self.jump(at);
        }
        if self.is_linked(at) {
            self.solver.linked.push(at);
        }
    }

    fn is_dynamic(&self, at: Address) -> bool {
        self.body(at).is_some_and(|body| self.space.role(body) == Role::Dynamic)
    }

    pub(crate) fn rides_dynamic(&self, at: Address) -> bool {
        self.self_and_ancestors(at).skip(1).any(|ancestor| self.is_dynamic(ancestor))
    }

    /// A dynamic child stays where the solver has it, and any other follows its parent.
    fn relink(&mut self, at: Address) {
        let Some(parent) = self.parent(at).map(|parent| self.transform(parent)) else { return };
        if self.is_dynamic(at) {
            let new = parent.localise(&self.transform(at));
            let local = &mut self.link_mut(at).local;
            (local.position, local.rotation) = (new.position, new.rotation);
        } else {
            let composed = parent.compose(&self.link(at).local);
            self.tables[at.table].write(at.row, composed);
            self.propagate_transform(at);
        }
    }

    /// Adds the solver's contacts that a hook could hear of. The rest are worked out only if the
    /// game asks for the list, since a heap of bodies has thousands.
    pub(super) fn add_solved_contacts(&self, contacts: &mut Vec<Contact>) {
        let Some(solver) = self.solver.get() else { return };
        let found = contacts.len();
        let listens = |id| {
            self.slots.find(id).is_some_and(|at| {
                self.tables[at.table].skips & hook::ON_CONTACT == 0 || self.has(at, flag::SCRIPTED)
            })
        };
        let is_heard = |[a, b]: Pair| listens(a) || listens(b);
        let mut colliding = self.tables.iter().filter(|table| table.collides);
        if !self.behaviours.is_empty() || colliding.any(|it| it.skips & hook::ON_CONTACT == 0) {
            solver.contacts(&is_heard, contacts);
        }
        let begun = solver.begun().iter().filter(|&&pair| !is_heard(pair));
        contacts.extend(begun.filter_map(|&pair| solver.contact(pair)));
        if contacts.len() > found {
            self.space.order_contacts(contacts);
        }
    }

    /// These overlaps, and every contact of the solver's.
    pub(super) fn with_solved_contacts(
        &self,
        solver: &dyn Solver,
        told: &[Contact],
    ) -> Vec<Contact> {
        let mut all: Vec<_> = told.iter().filter(|it| !it.is_solved()).copied().collect();
        solver.contacts(&|_| true, &mut all);
        self.space.order_contacts(&mut all);
        all
    }
}
