//! Moving objects. A move reaches the object's body and its children at once, so every reader sees
//! one consistent world.

use super::table::{When, flag};
use super::{Address, World};
use crate::Transform;
use bluetick_collision::cow::Cow;
use glam::Vec2;

/// What a move changed.
#[derive(Clone, Copy)]
enum Part {
    /// The new position comes with it, since the table's may be borrowed.
    Position(Vec2),
    Rotation,
    Scale,
}

impl World {
    #[inline]
    pub(crate) fn transform(&self, at: Address) -> Transform {
        self.tables[at.table].transform(at.row, When::Current)
    }

    #[inline]
    pub(crate) fn position(&self, at: Address) -> Vec2 {
        self.tables[at.table].position.current.values()[at.row]
    }

    /// `None` if that is where the object is now, as it is for a new one.
    #[inline]
    pub(crate) fn previous_position(&self, at: Address) -> Option<Vec2> {
        let track = &self.tables[at.table].position;
        if self.in_tick { track.saved(at.row) } else { track.saved_before(at.row) }
    }

    #[inline(never)]
    pub(crate) fn set_position(&mut self, at: Address, position: Vec2) {
        self.tables[at.table].set_position(at.row, position);
        self.moved(at, Part::Position(position));
    }

    #[inline]
    pub(crate) fn set_rotation(&mut self, at: Address, rotation: f32) {
        self.tables[at.table].set_rotation(at.row, rotation);
        self.moved(at, Part::Rotation);
    }

    pub(crate) fn set_scale(&mut self, at: Address, scale: Vec2) {
        let old = self.transform(at).scale;
        self.tables[at.table].set_scale(at.row, scale);
        self.moved(at, Part::Scale);
        self.note_flip(at, old);
    }

    /// Children swap sides when their parent flips, and must not be seen crossing over.
    pub(super) fn note_flip(&mut self, at: Address, old_scale: Vec2) {
        if old_scale.signum() != self.transform(at).scale.signum() {
            let mut child = self.first_child(at);
            while let Some(next) = child {
                self.jump(next);
                child = self.next_sibling(next);
            }
        }
    }

    pub(crate) fn teleport(&mut self, at: Address, position: Vec2) {
        self.set_position(at, position);
        self.jump(at);
        self.set(at, flag::TELEPORTED, true);
        self.visit_subtree(at, |world, member| {
            if let Some(body) = world.body(member) {
                world.space.teleport(body, world.position(member));
            }
        });
    }

    pub(crate) fn set_interpolated(&mut self, at: Address, interpolated: bool) {
        self.set(at, flag::NOT_INTERPOLATED, !interpolated);
        if !interpolated {
            self.tables[at.table].has_dependents = true;
            self.jump(at);
        }
    }

    /// Whether the object is not where anything that follows it could expect.
    pub(crate) fn has_jumped(&self, at: Address) -> bool {
        at.row >= self.tables[at.table].rows.ticked || self.inherits(at, flag::TELEPORTED)
    }

    /// Whether the object or an ancestor has a flag.
    pub(super) fn inherits(&self, at: Address, flag: u8) -> bool {
        self.self_and_ancestors(at).any(|member| self.has(member, flag))
    }

    pub(super) fn jump(&mut self, at: Address) {
        if !self.has(at, flag::JUMPED) {
            self.set(at, flag::JUMPED, true);
            self.jumped.push(self.id(at));
        }
    }

    #[inline(always)]
    fn moved(&mut self, at: Address, part: Part) {
        if self.tables[at.table].has_dependents {
            self.propagate(at, part);
        }
    }

    fn propagate(&mut self, at: Address, part: Part) {
        self.propagate_part(at, part);
        if self.is_linked(at) {
            self.update_hierarchy(at, part);
        }
    }

    #[inline(never)]
    fn update_hierarchy(&mut self, at: Address, part: Part) {
        if let Some(parent) = self.parent(at) {
            // Only the part that was set, so that rounding never creeps into the others.
            let new = self.transform(parent).localise(&self.transform(at));
            let local = &mut self.link_mut(at).local;
            match part {
                Part::Position(_) => local.position = new.position,
                Part::Rotation => local.rotation = new.rotation,
                Part::Scale => local.scale = new.scale,
            }
        }
        self.update_children(at);
    }

    /// Propagates a move in borrowed positions, unless the object has a parent or child.
    #[inline(never)]
    pub(super) fn propagate_if_unlinked(&mut self, at: Address, position: Vec2) -> bool {
        let alone = !self.is_linked(at);
        if alone {
            self.propagate_part(at, Part::Position(position));
        }
        alone
    }

    /// Propagates an object's new transform to its body and its interpolation.
    pub(super) fn propagate_transform(&mut self, at: Address) {
        self.propagate_part(at, Part::Position(self.position(at)));
        self.propagate_part(at, Part::Rotation);
    }

    #[inline(always)]
    fn propagate_part(&mut self, at: Address, part: Part) {
        let table = &mut *self.tables[at.table];
        let jumps = table.has(at.row, flag::NOT_INTERPOLATED);
        if let Some(body) = table.bodies.get(at.row) {
            table.needs_bounds_check = true;
            match part {
                Part::Position(position) => self.space.set_position(body, position),
                Part::Rotation => self.space.set_rotation(body, table.rotation.current.get(at.row)),
                Part::Scale => {}
            }
            if self.resolving {
                self.note_push(at);
            }
        }
        if jumps {
            self.jump(at);
        }
    }

    /// Ends a tick for the transforms: what is drawn from now on is what they are now.
    pub(super) fn settle(&mut self) {
        let mut has_gaps = false;
        for table in self.tables.iter_mut().filter_map(Cow::unless_shared) {
            table.settle();
            has_gaps |= table.rows.gaps > 0;
        }
        for index in 0..self.jumped.len() {
            let jumps = |&at: &Address| self.has(at, flag::JUMPED);
            // One whose parent jumps too is seen to with its parent's subtree.
            let first = |at: &Address| jumps(at) && !self.parent(*at).as_ref().is_some_and(jumps);
            if let Some(at) = self.slots.find(self.jumped[index]).filter(first) {
                self.visit_subtree(at, Self::forget_movement);
            }
        }
        self.jumped.clear();
        if has_gaps {
            let own = self.tables.iter_mut().filter_map(Cow::unless_shared);
            own.for_each(|table| table.close_gaps_if_many(&mut self.slots));
        }
    }

    /// Rewrites where an object is drawn from. A child still rides along with its parent.
    fn forget_movement(&mut self, at: Address) {
        let start = match self.parent(at) {
            Some(parent) if !self.has(at, flag::NOT_INTERPOLATED) => {
                let table = &*self.tables[parent.table];
                let from = table.transform(parent.row, When::Previous);
                from.blend(&self.transform(parent), 0.0).compose(&self.link(at).local)
            }
            _ => self.transform(at),
        };
        self.set(at, flag::JUMPED | flag::TELEPORTED, false);
        self.tables[at.table].write_previous(at.row, start);
    }

    /// A child that is new has no past of its own, but its parent has.
    pub(super) fn note_new_child(&mut self, at: Address) {
        if at.row >= self.tables[at.table].rows.settled {
            self.jump(at);
        }
    }
}
