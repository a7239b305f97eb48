//! Figures over the last frames.

use crate::{Run, short_name};
use bluetick_scene::probe::StepReport;
use egui::{Align2, Color32, FontId, Sense, Shape, Ui, pos2, vec2};
use std::collections::{BTreeMap, VecDeque};

const SAMPLES: usize = 240;
/// Only the slowest types are shown.
const MAX_TYPES: usize = 8;

type Group = BTreeMap<&'static str, VecDeque<f32>>;

#[derive(Default)]
pub(crate) struct Graphs {
    whole: Group,
    phases: Group,
    types: Group,
}

/// Values of one name are added up. A name that is not among them gets 0.
fn add(group: &mut Group, values: impl IntoIterator<Item = (&'static str, f32)>) {
    for series in group.values_mut() {
        series.push_back(0.0);
        series.drain(..series.len().saturating_sub(SAMPLES));
    }
    for (name, value) in values {
        let series = group.entry(name).or_insert_with(|| [0.0].into());
        series.back_mut().into_iter().for_each(|last| *last += value);
    }
}

fn most(series: &VecDeque<f32>) -> f32 {
    series.iter().copied().fold(0.0, f32::max)
}

impl Graphs {
    /// Each frame shows the step before it.
    pub fn sample(&mut self, run: &Run, step: &StepReport) {
        let millis = |&(name, time): &(_, std::time::Duration)| (name, time.as_secs_f32() * 1e3);
        add(&mut self.whole, run.figures.iter().copied().chain([millis(&("step, ms", step.time))]));
        add(&mut self.phases, step.phases.iter().map(millis));
        add(&mut self.types, step.types.iter().map(millis));
    }

    pub fn show(&self, ui: &mut Ui) {
        self.whole.iter().for_each(|(name, series)| graph(ui, name, series));
        ui.strong("By phase, ms");
        self.phases.iter().for_each(|(name, series)| graph(ui, name, series));
        ui.strong("Updates by type, ms");
        let mut types = Vec::from_iter(&self.types);
        types.sort_by(|a, b| most(b.1).total_cmp(&most(a.1)));
        types.iter().take(MAX_TYPES).for_each(|(name, series)| graph(ui, short_name(name), series));
    }
}

fn graph(ui: &mut Ui, name: &str, series: &VecDeque<f32>) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let (painter, top) = (ui.painter_at(area), most(series));
    painter.rect_filled(area, 2, ui.visuals().extreme_bg_color);
    let points = series.iter().rev().enumerate().map(|(age, value)| {
        let x = area.right() - area.width() * age as f32 / SAMPLES as f32;
        pos2(x, area.bottom() - 1.0 - (area.height() - 2.0) * value / top.max(1e-9))
    });
    painter.add(Shape::line(points.collect(), (1.0, Color32::from_rgb(60, 110, 190))));
    let decimals = if series.iter().all(|value| value.fract() == 0.0) { 0 } else { 3 };
    let last = series.back().copied().unwrap_or_default();
    let text = format!("{name}: {last:.decimals$} (most {top:.decimals$})");
    let (at, font) = (area.left_center() + vec2(4.0, 0.0), FontId::proportional(11.0));
    painter.text(at, Align2::LEFT_CENTER, text, font, Color32::WHITE);
}
