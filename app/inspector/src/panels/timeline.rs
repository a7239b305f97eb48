//! The buttons that move through a run, and its ticks with the input on them.

use super::Shown;
use crate::{Command, Export, Lanes, Motion, Run};
use egui::{Align2, Button, Color32, FontId, Painter, PointerButton, Rect, Sense, Ui, pos2, vec2};
use std::ops::Range;

/// Only the buttons that are held most in view have a lane.
const MAX_LANES: usize = 4;
const LANE: f32 = 12.0;
const FEWEST_IN_VIEW: f64 = 30.0;

#[derive(Default)]
pub(super) struct Timeline {
    /// How many ticks are in view, and the first of them, if not the whole run.
    zoomed: Option<(f64, f64)>,
    /// Where the drag of a loop began.
    anchor: Option<u64>,
}

/// Ticks along a rectangle.
struct Axis {
    area: Rect,
    first: f64,
    count: f64,
}

impl Axis {
    fn x(&self, tick: u64) -> f32 {
        self.area.left() + self.area.width() * ((tick as f64 - self.first) / self.count) as f32
    }

    fn tick(&self, x: f32) -> f64 {
        self.first + self.count * f64::from((x - self.area.left()) / self.area.width())
    }

    fn span(&self, ticks: &Range<u64>, down: Range<f32>) -> Rect {
        let left = self.x(ticks.start);
        Rect::from_x_y_ranges(left..=self.x(ticks.end).max(left + 1.0), down.start..=down.end)
    }
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, Shown { run, lanes, commands, .. }: &mut Shown) {
        if !run.can_rewind {
            ui.label(format!("Tick {}. An online game cannot be paused or rewound.", run.tick));
            return;
        }
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| buttons(ui, run, commands));
        let size = vec2(ui.available_width(), LANE * MAX_LANES as f32 + 4.0);
        let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let scrolled = ui.input(|input| input.smooth_scroll_delta().y);
        let axis = self.axis(area, run, response.hover_pos().map(|at| (at.x, scrolled)));

        if let Some(at) = response.interact_pointer_pos() {
            let tick_at =
                |x| (axis.tick(x).round() as u64).clamp(*run.ticks.start(), *run.ticks.end());
            let tick = tick_at(at.x);
            if ui.input(|input| input.pointer.button_down(PointerButton::Secondary)) {
                let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(at);
                let anchor = *self.anchor.get_or_insert(tick_at(origin.x));
                let looped = Some(anchor.min(tick)..anchor.max(tick)).filter(|it| !it.is_empty());
                commands.extend((looped != run.playing.looped).then_some(Command::Loop(looped)));
            } else if ui.input(|input| input.pointer.primary_down()) {
                commands.push(Command::Seek(tick));
            }
        }
        self.anchor.take_if(|_| !ui.input(|input| input.pointer.secondary_down()));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 2, ui.visuals().extreme_bg_color);
        if let Some(looped) = &run.playing.looped {
            painter.rect_filled(
                axis.span(looped, area.top()..area.bottom()),
                0,
                Color32::from_rgb(75, 60, 20),
            );
        }
        draw_lanes(&painter, &axis, lanes);
        painter.vline(
            axis.x(run.tick).min(area.right() - 1.0),
            area.y_range(),
            (2.0, Color32::GOLD),
        );
        response.on_hover_text("Drag to go to a tick, right-drag to loop, and scroll to zoom.");
    }

    /// The wheel zooms about the pointer, and the view keeps up with the tick.
    fn axis(&mut self, area: Rect, run: &Run, wheel: Option<(f32, f32)>) -> Axis {
        let start = *run.ticks.start() as f64;
        let whole = (*run.ticks.end() as f64 - start).max(1.0);
        let (count, first) = self.zoomed.unwrap_or((whole, start));
        let mut axis = Axis { area, first, count };
        if let Some((x, scrolled)) = wheel.filter(|it| it.1 != 0.0) {
            let (under, count) = (axis.tick(x), count * f64::from(1.0 - scrolled / 200.0).max(0.5));
            axis.count = count.max(FEWEST_IN_VIEW);
            axis.first += under - axis.tick(x);
        } else if run.playing.motion != Motion::Paused {
            axis.first = first.clamp(run.tick as f64 - count, run.tick as f64);
        }
        axis.count = axis.count.min(whole);
        axis.first = axis.first.min(start + whole - axis.count).max(start);
        self.zoomed = (axis.count < whole).then_some((axis.count, axis.first));
        axis
    }
}

