use crate::aseprite_writer::*;
use crate::support::*;
use serde_json::json;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];
const PLAIN: [i32; 4] = [1, 0, 0, 0];

fn load(rig: &mut Rig, bytes: &[u8]) -> Result<AnimatedSprite, TilesError> {
    rig.write("a.aseprite", bytes);
    rig.step.load_sprite("a.aseprite")
}

/// The pixels of each frame.
fn frames(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let mut rig = Rig::new();
    let count = load(&mut rig, bytes).unwrap().frames().len();
    let image = |index| {
        rig.step.assets().texture_image(Texture::named(&format!("a.aseprite#{index}"))).unwrap()
    };
    (0..count).map(|index| image(index).pixels().map(Color::to_array).collect()).collect()
}

#[test]
fn cels_are_placed_linked_faded_and_ordered() {
    let first =
        vec![layer(PLAIN, 255), layer(PLAIN, 128), cel(0, -1, &[RED; 3]), cel(1, 1, &[BLUE; 9])];
    let linked = any_cel([0, -1, 1, 0], 255, &[words(&[0])]);
    let raw_and_behind = any_cel([1, 1, 0, -1], 128, &[words(&[2, 1]), [BLUE; 2].concat()]);
    assert_eq!(
        frames(&file([3, 1, 32, 1], &[first, vec![linked, raw_and_behind], vec![]])),
        [[RED, [127, 0, 128, 255], [0, 0, 255, 128]], [RED, RED, [0, 0, 255, 64]], [CLEAR; 3]]
    );
}

#[test]
fn hidden_and_reference_layers_are_left_out_and_a_group_can_be_blended_as_one() {
    let layers =
        [[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 1, 0], [0, 1, 0, 0], [1, 0, 1, 0], [0x41, 0, 0, 0]];
    let mut chunks: Vec<_> =
        layers.iter().map(|&it| layer(it, if it[1] == 1 { 51 } else { 255 })).collect();
    chunks.extend([
        cel(1, 0, &[RED]),
        cel(2, 0, &[BLUE]),
        cel(4, 0, &[RED; 2]),
        cel(5, 0, &[RED; 2]),
    ]);
    let chunks = [chunks];
    assert_eq!(frames(&file([2, 1, 32, 1], &chunks)), [[BLUE, CLEAR]]);
    assert_eq!(frames(&file([2, 1, 32, 3], &chunks)), [[[0, 0, 255, 51], CLEAR]]);
}

#[test]
fn each_blend_mode_gives_its_colour() {
    // From the formulas of the W3C's compositing specification, for these two colours.
    let (under, over) = ([200, 100, 40, 255], [60, 180, 120, 255]);
    let expected: [[u8; 3]; 19] = [
        [60, 180, 120],
        [47, 71, 19],
        [213, 209, 141],
        [171, 141, 38],
        [60, 100, 40],
        [200, 180, 120],
        [255, 255, 76],
        [21, 35, 0],
        [94, 164, 38],
        [177, 125, 38],
        [140, 80, 80],
        [166, 139, 122],
        [20, 180, 100],
        [181, 106, 61],
        [46, 166, 106],
        [214, 114, 54],
        [255, 255, 160],
        [140, 0, 0],
        [255, 142, 85],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let chunks = vec![
            layer(PLAIN, 255),
            layer([1, 0, 0, mode], 255),
            cel(0, 0, &[under]),
            cel(1, 0, &[over; 2]),
        ];
        let pixels = &frames(&file([2, 1, 32, 1], &[chunks]))[0];
        assert!((0..3).all(|i| pixels[0][i].abs_diff(expected[i]) <= 1), "mode {mode}: {pixels:?}");
        assert_eq!(pixels[1], over);
    }
}

#[test]
fn grey_and_indexed_pixels_and_a_palette_that_changes() {
    let two = |bytes: &[u8]| any_cel([0, 0, 2, 0], 255, &[words(&[2, 1]), zlib(bytes)]);
    let grey = file([2, 1, 16, 1], &[vec![layer(PLAIN, 255), two(&[9, 255, 7, 99])]]);
    assert_eq!(frames(&grey), [[[9, 9, 9, 255], [7, 7, 7, 99]]]);

    let old = chunk(0x0004, &[words(&[1]), vec![0, 2, 0, 0, 255, 255, 0, 0]]);
    let new = chunk(0x2019, &[dwords(&[2, 1, 1, 0, 0]), words(&[0]), BLUE.into()]);
    for (flags, first) in [(1, CLEAR), (9, BLUE)] {
        let chunks = [
            vec![old.clone(), layer([flags, 0, 0, 0], 255), two(&[0, 1])],
            vec![new.clone(), two(&[0, 1])],
        ];
        assert_eq!(frames(&file([2, 1, 8, 1], &chunks)), [[first, RED], [first, BLUE]]);
    }
}

