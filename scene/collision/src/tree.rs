//! A packed tree of bounding boxes (a BVH). It has no links: each run of `FANOUT` boxes on one
//! level is bounded by one box on the level above.

use crate::aabb::Aabb;
use glam::Vec2;
use std::ops::Range;

const FANOUT: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub bounds: Aabb,
    pub slot: u32,
}

/// Where one tree lies in arrays that it shares with others.
#[derive(Clone)]
pub(crate) struct Tree {
    pub entries: Range<usize>,
    /// How many of the entries still stand for a body.
    pub live: usize,
    /// Its levels lie one after another, from the lowest up to the root.
    pub nodes: Range<usize>,
    height: u32,
    /// Differs from that of every tree before it, and is never zero.
    pub build_id: u64,
}

impl Tree {
    /// Reorders the entries from `first` on, of which there must be some, and appends their nodes.
    pub fn build(
        entries: &mut [Entry],
        first: usize,
        nodes: &mut Vec<Aabb>,
        build_id: u64,
    ) -> Self {
        let own = &mut entries[first..];
        split(own);
        let (base, live, mut height) = (nodes.len(), own.len(), 1);
        nodes.extend(own.chunks(FANOUT).map(|run| union(run.iter().map(|entry| entry.bounds))));
        let mut level = base..nodes.len();
        while level.len() > 1 {
            for start in level.clone().step_by(FANOUT) {
                nodes.push(union(nodes[start..level.end.min(start + FANOUT)].iter().copied()));
            }
            (level, height) = (level.end..nodes.len(), height + 1);
        }
        Self { entries: first..first + live, live, nodes: base..nodes.len(), height, build_id }
    }

    pub fn search(&self, entries: &[Entry], nodes: &[Aabb], visitor: &mut impl Visitor) {
        let (entries, nodes) = (&entries[self.entries.clone()], &nodes[self.nodes.clone()]);
        let root = nodes.len() - 1;
        if visitor.wants(nodes[root]) {
            descend(entries, &nodes[..root], self.height - 1, 0, visitor);
        }
    }
}

/// A search through boxes.
pub(crate) trait Visitor {
    fn wants(&self, bounds: Aabb) -> bool;

    fn visit(&mut self, slot: u32);

    /// Whether to try siblings from last to first, given those two.
    fn backwards(&self, _first: Aabb, _last: Aabb) -> bool {
        false
    }
}

/// Searches the children of node `parent`. They are on `level`, the last in `nodes`; level 0 is
/// the entries.
fn descend(entries: &[Entry], nodes: &[Aabb], level: u32, parent: usize, v: &mut impl Visitor) {
    let len = ((entries.len() - 1) >> (level * FANOUT.ilog2())) + 1;
    let children = parent * FANOUT..len.min((parent + 1) * FANOUT);
    if level == 0 {
        for entry in &entries[children] {
            if v.wants(entry.bounds) {
                v.visit(entry.slot);
            }
        }
        return;
    }
    let (below, here) = nodes.split_at(nodes.len() - len);
    let (first, last) = (children.start, children.end - 1);
    let backwards = v.backwards(here[first], here[last]);
    for child in children {
        let child = if backwards { first + last - child } else { child };
        if v.wants(here[child]) {
            descend(entries, below, level - 1, child, v);
        }
    }
}

pub(crate) fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes.fold(Aabb::EMPTY, Aabb::union)
}

/// Orders entries so that each aligned run of a power of two is close together.
pub(crate) fn split(entries: &mut [Entry]) {
    if entries.len() <= FANOUT {
        return;
    }
    let center = |entry: &Entry| entry.bounds.min * 0.5 + entry.bounds.max * 0.5;
    let spread = union(entries.iter().map(|entry| Aabb::around(center(entry), Vec2::ZERO))).size();
    let middle = entries.len().next_power_of_two() / 2;
    match spread.x > spread.y {
        true => entries.select_nth_unstable_by(middle, |a, b| center(a).x.total_cmp(&center(b).x)),
        false => entries.select_nth_unstable_by(middle, |a, b| center(a).y.total_cmp(&center(b).y)),
    };
    let (left, right) = entries.split_at_mut(middle);
    split(left);
    split(right);
}

/// Visits what meets an area.
pub(crate) struct Near<F>(pub Aabb, pub F);

impl<F: FnMut(u32)> Visitor for Near<F> {
    #[inline]
    fn wants(&self, bounds: Aabb) -> bool {
        self.0.meets(bounds)
    }

    #[inline]
    fn visit(&mut self, slot: u32) {
        self.1(slot);
    }
}
