use crate::support::*;
use bluetick_collision::{Slide, Space};
use fastrand::Rng;

fn space_with(map: &TileMap) -> Space {
    let mut space = Space::new();
    space.insert(map.body().unwrap(), Vec2::ZERO, 0.0, 0).unwrap();
    space
}

/// The same level with a body for each tile.
fn space_of_bodies(map: &TileMap) -> Space {
    let mut space = Space::new();
    for (cell, corners) in map.solids_in(Rect::new(-99.0, -99.0, 9999.0, 9999.0)) {
        let body = Body::polygon(&corners).fixed();
        let is_one_way = map.type_at(cell).unwrap().shape().is_one_way();
        space
            .insert(if is_one_way { body.one_way(Vec2::NEG_Y) } else { body }, Vec2::ZERO, 0.0, 0)
            .unwrap();
    }
    space
}

fn any_room(rng: &mut Rng, rig: &mut Rig) -> TileMap {
    let mut letter = |x, y| match (x, y) {
        (0 | 39, _) | (_, 0 | 39) => '#',
        (19..=21, 19..=21) => ' ',
        _ => "##/\\-.".chars().nth(rng.usize(..40)).unwrap_or(' '),
    };
    let rows: Vec<String> = (0..40).map(|y| (0..40).map(|x| letter(x, y)).collect()).collect();
    rig.map(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn heroes() -> [Body; 3] {
    [
        Body::rect(vec2(12.0, 20.0)),
        Body::circle(10.0),
        Body::capsule(vec2(0.0, -4.0), vec2(0.0, 4.0), 6.0),
    ]
}

#[test]
fn characters_rays_and_casts_fare_as_with_a_body_for_each_tile() {
    let (mut rng, mut rig) = (Rng::with_seed(1), Rig::new());
    for hero in heroes().into_iter().cycle().take(30) {
        let map = any_room(&mut rng, &mut rig);
        let mut spaces = [space_with(&map), space_of_bodies(&map)];
        let ids = spaces
            .each_mut()
            .map(|it| it.insert(hero.clone(), Vec2::splat(328.0), 0.0, 1).unwrap());
        let mut velocity = Vec2::ZERO;
        for tick in 0..300 {
            if tick % 30 == 0 {
                velocity = vec2(rng.f32() - 0.5, -rng.f32() * 0.5) * 14.0;
            }
            velocity.y += 0.25;
            let from = spaces[0].position(ids[0]).unwrap();
            spaces[1].teleport(ids[1], from);
            let [a, b]: [Slide; 2] = [0, 1].map(|i| spaces[i].move_and_slide(ids[i], velocity));
            assert!(a.position().abs_diff_eq(b.position(), 0.02), "{a:?} {b:?}");
            assert_eq!(a.is_grounded(), b.is_grounded());
            assert!(a.ground().is_none_or(|ground| map.is_solid(ground.cell().unwrap())));
            velocity.y = a.clip(velocity).y;

            let to = vec2(rng.f32(), rng.f32()) * 900.0 - 130.0;
            let others = ids.map(|id| QueryFilter::new().except(id));
            let [a, b] =
                [0, 1].map(|i| spaces[i].cast_ray(from, to, others[i]).map(|it| it.point()));
            assert_near(a.unwrap_or(to), b.unwrap_or(to));
            let cast = |i: usize| spaces[i].cast_shape(&hero, from, 0.0, to, others[i]).unwrap();
            let [a, b] = [0, 1].map(|i| cast(i).map_or(to, |it| it.position()));
            assert!(a.abs_diff_eq(b, 0.05), "{a} {b}");
        }
    }
}

#[test]
fn nothing_catches_at_a_join_and_the_ground_names_its_cell() {
    let map = Rig::new().map(&[&" ".repeat(70), &"#".repeat(70)]);
    for hero in heroes() {
        let mut space = space_with(&map);
        let id = space.insert(hero, vec2(16.0, 6.0), 0.0, 1).unwrap();
        for tick in 1..=256 {
            let slide = space.move_and_slide(id, vec2(4.0, 1.0));
            assert_near(slide.position(), vec2(16.0 + 4.0 * tick as f32, 6.0));
            let cell = slide.ground().unwrap().cell().unwrap();
            assert!(
                !slide.hit_wall() && (map.center_of(cell).x - slide.position().x).abs() <= 14.1
            );
        }
    }
}

#[test]
fn a_contact_tells_its_cell_and_never_leads_through_a_join() {
    let map = Rig::new().map(&["    ", "####", "####"]);
    for (body, x, columns) in [
        (Body::circle(5.0), 24.0, 1..=1),
        (Body::circle(5.0), 33.0, 2..=2),
        (Body::rect(vec2(4.0, 10.0)), 32.0, 1..=2),
    ] {
        let mut space = space_with(&map);
        let id = space.insert(body, vec2(x, 14.0), 0.0, 1).unwrap();
        let mut contacts = Vec::new();
        space.find_contacts(&mut contacts);
        let [contact] = contacts[..] else { panic!("{contacts:?}") };
        assert_eq!((contact.normal(), contact.depth()), (Vec2::NEG_Y, 3.0));
        assert!(contact.cell().is_some_and(|cell| cell.y == 1 && columns.contains(&cell.x)));
        space.separate(&contact);
        assert_near(space.position(id).unwrap(), vec2(x, 11.0));
    }
}

#[test]
fn a_swept_shot_and_a_ray_meet_the_first_cell_from_far_away() {
    let mut map = Rig::new().map(&["#"]);
    let layer = map.add_layer(Layer::new("wide", 4096, 4096, CELL)).unwrap();
    for y in 0..4096 {
        map.set(Cell::new(layer, 4000, y), tile(&map, 0));
    }
    let (mut space, mut contacts) = (space_with(&map), Vec::new());
    let (from, to) = (vec2(100.0, 108.0), vec2(1e6, 1e6 + 8.0));
    let hit = space.cast_ray(from, to, QueryFilter::new()).unwrap();
    assert_eq!((hit.cell(), hit.normal()), (Some(Cell::new(layer, 4000, 4000)), Vec2::NEG_X));
    let shot = space.insert(Body::circle(1.0).swept(), from, 0.0, 1).unwrap();
    space.set_position(shot, to);
    space.find_contacts(&mut contacts);
    assert_eq!((contacts[0].cell(), contacts[0].normal()), (hit.cell(), Vec2::NEG_X));
    for far in [vec2(1e30, 1e30), vec2(-1e30, 5.0), vec2(100.0, 1e30)] {
        assert!(
            space.cast_ray(from, far, QueryFilter::new().except(shot)).is_none_or(|_| far.x > 1e6)
        );
    }
}

#[test]
fn a_slanting_ray_and_a_shot_that_land_on_a_join_have_the_floors_normal() {
    let mut space = space_with(&Rig::new().map(&["    ", "####"]));
    for x in [0.0, 64.0] {
        let (from, to) = (vec2(x, 0.0), vec2(64.0 - x, 32.0));
        let hit = space.cast_ray(from, to, QueryFilter::new()).unwrap();
        assert_eq!((hit.point(), hit.normal()), (vec2(32.0, 16.0), Vec2::NEG_Y));
        let shot = space.insert(Body::rect(Vec2::ZERO).swept(), from, 0.0, 1).unwrap();
        space.set_position(shot, to);
        let mut contacts = Vec::new();
        space.find_contacts(&mut contacts);
        assert_eq!(contacts[0].normal(), Vec2::NEG_Y);
        space.remove(shot);
    }
}

#[test]
fn a_one_way_cell_stops_only_what_comes_from_above() {
    let mut space = space_with(&Rig::new().map(&[" ", " ", "-", " ", " "]));
    let id = space.insert(Body::circle(4.0), vec2(8.0, 70.0), 0.0, 1).unwrap();
    assert_near(space.move_and_slide(id, vec2(0.0, -60.0)).position(), vec2(8.0, 10.0));
    assert_near(space.move_and_slide(id, vec2(0.0, 60.0)).position(), vec2(8.0, 28.0));
    let hits =
        |from, to| space.cast_ray(vec2(1.0, from), vec2(1.0, to), QueryFilter::new()).is_some();
    assert_eq!([hits(0.0, 70.0), hits(70.0, 0.0)], [true, false]);
    let dropping = SlideOptions::new().drop_through(true);
    assert_near(
        space.move_and_slide_with(id, vec2(0.0, 30.0), dropping).position(),
        vec2(8.0, 58.0),
    );
}

#[test]
fn a_body_lies_where_its_tile_is_drawn_in_every_flip_and_turn() {
    let mut rig = Rig::new();
    let mut map = rig.map(&["    "; 4]);
    let triangle = TileShape::polygon(&[vec2(0.0, 0.0), vec2(32.0, 0.0), vec2(0.0, 8.0)]);
    let wide = TileType::new(Texture::named("tiles.png"), Rect::new(0.0, 0.0, 32.0, 16.0));
    let wide = map.add_tile(wide.with_shape(triangle)).unwrap();
    let map = rig.place(map, Vec2::ZERO);
    // The picture's box, and where the corners of the picture that the triangle has go.
    let (flat, tall) = (Rect::new(16.0, 32.0, 32.0, 16.0), Rect::new(16.0, 16.0, 16.0, 32.0));
    for (tile, area, corners) in [
        (wide, flat, [(16, 32), (48, 32), (16, 40)]),
        (wide.flip_x(), flat, [(48, 32), (16, 32), (48, 40)]),
        (wide.flip_y(), flat, [(16, 48), (48, 48), (16, 40)]),
        (wide.turn(2), flat, [(48, 48), (16, 48), (48, 40)]),
        (wide.turn(1), tall, [(32, 16), (32, 48), (24, 16)]),
        (wide.turn(-1), tall, [(16, 48), (16, 16), (24, 48)]),
        (wide.turn(1).flip_x(), tall, [(16, 16), (16, 48), (24, 16)]),
        (wide.turn(1).flip_y(), tall, [(32, 48), (32, 16), (24, 48)]),
    ] {
        rig.scene.get_mut(map).unwrap().set(at(1, 2), tile);
        rig.tick();
        assert_eq!(rig.drawn(), [(area, Vec2::ZERO)], "{tile:?}");
        let [a, b, c] = corners.map(|(x, y)| ivec2(x, y).as_vec2());
        for point in (0..64 * 64).map(|i| vec2((i % 64) as f32 + 0.3, (i / 64) as f32 + 0.4)) {
            let sides =
                [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from) > 0.0);
            assert_eq!(rig.holds(point.x, point.y), sides == [sides[0]; 3], "{tile:?} at {point}");
        }
    }
}

#[test]
fn a_change_is_read_back_at_once_and_is_solid_from_the_end_of_the_tick() {
    let mut rig = Rig::new();
    let map = rig.map(&["# ."]);
    let (stone, grass) = (tile(&map, 0), tile(&map, 4));
    let map = rig.place(map, vec2(100.0, 0.0));
    let solid = |rig: &mut Rig| [108.0, 124.0, 140.0].map(|x| rig.holds(x, 8.0));
    let change = |rig: &mut Rig, change: &dyn Fn(&mut TileMap)| {
        let before = solid(rig);
        change(rig.scene.get_mut(map).unwrap());
        assert_eq!(solid(rig), before);
        rig.tick();
        solid(rig)
    };
    assert_eq!(
        change(&mut rig, &|it| assert!(it.set(at(1, 0), stone) && it.is_solid(at(1, 0)))),
        [true, true, false]
    );
    assert_eq!(change(&mut rig, &|it| _ = it.set(at(0, 0), None)), [false, true, false]);
    assert_eq!(
        change(&mut rig, &|it| it.style_mut(0).collision = LayerCollision::Solid),
        [false, true, true]
    );
    assert_eq!(
        change(&mut rig, &|it| it.style_mut(0).collision = LayerCollision::None),
        [false; 3]
    );
    assert_eq!(
        change(&mut rig, &|it| it.style_mut(0).collision = LayerCollision::Shapes),
        [false, true, false]
    );
    assert_eq!(
        change(&mut rig, &|it| it.set_shape(grass, TileShape::full()).unwrap()),
        [false, true, true]
    );
    assert_eq!(change(&mut rig, &|it| it.style_mut(0).offset.x = -16.0), [true, true, false]);
    assert_eq!(change(&mut rig, &|it| it.set_collision_filter(0, 0)), [false; 3]);
}

#[test]
fn a_map_that_moves_carries_its_riders() {
    let map = Rig::new().map(&["###"]);
    let mut space = Space::new();
    let ship = space.insert(map.body().unwrap(), Vec2::ZERO, 0.0, 0).unwrap();
    let hero = space.insert(heroes()[0].clone(), vec2(16.0, -10.0), 0.0, 1).unwrap();
    for tick in 0..60 {
        space.set_position(ship, vec2(2.0, -3.0) * tick as f32);
        let slide = space.move_and_slide_with(hero, Vec2::Y, SlideOptions::new().carried(true));
        assert_near(slide.position(), vec2(16.0, -10.0) + vec2(2.0, -3.0) * tick as f32);
        space.settle();
    }
}

#[test]
fn a_full_isometric_cell_is_its_diamond() {
    let mut rig = Rig::new();
    let mut map = rig.map(&[" "]);
    let layer = map.add_layer(Layer::new("walls", 4, 4, vec2(32.0, 16.0)).isometric()).unwrap();
    let cell = Cell::new(layer, 2, 1);
    map.set(cell, tile(&map, 0));
    assert_eq!(map.center_of(cell), vec2(80.0, 32.0));
    rig.place(map.clone(), Vec2::ZERO);
    for point in (0..128 * 64).map(|i| vec2((i % 128) as f32 + 0.3, (i / 128) as f32 + 0.4)) {
        assert_eq!(rig.holds(point.x, point.y), map.cell_at(layer, point) == cell, "{point}");
    }
}

#[test]
fn what_is_not_valid_is_refused() {
    let mut map = Rig::new().map(&["#"]);
    let (stone, mut other) = (tile(&map, 0), map.clone());
    let foreign = other.add_tile(TileType::invisible(CELL)).unwrap();
    for cell in [at(-1, 0), at(1, 0), at(i32::MIN, i32::MAX), Cell::new(9, 0, 0)] {
        assert!(!map.set(cell, stone) && map.get(cell).is_none());
    }
    assert!(!map.set(at(0, 0), foreign) && map.get(at(0, 0)) == Some(stone));
    assert_says(map.add_layer(Layer::new("big", 40_000, 1, CELL)), &["\"big\"", "limit of 32000"]);
    assert_says(map.add_layer(Layer::new("flat", 1, 1, vec2(f32::NAN, 1.0))), &["\"flat\"", "NaN"]);
    let bow = [vec2(0.0, 0.0), vec2(9.0, 9.0), vec2(9.0, 0.0), vec2(0.0, 9.0)];
    assert_says(map.set_shape(stone, TileShape::polygon(&bow)), &["crosses itself"]);
    assert_says(map.add_tile(TileType::invisible(Vec2::ZERO)), &["size [0, 0]"]);
    assert_eq!(map.tiles_in(Rect::new(15.0, 15.0, 1e30, 1e30)), [(at(0, 0), stone)]);
    assert_eq!(map.tiles_in(Rect::new(16.0, 0.0, 9.0, 9.0)), []);
}
