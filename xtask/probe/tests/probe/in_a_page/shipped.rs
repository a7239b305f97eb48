//! LineSweeper as `ship` makes it.

use super::*;
use std::fs;

#[test]
#[ignore = "needs Chromium and a page"]
fn its_recording_verifies_and_looks_the_same_with_both_apis() {
    verify_and_watch("shipped", "linesweeper", 3 * 60 * 60, &[90]);
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_browser_fetches_one_build_and_the_game_starts() {
    let without_webgpu = (Graphics::WebGpu, "delete Navigator.prototype.gpu", "webgl");
    let cases = BOTH_APIS.map(|(graphics, api)| (graphics, "", api));
    for (graphics, script, api) in cases.into_iter().chain([without_webgpu]) {
        let (mut browser, site) = (Browser::start(graphics), Site::serve(pages()));
        browser.inject(script);
        browser.open(&site.url("shipped/?ticks=10"));
        assert_eq!(browser.wait_for_end().0, 0);
        assert_no_errors(&mut browser);
        let mut builds = site.requests();
        builds.retain(|path| path.starts_with("shipped/web"));
        builds.sort();
        assert_eq!(builds, [".js", "_bg.wasm"].map(|end| format!("shipped/{api}{end}")));
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn without_the_built_in_font_the_pack_is_smaller_and_the_game_still_runs() {
    let size = |page: &str| fs::metadata(pages().join(page).join("assets.pack")).unwrap().len();
    assert!(size("no-font") * 100 < size("shipped"));
    let (mut browser, _site) = open(Graphics::WebGl, "no-font/?ticks=30");
    assert_eq!(browser.wait_for_end().0, 0);
    assert!(browser.wait_for_line("is not loaded").starts_with("warning"));
}

#[test]
#[ignore = "needs a page"]
fn the_licences_cover_both_builds_and_the_font() {
    let licences = fs::read_to_string(pages().join("shipped/LICENSES.txt")).unwrap();
    for name in ["\nwasm-bindgen ", "\nglow ", "\nwgpu ", "DejaVu Sans"] {
        assert!(licences.contains(name), "{name:?} is missing");
    }
    assert!(pages().join("shipped.zip").exists());
}
