//! Which widget has the focus, and where it goes next.

use crate::LayoutAnswer;
use crate::layout::Layout;
use crate::tree::{Id, Node, Tree};
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Focus {
    id: Option<Id>,
    /// Its place among those that could have it, for when it has gone.
    place: usize,
}

impl Focus {
    pub fn on(tree: &Tree, index: usize) -> Option<Self> {
        let place = tree.focusable().position(|(it, _)| it == index)?;
        Some(Self { id: Some(tree.nodes[index].id), place })
    }

    /// On a widget that is only now being added.
    pub fn on_new(id: Id) -> Self {
        Self { id: Some(id), place: 0 }
    }

    pub fn is_set(&self) -> bool {
        self.id.is_some()
    }

    pub fn find<'a>(&self, tree: &'a Tree) -> Option<(usize, &'a Node)> {
        tree.focusable()
            .find(|(_, node)| Some(node.id) == self.id)
            .or_else(|| tree.focusable().take(self.place + 1).last())
    }
}

/// The nearest widget in a direction, or -1. Only up and down wrap round.
pub(crate) fn neighbour(
    tree: &Tree,
    layout: &Layout,
    from: usize,
    way: Vec2,
    may_wrap: bool,
) -> LayoutAnswer {
    let (own, across) = (layout.areas[from], way.perp().abs());
    let others = tree.focusable().filter(|&(index, _)| index != from).map(|(index, _)| {
        let area = layout.areas[index];
        let (offset, reach) = (area.center() - own.center(), (area.size() + own.size()) * 0.5);
        let (ahead, aside) =
            (offset.dot(way) - reach.dot(way.abs()), offset.dot(across).abs() - reach.dot(across));
        (index, ahead, aside, offset.dot(way), offset.dot(across).abs())
    });
    let in_line = others.filter(|&(_, _, aside, ..)| way.x == 0.0 || aside < 0.0);
    let nearest = |is_wanted: &dyn Fn(f32, f32) -> bool| {
        let wanted = in_line.clone().filter(|&(_, ahead, _, along, _)| is_wanted(ahead, along));
        let costs = wanted.map(|(index, ahead, aside, _, off_center)| {
            (index, (ahead + 2.0 * aside.max(0.0) + 0.01 * off_center).round())
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index as i32)
    };
    let wrapped = || nearest(&|_, along| may_wrap && way.x == 0.0 && along < -1.0);
    [nearest(&|ahead, _| ahead > -1.0).or_else(wrapped).unwrap_or(-1), 0, 0]
}
