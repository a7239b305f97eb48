//! A set of bodies that can be searched by place, however they come, go and move.
//!
//! A body that is new, or has left its box, is unindexed until the next `prepare`. That packs those
//! bodies into a tree, with any trees that are not much larger. So the trees are few, and a handful
//! of bodies that keep moving never cause a large tree to be rebuilt.
//!
//! Building a large tree holds up a tick. Bodies that move cost as much in every tick anyway, but
//! fixed ones do not. So a few that join a large level are loose: they go into an R-tree.

use crate::aabb::Aabb;
use crate::cow::Cow;
use crate::record::{FIXED, INDEXED, NONE, Records};
use crate::rtree::RTree;
use crate::tree::{Entry, Near, Tree, Visitor};

/// Each tree is built over this many times as large as the next.
const RATIO: usize = 4;
/// A level with more bodies than this is large.
const LARGE: usize = 2048;
/// New bodies are few if the level has this many for each of them.
const FEW: usize = 8;
/// Set in the `place` of a loose body, which is otherwise its leaf.
const LOOSE: u32 = 1 << 31;

#[derive(Default)]
pub(crate) struct Index {
    unindexed: Vec<u32>,
    /// Largest first, as are their parts of `entries` and `nodes`.
    trees: Vec<Tree>,
    entries: Vec<Entry>,
    nodes: Vec<Aabb>,
    builds: u64,
    loose: RTree,
    /// The count of builds when it last gained a body.
    loose_build_id: u64,
}

impl Index {
    pub fn unindexed(&self) -> &[u32] {
        &self.unindexed
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.unindexed.iter().copied().chain(live_slots(&self.entries)).chain(self.loose.slots())
    }

    pub fn len(&self) -> usize {
        self.unindexed.len()
            + self.loose.len()
            + self.trees.iter().map(|tree| tree.live).sum::<usize>()
    }

    /// Each tree's build id and bodies. A tree loses bodies, but never gains one.
    pub fn trees(&self) -> impl Iterator<Item = (u64, impl Iterator<Item = u32> + Clone)> {
        self.trees
            .iter()
            .map(|tree| (tree.build_id, live_slots(&self.entries[tree.entries.clone()])))
    }

    /// The loose bodies, with a build id that changes whenever they gain one.
    pub fn loose(&self) -> (u64, &RTree) {
        (self.loose_build_id, &self.loose)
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
            if records[slot].place >= LOOSE {
                return self.loose.remove(records[slot].place - LOOSE, slot);
            }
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
        // A fixed body's grid may be filled at any time, and must stay right for as long as the tree.
        let fits =
            |held: Aabb| if record.has(FIXED) { held == bounds } else { held.contains(bounds) };
        let packed = self.entries.get(record.place as usize);
        if !(packed.is_some_and(|entry| fits(entry.bounds)) && bounds.is_finite()) {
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
        let mut live = self.len() - self.unindexed.len();
        if live > LARGE.max(FEW * size) && records[self.unindexed[0]].has(FIXED) {
            self.builds += 1;
            self.loose_build_id = self.builds;
            self.loose.reserve(live);
            return take_finite(&mut self.unindexed, records, |records, slot, bounds| {
                records[slot].flags |= INDEXED;
                let placed = &mut |slot: u32, leaf| records[slot].place = LOOSE + leaf;
                self.loose.insert(Entry { bounds: bounds.padded(), slot }, placed);
            });
        }
        if self.loose.len() > 0 {
            (size, live) = (size + self.loose.len(), live - self.loose.len());
            self.unindexed.extend(std::mem::take(&mut self.loose).slots());
        }
        let wasteful = self.entries.len() - live > live / 8;
        let (mut first, total) = (self.entries.len(), live + size);
        while let Some(tree) = self.trees.pop_if(|tree| wasteful || tree.live <= size * RATIO) {
            (first, size) = (tree.entries.start, size + tree.live);
            self.nodes.truncate(tree.nodes.start);
        }
        self.entries.extract_if(first.., |entry| entry.slot == NONE).for_each(drop);
        self.reserve(total);

        take_finite(&mut self.unindexed, records, |records, slot, bounds| {
            // Room to move spares a body from leaving its tree on every tick.
            let room = if records[slot].has(FIXED) { 0.0 } else { 0.5 };
            let roomy = bounds.grown(bounds.size().min_element() * room);
            self.entries
                .push(Entry { bounds: if roomy.is_finite() { roomy } else { bounds }, slot });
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
        self.loose.search(visitor);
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
        self.loose.copy_from(&source.loose);
        (self.builds, self.loose_build_id) = (source.builds, source.loose_build_id);
    }
}

/// Gives `take` each unindexed body that is finite, with its bounds, and keeps the rest.
#[inline]
fn take_finite(
    unindexed: &mut Vec<u32>,
    records: &mut Records,
    mut take: impl FnMut(&mut Records, u32, Aabb),
) {
    let mut kept = 0;
    unindexed.retain(|&slot| {
        let bounds = records.bounds(&records[slot]);
        if bounds.is_finite() {
            take(records, slot, bounds);
        } else {
            (records[slot].place, kept) = (kept, kept + 1);
        }
        !bounds.is_finite()
    });
}

fn live_slots(entries: &[Entry]) -> impl Iterator<Item = u32> + Clone {
    entries.iter().map(|entry| entry.slot).filter(|&slot| slot != NONE)
}
