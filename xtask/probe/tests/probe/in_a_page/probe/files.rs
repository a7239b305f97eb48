//! The query, what is fetched and downloaded, and how a run ends.

use super::*;
use bluetick_rigs::{Process, Trace};
use std::{fs, process::Command};

fn on_a_desktop(flags: &[&str], file: &Path) -> Process {
    let mut command = Command::new(env!("CARGO_BIN_EXE_page-probe"));
    Process::spawn(command.arg("--headless").args(flags).arg(file))
}

/// With the mouse, as a player would.
fn download(browser: &mut Browser, name: &str) -> PathBuf {
    let place = browser.evaluate(&format!(
        "[...document.querySelectorAll('button')].find(it => it.innerText.endsWith('{name}'))
            .getBoundingClientRect().toJSON()"
    ));
    let inside = |edge: &str| place[edge].as_f64().unwrap() as f32 + 5.0;
    browser.click("left", inside("x"), inside("y"));
    browser.wait_for_download(name)
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_recording_made_in_the_page_verifies_on_a_desktop_before_and_after_the_game_ends() {
    for (graphics, _) in BOTH_APIS {
        let (mut browser, _site) = start(graphics, "record=run.btr&trace=trace.jsonl");
        browser.tap("Space");
        browser.click("left", 200.0, 150.0);
        browser.touch(&[(50.0, 60.0), (70.0, 80.0)]);
        browser.touch(&[]);
        browser.wait_for_line("tick 60");
        let early = download(&mut browser, "run.btr");
        assert!(on_a_desktop(&["--replay"], &early).succeed().contains("checksum="));
        fs::remove_file(early).unwrap();

        browser.tap("KeyQ");
        let (status, line) = browser.wait_for_end();
        let replayed = on_a_desktop(&["--replay"], &download(&mut browser, "run.btr")).succeed();
        assert_eq!((status, replayed.trim()), (0, &*line));
        assert_eq!(Trace::read(download(&mut browser, "trace.jsonl")).presses("Space").len(), 1);
        assert_no_errors(&mut browser);
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_script_and_a_recording_from_a_desktop_give_the_same_last_line_in_the_page() {
    let [script, recording] =
        ["keys.txt", "a run.btr"].map(|name| pages().join("probe").join(name));
    fs::write(&script, "3 down Left\n9 up Left\n").unwrap();
    let flags =
        ["--music", "--seed=7", "--ticks=70", "--script", script.to_str().unwrap(), "--record"];
    let line = on_a_desktop(&flags, &recording).succeed();
    for query in ["replay=a%20run.btr", "music&seed=7&ticks=70&script=keys.txt&headless&v=1700"] {
        let (mut browser, _site) = open(Graphics::WebGl, &format!("probe/?{query}"));
        assert_eq!(browser.wait_for_end(), (0, line.trim().into()), "{query}");
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn each_visit_has_a_seed_of_its_own() {
    let (mut browser, site) = (Browser::start(Graphics::WebGl), Site::serve(pages()));
    let [first, second] = [(); 2].map(|()| {
        browser.open(&site.url("probe/"));
        browser.wait_for_line("started with")
    });
    assert_ne!(first, second);
}

#[test]
#[ignore = "needs Chromium and a page"]
fn the_cause_of_a_failure_is_on_the_page_as_text() {
    let (mut browser, site) = (Browser::start(Graphics::WebGl), Site::serve(pages()));
    let elsewhere = Site::serve(pages());
    for (query, status, cause) in [
        ("load=ship.png", 1, "cannot find the asset \"ship.png\""),
        ("panic-at=3", 101, "the probe was told to <b>panic</b>"),
        ("fail-at=3", 1, "the probe was told to fail"),
        ("ticks=many", 2, "--ticks cannot be \"many\""),
        ("replay=none.btr", 1, "cannot fetch none.btr: the server answered 404"),
        ("replay=index.html", 1, "cannot replay index.html"),
        ("script=index.html", 1, "index.html: line 1"),
        (&format!("replay={}", elsewhere.url("run.btr")), 1, "not on this page's origin"),
        ("help", 0, "--panic-at TICK"),
    ] {
        browser.open(&site.url(&format!("probe/?{query}")));
        let ended = browser.wait_for_end();
        assert!(ended.0 == status && ended.1.contains(cause), "{query}: {ended:?}");
        browser.wait_for_line(cause);
    }
    assert_eq!(elsewhere.requests(), [""; 0]);
    assert_eq!(
        browser.evaluate("document.title"),
        "</title><script>document.title = 'ran'</script>"
    );
}

#[test]
#[ignore = "needs Chromium and a page"]
fn the_recording_of_a_panic_can_be_downloaded_and_repeats_it() {
    let (mut browser, _site) = open(Graphics::WebGl, "probe/?panic-at=20&record=crash.btr");
    assert_eq!(browser.wait_for_end().0, 101);
    let mut replay = on_a_desktop(&["--replay"], &download(&mut browser, "crash.btr"));
    assert!(!replay.wait().success());
    assert!(replay.stderr().contains("the probe was told to <b>panic"), "{}", replay.stderr());
}

#[test]
#[ignore = "needs Chromium and a page"]
fn with_the_debugger_a_panic_offers_its_recording_unasked() {
    let (mut browser, _site) = open(Graphics::WebGl, "probe/?panic-at=20");
    assert_eq!(browser.wait_for_end().0, 101);
    let mut replay = on_a_desktop(&["--replay"], &download(&mut browser, "panic.btr"));
    assert!(!replay.wait().success());
    assert!(replay.stderr().contains("the probe was told to <b>panic"), "{}", replay.stderr());
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_bar_shows_while_the_pack_is_awaited_and_a_pack_that_does_not_come_is_named() {
    let (mut browser, site) = (Browser::start(Graphics::WebGl), Site::serve(pages()));
    browser.inject(
        "const real = fetch, answer = new Promise(resolve => globalThis.answer = resolve);
         globalThis.fetch = url => String(url).includes('.pack') ? answer : real(url);",
    );
    for (response, cause) in [("'', {status: 404}", "answered 404"), ("'<html>'", "damaged")] {
        browser.open(&site.url("probe/"));
        browser.wait_until("document.querySelector('progress:not([hidden])')?.value > 0.5");
        assert!(browser.evaluate("document.querySelector('progress').value").as_f64() < Some(1.0));
        browser.evaluate(&format!("globalThis.answer(new Response({response}))"));
        let (status, message) = browser.wait_for_end();
        assert!(
            status == 1 && message.contains("assets.pack") && message.contains(cause),
            "{message}"
        );
        assert!(!browser.console().iter().any(|line| line.contains("started")));
    }
}
