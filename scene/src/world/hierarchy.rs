//! Parents and children. Every object's columns hold its world transform; a child's link also
//! holds where it is on its parent.

use super::{Address, World};
use crate::{SceneError, Transform};
use glam::Vec2;

/// Linked objects are named by slot, which does not change when rows close up.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    previous_sibling: u32,
    pub local: Transform,
}

const NO_SLOT: u32 = u32::MAX;

impl Link {
    pub const NONE: Self = Self {
        parent: NO_SLOT,
        first_child: NO_SLOT,
        next_sibling: NO_SLOT,
        previous_sibling: NO_SLOT,
        local: Transform::at(Vec2::ZERO),
    };

    /// For a child: its parent, the sibling after it, and where it is on the parent.
    pub fn on_parent(self) -> Option<(u32, u32, Transform)> {
        (self.parent != NO_SLOT).then_some((self.parent, self.next_sibling, self.local))
    }
}

impl World {
    pub(crate) fn link(&self, at: Address) -> Link {
        self.tables[at.table].links.get(at.row)
    }

    pub(super) fn link_mut(&mut self, at: Address) -> &mut Link {
        let table = &mut *self.tables[at.table];
        table.has_dependents = true;
        table.links.get_mut(at.row)
    }

    /// Whether the object has a parent or a child.
    #[inline]
    pub(crate) fn is_linked(&self, at: Address) -> bool {
        let link = self.tables[at.table].links.values().get(at.row);
        link.is_some_and(|link| link.parent != NO_SLOT || link.first_child != NO_SLOT)
    }

    fn linked(&self, slot: u32) -> Option<Address> {
        (slot != NO_SLOT).then(|| self.slots.address(slot))
    }

    pub(crate) fn parent(&self, at: Address) -> Option<Address> {
        self.linked(self.link(at).parent)
    }

    pub(crate) fn first_child(&self, at: Address) -> Option<Address> {
        self.linked(self.link(at).first_child)
    }

    pub(crate) fn next_sibling(&self, at: Address) -> Option<Address> {
        self.linked(self.link(at).next_sibling)
    }

    /// The object, its parent, and so on up.
    pub(super) fn self_and_ancestors(&self, at: Address) -> impl Iterator<Item = Address> {
        std::iter::successors(Some(at), |&at| self.parent(at))
    }

    /// The child stays where it is in the world.
    pub(crate) fn set_parent(&mut self, child: Address, parent: Address) -> Result<(), SceneError> {
        let could_loop = child == parent || self.first_child(child).is_some();
        if could_loop && self.self_and_ancestors(parent).any(|ancestor| ancestor == child) {
            return Err(SceneError::Cycle);
        }
        self.link_child(child, parent);
        Ok(())
    }

    /// For a pair that cannot make a cycle.
    pub(crate) fn link_child(&mut self, child: Address, parent: Address) {
        self.clear_parent(child);
        let (slot, parent_slot) = (self.id(child).slot, self.id(parent).slot);
        let sibling = std::mem::replace(&mut self.link_mut(parent).first_child, slot);
        if let Some(sibling) = self.linked(sibling) {
            self.link_mut(sibling).previous_sibling = slot;
        }
        let local = self.transform(parent).localise(&self.transform(child));
        let link = self.link_mut(child);
        (link.parent, link.next_sibling, link.local) = (parent_slot, sibling, local);
        self.note_new_child(child);
    }

    pub(crate) fn clear_parent(&mut self, child: Address) {
        let link = self.link(child);
        let Some(parent) = self.linked(link.parent) else { return };
        match self.linked(link.previous_sibling) {
            Some(previous) => self.link_mut(previous).next_sibling = link.next_sibling,
            None => self.link_mut(parent).first_child = link.next_sibling,
        }
        if let Some(next) = self.linked(link.next_sibling) {
            self.link_mut(next).previous_sibling = link.previous_sibling;
        }
        *self.link_mut(child) = Link { first_child: link.first_child, ..Link::NONE };
    }

    pub(crate) fn local_transform(&self, at: Address) -> Transform {
        self.parent(at).map_or_else(|| self.transform(at), |_| self.link(at).local)
    }

    pub(crate) fn set_local_transform(&mut self, at: Address, local: Transform) {
        let old_scale = self.transform(at).scale;
        let in_world = match self.parent(at) {
            Some(parent) => {
                self.link_mut(at).local = local;
                self.transform(parent).compose(&local)
            }
            None => local,
        };
        self.tables[at.table].write(at.row, in_world);
        self.propagate_transform(at);
        self.update_children(at);
        self.note_flip(at, old_scale);
    }

    /// Puts every descendant where its parent now has it.
    pub(super) fn update_children(&mut self, root: Address) {
        self.visit_subtree(root, |world, member| {
            if let Some(parent) = world.parent(member).filter(|_| member != root) {
                let composed = world.transform(parent).compose(&world.link(member).local);
                world.tables[member.table].write(member.row, composed);
                world.propagate_transform(member);
            }
        });
    }

    /// Visits `root` and its descendants, parents first. It needs no stack, so any depth will do.
    pub(super) fn visit_subtree(
        &mut self,
        root: Address,
        mut visit: impl FnMut(&mut Self, Address),
    ) {
        let mut member = Some(root);
        while let Some(at) = member {
            visit(self, at);
            member = self.first_child(at).or_else(|| {
                self.self_and_ancestors(at)
                    .take_while(|&up| up != root)
                    .find_map(|up| self.next_sibling(up))
            });
        }
    }
}
