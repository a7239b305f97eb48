//! Keys, the mouse, text, fingers and pads.

use super::*;
use serde_json::json;

#[test]
#[ignore = "needs Chromium and a page"]
fn in_a_frame_of_another_origin_the_page_does_not_scroll_and_a_click_brings_the_keys_back() {
    let (site, folder) = (Site::serve(pages()), tempfile::tempdir().unwrap());
    let host = format!(
        "<body style='margin:0; height:5000px'><iframe src='{}' width=400 height=300 frameborder=0 \
         allow='autoplay; fullscreen; gamepad' scrolling=no></iframe><input>",
        site.url("probe/index.html?v=1700")
    );
    std::fs::write(folder.path().join("index.html"), host).unwrap();
    let outer = Site::serve(&folder);
    for (graphics, _) in BOTH_APIS {
        let mut browser =
            Browser::start_with(graphics, |it| _ = it.arg("--disable-smooth-scrolling"));
        browser.open(&outer.url(""));
        browser.wait_for_line("tick 0");
        browser.click("left", 200.0, 150.0);
        browser.key("KeyA", true);
        browser.wait_for_line("pressed A");
        browser.click("left", 600.0, 150.0);
        browser.wait_for_line("released A");
        browser.tap("KeyB");

        browser.click("left", 250.0, 200.0);
        for (code, name) in [("Space", "Space"), ("ArrowDown", "Down"), ("PageDown", "PageDown")] {
            browser.tap(code);
            browser.wait_for_line(&format!("pressed {name}"));
        }
        browser.scroll(250.0, 200.0, 120.0);
        browser.wait_for_line("wheel [0, -");
        wait_for_square(&mut browser, 250.0, 200.0);
        assert_eq!(browser.evaluate("scrollY"), 0);
        assert!(!browser.console().iter().any(|line| line.ends_with("pressed B")));

        // The same key does scroll it from outside the frame.
        browser.click("left", 600.0, 150.0);
        browser.tap("Space");
        browser.wait_until("scrollY > 0");
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn the_browser_keeps_its_own_keys_and_the_game_gets_the_right_button() {
    let (mut browser, _site) = start(Graphics::WebGl, "");
    browser.evaluate(
        "globalThis.left = [];
         for (const type of ['keydown', 'contextmenu'])
           addEventListener(type, it => { if (!it.defaultPrevented) left.push(it.code); it.preventDefault() })",
    );
    for code in ["Space", "ArrowUp", "F5", "F12", "Ctrl+KeyR", "Ctrl+ArrowDown", "KeyA"] {
        browser.tap(code);
    }
    browser.click("right", 50.0, 50.0);
    browser.wait_for_line("pressed MouseRight");
    assert_eq!(browser.evaluate("left"), json!(["F5", "F12", "KeyR"]));
}

#[test]
#[ignore = "needs Chromium and a page"]
fn text_comes_once_from_keys_an_input_method_and_a_phones_keyboard() {
    let (mut browser, _site) = start(Graphics::WebGl, "");
    let typed = |browser: &mut Browser, text: &str| {
        assert_eq!(browser.wait_for_line("typed"), format!("log: typed {text:?}"));
    };
    browser.tap("KeyI");
    typed(&mut browser, "i");
    browser.wait_until("document.activeElement.tagName === 'INPUT'");
    browser.tap("KeyA");
    typed(&mut browser, "a");
    let composition = json!({ "text": "にほ", "selectionStart": 2, "selectionEnd": 2 });
    browser.call("Input.imeSetComposition", composition);
    browser.wait_for_line("composing \"にほ\"");
    for text in ["日本", "é"] {
        browser.call("Input.insertText", json!({ "text": text }));
        typed(&mut browser, text);
    }
    browser.tap("Enter");
    browser.wait_until("document.activeElement.tagName === 'CANVAS'");
    browser.tap("KeyB");
    typed(&mut browser, "b");
    assert!(!browser.console().iter().any(|line| line.contains("Focused(false)")));
}

#[test]
#[ignore = "needs Chromium and a page"]
fn two_fingers_arrive_and_the_first_is_the_mouse() {
    for (graphics, _) in BOTH_APIS {
        let (mut browser, _site) = start(graphics, "");
        browser.touch(&[(300.0, 200.0)]);
        browser.wait_for_line("click [300, 200]");
        browser.touch(&[(300.0, 200.0), (40.0, 250.0)]);
        browser.wait_for_line("fingers [Vec2(300.0, 200.0), Vec2(40.0, 250.0)]");
        browser.touch(&[]);
        browser.wait_for_line("fingers []");
        wait_for_square(&mut browser, 300.0, 200.0);
        assert_eq!(browser.console().iter().filter(|line| line.contains("click")).count(), 1);
    }
}

/// The DevTools protocol has no pads, so this one is a stand-in behind `getGamepads`.
#[test]
#[ignore = "needs Chromium and a page"]
fn a_pads_button_and_stick_arrive() {
    let (mut browser, _site) = start(Graphics::WebGl, "");
    browser.evaluate(
        "globalThis.pad = { id: 'Pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
           buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
         navigator.getGamepads = () => [pad, null];",
    );
    browser.wait_for_line("tick 60");
    browser.evaluate("pad.buttons[0] = { pressed: true, value: 1 }");
    browser.wait_for_line("pressed PadSouth");
    browser.evaluate("pad.axes[1] = -1");
    browser.wait_for_line("pressed PadLeftStickUp");
    browser.evaluate("navigator.getGamepads = () => [null]");
    browser.wait_for_line("released PadSouth");
}

#[test]
#[ignore = "needs Chromium and a page"]
fn the_game_can_go_fullscreen_and_lock_the_pointer() {
    let (mut browser, _site) = start(Graphics::WebGl, "");
    browser.click("left", 50.0, 50.0);
    browser.tap("KeyC");
    browser.wait_until("document.pointerLockElement");
    browser.move_mouse_to(80.0, 50.0);
    browser.wait_for_line("motion [30, 0]");
    // As the player does with Escape. The next click takes it again.
    browser.evaluate("document.exitPointerLock()");
    browser.wait_until("!document.pointerLockElement");
    browser.click("left", 50.0, 50.0);
    browser.wait_until("document.pointerLockElement");
    browser.tap("KeyR");
    browser.wait_until("!document.pointerLockElement");

    browser.tap("KeyF");
    browser.wait_until("document.fullscreenElement");
    browser.tap("KeyW");
    browser.wait_until("!document.fullscreenElement");
    assert_no_errors(&mut browser);
}