fn buttons(ui: &mut Ui, run: &Run, commands: &mut Vec<Command>) {
    let motion = |it| (Command::Move(it), run.playing.motion == it);
    for (label, help, (command, is_on)) in [
        ("◀◀", "Play backwards (Backspace)", motion(Motion::Backwards)),
        ("−1", "Step back (Left)", (Command::Step { is_forwards: false }, false)),
        ("▮▮", "Pause (F8)", motion(Motion::Paused)),
        ("+1", "Step on (Right)", (Command::Step { is_forwards: true }, false)),
        ("▶", "Play (Space)", motion(Motion::Forwards)),
    ] {
        let button = Button::new(label).selected(is_on).min_size(vec2(28.0, 0.0));
        commands.extend(ui.add(button).on_hover_text(help).clicked().then_some(command));
    }
    let take_over = ui.add_enabled(!run.is_live, Button::new("Take over"));
    let take_over = take_over.on_hover_text("Play on from here, and forget the rest (Enter)");
    commands.extend(take_over.clicked().then_some(Command::TakeOver));
    let speed = run.playing.speed;
    if ui.add(Button::new(format!("{speed}x")).min_size(vec2(42.0, 0.0))).clicked() {
        commands.push(Command::SetSpeed(if speed >= 4.0 { 0.25 } else { 2.0 * speed }));
    }
    ui.separator();
    ui.label("Save as");
    let exports =
        [("recording", Export::Recording), ("script", Export::Script), ("test", Export::Test)];
    for (label, export) in exports {
        commands.extend(ui.button(label).clicked().then_some(Command::Export(export)));
    }
    ui.separator();
    ui.label(format!("Tick {} of {}", run.tick, run.ticks.end()));
    if let Some(Range { start, end }) = run.playing.looped {
        let stop = ui.add(Button::new(format!("Looping {start} to {end}  ✕")).selected(true));
        commands.extend(stop.clicked().then_some(Command::Loop(None)));
    }
}

fn draw_lanes(painter: &Painter, axis: &Axis, lanes: &Lanes) {
    let (first, last) = (axis.first as u64, (axis.first + axis.count) as u64);
    let in_view = lanes.held.iter().map(|(button, spans)| {
        let spans = &spans[spans.partition_point(|span| span.end <= first)..];
        (button, &spans[..spans.partition_point(|span| span.start <= last)])
    });
    let mut shown = Vec::from_iter(in_view.filter(|(_, spans)| !spans.is_empty()));
    let held = |spans: &[Range<u64>]| spans.iter().map(|it| it.end - it.start).sum::<u64>();
    shown.sort_by_cached_key(|(_, spans)| std::cmp::Reverse(held(spans)));
    shown.truncate(MAX_LANES);
    shown.sort_by_key(|(button, _)| **button);
    for (index, (button, spans)) in shown.into_iter().enumerate() {
        let (top, mut right) = (axis.area.top() + 2.0 + LANE * index as f32, f32::MIN);
        for span in spans.iter().map(|span| axis.span(span, top + 1.0..top + LANE - 1.0)) {
            // An hour has many more presses than the panel has pixels.
            if span.right() > right + 1.0 {
                painter.rect_filled(span, 0, Color32::from_rgb(50, 105, 190));
                right = span.right();
            }
        }
        let (at, font) = (pos2(axis.area.left() + 4.0, top), FontId::proportional(10.0));
        painter.text(at, Align2::LEFT_TOP, button.to_string(), font, Color32::WHITE);
    }
}
