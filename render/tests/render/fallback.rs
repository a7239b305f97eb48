//! Grapheme clusters of which a font has only a part.

use bluetick_render::{Assets, Font, Text};

/// Makes the default font DejaVu Serif, cut down to a few letters and no accents.
pub fn use_font_without_accents(assets: &mut Assets) {
    let mut bytes = dejavu::serif::regular().to_vec();
    let font = harfrust::Font::new(dejavu::serif::regular(), 0).unwrap();
    let letters = ['e', 'q', 'é', 'А', 'а', 'з', 'к', 'м', 'о'];
    // A character map with one subtable, of format 12, which has a group for each letter.
    let count = letters.len() as u32;
    let mut table = vec![1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    for letter in letters {
        let glyph = font.charmap().map_unicode(letter).unwrap();
        table.extend([letter.into(), letter.into(), glyph.to_u32()]);
    }
    let record = bytes.windows(4).position(|tag| tag == b"cmap").unwrap();
    let place = [bytes.len(), table.len() * 4].map(|n| (n as u32).to_be_bytes());
    bytes[record + 8..][..8].copy_from_slice(place.as_flattened());
    bytes.extend(table.into_iter().flat_map(u32::to_be_bytes));
    assets.font_from_bytes(Font::DEFAULT, &bytes).unwrap();
}

fn width(string: &str, format_1: bool) -> f32 {
    let mut assets = Assets::new();
    use_font_without_accents(&mut assets);
    let text = Text::new(string).size(48.0);
    // A layout that is remembered from the other rules must not be used.
    assets.set_format_1_rules(!format_1);
    assets.measure(&text);
    assets.set_format_1_rules(format_1);
    assets.measure(&text).x
}

#[test]
fn an_accent_that_the_font_lacks_takes_no_room() {
    for accented in ["за\u{301}мок", "за\u{323}\u{301}мо\u{483}к"] {
        assert_eq!(width(accented, false), width("замок", false), "{accented}");
    }
}

#[test]
fn a_cluster_with_a_mark_that_must_touch_its_letter_falls_back_whole() {
    let built_in = Assets::new().measure(&Text::new("q\u{328}").size(48.0)).x;
    assert_eq!(width("q\u{328}", false), built_in);
    assert_ne!(width("q", false), built_in);
}

#[test]
fn a_cluster_that_the_font_can_draw_stays_in_it() {
    assert_eq!(width("e\u{301}", false), width("é", false));
    for string in ["e\u{301}", "e\u{200d}q\u{fe0f}", "x\u{301}", "שָׁלוֹם", "مَرْحَبًا"]
    {
        assert_eq!(width(string, false), width(string, true), "{string}");
    }
}

#[test]
fn in_format_1_an_accent_that_the_font_lacks_is_a_box() {
    assert_eq!(width("за\u{301}мок", true), width("за\u{10ffff}мок", true));
    assert!(width("за\u{301}мок", true) > width("замок", true) + 20.0);
}
