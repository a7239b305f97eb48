use crate::support::*;
use base64::prelude::*;
use fastrand::Rng;

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    let layer = |cells| tmx("", &[SHEET, "\n", &csv("", cells)].concat());
    let data = |how: &str, bytes: &[u8]| {
        let data = BASE64_STANDARD.encode(bytes);
        tmx(
            "",
            &format!(
                r#"<layer width="3" height="2"><data encoding="base64" compression="{how}">{data}</data></layer>"#
            ),
        )
    };
    let huge = r#"<layer width="30000" height="30000"><data encoding="base64">AAAA</data></layer>"#;
    let far = r#"<layer><data encoding="csv"><chunk x="2147483647" y="0" width="1" height="1">0</chunk></data></layer>"#;
    for (text, line, cause) in [
        (layer("1,1,1,1,1"), 4, "fewer cells than its 3 by 2"),
        (layer("1,1,1,1,1,1,1"), 4, "more cells"),
        (layer("1,1,1,1,x,1"), 4, "column 1 of row 1 is not"),
        (layer("1,1,99999999999,1,1,1"), 4, "column 2 of row 0 is not"),
        (layer("1,1,1,9,1,1"), 4, "column 0 of row 1 has tile 9"),
        (data("", &[0; 23]), 2, "fewer cells"),
        (data("zlib", &[1; 24]), 2, "damaged"),
        (data("zstd", &[1; 24]), 2, "damaged"),
        (data("lzma", &[1; 24]), 2, "compression \"lzma\" is not supported"),
        (tmx("orientation=\"hexagonal\"", ""), 1, "orientation \"hexagonal\" is not supported"),
        (tmx("orientation=\"staggered\"", ""), 1, "\"staggered\""),
        (tmx("", "").replace("width=\"3\"", "width=\"99999\""), 1, "past the limit of 32000"),
        (tmx("", huge), 2, "over 134217728 cells"),
        (tmx("infinite=\"1\"", far), 1, "past the limit"),
        (tmx("", "<layer opacity=\"0,5\"/>"), 2, "opacity is \"0,5\", which is not a number"),
        (tmx("", "<objectgroup><object gid=\"3\"/></objectgroup>"), 2, "tile 3"),
        (tmx("", &"<group>".repeat(9999)), 2, "nested over 64 deep"),
        (tmx("", "<layer>\n</group>"), 3, "</layer>"),
        ("<map>\n<layer>\n".into(), 3, "ends inside a <layer>"),
        ("<tileset/>".into(), 1, "it is a tileset, not a Tiled map"),
        (String::new(), 1, "neither XML nor JSON"),
        ("{\n\"width\":3,\n}".into(), 3, "key must be a string"),
        ("{\n\"layers\":\n5 }".into(), 3, "expected a sequence"),
    ] {
        assert_says(Rig::new().load("a.tmx", text), &[&format!("a.tmx, line {line}: "), cause]);
    }
}

#[test]
fn a_missing_file_is_named_with_the_map_that_wants_it() {
    let mut rig = Rig::new();
    rig.write(
        "sets/a.tsx",
        "<tileset tilewidth=\"1\" tileheight=\"1\">\n<image source=\"../art/none.png\"/></tileset>",
    );
    for (contents, missing) in [
        (
            r#"<tileset firstgid="1" source="../sets/a.tsx"/>"#,
            "sets/a.tsx, line 2: cannot load art/none.png",
        ),
        (r#"<tileset firstgid="1" source="../sets/b.tsx"/>"#, "cannot load sets/b.tsx"),
        (r#"<objectgroup><object template="c.tx"/></objectgroup>"#, "cannot load maps/c.tx"),
    ] {
        assert_says(rig.load("maps/a.tmx", tmx("", contents)), &["maps/a.tmx, line 2", missing]);
    }
    assert_says(rig.step.load_level("none.tmx"), &["cannot find the asset \"none.tmx\""]);
    assert_says(rig.load("a.world", "{}"), &["a.world", "must end in"]);
}

#[test]
fn what_is_not_supported_gets_one_warning_that_names_it() {
    let contents = r#"<layer mode="multiply" sparkle="1"/><layer sparkle="2"><fog/></layer>
        <objectgroup parallaxx="2"><properties><property name="solid" value="yes"/><property name="a" type="quaternion" value="1"/></properties></objectgroup>
        <tileset firstgid="1" name="old" tilewidth="16" tileheight="16" columns="3"><image source="tiles.png"/></tileset>"#;
    let level = Rig::new().load("a.tmx", tmx("", contents)).unwrap();
    let named = [
        "\"old\"",
        "\"sparkle\"",
        "\"multiply\"",
        "\"fog\"",
        "\"quaternion\"",
        "\"solid\"",
        "parallax",
    ];
    assert_eq!(level.warnings().len(), named.len(), "{:?}", level.warnings());
    for (warning, name) in level.warnings().iter().zip(named) {
        assert!(warning.starts_with("a.tmx, line ") && warning.contains(name), "{warning}");
    }
}

#[test]
fn no_number_in_a_map_can_cause_a_panic() {
    let whole = tmx(
        "infinite=\"1\" parallaxoriginx=\"1\"",
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" margin="0" spacing="0">
        <image source="tiles.png"/><tileoffset x="1" y="1"/><tile id="1"><animation><frame tileid="2" duration="10"/></animation>
        <objectgroup><object x="1" y="1" width="9" height="9" rotation="10"/></objectgroup></tile></tileset>
        <layer offsetx="1" opacity="1" parallaxx="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer>
        <imagelayer repeatx="1" offsety="1"><image source="tiles.png"/></imagelayer>
        <objectgroup><object gid="2" x="1" y="1" width="9" height="9"/><object x="1"><polygon points="0,0 9,0 9,9"/></object></objectgroup>"#,
    );
    let (mut rng, mut rig, mut loaded) = (Rng::with_seed(5), Rig::new(), 0);
    let parts: Vec<_> = whole.split_inclusive(['"', ',', ' ']).collect();
    let odd = [
        "0",
        "1",
        "-1",
        "0.001",
        "31999",
        "-31999",
        "2147483647",
        "-2147483648",
        "4294967295",
        "1e30",
        "",
    ];
    for _ in 0..1500 {
        let change = |part: &&str| match part.split_at(part.len() - 1) {
            (number, end) if number.parse::<u8>().is_ok() && rng.u8(..14) == 0 => {
                [odd[rng.usize(..odd.len())], end].concat()
            }
            _ => part.to_string(),
        };
        let mut text: String = parts.iter().map(change).collect();
        if rng.bool() {
            text = text.replace("infinite", "orientation=\"isometric\" infinite");
        }
        let Ok(level) = rig.load("a.tmx", text) else { continue };
        rig.scene = Scene::new();
        rig.scene.add(level.tiles(), Vec2::ZERO);
        level
            .objects()
            .iter()
            .filter_map(LevelObject::picture)
            .for_each(|it| _ = rig.scene.add(it, Vec2::ZERO));
        loaded += usize::from(rig.scene.end_tick(&mut rig.step).is_ok());
        rig.drawn();
        rig.scene.cast_ray(Vec2::splat(-9.0), Vec2::splat(99.0), QueryFilter::new());
    }
    assert!(loaded > 200, "only {loaded} loaded");
}
