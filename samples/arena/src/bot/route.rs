//! Finds the way round the walls.

use crate::world::map::{self, AREA, TILE};
use bluetick::prelude::*;
use std::{collections::VecDeque, sync::LazyLock};

/// A column and a row of the deck.
type Tile = (i32, i32);

const STEPS: [Tile; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

fn tile_at(point: Vec2) -> Tile {
    let place = ((point - AREA.min()) / TILE).floor();
    (place.x as i32, place.y as i32)
}

fn center_of((x, y): Tile) -> Vec2 {
    AREA.min() + (vec2(x as f32, y as f32) + 0.5) * TILE
}

/// Says yes or no for each tile of the deck, and no beyond it.
#[derive(Clone)]
struct Tiles(Vec<Vec<bool>>);

impl Tiles {
    fn has(&self, (x, y): Tile) -> bool {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true)
    }
}

static OPEN: LazyLock<Tiles> = LazyLock::new(|| {
    let (columns, rows) = tile_at(AREA.max());
    let row = |y| (0..columns).map(|x| map::is_open(center_of((x, y)))).collect();
    Tiles((0..rows).map(row).collect())
});

/// The direction to fly in, for the shortest way between two places.
pub fn heading(from: Vec2, to: Vec2) -> Vec2 {
    let (start, goal) = (tile_at(from), tile_at(to));
    let waypoint = next_tile(start, goal).filter(|&tile| tile != goal).map_or(to, center_of);
    (waypoint - from).normalize_or_zero()
}

/// Floods outward from the goal. The tile that the flood reaches `start` from is the one to go to.
fn next_tile(start: Tile, goal: Tile) -> Option<Tile> {
    let (mut dry, mut front) = (OPEN.clone(), VecDeque::from([goal]));
    while let Some((x, y)) = front.pop_front().filter(|&tile| tile != start) {
        for next in STEPS.map(|(dx, dy)| (x + dx, y + dy)) {
            // A diagonal step must not cut a corner.
            if dry.has(next) && OPEN.has((next.0, y)) && OPEN.has((x, next.1)) {
                if next == start {
                    return Some((x, y));
                }
                dry.0[next.1 as usize][next.0 as usize] = false;
                front.push_back(next);
            }
        }
    }
    None
}
