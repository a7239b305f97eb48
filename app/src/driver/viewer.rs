use crate::game::Control;
use bluetick_input::{Input, Key};
use bluetick_render::{Color, DrawList, Paint, Rect, Viewport};
use glam::vec2;

const BAR_HEIGHT: f32 = 22.0;

/// The controls of a replay in a window.
pub(super) struct Viewer {
    pub speed: f64,
}

impl Viewer {
    pub fn new() -> Self {
        Self { speed: 1.0 }
    }

    pub fn read(&mut self, input: &Input, paused: bool) -> Option<Control> {
        for (key, factor) in [(Key::Up, 2.0), (Key::Down, 0.5)] {
            if input.pressed(key) {
                self.speed = (self.speed * factor).clamp(0.25, 16.0);
            }
        }
        let toggle = if paused { Control::Resume } else { Control::Pause };
        let keys =
            [(Key::Escape, Control::Quit), (Key::Space, toggle), (Key::Right, Control::SingleStep)];
        keys.into_iter().find(|&(key, _)| input.pressed(key)).map(|(_, control)| control)
    }

    pub fn draw(&self, list: &mut DrawList, ticks: u64, steps: u64, paused: bool) {
        let size = list.screen().size();
        // A small virtual resolution gets a bar to match.
        let height = BAR_HEIGHT.min(size.x / 36.0);
        let (top, done) = (size.y - height, size.x * ticks as f32 / steps.max(1) as f32);
        let pace = if paused { "paused".into() } else { format!("{}x", self.speed) };
        let text =
            format!("Replay {ticks}/{steps}, {pace}    Space pause   Right step   Up/Down speed");

        let bar = list.overlay(Viewport::FULL);
        bar.rect(Rect::new(0.0, top, size.x, height), Color::BLACK.with_alpha(0.7));
        bar.rect(Rect::new(0.0, top, done, height), Color::rgba(60, 130, 255, 110));
        bar.text(&text, vec2(0.3 * height, top + 0.12 * height), 0.6 * height, Color::WHITE);
    }
}
