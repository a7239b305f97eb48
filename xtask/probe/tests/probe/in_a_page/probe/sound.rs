//! The samples that reach the sound server.

use super::*;
use bluetick_rigs::{Recorder, Sink, wait_for};

/// Waits for a quarter of a second that is all `wanted`. A busy machine can break any one stretch.
#[track_caller]
fn wait_to_hear(recorder: &Recorder, what: &str, wanted: fn(bluetick_rigs::Signal) -> bool) {
    wait_for(what, || {
        let heard = recorder.samples().left;
        heard.seconds() > 0.3
            && wanted(heard.between(heard.seconds() - 0.26..heard.seconds() - 0.01))
    });
}

fn wait_for_music(recorder: &Recorder) {
    wait_to_hear(recorder, "clean music", |it| {
        (it.frequency() - 440.0).abs() < 5.0
            && (it.rms() - 0.354).abs() < 0.01
            && it.largest_step() < 0.04
    });
}

fn wait_for_silence(recorder: &Recorder) {
    wait_to_hear(recorder, "silence", |it| it.rms() == 0.0);
}

fn play(graphics: Graphics, query: &str, sink: &Sink) -> (Browser, Site) {
    let mut browser = Browser::start_with(graphics, |it| _ = sink.apply(it));
    let site = Site::serve(pages());
    browser.open(&site.url(&format!("probe/?music&{query}")));
    (browser, site)
}

#[test]
#[ignore = "needs Chromium, PulseAudio and a page"]
fn music_waits_for_the_first_click_with_no_burst_and_stops_while_hidden_and_at_the_end() {
    for (graphics, _) in BOTH_APIS {
        let sink = Sink::start();
        let recorder = sink.record();
        let (mut browser, _site) = play(graphics, "", &sink);
        browser.wait_for_line("tick 300");
        assert_eq!(recorder.samples().left.rms(), 0.0);

        browser.click("left", 50.0, 50.0);
        wait_for_music(&recorder);
        // The beeps of the first second would have been far louder than the music alone.
        let peak = recorder.samples().left.iter().fold(0.0, |peak, it| it.abs().max(peak));
        assert!(peak < 0.55, "the peak was {peak}");

        browser.set_hidden(true);
        wait_for_silence(&recorder);
        browser.set_hidden(false);
        wait_for_music(&recorder);
        browser.tap("KeyQ");
        wait_for_silence(&recorder);
        assert_no_errors(&mut browser);
    }
}

#[test]
#[ignore = "needs Chromium, PulseAudio and a page"]
fn a_panic_stops_the_music() {
    let sink = Sink::start();
    let recorder = sink.record();
    let (mut browser, _site) = play(Graphics::WebGl, "panic-at=300", &sink);
    browser.wait_for_line("tick 0");
    browser.tap("Space");
    recorder.wait_for_sound(0.1);
    assert_eq!(browser.wait_for_end().0, 101);
    wait_for_silence(&recorder);
}