fn tile_map() -> Vec<Vec<u8>> {
    let tiles = [[CLEAR; 4], [CLEAR, RED, CLEAR, CLEAR]].concat().concat();
    let set = chunk(
        0x2023,
        &[dwords(&[0, 6, 2]), words(&[2, 2]), vec![0; 16], string("a"), dwords(&[0]), zlib(&tiles)],
    );
    let masks = dwords(&[0x1fff_ffff, 0x8000_0000, 0x4000_0000, 0x2000_0000]);
    let cells = zlib(&dwords(&[1, 0x8000_0001, 0x4000_0001, 0x2000_0001, 0]));
    vec![
        set,
        layer([1, 2, 0, 0], 255),
        any_cel([0, 0, 3, 0], 255, &[words(&[5, 1, 32]), masks, vec![0; 10], cells]),
    ]
}

#[test]
fn a_tile_maps_tiles_are_flipped() {
    let pixels = &frames(&file([10, 2, 32, 1], &[tile_map()]))[0];
    assert_eq!((0..20).filter(|&it| pixels[it] == RED).collect::<Vec<_>>(), [1, 2, 15, 16]);
}

fn tags_and_slice() -> Vec<Vec<u8>> {
    let tag = |name, way, repeat| {
        [words(&[1, 2]), vec![way], words(&[repeat]), vec![0; 10], string(name)].concat()
    };
    let keys = dwords(&[1, 2, 3, 8, 9, 1, 1, 6, 7, 4, -1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    vec![
        chunk(0x2018, &[words(&[2, 0, 0, 0, 0]), tag("walk", 0, 0), tag("fall", 3, 2)]),
        chunk(0x2022, &[dwords(&[2, 3, 0]), string("hit"), keys]),
    ]
}

fn assert_has_tags_and_slice(sprite: &AnimatedSprite) {
    assert_eq!(sprite.tags().collect::<Vec<_>>(), [("walk", 1..3), ("fall", 1..3)]);
    let (walk, fall) = (sprite.clip("walk").unwrap(), sprite.clip("fall").unwrap());
    assert_eq!([11, 12, 29, 30].map(|ticks| walk.frame(ticks)), [0, 1, 1, 0]);
    assert_eq!([17, 18, 30, 99].map(|ticks| fall.frame(ticks)), [1, 0, 1, 1]);
    assert!(
        walk.sprite(0) == sprite.frames()[1]
            && fall.reaches_end(48)
            && sprite.whole().frame(6) == 1
    );
    let [None, Some(hit), None] = [0, 1, 2].map(|frame| sprite.slice("hit", frame).unwrap()) else {
        panic!()
    };
    assert_eq!(
        (hit.bounds, hit.center),
        (Rect::new(2.0, 3.0, 8.0, 9.0), Some(Rect::new(3.0, 4.0, 6.0, 7.0)))
    );
    assert_eq!(hit.pivot, Some(vec2(6.0, 2.0)));
    assert_says(sprite.clip("run"), &["a.", "has no tag \"run\"; it has \"walk\", \"fall\""]);
    assert_says(sprite.slice("hurt", 0), &["has no slice \"hurt\""]);
    assert_an_animator_plays(sprite);
}

fn assert_an_animator_plays(sprite: &AnimatedSprite) {
    assert_says(Animator::new(sprite, "run"), &["has no tag \"run\""]);
    let mut animator = Animator::new(sprite, "walk").unwrap();
    for _ in 0..12 {
        animator.tick();
        animator.play("walk");
    }
    animator.play("run");
    assert!(animator.reaches(1) && animator.tag() == "walk");
    assert_eq!(animator.sprite(), sprite.frames()[2]);

    animator.play("fall");
    let ticks = (1..99).find(|_| (animator.tick(), animator.is_finished()).1);
    assert_eq!(ticks, Some(48));
    animator.restart();
    assert!(!animator.is_finished());
}

#[derive(Clone)]
struct Shown(Sprite);

impl Object for Shown {
    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.0);
    }
}

