use crate::support::*;
use serde_json::{Value, json};

fn layer(name: &str, kind: &str, uid: u32, more: Value) -> Value {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "layerDefUid": uid, "__cWid": 3, "__cHei": 2, "__gridSize": 16,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "visible": true,
        "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    });
    more.as_object().unwrap().iter().for_each(|(key, value)| layer[key] = value.clone());
    layer
}

fn level(name: &str, layers: Value) -> Value {
    json!({
        "identifier": name, "iid": format!("{name}-iid"), "worldX": 100, "worldY": -50, "pxWid": 48, "pxHei": 32,
        "__bgColor": "#102030", "fieldInstances": [], "layerInstances": layers, "__neighbours": [],
    })
}

fn project(levels: Value) -> Value {
    let values = json!([
        { "value": 1, "identifier": "stone", "color": "#FF0000" },
        { "value": 2, "identifier": "one_way", "color": "#00FF00" },
    ]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels,
        "defs": {
            "layers": [
                { "uid": 1, "identifier": "Walls", "gridSize": 16, "intGridValues": values },
                { "uid": 2, "identifier": "Other", "gridSize": 16 },
            ],
            "entities": [],
            "tilesets": [
                { "uid": 9, "identifier": "Art", "relPath": "../tiles.png", "__cWid": 4, "__cHei": 2, "tileGridSize": 16,
                  "spacing": 0, "padding": 0, "enumTags": [{ "enumValueId": "Lava", "tileIds": [5] }],
                  "customData": [{ "tileId": 5, "data": "hot" }] },
                { "uid": 8, "identifier": "Icons", "relPath": null, "__cWid": 1, "__cHei": 1, "tileGridSize": 16, "spacing": 0, "padding": 0 },
            ],
        },
    })
}

fn load(rig: &mut Rig, layers: Value) -> Result<Level, String> {
    rig.load("maps/a.ldtk", project(json!([level("One", layers)])).to_string())
}

#[test]
fn an_int_grid_collides_and_shows_its_rules_tiles_or_else_its_colours() {
    let mut rig = Rig::new();
    let mut walls = layer("Walls", "IntGrid", 1, json!({ "intGridCsv": [0, 0, 2, 1, 0, 0] }));
    let map = load(&mut rig, json!([walls])).unwrap().tiles();
    let stone = map.type_at(at(0, 1)).unwrap();
    assert_eq!((stone.class(), stone.property("value").unwrap()), ("stone", 1));
    assert!(
        map.type_at(at(2, 0)).unwrap().shape().is_one_way()
            && map.tile_set().find("Walls", 2) == map.get(at(2, 0))
    );
    rig.place(map, Vec2::ZERO);
    assert_eq!(rig.items(|it| Some(it.color())), [Color::hex(0x00ff00), Color::hex(0xff0000)]);

    (walls["__tilesetDefUid"], walls["autoLayerTiles"]) =
        (json!(9), json!([{ "px": [16, 0], "f": 0, "t": 5 }]));
    let map = load(&mut rig, json!([walls])).unwrap().tiles();
    let lava = map.type_at(Cell::new(map.find_layer("Walls/tiles").unwrap(), 1, 0)).unwrap();
    assert_eq!((lava.class(), &*lava.property::<String>("data").unwrap()), ("Lava", "hot"));
    rig.scene = Scene::new();
    rig.place(map, Vec2::ZERO);
    assert_eq!(rig.drawn(), [(Rect::new(16.0, 0.0, 16.0, 16.0), vec2(16.0, 16.0))]);
    assert_eq!([rig.holds(8.0, 24.0), rig.holds(24.0, 8.0)], [true, false]);
}

#[test]
fn tiles_that_are_stacked_faded_or_off_the_grid_keep_their_places_and_their_order() {
    let (mut rng, mut rig) = (fastrand::Rng::with_seed(6), Rig::new());
    for _ in 0..50 {
        let mut shift = || if rng.bool() { rng.i32(0..2) * 16 } else { rng.i32(-9..40) };
        let places: Vec<_> = (0..8).map(|_| ivec2(shift(), shift())).collect();
        let tiles: Vec<_> = (0..).zip(&places).map(|(t, at)| json!({ "px": [at.x, at.y], "f": t % 4, "t": t, "a": 1.0 - t as f32 / 10.0 })).collect();
        let tiles = layer(
            "Other",
            "AutoLayer",
            2,
            json!({ "__tilesetDefUid": 9, "autoLayerTiles": tiles }),
        );
        rig.scene = Scene::new();
        let map = load(&mut rig, json!([tiles])).unwrap().tiles();
        rig.place(map, Vec2::ZERO);
        let number = |source: Vec2| (source.x / 16.0 + source.y / 4.0) as usize;
        let drawn = rig.items(|it| Some((number(it.source()?.min()), it.bounds(), it.color().a())));
        assert_eq!(drawn.len(), 8);
        for (order, &(tile, area, alpha)) in drawn.iter().enumerate() {
            assert_eq!(area.min(), places[tile].as_vec2());
            assert!(alpha.abs_diff((255 - 255 * tile / 10) as u8) <= 1);
            assert!(drawn[..order].iter().all(|under| under.0 < tile || !under.1.overlaps(area)));
        }
    }
}

