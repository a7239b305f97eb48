//! A set of bodies that can be searched by place, however they come, go and move.
//!
//! A body that is new, or has left its box, is unindexed until the next `prepare`. That packs those
//! bodies into a tree, with any trees that are not much larger. So the trees are few, and a handful
//! of bodies that keep moving never cause a large tree to be rebuilt.

use crate::aabb::Aabb;
use crate::cow::Cow;
use crate::record::{FIXED, INDEXED, NONE, Records};
use crate::tree::{Entry, Near, Tree, Visitor};

/// Each tree is built over this many times as large as the next.
const RATIO: usize = 4;

#[derive(Default)]
pub(crate) struct Index {
    unindexed: Vec<u32>,
    /// Largest first, as are their parts of `entries` and `nodes`.
    trees: Vec<Tree>,
    entries: Vec<Entry>,
    nodes: Vec<Aabb>,
    builds: u64,
}

impl Index {
    pub fn unindexed(&self) -> &[u32] {
        &self.unindexed
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.unindexed.iter().copied().chain(live_slots(&self.entries))
    }

    pub fn len(&self) -> usize {
        self.unindexed.len() + self.trees.iter().map(|tree| tree.live).sum::<usize>()
    }

    /// Each tree's build id and bodies. A tree loses bodies, but never gains one.
    pub fn trees(&self) -> impl Iterator<Item = (u64, impl Iterator<Item = u32> + Clone)> {
        self.trees
            .iter()
            .map(|tree| (tree.build_id, live_slots(&self.entries[tree.entries.clone()])))
    }

    #[inline]
    pub fn add(&mut self, records: &mut Records, slot: u32) {
        records[slot].place = self.unindexed.len() as u32;
        self.unindexed.push(slot);
    }

    pub fn remove(&mut self, records: &mut Records, slot: u32) {
        let place = records[slot].place as usize;
        if records[slot].has(INDEXED) {
            records[slot].flags &= !INDEXED;
            self.entries[place] = Entry { bounds: Aabb::EMPTY, slot: NONE };
            let tree = self.trees.partition_point(|tree| tree.entries.end <= place);
            self.trees[tree].live -= 1;
        } else {
            self.unindexed.swap_remove(place);
            if let Some(&moved) = self.unindexed.get(place) {
                records[moved].place = place as u32;
            }
        }
    }

    /// Takes note that a body in a tree has moved or turned.
    pub fn moved(&mut self, records: &mut Records, slot: u32) {
        let (record, bounds) = (&records[slot], records.bounds(&records[slot]));
        let held = self.entries[record.place as usize].bounds;
        // A fixed body's grid may be filled at any time, and must stay right for as long as the tree.
        let fits = if record.has(FIXED) { held == bounds } else { held.contains(bounds) };
        if !(fits && bounds.is_finite()) {
            self.remove(records, slot);
            self.add(records, slot);
        }
    }

    /// Leaves unindexed only the bodies that are not finite.
    #[inline]
    pub fn prepare(&mut self, records: &mut Records) {
        if !self.unindexed.is_empty() {
            self.pack(records);
        }
    }

    fn pack(&mut self, records: &mut Records) {
        let finite = |&&slot: &&u32| records.bounds(&records[slot]).is_finite();
        let mut size = self.unindexed.iter().filter(finite).count();
        if size == 0 {
            return;
        }
        let live = self.len() - self.unindexed.len();
        let wasteful = self.entries.len() - live > live / 8;
        let (mut first, total) = (self.entries.len(), live + size);
        while let Some(tree) = self.trees.pop_if(|tree| wasteful || tree.live <= size * RATIO) {
            (first, size) = (tree.entries.start, size + tree.live);
            self.nodes.truncate(tree.nodes.start);
        }
        self.entries.extract_if(first.., |entry| entry.slot == NONE).for_each(drop);
        self.reserve(total);

        let mut kept = 0;
        self.unindexed.retain(|&slot| {
            let bounds = records.bounds(&records[slot]);
            if bounds.is_finite() {
                // Room to move spares a body from leaving its tree on every tick.
                let room = if records[slot].has(FIXED) { 0.0 } else { 0.5 };
                let roomy = bounds.grown(bounds.size().min_element() * room);
                let bounds = if roomy.is_finite() { roomy } else { bounds };
                self.entries.push(Entry { bounds, slot });
            } else {
                (records[slot].place, kept) = (kept, kept + 1);
            }
            !bounds.is_finite()
        });
        self.builds += 1;
        self.trees.push(Tree::build(&mut self.entries, first, &mut self.nodes, self.builds));
        for (place, entry) in self.entries.iter().enumerate().skip(first) {
            records[entry.slot].place = place as u32;
            records[entry.slot].flags |= INDEXED;
        }
    }

    /// Makes all the room that `total` bodies can come to need, so that no later tick allocates.
    fn reserve(&mut self, total: usize) {
        let entries = total + total / 8;
        self.entries.reserve(entries.saturating_sub(self.entries.len()));
        self.nodes.reserve((entries / 3 + 256).saturating_sub(self.nodes.len()));
        self.trees.reserve(16_usize.saturating_sub(self.trees.len()));
    }

    /// Visits, in no defined order, at least every finite body whose bounds the visitor wants.
    pub fn search(&self, records: &Records, visitor: &mut impl Visitor) {
        for tree in &self.trees {
            tree.search(&self.entries, &self.nodes, visitor);
        }
        for &slot in &self.unindexed {
            let bounds = records.bounds(&records[slot]);
            if visitor.wants(bounds) && bounds.is_finite() {
                visitor.visit(slot);
            }
        }
    }

    pub fn near(&self, records: &Records, area: Aabb, visit: impl FnMut(u32)) {
        if area.is_finite() {
            self.search(records, &mut Near(area, visit));
        }
    }
}

impl Cow<Index> {
    /// An index that is ready already stays shared.
    #[inline]
    pub fn prepare(&mut self, records: &mut Records) {
        if !self.unindexed.is_empty() {
            self.pack(records);
        }
    }
}

impl Clone for Index {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.unindexed.clone_from(&source.unindexed);
        self.trees.clone_from(&source.trees);
        self.entries.clone_from(&source.entries);
        self.nodes.clone_from(&source.nodes);
        self.builds = source.builds;
    }
}

fn live_slots(entries: &[Entry]) -> impl Iterator<Item = u32> + Clone {
    entries.iter().map(|entry| entry.slot).filter(|&slot| slot != NONE)
}
