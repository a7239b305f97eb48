//! No line is wider than was asked.

use bluetick_render::{Assets, Text};
use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

const MIXED: [&str; 4] = [
    "AVATAR To-Yo office, Type. за\u{301}мок Гудок «ТАК»",
    "مرحبا بالعالم لا إله سلسبيل",
    "Hello, שלום עולם! привет (مرحبا بكم) 123 fly-T",
    "  עברית Water-Yard\tنستعين ГД-Т",
];

/// Today's rules, and those of format 1.
fn both_rules() -> [Assets; 2] {
    let mut old = Assets::new();
    old.set_format_1_rules(true);
    [Assets::new(), old]
}

/// Says whether format 1 made the text too wide. Where it did not, nothing has changed.
fn check([assets, old]: &[Assets; 2], string: &str, limit: f32) -> bool {
    let text = |string| Text::new(string).size(48.0);
    let widths = string.graphemes(true).map(|cluster| assets.measure(&text(cluster).wrap(0.0)).x);
    let [now, before] = [assets, old].map(|assets| assets.measure(&text(string).wrap(limit)));
    let fits = |width: f32, limit: f32| width <= limit * (1.0 + 1e-5);
    assert!(fits(now.x, widths.fold(limit, f32::max)), "{string:?} is {} at {limit}", now.x);
    assert!(!fits(before.x, limit) || now == before, "{string:?} at {limit}: {now}, {before}");
    now.x < before.x
}

#[test]
fn mixed_scripts_fit_every_width() {
    let rules = both_rules();
    for string in MIXED {
        let corrected = (0..1400).filter(|&limit| check(&rules, string, limit as f32)).count();
        assert!(corrected > 0, "{string} does not show the fault of format 1");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_mixture_fits(string in "[AVTfio.,1ГТа\u{301}ש-תب-تس-ضلا\n\t -]{0,60}", limit in 0f32..300.0) {
        check(&both_rules(), &string, limit);
    }
}
