//! Variable fonts, fonts of pictures, bitmap fonts and chains of fallbacks.

use bluetick_render::glam::vec2;
use bluetick_render::{AssetFolder, Assets, Color, Font, Image, RichText, Sprite, Text, Texture};
use tempfile::TempDir;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&it| (it as u16).to_be_bytes()).collect()
}

/// A TTF of 1,000 units to the em, in which each character is one glyph that advances by 600.
fn font(characters: &[char], glyph: &[u8], more: &[(&'static [u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut cmap = words(&[
        0,
        1,
        3,
        10,
        0,
        12,
        12,
        0,
        0,
        16 + 12 * characters.len() as i32,
        0,
        0,
        0,
        characters.len() as i32,
    ]);
    cmap.extend(
        characters.iter().flat_map(|&it| [it.into(), it.into(), 1]).flat_map(u32::to_be_bytes),
    );
    let mut tables = vec![
        (b"cmap", cmap),
        (b"glyf", glyph.into()),
        (
            b"head",
            words(&[
                1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 600, 700,
                0, 8, 2, 0, 0,
            ]),
        ),
        (b"hhea", words(&[1, 0, 800, -200, 0, 600, 0, 0, 600, 1, 0, 0, 0, 0, 0, 0, 0, 2])),
        (b"hmtx", words(&[300, 0, 600, 0])),
        (b"loca", words(&[0, 0, glyph.len() as i32 / 2])),
        (b"maxp", words(&[1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0])),
    ];
    tables.extend_from_slice(more);
    tables.sort();
    let (mut bytes, mut offset) =
        (words(&[1, 0, tables.len() as i32, 0, 0, 0]), 12 + 16 * tables.len() as i32);
    for (tag, table) in &tables {
        bytes.extend(tag.iter().chain(&words(&[0, 0, 0, offset, 0, table.len() as i32])));
        offset += table.len() as i32;
    }
    bytes.extend(tables.into_iter().flat_map(|(_, table)| table));
    bytes
}

/// 50 units wide and 700 tall.
fn bar() -> Vec<u8> {
    words(&[1, 0, 0, 50, 700, 3, 0, 0x0101, 0x0101, 0, 0, 50, 0, 0, 700, 0, -700])
}

/// Its `I` is a bar, which widens from 50 units at its first master, Thin, to 450 at weight 900.
pub fn variable_font() -> Vec<u8> {
    let axis = [&b"wght"[..], &words(&[100, 0, 100, 0, 900, 0, 0, 256])].concat();
    let fvar = [words(&[1, 0, 16, 2, 1, 20, 0, 8]), axis].concat();
    // One tuple for all the points, the four that give the metrics too.
    let deltas = [&[0, 0x47][..], &words(&[0, 0, 400, 400, 0, 400, 0, 0]), &[0x87, 0]].concat();
    let variations = [words(&[1, 10, 19, 0xa000, 0x4000]), deltas].concat();
    let gvar =
        [words(&[1, 0, 1, 0, 0, 26, 2, 0, 0, 26, 0, 0, variations.len() as i32 / 2]), variations]
            .concat();
    font(&['I'], &bar(), &[(b"fvar", fvar), (b"gvar", gvar)])
}

pub const BM_TEXT: &str = r#"info face="Two letters" size=-8 smooth=0
common lineHeight=10 base=8 pages=1
page id=0 file="two letters.png"
char id=65 x=0 y=0 width=5 height=7 xoffset=0 yoffset=1 xadvance=6 page=0
char id=66 x=5 y=0 width=5 height=7 xoffset=0 yoffset=1 xadvance=7 page=0
kerning first=66 second=65 amount=-1
"#;

fn save_bitmap_font(assets: &mut Assets, description: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let fonts = folder.path().join("fonts");
    std::fs::create_dir(&fonts).unwrap();
    let is_ink = |x, y| x % 5 == 0 || x % 5 == 4 || y % 3 == 0 && (x > 4 || y < 6);
    let page =
        Image::from_fn(10, 7, |x, y| if is_ink(x, y) { Color::WHITE } else { Color::TRANSPARENT });
    page.save_png(fonts.join("two letters.png")).unwrap();
    std::fs::write(fonts.join("two.fnt"), description).unwrap();
    assets.set_folder(AssetFolder::at(folder.path()));
    folder
}

pub fn bitmap_font(assets: &mut Assets, description: &str) -> (TempDir, Font) {
    (save_bitmap_font(assets, description), assets.load_font("fonts/two.fnt").unwrap())
}

