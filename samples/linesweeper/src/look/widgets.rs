use super::{ACCENT, DIM, INK, MIDDLE, NIGHT, SCREEN, SLATE};
use bluetick::prelude::*;

/// Text with its middle at a point.
pub fn label(text: &str, at: Vec2, size: f32) -> Text<'_> {
    Text::new(text).at(at).size(size).centered().color(INK)
}

/// A number with commas in it: 1,234,567.
pub fn thousands(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A sheet of dark glass to put things on.
pub fn pane(frame: &mut Frame, area: Rect, opacity: f32) {
    let pane = Rectangle::new(area).rounded(12.0);
    frame.draw(pane.color(NIGHT.with_alpha(opacity)));
    frame.draw(pane.outline(1.0).color(SLATE));
}

/// Dims what has been drawn, and puts a card with a heading over the well.
pub fn card(frame: &mut Frame, heading: &str, top: f32, height: f32) {
    frame.rect(Rect::centered(MIDDLE, SCREEN), NIGHT.with_alpha(0.62));
    pane(frame, Rect::new(MIDDLE.x - 160.0, top, 320.0, height), 1.0);
    frame.draw(label(heading, vec2(MIDDLE.x, top + 42.0), 32.0));
    frame.rect(Rect::centered(vec2(MIDDLE.x, top + 72.0), vec2(48.0, 2.0)), ACCENT);
}

/// What the keys and the pad's buttons do.
pub fn legend(frame: &mut Frame, top: f32) {
    let controls = [
        ("Move", "←  →", "D-pad"),
        ("Turn", "Z  ↑", "B  A"),
        ("Soft drop", "↓", "Down"),
        ("Hard drop", "Space", "Up"),
        ("Hold", "C", "LB  RB"),
        ("Pause", "Esc", "Start"),
    ];
    pane(frame, Rect::new(MIDDLE.x - 330.0, top, 660.0, 104.0), 1.0);
    for (index, (action, keys, buttons)) in controls.into_iter().enumerate() {
        let at = |down| vec2(MIDDLE.x + (index as f32 - 2.5) * 104.0, top + down);
        let cap = Rect::centered(at(51.0), vec2(76.0, 28.0));
        frame.draw(label(action, at(21.0), 14.0).color(DIM));
        frame.draw(Rectangle::new(cap).rounded(6.0).color(SLATE));
        frame.draw(label(keys, at(51.0), 15.0));
        frame.draw(label(buttons, at(83.0), 12.0).color(DIM));
    }
}