#[test]
fn a_file_and_its_exported_sheet_have_the_same_tags_and_slices() {
    let mut rig = Rig::new();
    assert_has_tags_and_slice(
        &load(&mut rig, &file([16, 16, 32, 1], &[tags_and_slice(), vec![], vec![]])).unwrap(),
    );

    let area = |x, y, w, h| json!({ "x": x, "y": y, "w": w, "h": h });
    let frame = |ms| json!({ "frame": area(20, 4, 6, 8), "spriteSourceSize": area(1, 2, 6, 8), "sourceSize": { "w": 16, "h": 16 }, "duration": ms });
    let meta = json!({
        "image": "../tiles.png",
        "frameTags": [
            { "name": "walk", "from": 1, "to": 2, "direction": "forward" },
            { "name": "fall", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "2" },
        ],
        "slices": [{ "name": "hit", "keys": [
            { "frame": 1, "bounds": area(2, 3, 8, 9), "center": area(1, 1, 6, 7), "pivot": { "x": 4, "y": -1 } },
            { "frame": 2, "bounds": area(0, 0, 0, 0) },
        ] }],
    });
    let [a, b, c] = [100, 200, 300].map(frame);
    for frames in
        [format!("[{a}, {b}, {c}]"), format!(r#"{{ "a 9": {a}, "a 10": {b}, "a 11": {c} }}"#)]
    {
        rig.write("art/a.json", format!(r#"{{ "frames": {frames}, "meta": {meta} }}"#));
        let sprite = rig.step.load_sprite("art/a.json").unwrap();
        assert_has_tags_and_slice(&sprite);
        rig.scene = Scene::new();
        rig.place(Shown(sprite.frames()[0]), vec2(108.0, 108.0));
        let (area, source) = rig.drawn()[0];
        assert_near(area.min(), vec2(101.0, 102.0));
        assert_eq!(source, vec2(20.0, 4.0));
    }
}

#[test]
fn a_fault_is_named_with_its_place_and_what_is_not_supported_by_name() {
    let one = |chunks: &[Vec<u8>]| file([2, 1, 32, 1], &[chunks.into()]);
    let wide = any_cel([0, 0, 2, 0], 255, &[words(&[65_535, 65_535])]);
    for (bytes, cause) in [
        (b"\x89PNG\r\n\x1a\n".into(), "byte 0: it is not an Aseprite file"),
        (one(&[layer(PLAIN, 255)])[..150].into(), "byte 132: it is cut short"),
        (file([9000, 9000, 32, 1], &[vec![]]), "over 67108864 pixels"),
        (one(&[layer(PLAIN, 255), wide]), "over 67108864 pixels"),
        (one(&[layer([1, 0, 0, 30], 255)]), "the layer \"a\" has the blend mode 30"),
        (one(&[cel(0, 0, &[RED])]), "a cel's layer is missing"),
        (one(&tags_and_slice()), "the tag \"walk\" has frames 1 to 2 of 1"),
    ] {
        assert_says(load(&mut Rig::new(), &bytes), &["a.aseprite", cause]);
    }
    let sprite = load(
        &mut Rig::new(),
        &one(&[chunk(0x2099, &[]), chunk(0x2020, &[dwords(&[1]), string("a")])]),
    )
    .unwrap();
    let warnings = ["byte 148: the chunk 0x2099", "byte 154: user data"];
    assert_eq!(sprite.warnings(), warnings.map(|it| format!("a.aseprite, {it} is not supported")));
}

#[test]
fn a_damaged_file_never_panics() {
    let group = vec![layer([1, 1, 0, 0], 99), layer([1, 0, 1, 12], 255), cel(2, 1, &[RED; 2])];
    let linked = vec![any_cel([0, 0, 1, 0], 255, &[words(&[0])])];
    let whole =
        file([10, 2, 32, 3], &[[tile_map(), group, tags_and_slice()].concat(), linked, vec![]]);
    let (mut rng, mut rig, mut loaded) = (fastrand::Rng::with_seed(7), Rig::new(), 0);
    for _ in 0..4000 {
        let mut bytes = whole.clone();
        (0..rng.u8(1..4)).for_each(|_| {
            bytes[rng.usize(12..whole.len())] = [0, 1, 2, 255, rng.u8(..)][rng.usize(..5)]
        });
        loaded += usize::from(load(&mut rig, &bytes).is_ok());
    }
    assert!((400..3600).contains(&loaded), "{loaded} loaded");
}
