//! The look of the controls on the screen.

use bluetick_input::{Input, TouchControl, TouchControlKind};
use bluetick_render::{Circle, Color, Paint, Text};
use bluetick_scene::Frame;
use glam::Vec2;

pub(super) fn draw(frame: &mut Frame, input: &Input) {
    if input.shows_touch_controls() {
        input.touch_controls().for_each(|control| draw_control(frame, control));
    }
}

/// Dark glass with light marks, which shows on any background.
fn draw_control(frame: &mut Frame, control: TouchControl) {
    let (center, radius) = (control.center(), control.radius());
    let light = Color::WHITE.with_alpha(if control.is_touched() { 0.95 } else { 0.6 });
    frame.circle(center, radius, Color::BLACK.with_alpha(0.35));
    frame.draw(Circle::new(center, radius).outline(radius * 0.03).color(light));

    if let TouchControlKind::Button(label) = control.kind() {
        if control.is_touched() {
            frame.circle(center, radius, Color::WHITE.with_alpha(0.3));
        }
        let size = radius * (2.4 / label.chars().count() as f32).min(0.8);
        return frame.draw(Text::new(label).at(center).size(size).centered().color(light));
    }
    if control.kind() == TouchControlKind::DPad {
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let (base, side) = (way * 0.66, way.perp() * 0.15);
            frame.polygon(
                &[way * 0.86, base + side, base - side].map(|it| center + it * radius),
                light,
            );
        }
    }
    let knob = center + control.tilt() * radius * 0.6;
    frame.circle(
        knob,
        radius * 0.38,
        light.with_alpha(if control.is_touched() { 0.6 } else { 0.3 }),
    );
}
