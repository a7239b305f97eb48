//! `characters`: the level and the walkers.

use super::rng::Rng;

pub const TILE: f32 = 16.0;
pub const DT: f32 = 1.0 / 60.0;
const COLUMNS: i32 = 256;
const STOREYS: i32 = 8;
/// Rows from one floor to the next.
const STOREY: i32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Block,
    /// Rises to the right at 45°.
    Up,
    Down,
}

impl Tile {
    /// About the tile's centre; `None` for a block.
    pub fn corners(self) -> Option<[[f32; 2]; 3]> {
        let half = TILE / 2.0;
        let peak = match self {
            Self::Block => return None,
            Self::Up => half,
            Self::Down => -half,
        };
        Some([[-half, half], [peak, -half], [half, half]])
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// 12 by 20.
    Box,
    /// Of radius 10.
    Circle,
    /// Upright and 20 high, of radius 6.
    Capsule,
}

#[derive(Clone, Copy)]
pub struct Walker {
    pub shape: Shape,
    pub velocity: [f32; 2],
    speed: f32,
    age: i32,
}

impl Walker {
    /// This tick's motion.
    pub fn steer(&mut self) -> [f32; 2] {
        self.age += 1;
        let way = if self.age / 180 % 2 == 0 { 1.0 } else { -1.0 };
        self.velocity = [self.speed * way, self.velocity[1] + 900.0 * DT];
        self.velocity.map(|part| part * DT)
    }

    pub fn land(&mut self) {
        self.velocity[1] = if self.age % 90 == 0 { -340.0 } else { 0.0 };
    }
}

pub fn center([column, row]: [i32; 2]) -> [f32; 2] {
    [(column as f32 + 0.5) * TILE, (row as f32 + 0.5) * TILE]
}

/// Each tile with its column and row.
pub fn level() -> Vec<([i32; 2], Tile)> {
    let mut tiles = Vec::new();
    for row in 0..=STOREYS * STOREY {
        for column in 0..COLUMNS {
            let tile = match (row % STOREY, column % 32) {
                _ if column == 0 || column == COLUMNS - 1 => Tile::Block,
                (0, _) | (7, 9..=11 | 24) => Tile::Block,
                (7, 8) => Tile::Up,
                (7, 12) => Tile::Down,
                _ => continue,
            };
            tiles.push(([column, row], tile));
        }
    }
    tiles
}

/// Each walker with its place.
pub fn walkers(n: usize) -> impl Iterator<Item = (Walker, [f32; 2])> {
    let mut rng = Rng::new(4);
    (0..n).map(move |i| {
        let cell = [rng.int(2, COLUMNS - 3), rng.int(0, STOREYS - 1) * STOREY + 4];
        let (speed, age) = (rng.int(40, 200) as f32, rng.int(0, 359));
        let shape = [Shape::Box, Shape::Circle, Shape::Capsule][i % 3];
        (Walker { shape, velocity: [0.0; 2], speed, age }, center(cell))
    })
}

/// How many walkers are still inside the level.
pub fn check(places: impl Iterator<Item = [f32; 2]>) -> u64 {
    let (width, height) = (COLUMNS as f32 * TILE, (STOREYS * STOREY) as f32 * TILE);
    places.filter(|[x, y]| (TILE..width - TILE).contains(x) && (TILE..height).contains(y)).count()
        as u64
}
