//! The canvas, and what can happen to it.

use super::*;
use serde_json::json;

const CANVAS_SIZE: &str =
    "(({ width, height }) => [width, height])(document.querySelector('canvas'))";

#[test]
#[ignore = "needs Chromium and a page"]
fn the_canvas_fills_the_page_and_is_sharp_at_every_pixel_ratio() {
    for (graphics, api) in BOTH_APIS {
        let at_150 = |it: &mut std::process::Command| _ = it.arg("--force-device-scale-factor=1.5");
        let (mut browser, site) = (Browser::start_with(graphics, at_150), Site::serve(pages()));
        browser.open(&site.url("probe/"));
        browser.wait_for_line("tick 0");
        assert_eq!(api_of(&mut browser), api);
        // To a page, zooming is a new ratio and a new size.
        for (step, ratio) in [1.5, 2.0, 1.0, 1.5].into_iter().enumerate() {
            if step > 0 {
                let (width, height) = ((900.0 / ratio) as u32, (600.0 / ratio) as u32);
                let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false });
                browser.call("Emulation.setDeviceMetricsOverride", metrics);
                browser.wait_until(&format!("Math.abs(devicePixelRatio - {ratio}) < 1e-3"));
                browser.wait_until(&format!("String({CANVAS_SIZE}) === '900,600'"));
            }
            let x = 200.0 + 20.0 * step as f32;
            browser.click("left", x, 150.0);
            browser.wait_for_line(&format!("click [{x}, 150]"));
            let picture = wait_for_square(&mut browser, x * ratio, 150.0 * ratio);
            // A canvas that was stretched would blur the square's edge.
            assert_eq!(picture.count(is_square), (400.0 * ratio * ratio) as usize);
            assert_eq!(picture.pixel((20.0 * ratio) as u32, (20.0 * ratio) as u32), [0, 255, 0]);
            assert!(picture.count(|pixel| pixel == [255; 3]) > 50, "there is no text");
            let (width, height) = picture.size();
            assert_eq!(picture.pixel(width - 1, height - 1), [0, 0, 80]);
            assert_eq!(browser.evaluate(CANVAS_SIZE), json!([width, height]));
        }
        assert_no_errors(&mut browser);
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn with_neither_api_the_page_says_so() {
    let (mut browser, site) = (Browser::start(Graphics::None), Site::serve(pages()));
    browser.open(&site.url("probe/"));
    let (status, message) = browser.wait_for_end();
    assert!(status == 1 && message.contains("needs WebGPU or WebGL2"), "{message}");
    assert!(!site.requests().iter().any(|path| path.ends_with(".wasm")));
}

#[test]
#[ignore = "needs Chromium and a page"]
fn the_picture_comes_back_each_time_the_gpu_crashes() {
    for (graphics, _) in BOTH_APIS {
        let keep_on =
            ["--disable-gpu-process-crash-limit", "--disable-domain-blocking-for-3d-apis"];
        let mut browser = Browser::start_with(graphics, |it| _ = it.args(keep_on));
        let site = Site::serve(pages());
        browser.open(&site.url("probe/"));
        browser.wait_for_line("tick 0");
        wait_for_square(&mut browser, 100.0, 100.0);
        for x in [200.0, 300.0] {
            browser.call("Browser.crashGpuProcess", json!({}));
            browser.wait_for_line("opening the device again");
            browser.click("left", x, 150.0);
            assert_eq!(wait_for_square(&mut browser, x, 150.0).pixel(20, 20), [0, 255, 0]);
        }
    }
}

#[test]
#[ignore = "needs Chromium and a page"]
fn a_hidden_page_takes_no_steps_and_does_not_catch_up() {
    let (mut browser, _site) = start(Graphics::WebGl, "trace=trace.jsonl");
    browser.set_hidden(true);
    browser.evaluate("new Promise(resolve => setTimeout(resolve, 10_000))");
    browser.set_hidden(false);
    browser.wait_for_line("Visible(true)");
    browser.wait_for_line("tick ");
    browser.evaluate("document.querySelector('button').click()");
    let trace = bluetick_rigs::Trace::read(browser.wait_for_download("trace.jsonl"));

    let gap = trace.steps.windows(2).position(|pair| pair[1].at_us - pair[0].at_us > 9_900_000);
    let after = &trace.steps[gap.expect("steps went on while it was hidden") + 1..];
    let frame = trace.frames.iter().find(|frame| frame.at_us > after[0].at_us).unwrap();
    assert!(after.iter().filter(|step| step.at_us <= frame.at_us).count() <= 6);
    // Nor is the time made up over later frames.
    let seconds = (after[after.len() - 1].at_us - after[0].at_us) as f64 / 1e6;
    assert!(after.len() as f64 <= 60.0 * seconds + 7.0, "{} steps in {seconds} s", after.len());
}
