//! Copies, checksums, memory and bytes.

use crate::support::*;
use fastrand::Rng;

fn checksum(map: &TileMap) -> u64 {
    let mut sum = Checksum::default();
    map.checksum(&mut sum);
    sum.value()
}

fn bytes(map: &TileMap) -> Vec<u8> {
    postcard::to_allocvec(map).unwrap()
}

fn through_bytes(rig: &mut Rig, bytes: &[u8]) -> Option<TileMap> {
    let handle = rig.place(postcard::from_bytes::<TileMap>(bytes).ok()?, Vec2::ZERO);
    rig.scene.get(handle).cloned()
}

#[test]
fn a_saved_scene_keeps_its_own_cells_and_body() {
    let mut rig = Rig::new();
    let map = rig.map(&["# "]);
    let map = rig.place(map, Vec2::ZERO);
    let saved = rig.scene.clone();
    rig.scene.get_mut(map).unwrap().set(at(0, 0), None);
    rig.tick();
    assert!(!rig.holds(8.0, 8.0));
    rig.scene.clone_from(&saved);
    assert!(rig.holds(8.0, 8.0) && rig.scene.get(map).unwrap().is_solid(at(0, 0)));
}

#[test]
fn the_checksum_goes_by_what_a_map_holds_and_not_by_how_it_came_to() {
    let mut rig = Rig::new();
    let (first, mut map) = (rig.map(&["#/", "  "]), rig.map(&["  ", "-#"]));
    let mut seen = vec![checksum(&first)];
    for (cell, tile) in [
        (at(0, 1), None),
        (at(1, 1), None),
        (at(0, 0), Some(tile(&map, 1))),
        (at(1, 0), Some(tile(&map, 0))),
    ] {
        map.set(cell, tile);
        assert!(!seen.contains(&checksum(&map)));
        seen.push(checksum(&map));
    }
    [at(0, 0), at(1, 0)].into_iter().for_each(|cell| _ = map.set(cell, first.get(cell)));
    assert_eq!(checksum(&map), checksum(&first));
    map.set(at(0, 0), tile(&map, 0).flip_x());
    assert_ne!(checksum(&map), checksum(&first));
}

#[test]
fn a_cell_takes_under_four_bytes_and_a_quiet_tick_allocates_nothing() {
    let mut rig = Rig::new();
    let mut map = rig.map(&["#"]);
    let stone = tile(&map, 0);
    let filled = allocation_counter::measure(|| {
        let layer = map.add_layer(Layer::new("wide", 512, 512, CELL)).unwrap();
        (0..512 * 512).for_each(|i| _ = map.set(Cell::new(layer, i % 512, i / 512), stone));
    });
    assert!(filled.bytes_current < 512 * 512 * 33 / 10, "{filled:?}");
    let map = rig.place(map, Vec2::ZERO);
    (0..3).for_each(|_| rig.tick());
    assert_eq!(allocation_counter::measure(|| rig.tick()).count_total, 0);
    let changed = allocation_counter::measure(|| {
        _ = rig.scene.get_mut(map).unwrap().set(Cell::new(1, 9, 9), None)
    });
    assert!(changed.bytes_total < 8000, "{changed:?}");
}

#[test]
fn a_map_comes_back_from_its_bytes_and_gives_the_same_bytes() {
    let (mut rng, mut rig) = (Rng::with_seed(3), Rig::new());
    let loaded =
        rig.load("a.tmx", tmx("", &[SHEET, &csv("", "1,2,3,0,0,8")].concat())).unwrap().tiles();
    for map in [loaded, rig.map(&["#/\\", "- ."])] {
        let handle = rig.place(map, Vec2::ZERO);
        for round in 0..40 {
            let map = rig.scene.get_mut(handle).unwrap();
            let any = tile(map, rng.usize(..5)).turn(rng.i32(..));
            map.set(at(rng.i32(0..3), rng.i32(0..2)), rng.bool().then_some(any));
            match round {
                10 | 15 => map.set_shape(any, TileShape::slope(0.5, rng.f32())).unwrap(),
                20 => map.style_mut(0).opacity = 0.5,
                30 => _ = map.add_layer(Layer::new("more", 2, 2, CELL)).unwrap(),
                _ => {}
            }
            rig.tick();
            let map = rig.scene.get(handle).unwrap().clone();
            let copy = through_bytes(&mut rig, &bytes(&map)).unwrap();
            assert_eq!(
                (checksum(&copy), bytes(&copy)),
                (checksum(&map), bytes(&map)),
                "round {round}"
            );
        }
    }
}

#[test]
fn a_level_is_written_as_its_name_and_stays_empty_where_that_is_another_level() {
    let mut rig = Rig::new();
    let mut map =
        rig.load("a.tmx", tmx("", &[SHEET, &csv("", "1,2,3,0,0,8")].concat())).unwrap().tiles();
    let before = bytes(&map).len();
    map.set(at(0, 0), None);
    assert!(before < 70 && bytes(&map).len() == before + 9);

    rig.write("a.tmx", tmx("", &[SHEET, &csv("", "1,2,3,0,0,7")].concat()));
    let copy = through_bytes(&mut rig, &bytes(&map)).unwrap();
    assert_eq!((copy.layer_count(), bytes(&copy)), (0, bytes(&map)));
    let outside = rig.step.load_level(rig.folder.path().join("a.tmx")).unwrap().tiles();
    assert_eq!(through_bytes(&mut rig, &bytes(&outside)).unwrap().layer_count(), 0);
}

#[test]
fn damaged_bytes_never_panic() {
    let (mut rng, mut rig, mut read) = (Rng::with_seed(4), Rig::new(), 0);
    let map = rig.map(&["#/\\", "- ."]);
    let map = rig.place(map, Vec2::ZERO);
    rig.scene.get_mut(map).unwrap().set(at(0, 0), None);
    let whole = bytes(rig.scene.get(map).unwrap());
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        (0..rng.u8(1..4)).for_each(|_| bytes[rng.usize(..whole.len())] = rng.u8(..));
        let Ok(map) = postcard::from_bytes::<TileMap>(&bytes) else { continue };
        rig.scene = Scene::new();
        rig.scene.add(map, Vec2::ZERO);
        read += usize::from(rig.scene.end_tick(&mut rig.step).is_ok());
        rig.drawn();
        rig.scene.cast_ray(Vec2::splat(-9.0), Vec2::splat(99.0), QueryFilter::new());
    }
    assert!(read > 1000, "only {read} could be read");
}
