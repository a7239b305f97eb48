//! The layout: a deck in space, the same in each quarter, with its middle at (0, 0).

use super::{Gift, Weapon, layer};
use crate::show::figures;
use bluetick::prelude::*;

/// The side of one square of the deck.
pub const TILE: f32 = 56.0;
/// The deck.
pub const AREA: Rect = Rect::new(-15.0 * TILE, -10.0 * TILE, 30.0 * TILE, 20.0 * TILE);

/// The cover in one quarter, in tiles.
const WALLS: [Rect; 9] = [
    Rect::new(2.0, 2.0, 2.0, 1.0),
    Rect::new(3.0, 1.0, 1.0, 2.0),
    Rect::new(-2.0, 6.0, 4.0, 1.0),
    Rect::new(7.0, -2.0, 1.0, 4.0),
    Rect::new(6.0, 5.0, 2.0, 2.0),
    Rect::new(4.0, 8.0, 1.0, 1.0),
    Rect::new(11.0, 2.0, 2.0, 1.0),
    Rect::new(11.0, 6.0, 1.0, 2.0),
    Rect::new(11.0, 6.0, 2.0, 1.0),
];

const GIFTS: [(Gift, Vec2); 4] = [
    (Gift::Weapon(Weapon::Lance), vec2(0.0, 0.0)),
    (Gift::Weapon(Weapon::Ripper), vec2(13.0, 0.0)),
    (Gift::Weapon(Weapon::Scatter), vec2(0.0, 8.5)),
    (Gift::Repair, vec2(5.5, 0.0)),
];

/// A point in tiles, as a place in each quarter. One that is on an axis is not given twice.
fn mirrored(point: Vec2) -> impl Iterator<Item = Vec2> {
    [vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)]
        .into_iter()
        .filter(move |flip| (flip.x > 0.0 || point.x != 0.0) && (flip.y > 0.0 || point.y != 0.0))
        .map(move |flip| point * flip * TILE)
}

/// Every piece of cover.
pub fn walls() -> impl Iterator<Item = Rect> {
    WALLS.into_iter().flat_map(|wall| {
        mirrored(wall.center()).map(move |center| Rect::centered(center, wall.size() * TILE))
    })
}

/// Whether a place is on the deck and in no wall.
pub fn is_open(at: Vec2) -> bool {
    AREA.contains(at) && !walls().any(|wall| wall.contains(at))
}

pub(crate) fn fences() -> impl Iterator<Item = Rect> {
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    sides.into_iter().map(|side| Rect::centered(side * AREA.size() * 1.5, AREA.size() * 2.0))
}

/// Each pickup and its place.
pub fn pickups() -> impl Iterator<Item = (Gift, Vec2)> {
    GIFTS.into_iter().flat_map(|(gift, at)| mirrored(at).map(move |at| (gift, at)))
}

/// Where ships come in. The first four are the corners, where the seats start.
pub fn landings() -> impl Iterator<Item = Vec2> {
    mirrored(vec2(13.5, 8.5)).chain(mirrored(vec2(9.5, 4.5)))
}

/// Cover of this size, which stops ships and shots.
#[derive(Clone)]
pub(crate) struct Wall(pub Vec2);

impl Object for Wall {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.0).fixed().layers(layer::WALLS))
    }

    fn draw(&self, canvas: &mut Draw) {
        figures::wall(canvas, Rect::centered(Vec2::ZERO, self.0));
    }

    fn extent(&self) -> Option<Rect> {
        Some(Rect::centered(Vec2::ZERO, self.0).grown(16.0))
    }
}

/// The space beyond one edge of the deck. It stops ships; shots fly on and leave by the bounds.
#[derive(Clone)]
pub(crate) struct Fence(pub Vec2);

impl Object for Fence {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.0).fixed().layers(layer::FENCE))
    }
}
