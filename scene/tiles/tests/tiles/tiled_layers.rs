use crate::support::*;
use base64::prelude::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use std::io::Read;

const GIDS: [u32; 6] = [1, 0, 8, 0x8000_0002, 0x4000_0003, 0xa000_0004];

fn cells(map: &TileMap) -> Vec<Option<Tile>> {
    (0..6).map(|i| map.get(at(i % 3, i / 3))).collect()
}

fn expected(map: &TileMap) -> Vec<Option<Tile>> {
    let find = |number| map.tile_set().find("sheet", number);
    vec![
        find(0),
        None,
        find(7),
        find(1).map(Tile::flip_x),
        find(2).map(Tile::flip_y),
        find(3).map(|it| it.turn(1)),
    ]
}

fn packed(compression: &str) -> String {
    let (plain, mut packed) = (GIDS.map(u32::to_le_bytes).concat(), Vec::new());
    match compression {
        "zlib" => _ = ZlibEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut packed),
        "gzip" => _ = GzEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut packed),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                &plain[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = plain,
    }
    BASE64_STANDARD.encode(packed)
}

fn tmj(layer: &str) -> String {
    format!(
        r#"{{ "type":"map", "width":3, "height":2, "tilewidth":16, "tileheight":16, "infinite":false,
        "tilesets":[{{ "firstgid":1, "name":"sheet", "tilewidth":16, "tileheight":16, "image":"tiles.png" }}],
        "layers":[{{ "type":"tilelayer", "width":3, "height":2, "visible":true, {layer} }}] }}"#
    )
}

