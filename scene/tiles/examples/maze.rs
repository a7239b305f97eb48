//! Makes a map in code, finds a way through it, and casts a ray at it.

use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, Layer, PathOptions, TileMap, TileSet, TileShape, TileType};

const MAZE: [&str; 5] = ["#########", "#   #   #", "# # # # #", "# #   # #", "#########"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (size, mut tiles) = (Vec2::splat(16.0), TileSet::new());
    let wall = tiles.add(TileType::invisible(size).with_shape(TileShape::full()))?;
    let mut map = TileMap::new(tiles);
    let walls = map.add_layer(Layer::new("walls", 9, 5, size))?;
    let cells = |y: i32| (0..9).map(move |x| Cell::new(walls, x, y));
    for (y, row) in (0..).zip(MAZE) {
        for (cell, letter) in cells(y).zip(row.chars()) {
            map.set(cell, (letter == '#').then_some(wall));
        }
    }

    let (start, goal) = (Cell::new(walls, 1, 3), Cell::new(walls, 7, 3));
    let path = map.find_path(start, goal, PathOptions::new()).ok_or("there is no way")?;
    let letter = |cell| {
        if path.contains(&cell) {
            '.'
        } else if map.is_solid(cell) {
            '#'
        } else {
            ' '
        }
    };
    (0..5).for_each(|y| println!("{}", cells(y).map(letter).collect::<String>()));

    let (mut scene, from, to) = (Scene::new(), map.center_of(start), map.center_of(goal));
    scene.add(map, Vec2::ZERO);
    scene.end_tick(&mut Step::default())?;
    let hit = scene.cast_ray(from, to, QueryFilter::new()).ok_or("nothing is in the way")?;
    println!("The straight way ends at {}, in {:?}.", hit.point(), hit.cell());
    Ok(())
}
