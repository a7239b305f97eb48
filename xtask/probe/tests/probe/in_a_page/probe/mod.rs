//! The page probe, which logs what it sees.

mod files;
mod input;
mod screen;
mod sound;

use super::*;
use bluetick_rigs::Picture;

/// Waits until the probe is taking steps.
fn start(graphics: Graphics, query: &str) -> (Browser, Site) {
    let (mut browser, site) = open(graphics, &format!("probe/?{query}"));
    browser.wait_for_line("tick 0");
    (browser, site)
}

fn is_square(pixel: [u8; 3]) -> bool {
    pixel == [255, 0, 255]
}

/// Waits for the square that the probe draws where it was clicked, in physical pixels.
#[track_caller]
fn wait_for_square(browser: &mut Browser, x: f32, y: f32) -> Picture {
    browser.wait_for_picture("the square", |it| it.center_of(is_square) == Some((x, y)))
}
