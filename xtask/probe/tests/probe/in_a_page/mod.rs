//! Games in headless Chromium. `cargo xtask test --web` builds a page for each module here.
#![cfg(target_os = "linux")]

mod menus;
mod probe;
mod rooms;
mod shipped;

use bluetick_rigs::{Browser, Graphics, Site};
use std::path::{Path, PathBuf};

const BOTH_APIS: [(Graphics, &str); 2] = [(Graphics::WebGpu, "webgpu"), (Graphics::WebGl, "webgl")];

/// Holds a folder for each page, so each is played from a subfolder of its site.
fn pages() -> PathBuf {
    std::env::var_os("BLUETICK_PAGES").expect("run this with `cargo xtask test --web`").into()
}

fn open(graphics: Graphics, path: &str) -> (Browser, Site) {
    let (mut browser, site) = (Browser::start(graphics), Site::serve(pages()));
    browser.open(&site.url(path));
    (browser, site)
}

fn api_of(browser: &mut Browser) -> String {
    browser.wait_until("document.documentElement?.dataset.graphics");
    browser.evaluate("document.documentElement.dataset.graphics").as_str().unwrap().into()
}

#[track_caller]
fn assert_no_errors(browser: &mut Browser) {
    let errors: Vec<_> = browser.console().iter().filter(|it| it.starts_with("error")).collect();
    assert!(errors.is_empty(), "{errors:?}");
}

/// Verifies a sample's committed recording tick by tick, and then looks at some ticks with each API.
fn verify_and_watch(page: &str, sample: &str, least_ticks: u64, shown: &[u64]) {
    verify_and_watch_file(page, (sample, "match"), least_ticks, shown);
}

fn verify_and_watch_file(
    page: &str,
    (sample, name): (&str, &str),
    least_ticks: u64,
    shown: &[u64],
) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples");
    let recording = samples.join(sample).join(format!("recordings/{name}.btr"));
    std::fs::copy(recording, pages().join(format!("{sample}.btr"))).unwrap();
    let replay = format!("{page}/?replay=../{sample}.btr");

    let (mut browser, _site) = open(Graphics::WebGl, &format!("{replay}&headless"));
    let (status, line) = browser.wait_for_end();
    assert_eq!(status, 0, "{line}");
    assert_eq!(browser.wait_for_line("ticks="), format!("log: {line}"));
    let ticks: u64 = line["ticks=".len()..].split(' ').next().unwrap().parse().unwrap();
    assert!(ticks >= least_ticks && line.contains(" checksum="), "{line}");
    drop(browser);
    shown.iter().for_each(|tick| compare_apis(&format!("{replay}&ticks={tick}")));
}

fn compare_apis(replay: &str) {
    let pictures = BOTH_APIS.map(|(graphics, api)| {
        let (mut browser, _site) = open(graphics, &format!("{replay}&screenshot=last.png"));
        assert_eq!((browser.wait_for_end().0, &*api_of(&mut browser)), (0, api));
        assert_no_errors(&mut browser);
        browser.wait_until(
            "document.querySelector('button')?.click() ?? document.querySelector('button')",
        );
        bluetick_rigs::Picture::open(browser.wait_for_download("last.png"))
    });
    let mut colours = pictures[0].pixels().to_vec();
    colours.sort_unstable();
    colours.dedup();
    assert!(colours.len() > 100, "only {} colours", colours.len());
    let pixels = pictures[0].pixels().iter().zip(pictures[1].pixels());
    let differing = pixels.filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 8)).count();
    assert_eq!(pictures[0].size(), pictures[1].size());
    assert!(
        differing < pictures[0].pixels().len() / 500,
        "{replay}: the APIs differ in {differing} pixels"
    );
}

mod linesweeper {
    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_recording_verifies_and_looks_the_same_with_both_apis() {
        super::verify_and_watch("linesweeper", "linesweeper", 3 * 60 * 60, &[90]);
    }
}

mod arena {
    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_recording_verifies_and_looks_the_same_with_both_apis() {
        super::verify_and_watch("arena", "arena", 60 * 60, &[90]);
    }

    #[test]
    #[ignore = "needs Chromium, a page and network namespaces"]
    fn a_page_by_webrtc_and_a_desktop_by_udp_see_what_one_server_sent() {
        super::rooms::a_page_and_a_desktop_join_one_server();
    }
}

mod platformer {
    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_recording_verifies_and_looks_the_same_with_both_apis() {
        super::verify_and_watch("platformer", "platformer", 20 * 60, &[90]);
    }

    #[test]
    #[ignore = "needs Chromium and a page"]
    fn the_debugger_goes_back_and_picks_an_object() {
        let hero = |it: &bluetick_rigs::Picture| it.center_of(|pixel| pixel == [0xff, 0x5c, 0x5c]);
        std::fs::write(super::pages().join("start.script"), "2 down Enter\n3 up Enter").unwrap();
        for (graphics, _) in super::BOTH_APIS {
            let (mut browser, _site) = super::open(graphics, "platformer/?script=../start.script");
            super::api_of(&mut browser);
            browser.wait_for_picture("the hero", |it| hero(it).is_some());
            ["F9", "F8"].iter().for_each(|key| browser.tap(key));
            let outlined =
                |it: &bluetick_rigs::Picture| it.count(|it| it == [0x40, 0xff, 0x70]) > 50;
            browser.wait_for_picture("the bodies", outlined);
            browser.tap("Home");
            let title = browser.wait_for_picture("the title", |it| hero(it).is_none());
            browser.click("left", 600.0, title.size().1 as f32 - 15.0);
            let picture = browser.wait_for_picture("the hero again", |it| hero(it).is_some());
            let ((x, y), white) = (hero(&picture).unwrap(), picture.count(|it| it == [255; 3]));
            browser.click("left", x, y);
            browser.wait_for_picture("its marker", |it| it.count(|it| it == [255; 3]) > white + 10);
            super::assert_no_errors(&mut browser);
        }
    }
}

mod gallery {
    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_recording_verifies_and_each_page_looks_the_same_with_both_apis() {
        // That tick is in a transition. To replay further would take a software GPU minutes.
        super::verify_and_watch("gallery", "gallery", 1300, &[110]);
        for page in "lights particles shapes materials effects text motion pixels".split(' ') {
            super::compare_apis(&format!("gallery/?page={page}&seed=1&ticks=90"));
        }
    }

    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_physics_has_the_same_bits() {
        super::verify_and_watch_file("gallery", ("gallery", "physics"), 2000, &[]);
    }
}

mod volley {
    #[test]
    #[ignore = "needs Chromium and a page"]
    fn its_recording_verifies_and_looks_the_same_with_both_apis() {
        super::verify_and_watch("volley", "volley", 2400, &[90]);
    }

    #[test]
    #[ignore = "needs Chromium, a page and network namespaces"]
    fn a_page_that_joins_agrees_with_a_desktop_on_every_tick() {
        super::rooms::a_page_plays_a_desktop(false);
    }

    #[test]
    #[ignore = "needs Chromium, a page and network namespaces"]
    fn a_page_that_hosts_agrees_with_a_desktop_on_every_tick() {
        super::rooms::a_page_plays_a_desktop(true);
    }

    #[test]
    #[ignore = "needs Chromium, a page and network namespaces"]
    fn a_page_whose_tab_is_hidden_stays_in_the_match() {
        super::rooms::a_hidden_page_plays_on();
    }

    #[test]
    #[ignore = "needs Chromium, a page and network namespaces"]
    fn in_a_room_only_those_with_one_key_meet() {
        super::rooms::only_desktops_with_one_key_meet();
    }
}
