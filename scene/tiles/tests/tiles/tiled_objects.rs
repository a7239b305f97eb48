use crate::support::*;

fn objects(rig: &mut Rig, attributes: &str, objects: &str) -> Vec<LevelObject> {
    let layer =
        format!("{SHEET}<objectgroup name=\"things\" draworder=\"index\">{objects}</objectgroup>");
    rig.load("a.tmx", tmx(attributes, &layer)).unwrap().objects().into()
}

#[test]
fn a_tile_object_and_a_rectangle_have_their_own_anchors_even_when_turned() {
    let object = |more| format!(r#"<object x="32" y="48" width="16" height="16" {more}/>"#);
    let all =
        ["gid=\"1\"", "", "gid=\"1\" rotation=\"90\"", "rotation=\"90\""].map(object).concat();
    let things = objects(&mut Rig::new(), "", &all);
    let centers: Vec<_> = things.iter().map(LevelObject::center).collect();
    assert_eq!(centers, [vec2(40.0, 40.0), vec2(40.0, 56.0), vec2(40.0, 56.0), vec2(24.0, 56.0)]);
    assert_eq!((things[3].rotation(), things[3].layer()), (std::f32::consts::FRAC_PI_2, "things"));
}

#[test]
fn a_flipped_object_from_a_template_has_the_templates_tile_size_and_properties() {
    let mut rig = Rig::new();
    rig.write("sets/a.tsx", r#"<tileset tilewidth="16" tileheight="16"><image source="../tiles.png"/>
        <tile id="2" type="coin"><properties><property name="from" value="tile"/><property name="worth" type="int" value="1"/></properties></tile></tileset>"#);
    rig.write("sets/coin.tx", r#"<template><tileset firstgid="1" source="a.tsx"/><object name="gold" gid="3" width="32" height="16">
        <properties><property name="worth" type="int" value="5"/><property name="sound" type="file" value="ding.wav"/></properties></object></template>"#);
    let all = r#"<tileset firstgid="11" source="sets/a.tsx"/><objectgroup>
        <object id="1" template="sets/coin.tx" x="8" y="40"/>
        <object id="2" template="sets/coin.tx" gid="2147483661" x="8" y="80" height="32">
        <properties><property name="worth" type="int" value="9"/></properties></object></objectgroup>"#;
    let level = rig.load("a.tmx", tmx("", all)).unwrap();
    let [plain, flipped] = level.objects() else { panic!() };
    assert_eq!((plain.class(), plain.name(), plain.center()), ("coin", "gold", vec2(24.0, 32.0)));
    assert_eq!([plain, flipped].map(|it| it.property::<u8>("worth").unwrap()), [5, 9]);
    assert_eq!(
        ["from", "sound"].map(|it| flipped.property::<String>(it).unwrap()),
        ["tile", "sets/ding.wav"]
    );
    assert_eq!(flipped.picture().unwrap().tile(), plain.picture().unwrap().tile().flip_x());
    rig.place(flipped.picture().unwrap(), flipped.transform());
    assert_eq!(rig.drawn(), [(Rect::new(8.0, 48.0, 32.0, 32.0), vec2(32.0, 0.0))]);
}

#[test]
fn each_shape_gives_its_body() {
    let mut rig = Rig::new();
    let all = r#"<object x="0" y="0" width="20" height="10"><ellipse/></object>
        <object x="100" y="0" rotation="90"><polygon points="0,0 20,0 20,20 10,5 0,20"/></object>
        <object x="200" y="0"><polyline points="0,0 10,10"/></object><object x="300" y="5"><point/></object>
        <object x="0" y="99" width="50" height="9"><text wrap="1">a &lt; b
c</text></object>"#;
    let things = objects(&mut rig, "", all);
    assert_eq!(things[2].shape(), &ObjectShape::Polyline(vec![vec2(-5.0, -5.0), vec2(5.0, 5.0)]));
    assert_eq!((things[3].shape(), things[3].center()), (&ObjectShape::Point, vec2(300.0, 5.0)));
    assert_eq!(things[4].shape(), &ObjectShape::Text("a < b\nc".into()));
    let mut space = bluetick_collision::Space::new();
    things
        .iter()
        .for_each(|it| _ = space.insert(it.body(), it.center(), it.rotation(), 0).unwrap());
    let holds = |(x, y)| {
        let mut found = Vec::new();
        space.find_at_point(vec2(x, y), QueryFilter::new(), &mut found);
        found.len()
    };
    assert_eq!(
        [(1.0, 5.0), (1.0, 1.0), (98.0, 10.0), (85.0, 10.0), (85.0, 1.0)].map(holds),
        [1, 0, 1, 0, 1]
    );
}

#[test]
fn an_isometric_map_projects_its_objects() {
    let map =
        r#"<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">"#;
    let all = r#"<objectgroup><object x="16" y="0" width="16" height="16"/><object gid="1" x="32" y="16"/></objectgroup></map>"#;
    let level = Rig::new().load("a.tmx", [map, SHEET, all].concat()).unwrap();
    let [cell, tile] = level.objects() else { panic!() };
    assert_eq!(
        (level.bounds().size(), cell.center(), cell.size()),
        (vec2(80.0, 40.0), vec2(48.0, 16.0), vec2(32.0, 16.0))
    );
    assert!(matches!(cell.shape(), ObjectShape::Polygon(corners) if corners[0] == vec2(0.0, -8.0)));
    assert_eq!(tile.center(), vec2(48.0, 16.0));
}

const PROJECT: &str = r##"{ "propertyTypes": [
    { "name":"Side", "type":"enum", "values":["left"] },
    { "name":"Stats", "type":"class", "members":[{ "name":"speed", "type":"float", "value":2 }, { "name":"tint", "type":"color", "value":"" }] },
    { "name":"bat", "type":"class", "members":[{ "name":"lives", "type":"int", "value":3 },
        { "name":"stats", "type":"class", "propertyType":"Stats", "value":{ "speed":4 } }] }] }"##;

#[test]
fn properties_of_every_type_read_alike_from_xml_and_json_with_their_classes_defaults() {
    let xml = tmx(
        "",
        r##"<objectgroup><object id="7" class="bat"><properties>
        <property name="note">two
lines</property><property name="on" type="bool" value="true"/><property name="home" type="object" value="7"/>
        <property name="none" type="object" value="0"/>
        <property name="list" type="list"><item type="int" value="1"/><item type="int" value="2"/></property>
        <property name="more" type="class" propertytype="Stats"><properties><property name="tint" type="color" value="#80ff0000"/></properties></property>
        </properties></object></objectgroup>"##,
    );
    let json = r##"{ "width":3, "height":2, "tilewidth":16, "tileheight":16, "layers":[{ "type":"objectgroup", "objects":[
        { "id":7, "type":"bat", "properties":[{ "name":"note", "type":"string", "value":"two\nlines" },
        { "name":"on", "type":"bool", "value":true }, { "name":"home", "type":"object", "value":7 },
        { "name":"none", "type":"object", "value":0 },
        { "name":"list", "type":"list", "value":[{ "type":"int", "value":1 }, { "type":"int", "value":2 }] },
        { "name":"more", "type":"class", "propertytype":"Stats", "value":{ "tint":"#80ff0000" } }] }] }] }"##;
    for (name, text) in [("maps/a.tmx", &*xml), ("maps/a.tmj", json)] {
        let mut rig = Rig::new();
        rig.write("game.tiled-project", PROJECT);
        rig.write("other/game.tiled-project", "it is not above the map");
        let level = rig.load(name, text).unwrap();
        let bat = &level.objects()[0];
        assert_eq!(
            (bat.property::<String>("note").unwrap(), bat.property("on").unwrap()),
            ("two\nlines".into(), true)
        );
        assert_eq!(level.object(&bat.property("home").unwrap()).unwrap().id(), "7");
        assert_eq!(bat.property::<Option<Reference>>("none").unwrap(), None);
        assert_eq!(
            (bat.property::<Vec<u8>>("list").unwrap(), bat.property("lives").unwrap()),
            (vec![1, 2], 3)
        );
        let [stats, more] = ["stats", "more"].map(|it| bat.property::<Properties>(it).unwrap());
        assert_eq!([&stats, &more].map(|it| it.get::<f32>("speed").unwrap()), [4.0, 2.0]);
        assert_eq!(more.get::<Color>("tint").unwrap(), Color::rgba(255, 0, 0, 128));

        assert_says(
            bat.property::<u8>("live"),
            &["object 7 (bat) in", name, "no property \"live\"", "\"lives\""],
        );
        assert_says(
            bat.property::<Option<u8>>("note"),
            &["object 7 (bat) in", name, "\"note\"", "from 0 to 255"],
        );
        assert_says(stats.get::<Color>("tint"), &["\"stats\" of object 7 (bat) in", name]);
    }
}
