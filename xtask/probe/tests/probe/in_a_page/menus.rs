//! A text field, and saves in the browser's storage.

use super::*;
use serde_json::json;

/// Runs `script` in each page first.
fn start(script: &str) -> (Browser, Site) {
    let (mut browser, site) = (Browser::start(Graphics::WebGl), Site::serve(pages()));
    browser.inject(script);
    browser.open(&site.url("menus/"));
    (browser, site)
}

fn type_and_save(browser: &mut Browser) {
    browser.wait_until("document.activeElement?.tagName === 'INPUT'");
    browser.call("Input.insertText", json!({ "text": "Zoë" }));
    browser.wait_for_line(r#"typed "Zoë""#);
    browser.tap("Enter");
    browser.wait_until("document.activeElement.tagName === 'CANVAS'");
    browser.tap("Enter");
    browser.wait_for_line("stored");
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_save_is_there_after_a_reload() {
    let (mut browser, site) = start("");
    type_and_save(&mut browser);
    browser.wait_until("localStorage.getItem('bluetick/Menu-probe/name.json')?.includes('Zoë')");
    browser.open(&site.url("menus/"));
    browser.wait_for_line(r#"started with "Zoë" in ["name"], for ["en"#);
    assert_no_errors(&mut browser);
}

#[test]
#[ignore = "needs Chromium and a page"]
fn storage_that_is_full_or_denied_is_told_and_the_game_goes_on() {
    let fill = "for (let size = 1 << 22, key = 0; size >= 1; key++) \
        try { localStorage.setItem(key, 'x'.repeat(size)) } catch { size >>= 1 }";
    let deny = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })";
    for (script, words) in [(fill, "storage is full"), (deny, "denies this page its storage")] {
        let (mut browser, _site) = start(script);
        type_and_save(&mut browser);
        let told = browser.wait_for_line("told:");
        assert!(told.contains("name.json") && told.contains(words), "{told}");
        browser.tap("Enter");
        browser.wait_for_line("stored");
    }
}
