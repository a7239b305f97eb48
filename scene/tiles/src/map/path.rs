//! Paths on a layer's grid.

use crate::{Cell, TileMap};
use pathfinding::directed::dijkstra::dijkstra_reach;
use std::collections::BTreeMap;

/// Right, down, left and up, and then the diagonals from down-right. Ties go by this order.
const WAYS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// The lengths of a straight step and a diagonal one.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// How [`TileMap::find_path`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct PathOptions {
    diagonals: bool,
    limit: usize,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl PathOptions {
    /// Steps along rows and columns, and gives up after 250,000 cells.
    pub const fn new() -> Self {
        Self { diagonals: false, limit: 250_000 }
    }

    /// Whether it may step diagonally. It never cuts the corner of a blocked cell.
    pub const fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// The most cells to look at before there is taken to be no path.
    pub const fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }
}

impl TileMap {
    /// A shortest path on `from`'s layer, with both its ends. A cell is blocked if the cell under
    /// its middle is solid on any layer.
    ///
    /// Of paths as short, it is the one that at each step goes right if it can, else down, left or
    /// up, else diagonally. That is the same on every platform and in every release.
    pub fn find_path(&self, from: Cell, to: Cell, options: PathOptions) -> Option<Vec<Cell>> {
        self.find_path_with(from, to, options, |cell| {
            let middle = self.center_of(cell);
            let is_solid = |layer| self.is_solid(self.cell_at(layer, middle));
            (!(0..self.layer_count()).any(is_solid)).then_some(1)
        })
    }

    /// The same, where `cost` says how many times as dear as 1 it is to enter a cell, or with
    /// `None` that it is blocked. A cost of 0 counts as 1, and the first cell is never blocked.
    pub fn find_path_with(
        &self,
        from: Cell,
        to: Cell,
        options: PathOptions,
        cost: impl Fn(Cell) -> Option<u32>,
    ) -> Option<Vec<Cell>> {
        let to = Cell { layer: from.layer, ..to };
        if !self.contains(from) || !self.contains(to) {
            return None;
        }
        let cost = |cell| self.contains(cell).then(|| cost(cell)).flatten();
        let ways = &WAYS[..if options.diagonals { 8 } else { 4 }];
        let step = |here: Cell, (x, y): (i32, i32)| {
            let length = match x != 0 && y != 0 {
                true => cost(here.offset(x, 0)).and(cost(here.offset(0, y))).map(|_| DIAGONAL)?,
                false => STRAIGHT,
            };
            Some(length * u64::from(cost(here.offset(x, y))?.max(1)))
        };
        let least_from_start = |cell: Cell| {
            let (x, y) = (u64::from(cell.x.abs_diff(from.x)), u64::from(cell.y.abs_diff(from.y)));
            let saved = if options.diagonals { (2 * STRAIGHT - DIAGONAL) * x.min(y) } else { 0 };
            STRAIGHT * (x + y) - saved
        };

        // A* from the goal, as Dijkstra's search on reduced costs. It goes on through every tie,
        // so the order of the library's heap plays no part in the result.
        let search = dijkstra_reach(&to, |&here| {
            ways.iter().filter_map(move |&(x, y)| {
                let before = here.offset(-x, -y);
                let length = step(before, (x, y)).filter(|_| self.contains(before))?;
                Some((before, length + least_from_start(before) - least_from_start(here)))
            })
        });
        let (mut to_go, mut shortest) = (BTreeMap::new(), None);
        for reached in search {
            if shortest.is_some_and(|shortest| reached.total_cost > shortest) {
                break;
            } else if to_go.len() == options.limit {
                return None;
            }
            let left = reached.total_cost + least_from_start(to) - least_from_start(reached.node);
            to_go.insert(reached.node, left);
            shortest = shortest.or((reached.node == from).then_some(reached.total_cost));
        }

        let (mut path, mut here) = (vec![from], from);
        while here != to {
            let left = *to_go.get(&here)?;
            let leads_on = |&&(x, y): &&(i32, i32)| {
                let rest = to_go.get(&here.offset(x, y));
                rest.zip(step(here, (x, y))).is_some_and(|(rest, length)| rest + length == left)
            };
            let &(x, y) = ways.iter().find(leads_on)?;
            here = here.offset(x, y);
            path.push(here);
        }
        Some(path)
    }
}
