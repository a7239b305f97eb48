//! Shaping, wrapping and measuring.

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{Align, Assets, Font, Paint, Screen, Text};
use proptest::prelude::*;

fn measure(text: Text<'_>) -> Vec2 {
    Assets::new().measure(&text)
}

fn width(string: &str) -> f32 {
    measure(Text::new(string)).x
}

fn lines(text: Text<'_>) -> f32 {
    (measure(text).y / measure(Text::new("")).y).round()
}

#[test]
fn measures_come_from_the_font() {
    // DejaVu Sans has 2048 units to the em; an H advances by 1540, and a line by 1901 + 483.
    assert_eq!(measure(Text::new("HH").size(2048.0)), vec2(3080.0, 2384.0));
    assert_eq!(
        measure(Text::new("H\nH").size(2048.0).line_spacing(2.0)),
        vec2(1540.0, 3.0 * 2384.0)
    );
}

#[test]
fn text_is_shaped() {
    assert!(width("AV") < width("A") + width("V"), "kerning");
    assert_eq!(width("e\u{301}"), width("é"), "accents");
    assert_eq!(width("لا"), width("\u{fefb}"), "Arabic joining");
    assert_eq!(width("Hلا"), width("H") + width("\u{fefb}"), "mixed scripts");
}

#[test]
fn text_from_any_editor_measures_the_same() {
    assert_eq!(measure(Text::new("\u{feff}one\r\ntwo")), measure(Text::new("one\ntwo")));
    assert_eq!(width("H\tH"), width("H    H"));
}

#[test]
fn lines_break_between_words_and_inside_one_that_is_too_long() {
    let wrapped = Text::new("one two   three").wrap(width("one two") + 1.0);
    assert_eq!(measure(wrapped), measure(Text::new("one two\nthree")));
    assert_eq!(lines(Text::new("one two").wrap(width("one two"))), 1.0);
    assert_eq!(measure(Text::new("HHHHH").wrap(width("HH"))), measure(Text::new("HH\nHH\nH")));
    assert_eq!(lines(Text::new("שלום עולם טוב").wrap(width("שלום עולם"))), 2.0);
    assert_eq!(lines(Text::new("abc").wrap(0.0)), 3.0);
    assert_eq!(lines(Text::new("  indented").wrap(width("indented"))), 2.0);
}

#[test]
fn alignment_is_about_the_position_at_every_scale_factor() {
    let (assets, mut list) = (Assets::new(), crate::list(0, 0));
    let (text, half) = (Text::new("HH").at(vec2(100.0, 50.0)), width("H"));
    for factor in [1.0, 1.25, 3.0] {
        list.begin(Screen::new(900, 900).with_scale_factor(factor));
        for align in [Align::Left, Align::Center, Align::Right] {
            list.draw(text.align(align));
        }
        list.draw(text.centered());
        let middles: Vec<_> =
            list.items(&assets).iter().map(|item| item.bounds().center()).collect();
        for (middle, x) in middles.iter().zip([100.0 + half, 100.0, 100.0 - half, 100.0]) {
            assert!((middle.x - x).abs() < 0.01, "{middle} is not at {x}");
        }
        assert!((middles[3].y - 50.0).abs() < 0.5);
    }
}

#[test]
fn another_font_falls_back_for_what_it_lacks_and_can_be_unloaded() {
    let mut assets = Assets::new();
    let serif = assets.font_from_bytes("serif", dejavu::serif::regular()).unwrap();
    let measured = |assets: &Assets, string| assets.measure(&Text::new(string).font(serif)).x;
    assert_ne!(measured(&assets, "Hello"), width("Hello"));
    assert_eq!(measured(&assets, "שלום"), width("שלום"));
    assert_eq!(
        [serif, serif, Font::DEFAULT].map(|font| assets.unload_font(font)),
        [true, false, false]
    );
    assert_eq!(measured(&assets, "Hello"), 0.0);
}

#[test]
fn text_that_keeps_changing_does_not_pile_up() {
    let (assets, padding) = (Assets::new(), "x".repeat(500));
    let memory = allocation_counter::measure(|| {
        (0..3000).for_each(|frame| _ = assets.measure(&Text::new(&format!("{frame}{padding}"))));
    });
    assert!(memory.bytes_total > 48 << 20 && memory.bytes_max < 24 << 20, "{memory:?}");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn wrapped_text_fits(string in "[a-zA-Z.é\u{301}ש-ת\n\t -]{0,80}", limit in 30f32..200.0) {
        prop_assert!(measure(Text::new(string.trim_start()).wrap(limit)).x <= limit * (1.0 + 1e-5));
    }

    #[test]
    fn any_string_can_be_laid_out(string in "(\\PC|\\pC|[ \u{202e}\u{2029}\u{85}\rא]){0,40}", limit in -10f32..100.0) {
        prop_assert!(measure(Text::new(&string).wrap(limit)).is_finite());
    }
}
