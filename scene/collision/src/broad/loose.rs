//! Pairs with the fixed bodies of an R-tree, for when they are too many to put in a grid each time
//! that one is added.

use super::Bodies;
use super::strip::Strip;
use crate::aabb::Aabb;
use crate::rtree::RTree;
use crate::tree::Visitor;

/// Appends the pairs of one moving body.
pub(super) fn search(tree: &RTree, rank: u32, bodies: Bodies, pairs: &mut Vec<u64>) {
    let Some(body) = bodies.record(rank) else { return };
    let visit = |slot: u32| {
        let other = &bodies.records[slot];
        pairs.extend(body.agrees_with(other).then(|| bodies.key(rank, other.rank)));
    };
    let area = bodies.records.swept_bounds(body).padded();
    tree.search(&mut Along { area, strip: bodies.strip(rank), visit });
}

struct Along<F> {
    area: Aabb,
    strip: Option<Strip>,
    visit: F,
}

impl<F: FnMut(u32)> Visitor for Along<F> {
    #[inline]
    fn wants(&self, bounds: Aabb) -> bool {
        self.area.meets(bounds) && self.strip.as_ref().is_none_or(|strip| strip.meets(bounds))
    }

    fn visit(&mut self, slot: u32) {
        (self.visit)(slot);
    }
}
