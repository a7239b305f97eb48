//! A tree that takes and loses bodies one at a time, each at a small cost (an R-tree). It is slower
//! to search than a packed one, but is never built again.

use crate::aabb::Aabb;
use crate::pool::Pool;
use crate::record::NONE;
use crate::tree::{Entry, Visitor, split, union};

/// A node that comes to have this many entries is split in two.
const FULL: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    /// Each `slot` is of a body in a leaf, and otherwise of a node.
    entries: [Entry; FULL],
    len: usize,
    is_leaf: bool,
    parent: u32,
}

impl Node {
    fn new(entries: &[Entry], is_leaf: bool, parent: u32) -> Self {
        let mut all = [Entry { bounds: Aabb::EMPTY, slot: NONE }; FULL];
        all[..entries.len()].copy_from_slice(entries);
        Self { entries: all, len: entries.len(), is_leaf, parent }
    }

    fn entries(&self) -> &[Entry] {
        &self.entries[..self.len]
    }

    fn bounds(&self) -> Aabb {
        union(self.entries().iter().map(|entry| entry.bounds))
    }

    fn index_of(&self, slot: u32) -> usize {
        self.entries().iter().position(|entry| entry.slot == slot).expect("a node is in its parent")
    }
}

#[derive(Default)]
pub(crate) struct RTree {
    nodes: Pool<Node>,
    root: Option<u32>,
    len: usize,
}

impl RTree {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> + Clone {
        let leaves = self.nodes.ever_added().filter(|node| node.is_leaf);
        leaves.flat_map(|leaf| leaf.entries().iter().map(|entry| entry.slot))
    }

    /// Makes room in an empty tree for about so many bodies, since moving its nodes would hold up a tick.
    pub fn reserve(&mut self, bodies: usize) {
        if self.len == 0 {
            self.nodes.reserve(bodies / (FULL / 2 - 1));
        }
    }

    /// Tells `placed` the slot and leaf of the new body, and of any that it displaces.
    pub fn insert(&mut self, entry: Entry, placed: &mut impl FnMut(u32, u32)) {
        let mut at = *self.root.get_or_insert_with(|| self.nodes.add(Node::new(&[], true, NONE)));
        while let Node { entries, len, is_leaf: false, .. } = &mut self.nodes[at] {
            let cost = |child: &Entry| {
                let area = |bounds: Aabb| bounds.size().as_dvec2().element_product();
                let own = area(child.bounds);
                [area(child.bounds.union(entry.bounds)) - own, own].map(f64::to_bits)
            };
            let best = entries[..*len].iter_mut().min_by_key(|child| cost(child));
            let best = best.expect("an empty node is removed");
            (best.bounds, at) = (best.bounds.union(entry.bounds), best.slot);
        }
        self.len += 1;
        self.push(at, entry, placed);
    }

    fn push(&mut self, at: u32, entry: Entry, placed: &mut impl FnMut(u32, u32)) {
        let node = &mut self.nodes[at];
        node.entries[node.len] = entry;
        node.len += 1;
        self.adopt(at, entry.slot, placed);
        if self.nodes[at].len == FULL {
            self.split(at, placed);
        }
    }

    fn adopt(&mut self, at: u32, child: u32, placed: &mut impl FnMut(u32, u32)) {
        match self.nodes[at].is_leaf {
            true => placed(child, at),
            false => self.nodes[child].parent = at,
        }
    }

    fn split(&mut self, at: u32, placed: &mut impl FnMut(u32, u32)) {
        if self.root == Some(at) {
            let only = Entry { bounds: Aabb::EMPTY, slot: at };
            self.nodes[at].parent =
                *self.root.insert(self.nodes.add(Node::new(&[only], false, NONE)));
        }
        let Node { mut entries, is_leaf, parent, .. } = self.nodes[at];
        split(&mut entries);
        let (kept, given) = entries.split_at(FULL / 2);
        self.nodes[at] = Node::new(kept, is_leaf, parent);
        let sibling = self.nodes.add(Node::new(given, is_leaf, parent));
        given.iter().for_each(|entry| self.adopt(sibling, entry.slot, placed));
        self.fit(at);
        self.push(parent, Entry { bounds: self.nodes[sibling].bounds(), slot: sibling }, placed);
    }

    pub fn remove(&mut self, leaf: u32, slot: u32) {
        self.len -= 1;
        let (mut at, mut child) = (leaf, slot);
        loop {
            let node = &mut self.nodes[at];
            let (index, parent) = (node.index_of(child), node.parent);
            node.len -= 1;
            node.entries.swap(index, node.len);
            if node.len > 0 {
                break;
            }
            self.nodes.release(at);
            if parent == NONE {
                return self.root = None;
            }
            (at, child) = (parent, at);
        }
        while self.root != Some(at) {
            self.fit(at);
            at = self.nodes[at].parent;
        }
    }

    /// Gives a node's bounds to its parent.
    fn fit(&mut self, at: u32) {
        let (bounds, parent) = (self.nodes[at].bounds(), self.nodes[at].parent);
        let index = self.nodes[parent].index_of(at);
        self.nodes[parent].entries[index].bounds = bounds;
    }

    #[inline]
    pub fn search(&self, visitor: &mut impl Visitor) {
        if let Some(root) = self.root {
            self.descend(root, visitor);
        }
    }

    fn descend(&self, at: u32, visitor: &mut impl Visitor) {
        let node = &self.nodes[at];
        for entry in node.entries() {
            match visitor.wants(entry.bounds) {
                true if node.is_leaf => visitor.visit(entry.slot),
                true => self.descend(entry.slot, visitor),
                false => {}
            }
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.nodes.copy_from(&source.nodes);
        (self.root, self.len) = (source.root, source.len);
    }
}
