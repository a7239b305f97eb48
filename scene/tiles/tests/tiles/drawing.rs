use crate::support::*;

fn cell(x: f32, y: f32) -> Rect {
    Rect::new(x, y, 16.0, 16.0)
}

#[test]
fn only_what_is_in_view_is_drawn_and_none_of_that_is_missed() {
    let mut rig = Rig::new();
    let row = "#".repeat(100);
    let map = rig.map(&[row.as_str(); 100]);
    rig.place(map, Vec2::ZERO);
    for (corner, count) in
        [(Vec2::ZERO, 20 * 15), (vec2(500.5, 500.5), 21 * 16), (vec2(-312.0, 1590.0), 1)]
    {
        *rig.scene.camera_mut(0) = Camera::at(corner + vec2(160.0, 120.0));
        rig.tick();
        assert_eq!(rig.drawn().len(), count);
    }
}

#[test]
fn a_layer_has_its_depth_tint_opacity_offset_and_parallax() {
    let mut rig = Rig::new();
    let mut map = rig.map(&["#"]);
    let back = map.add_layer(Layer::new("back", 1, 1, CELL)).unwrap();
    map.set(Cell::new(back, 0, 0), tile(&map, 1));
    let style = map.style_mut(back);
    (style.depth, style.tint, style.opacity) = (-1.0, Color::rgb(255, 0, 0), 0.2);
    (style.offset, style.parallax) = (vec2(3.0, 4.0), vec2(0.5, 1.0));
    let map = rig.place(map, Vec2::ZERO);
    *rig.scene.camera_mut(0) = Camera::at(vec2(100.0, 20.0));
    rig.tick();
    assert_eq!(
        rig.drawn(),
        [(cell(113.0, 104.0), vec2(16.0, 0.0)), (cell(60.0, 100.0), Vec2::ZERO)]
    );
    assert_eq!(rig.items(|it| Some(it.color())), [Color::rgba(255, 0, 0, 51), Color::WHITE]);
    rig.scene.get_mut(map).unwrap().style_mut(back).is_visible = false;
    assert_eq!(rig.drawn().len(), 1);
}

#[test]
fn a_tile_that_reaches_into_view_from_outside_is_drawn() {
    let mut rig = Rig::new();
    let mut map = rig.map(&[" "; 30]);
    let tall =
        TileType::new(Texture::named("tiles.png"), cell(0.0, 0.0)).with_size(vec2(16.0, 300.0));
    let tall = map.add_tile(tall).unwrap();
    map.set(at(0, 29), tall);
    rig.place(map, Vec2::ZERO);
    assert_eq!(rig.drawn(), [(Rect::new(0.0, 180.0, 16.0, 300.0), Vec2::ZERO)]);
}

#[test]
fn an_animated_tile_goes_by_the_games_time() {
    let mut rig = Rig::new();
    let mut map = rig.map(&[" "]);
    let frames =
        [(1, 110), (2, 50)].map(|(index, ms)| (tile(&map, index), Duration::from_millis(ms)));
    let water = map.add_tile(TileType::invisible(CELL).with_animation(frames)).unwrap();
    map.set(at(0, 0), water);
    rig.place(map, Vec2::ZERO);
    let mut shown = || {
        rig.tick();
        rig.drawn()[0].1.x / 16.0
    };
    assert_eq!([(); 10].map(|()| shown()), [1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 1.0]);
}

#[derive(Clone)]
struct Walker;

impl Object for Walker {
    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(Texture::named("tiles.png")).source(cell(0.0, 16.0)));
    }
}

#[test]
fn an_object_goes_between_the_rows_of_a_sorted_layer() {
    let mut rig = Rig::new();
    let mut map = rig.map(&["#", "/"]);
    map.style_mut(0).sorts_by_y = true;
    rig.place(map, vec2(0.0, 100.0));
    let walker = rig.place(Walker, Vec2::ZERO);
    rig.scene.attach(walker, SortByY::new(8.0));
    for (y, place) in [(107.0, 0), (109.0, 1), (123.0, 1), (125.0, 2)] {
        rig.scene.node_mut(walker).unwrap().teleport(vec2(8.0, y));
        rig.tick();
        rig.tick();
        assert_eq!(rig.drawn().iter().position(|(_, source)| source.y == 16.0), Some(place));
    }
}

#[test]
fn an_isometric_layer_is_drawn_from_the_back_and_whole() {
    let mut rig = Rig::new();
    let mut map = rig.map(&[" "]);
    let layer = map.add_layer(Layer::new("floor", 60, 50, vec2(16.0, 8.0)).isometric()).unwrap();
    let cells: Vec<_> = (0..3000).map(|i| Cell::new(layer, i % 60, i / 60)).collect();
    let stone = tile(&map, 0);
    cells.iter().for_each(|&it| assert!(map.set(it, stone)));
    let shift = vec2(-250.5, -99.5);
    let mut expected: Vec<_> =
        cells.iter().map(|&it| map.center_of(it) + shift - vec2(8.0, 12.0)).collect();
    expected.retain(|it| cell(it.x, it.y).overlaps(Rect::new(0.0, 0.0, 320.0, 240.0)));
    expected.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    rig.place(map, shift);
    assert_eq!(rig.items(|it| Some(it.bounds().min())), expected);
}

#[test]
fn a_map_or_a_camera_that_is_not_finite_draws_nothing() {
    for (place, zoom) in [(Vec2::NAN, 1.0), (Vec2::ZERO, 0.0), (Vec2::ZERO, f32::NAN)] {
        let mut rig = Rig::new();
        let map = rig.map(&["#"]);
        rig.scene.camera_mut(0).set_zoom(zoom);
        rig.place(map, place);
        assert_eq!(rig.drawn(), []);
    }
}
