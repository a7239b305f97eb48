//! What a maker writes once a physics engine proves too slow for a crowd.

use crate::rules::{CELL, CELLS, ENEMY_RADIUS, ENEMY_SPEED, SHOT_RADIUS};
use crate::{DT, Enemy, Game, Shot};
use bevy::prelude::*;

const NONE: u32 = u32::MAX;

/// A list of enemies for each cell of the map.
#[derive(Default)]
pub struct Grid {
    first: Vec<u32>,
    next: Vec<u32>,
    places: Vec<Vec2>,
    entities: Vec<Entity>,
}

fn cell_of(place: Vec2) -> u32 {
    let cell = (place / CELL as f32 + CELLS as f32 / 2.0).as_uvec2();
    let cell = cell.clamp(UVec2::ONE, UVec2::splat(CELLS - 2));
    cell.y * CELLS + cell.x
}

fn around(cell: u32) -> impl Iterator<Item = usize> {
    [cell - CELLS, cell, cell + CELLS].into_iter().flat_map(|it| it as usize - 1..it as usize + 2)
}

fn members(first: u32, next: &[u32]) -> impl Iterator<Item = usize> {
    let found = |index: u32| (index != NONE).then_some(index as usize);
    std::iter::successors(found(first), move |&index| found(next[index]))
}

pub fn chase_and_collide(
    mut grid: Local<Grid>,
    game: Res<Game>,
    mut enemies: Query<(Entity, &mut Transform), With<Enemy>>,
    shots: Query<(&mut Shot, &Transform), Without<Enemy>>,
) {
    let Grid { first, next, places, entities } = &mut *grid;
    first.clear();
    first.resize((CELLS * CELLS) as usize, NONE);
    (next.clear(), places.clear(), entities.clear());
    for (entity, transform) in &enemies {
        let mut place = transform.translation.xy();
        place += (game.player - place).normalize_or_zero() * ENEMY_SPEED * DT;
        let cell = cell_of(place);
        for other in around(cell).flat_map(|cell| members(first[cell], next)) {
            let apart = place - places[other];
            if apart.length_squared() < 4.0 * ENEMY_RADIUS * ENEMY_RADIUS {
                let (way, distance) = apart.normalize_and_length();
                let push = way * (ENEMY_RADIUS - distance / 2.0);
                (place, places[other]) = (place + push, places[other] - push);
            }
        }
        next.push(std::mem::replace(&mut first[cell as usize], places.len() as u32));
        places.push(place);
        entities.push(entity);
    }
    for ((_, mut transform), place) in enemies.iter_mut().zip(&*places) {
        transform.translation = place.extend(0.0);
    }
    for (mut shot, transform) in shots {
        let place = transform.translation.xy();
        let mut near = around(cell_of(place)).flat_map(|cell| members(first[cell], next));
        let hit = near.find(|&it| place.distance(places[it]) < ENEMY_RADIUS + SHOT_RADIUS);
        shot.target = hit.map(|it| entities[it]);
    }
}