#[test]
fn entities_have_their_fields_and_references() {
    let field = |name: &str, kind: &str, value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = json!([
        field("lives", "Int", json!(3)),
        field("unset", "String", Value::Null),
        field("side", "LocalEnum.Side", json!("Left")),
        field("route", "Array<Point>", json!([{ "cx": 1, "cy": 0 }, null, { "cx": 2, "cy": 1 }])),
        field("sound", "FilePath", json!("../ding.wav")),
        field("friend", "EntityRef", json!({ "entityIid": "bat", "levelIid": "One-iid" })),
        field("stranger", "EntityRef", json!({ "entityIid": "bat", "levelIid": "Two-iid" })),
        field("icon", "Tile", json!({ "tilesetUid": 9, "x": 16, "y": 0, "w": 16, "h": 16 })),
        field("shape", "Spline", json!(1)),
    ]);
    let bat = json!({
        "__identifier": "Bat", "__pivot": [0.5, 1], "iid": "bat", "defUid": 3, "width": 32, "height": 64, "px": [40, 80],
        "__tile": { "tilesetUid": 9, "x": 16, "y": 0, "w": 16, "h": 16 }, "fieldInstances": fields,
    });
    let mut rig = Rig::new();
    let things =
        layer("Other", "Entities", 2, json!({ "entityInstances": [bat], "__pxTotalOffsetX": 2 }));
    let level = load(&mut rig, json!([things])).unwrap();
    let bat = &level.objects()[0];
    assert_eq!(
        (bat.class(), bat.center(), bat.property("lives").unwrap()),
        ("Bat", vec2(42.0, 48.0), 3)
    );
    assert_eq!(
        ["side", "sound"].map(|it| bat.property::<String>(it).unwrap()),
        ["Left", "ding.wav"]
    );
    assert_eq!(bat.property::<Vec<Vec2>>("route").unwrap(), [vec2(26.0, 8.0), vec2(42.0, 24.0)]);
    assert_eq!(
        ["friend", "stranger"].map(|it| level.object(&bat.property(it).unwrap()).is_some()),
        [true, false]
    );
    assert_eq!(
        bat.property::<Properties>("icon").unwrap().get::<String>("file").unwrap(),
        "tiles.png"
    );
    assert_says(
        bat.property::<String>("unset"),
        &["entity Bat at [40.0, 80.0] in maps/a.ldtk, level One", "\"unset\""],
    );
    assert_eq!(
        level.warnings(),
        ["maps/a.ldtk, level One: fields of type \"Spline\" are not supported"]
    );
    rig.place(bat.picture().unwrap(), bat.transform());
    assert_eq!(rig.drawn(), [(Rect::new(26.0, 48.0, 32.0, 32.0), vec2(16.0, 0.0))]);
}

#[test]
fn levels_come_by_name_or_all_together_from_their_own_files() {
    let mut rig = Rig::new();
    let (mut one, mut two) = (level("One", json!([])), level("Two", Value::Null));
    one["__neighbours"] = json!([{ "levelIid": "Two-iid", "dir": "e" }]);
    two["externalRelPath"] = json!("a/Two.ldtkl");
    let mut project = project(json!([one, two]));
    assert_eq!(
        rig.load("maps/a.ldtk", project.to_string()).unwrap().position(),
        vec2(100.0, -50.0)
    );
    assert_says(
        rig.step.load_levels("maps/a.ldtk"),
        &["maps/a.ldtk, level Two", "cannot load maps/a/Two.ldtkl"],
    );
    assert_says(
        rig.step.load_level("maps/a.ldtk#Three"),
        &["no level \"Three\"; it has \"One\", \"Two\""],
    );

    let walls = layer("Walls", "IntGrid", 1, json!({ "intGridCsv": [1, 0, 0, 0, 0, 0] }));
    rig.write("maps/a/Two.ldtkl", level("Two", json!([walls])).to_string());
    project["worlds"] =
        json!([{ "worldLayout": "LinearHorizontal", "levels": project["levels"].take() }]);
    project["levels"] = json!([]);
    rig.write("maps/a.ldtk", project.to_string());
    let [one, two] = &rig.step.load_levels("maps/a.ldtk").unwrap()[..] else { panic!() };
    assert_eq!((one.neighbours()[0].name(), one.neighbours()[0].side()), ("Two", "e"));
    assert_eq!((two.position(), two.background()), (vec2(48.0, 0.0), Some(Color::hex(0x102030))));
    for name in ["maps/a.ldtk#Two", "maps/a.ldtk#Two-iid"] {
        assert!(rig.step.load_level(name).unwrap().tiles().is_solid(at(0, 0)));
    }
}

#[test]
fn a_fault_is_named_with_its_level_and_layer() {
    let tile = |t| json!([{ "px": [0, 0], "f": 0, "t": t }]);
    for (more, cause) in [
        (json!({ "intGridCsv": [1] }), "has 1 values for 3 by 2 cells"),
        (json!({ "intGridCsv": [0, 0, 0, 0, 0, 7] }), "has the value 7"),
        (json!({ "__cWid": 4_000_000_000_u32 }), "is 4000000000 by 2 cells"),
        (json!({ "__gridSize": 0 }), "cannot have cells of size"),
        (json!({ "__type": "Tiles", "__tilesetDefUid": 9, "gridTiles": tile(8) }), "has tile 8"),
    ] {
        let outcome = load(&mut Rig::new(), json!([layer("Walls", "IntGrid", 1, more)]));
        assert_says(outcome, &["maps/a.ldtk, level One: the layer Walls", cause]);
    }
    assert_says(Rig::new().load("a.ldtk", "{\n\"levels\": [,"), &["a.ldtk", "line 2"]);
    let icons = layer("Other", "Tiles", 2, json!({ "__tilesetDefUid": 8, "gridTiles": tile(0) }));
    assert!(
        load(&mut Rig::new(), json!([icons])).unwrap().warnings()[0]
            .contains("Other have no picture")
    );
}