#[test]
fn a_variable_font_is_regular_unless_asked_and_in_format_1_is_its_first_master() {
    let mut assets = Assets::new();
    let text =
        Text::new("I").size(1000.0).font(assets.font_from_bytes("thin", &variable_font()).unwrap());
    let widths = [text, text.weight(0), text.weight(700), text.weight(9999)]
        .map(|it| assets.measure(&it).x.round());
    assert_eq!(widths, [750.0, 600.0, 900.0, 1000.0]);
    assets.set_format_1_rules(true);
    assert_eq!(assets.measure(&text).x.round(), 600.0);
}

#[test]
fn a_font_of_pictures_is_refused_by_name() {
    for (tag, kind) in [
        (b"CBDT", "colour bitmaps"),
        (b"sbix", "colour bitmaps"),
        (b"COLR", "colour glyphs"),
        (b"EBDT", "has bitmaps"),
    ] {
        let tables = [(tag, vec![0; 8])];
        let error = Assets::new()
            .font_from_bytes("emoji.ttf", &font(&['😀'], &[], &tables))
            .unwrap_err()
            .to_string();
        assert!(error.contains("emoji.ttf") && error.contains(kind), "{error}");
        Assets::new()
            .font_from_bytes("with outlines too", &font(&['😀'], &bar(), &tables))
            .unwrap();
    }
}

#[test]
fn a_chain_supplies_what_a_font_lacks_in_its_order() {
    let mut assets = Assets::new();
    let latin = assets.font_from_bytes("latin", dejavu::serif::regular()).unwrap();
    let chinese =
        assets.font_from_bytes("chinese", &font(&['a', '你', '好'], &bar(), &[])).unwrap();
    let width = |assets: &Assets, string| {
        assets.measure(&Text::new(string).font(latin).size(1000.0)).x.round()
    };
    let [letter, boxes, hebrew] = ["a", "你好", "ש"].map(|it| width(&assets, it));
    assets.set_font_fallbacks(latin, &[Font::named("not loaded"), chinese]);
    assert_eq!(
        ["a", "你好", "a你", "ש"].map(|it| width(&assets, it)),
        [letter, 1200.0, letter + 600.0, hebrew]
    );
    assert!(assets.unload_font(chinese));
    assert_eq!(width(&assets, "你好"), boxes);
}

#[test]
fn a_bitmap_font_is_the_same_as_text_or_xml_however_it_was_saved() {
    let quoted = |word: &str| {
        word.split_once('=')
            .filter(|it| !it.1.starts_with('"'))
            .map_or(word.into(), |(key, value)| format!("{key}=\"{value}\""))
    };
    let tags = BM_TEXT
        .lines()
        .map(|line| format!("  <{}/>\n", Vec::from_iter(line.split(' ').map(quoted)).join(" ")));
    let xml = format!("<?xml version=\"1.0\"?>\n<font>\n{}</font>", String::from_iter(tags));
    let saved = [
        format!("\u{feff}{}", BM_TEXT.replace('\n', "\r\n")),
        BM_TEXT.replace('\n', "\r"),
        format!("\n{}", BM_TEXT.replace(" x", " \t x")),
    ];
    for description in [BM_TEXT, &xml].into_iter().chain(saved.iter().map(String::as_str)) {
        let mut assets = Assets::new();
        let (_folder, font) = bitmap_font(&mut assets, description);
        assert_eq!(
            assets.measure(&Text::new("ABBA\nA").font(font).size(16.0)),
            vec2(50.0, 40.0),
            "{description}"
        );
    }
}

#[test]
fn a_bad_bitmap_font_is_refused_with_its_line() {
    for (old, new, words) in [
        ("x=5", "x=6", "line 5: its char is not inside page 0"),
        ("base=8", "", "line 2: its common has no number for base"),
        ("two letters.png", "three.png", "three.png"),
        ("pages=1", "packed=1", "channels"),
        ("info", "BMF\u{3}", "binary"),
    ] {
        let mut assets = Assets::new();
        let _folder = save_bitmap_font(&mut assets, &BM_TEXT.replace(old, new));
        let error = assets.load_font("fonts/two.fnt").unwrap_err().to_string();
        assert!(error.contains("two.fnt") && error.contains(words), "{error}");
    }
}

#[test]
fn spans_and_decorations_take_no_room_and_an_icon_takes_a_square() {
    let assets = Assets::new();
    let (plain, colored) =
        (assets.measure(&Text::new("AVAV")), RichText::new().text("AV").colored("AV", Color::RED));
    assert_eq!(
        assets.measure(
            &Text::rich(&colored).outline(4.0, Color::RED).shadow(plain, Color::RED).reveal(1)
        ),
        plain
    );
    let with_icon = colored.icon(Sprite::new(Texture::named("any")));
    assert!((assets.measure(&Text::rich(&with_icon)).x - plain.x - 1.1 * 16.0).abs() < 1e-3);
    assert_eq!(Text::rich(&with_icon).letter_count(), 5);
}
