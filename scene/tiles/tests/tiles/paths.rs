use crate::support::*;
use fastrand::Rng;

fn steps(path: &[Cell]) -> String {
    let way = |pair: &[Cell]| match (pair[1].x - pair[0].x, pair[1].y - pair[0].y) {
        (1, 0) => 'r',
        (0, 1) => 'd',
        (-1, 0) => 'l',
        (0, -1) => 'u',
        _ => 'x',
    };
    path.windows(2).map(way).collect()
}

#[test]
fn ties_go_right_down_left_up_and_then_diagonally() {
    let map = Rig::new().map(&["    "; 3]);
    let find = |from, to, diagonals| {
        steps(&map.find_path(from, to, PathOptions::new().diagonals(diagonals)).unwrap())
    };
    assert_eq!(find(at(0, 0), at(3, 2), false), "rrrdd");
    assert_eq!(find(at(3, 2), at(0, 0), false), "llluu");
    assert_eq!(find(at(3, 0), at(0, 2), false), "ddlll");
    assert_eq!(find(at(0, 0), at(3, 2), true), "rxx");
    assert_eq!(find(at(1, 1), at(1, 1), true), "");
}

#[test]
fn it_cuts_no_corner_heeds_costs_and_gives_up_at_its_limit() {
    let map = Rig::new().map(&[" #  ", "  . ", "##  "]);
    let diagonally = PathOptions::new().diagonals(true);
    assert_eq!(steps(&map.find_path(at(0, 0), at(3, 0), diagonally).unwrap()), "drrx");
    assert_eq!(map.find_path(at(0, 0), at(1, 0), diagonally), None);
    assert_eq!(map.find_path(at(0, 0), at(9, 0), diagonally), None);
    assert_eq!(map.find_path(at(0, 0), at(3, 0), diagonally.limit(4)), None);
    let mud = |cell| Some(if map.get(cell).is_some() { 9 } else { 1 });
    assert_eq!(
        steps(&map.find_path_with(at(2, 0), at(2, 2), PathOptions::new(), mud).unwrap()),
        "rddl"
    );
}

#[test]
fn it_is_as_short_as_a_flood_finds() {
    let (mut rng, mut rig, mut found) = (Rng::with_seed(2), Rig::new(), 0);
    for _ in 0..200 {
        let rows: Vec<String> = (0..12)
            .map(|_| (0..12).map(|_| if rng.u8(..4) == 0 { '#' } else { ' ' }).collect())
            .collect();
        let map = rig.map(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let (mut flooded, mut next) = (vec![(at(0, 0), 1)], 0);
        while let Some(&(cell, length)) = flooded.get(next) {
            for cell in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| cell.offset(x, y)) {
                if map.contains(cell)
                    && !map.is_solid(cell)
                    && flooded.iter().all(|it| it.0 != cell)
                {
                    flooded.push((cell, length + 1));
                }
            }
            next += 1;
        }
        let path = map.find_path(at(0, 0), at(11, 9), PathOptions::new());
        assert_eq!(
            path.as_ref().map(Vec::len),
            flooded.iter().find(|it| it.0 == at(11, 9)).map(|it| it.1)
        );
        assert!(path.iter().flatten().skip(1).all(|&cell| !map.is_solid(cell)));
        found += usize::from(path.is_some());
    }
    assert!(found > 50, "only {found} had a path");
}