#[test]
fn every_form_encoding_and_compression_gives_the_same_cells() {
    let list = GIDS.map(|it| it.to_string()).join(",\n");
    let layer =
        |data: String| tmx("", &format!(r#"{SHEET}<layer width="3" height="2">{data}</layer>"#));
    let elements =
        GIDS.map(|it| if it == 0 { "<tile/>".into() } else { format!("<tile gid=\"{it}\"/>") });
    let mut files = vec![
        ("a.tmx", layer(format!("<data encoding=\"csv\">\n{list}\n</data>"))),
        ("a.tmx", layer(format!("<data>\n{}\n</data>", elements.join("\n")))),
        ("a.tmj", tmj(&format!("\"data\":[{list}]"))),
    ];
    for how in ["", "zlib", "gzip", "zstd"] {
        let data = packed(how);
        files.push((
            "a.tmx",
            layer(format!("<data encoding=\"base64\" compression=\"{how}\">\n {data}\n </data>")),
        ));
        let escaped = data.replace('/', "\\/");
        files.push((
            "a.json",
            tmj(&format!(r#""encoding":"base64", "compression":"{how}", "data":"{escaped}""#)),
        ));
    }
    for (name, text) in files {
        let utf16 =
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for saved in [
            text.clone().into_bytes(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            utf16,
        ] {
            let level = Rig::new().load(name, saved).unwrap();
            assert_eq!(cells(&level.tiles()), expected(&level.tiles()), "{text}");
            assert_eq!(level.warnings(), [""; 0]);
        }
    }
}

#[test]
fn a_tile_set_is_found_from_its_own_file_and_cut_by_its_margin_and_spacing() {
    let mut rig = Rig::new();
    rig.picture("art/tiles.png", 55, 37);
    let attributes = r#"name="a" tilewidth="16" tileheight="16" margin="1" spacing="2""#;
    rig.write("sets/a.tsx", format!(r#"<tileset {attributes}><image source="../art/tiles.png"/><tileoffset x="2" y="-3"/></tileset>"#));
    rig.write(
        "sets/b.tsj",
        r#"{ "type":"tileset", "tilewidth":1, "tileheight":1, "tiles":[
        { "id":7, "image":"..\\art\\tiles.png", "x":5, "y":6, "width":20, "height":30 }] }"#,
    );
    let sets = r#"<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="7" source="../sets/b.tsj"/>"#;
    let level =
        rig.load("maps/a.tmx", tmx("", &[sets, &csv("", "0,0,0,6,0,14")].concat())).unwrap();
    rig.place(level.tiles(), Vec2::ZERO);
    let drawn = [
        (Rect::new(2.0, 13.0, 16.0, 16.0), vec2(37.0, 19.0)),
        (Rect::new(32.0, 2.0, 20.0, 30.0), vec2(5.0, 6.0)),
    ];
    assert_eq!(rig.drawn(), drawn);
    assert_eq!(rig.items(|it| it.texture()), [Texture::named("art/tiles.png"); 2]);
}

#[test]
fn an_infinite_map_keeps_its_cells_below_zero() {
    let chunk =
        |x, y, cells| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{cells}</chunk>"#);
    let layer = format!(
        "<layer><data encoding=\"csv\">{}{}</data></layer>",
        chunk(-40, -2, "1,2"),
        chunk(1000, 6, "0,3")
    );
    let level = Rig::new().load("a.tmx", tmx("infinite=\"1\"", &[SHEET, &layer].concat())).unwrap();
    let (map, all) = (level.tiles(), level.bounds());
    assert_eq!(all, Rect::from_corners(vec2(-640.0, -32.0), vec2(16_032.0, 112.0)));
    let found: Vec<_> =
        map.tiles_in(all).into_iter().map(|(cell, tile)| (cell, tile.index())).collect();
    assert_eq!(found, [(at(-40, -2), 0), (at(-39, -2), 1), (at(1001, 6), 2)]);
    assert_eq!(map.cell_at(0, vec2(-625.0, -17.0)), at(-40, -2));
}

#[test]
fn groups_pass_on_their_settings_and_depth_is_zero_at_the_objects() {
    let inner = csv(
        r##"name="a" opacity="0.5" offsetx="1" parallaxx="0.5" tintcolor="#ff8000""##,
        "0,0,0,0,0,1",
    );
    let group = format!(
        r##"<group opacity="0.5" offsetx="2" offsety="3" parallaxx="0.5" tintcolor="#80ffffff" visible="0">
        <properties><property name="solid" type="bool" value="true"/></properties>{inner}</group>"##
    );
    let layers = [
        SHEET,
        &group,
        "<objectgroup><object id=\"1\"/></objectgroup>",
        &csv("name=\"b\"", "0,0,0,0,0,0"),
    ];
    let level = Rig::new().load("a.tmx", tmx("", &layers.concat())).unwrap();
    let (map, object) = (level.tiles(), &level.objects()[0]);
    let LayerStyle { opacity, offset, parallax, tint, is_visible, collision, depth, .. } =
        *map.style(0);
    assert_eq!((opacity, offset, parallax), (0.25, vec2(3.0, 3.0), vec2(0.25, 1.0)));
    assert_eq!(
        (tint, is_visible, collision),
        (Color::rgba(255, 128, 0, 128), false, LayerCollision::Solid)
    );
    assert_eq!(
        [depth, object.depth(), map.style(map.find_layer("b").unwrap()).depth],
        [-1.0, 0.0, 1.0]
    );
}

#[test]
fn an_image_layer_repeats_and_a_colour_can_be_transparent() {
    let mut rig = Rig::new();
    let layer = r#"<imagelayer offsetx="10" offsety="20" repeatx="1"><image source="tiles.png" trans="0100ff"/></imagelayer>"#;
    let level = rig.load("a.tmx", tmx("", layer)).unwrap();
    rig.place(level.tiles(), Vec2::ZERO);
    let corners: Vec<_> = (-1..5).map(|i| vec2(10.0 + 64.0 * i as f32, 20.0)).collect();
    assert_eq!(rig.items(|it| Some(it.bounds().min())), corners);
    let image = rig.step.assets().texture_image(rig.items(|it| it.texture())[0]).unwrap();
    assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0).a()), [255, 0, 255]);
}

#[test]
fn tiles_have_their_shapes_classes_properties_and_animations() {
    let set = r#"<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0" type="cup"><properties><property name="grip" type="float" value="0.5"/></properties>
        <objectgroup><object x="0" y="0"><polygon points="0,0 4,0 4,12 12,12 12,0 16,0 16,16 0,16"/></object></objectgroup></tile>
        <tile id="1"><objectgroup><object x="8" y="0" width="8" height="4" rotation="90"/>
        <object x="8" y="8" width="8" height="8"><ellipse/></object><object x="3" y="3"/></objectgroup></tile>
        <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties>
        <animation><frame tileid="5" duration="100"/></animation></tile></tileset>"#;
    let mut rig = Rig::new();
    let level =
        rig.load("a.tmx", tmx("", &[set, &csv("", "1,2,3,1073741825,0,0")].concat())).unwrap();
    let map = level.tiles();
    assert_eq!(map.type_at(at(0, 0)).unwrap().property::<f32>("grip").unwrap(), 0.5);
    assert_eq!(map.tile_set().find_class("cup"), map.get(at(0, 0)));
    assert!(map.type_at(at(2, 0)).unwrap().shape() == &TileShape::full().one_way());
    assert!(level.warnings()[0].starts_with("a.tmx, line 6: a tile's collision shape is left out"));
    rig.place(map, Vec2::ZERO);
    assert_eq!(rig.drawn()[2].1, vec2(16.0, 16.0));
    for (x, y) in [(2.0, 2.0), (8.0, 14.0), (22.0, 7.0), (28.0, 12.0), (8.0, 18.0)] {
        assert!(rig.holds(x, y), "{x}, {y}");
    }
    for (x, y) in [(8.0, 6.0), (26.0, 2.0), (24.3, 8.3), (8.0, 26.0)] {
        assert!(!rig.holds(x, y), "{x}, {y}");
    }
}
