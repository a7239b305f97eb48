//! The timeline along the bottom, and the rest down the side.

mod graphs;
mod objects;
mod timeline;

pub(crate) use graphs::Graphs;

use crate::overlays::Overlays;
use crate::{Command, Lanes, Run};
use bluetick_scene::probe::{Chosen, Probe};
use egui::{Align2, CollapsingHeader, Color32, Panel, RichText, ScrollArea, Slider, Ui};
use glam::Vec2;
use std::time::Duration;

/// All that the panels read and change.
pub(crate) struct Shown<'a> {
    pub run: &'a Run,
    pub probe: &'a Probe,
    pub lanes: &'a Lanes,
    pub graphs: &'a Graphs,
    pub chosen: &'a mut Option<Chosen>,
    pub overlays: &'a mut Overlays,
    pub camera: &'a mut (Vec2, f32),
    pub commands: &'a mut Vec<Command>,
}

#[derive(Default)]
pub(crate) struct Panels {
    timeline: timeline::Timeline,
    shows_graphs: bool,
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, shown: &mut Shown) {
        let bottom = Panel::bottom("timeline").resizable(false);
        bottom.show(ui, |ui| self.timeline.show(ui, shown));
        Panel::right("side").default_size(250.0).size_range(180.0..=600.0).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_graphs, false, "Game");
                ui.selectable_value(&mut self.shows_graphs, true, "Graphs");
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if self.shows_graphs {
                    return shown.graphs.show(ui);
                }
                section(ui, "Tuning", |ui| sliders(ui, shown));
                section(ui, "Chosen object", |ui| objects::chosen(ui, shown));
                section(ui, "States and objects", |ui| objects::lists(ui, shown));
                section(ui, "Overlays", |ui| overlays(ui, shown));
            });
        });
    }
}

fn section(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong())
        .default_open(true)
        .show_unindented(ui, show);
}

fn sliders(ui: &mut Ui, Shown { run, commands, .. }: &mut Shown) {
    if run.tunables.is_empty() {
        ui.weak("Each Tunable that a step reads has a slider here.");
    }
    for &(tunable, old) in &run.tunables {
        let mut value = old;
        let slider = Slider::new(&mut value, tunable.range()).text(tunable.name());
        if ui.add_enabled(run.can_rewind, slider).changed() && value != old {
            commands.push(Command::Tune(tunable, value));
        }
    }
}

fn overlays(ui: &mut Ui, Shown { overlays, camera, .. }: &mut Shown) {
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut overlays.bodies, "Bodies");
        ui.checkbox(&mut overlays.contacts, "Contacts");
        ui.checkbox(&mut overlays.queries, "Queries");
        ui.checkbox(&mut overlays.joints, "Joints");
        ui.checkbox(&mut overlays.trail, "Trail");
    });
    if **camera == Default::default() {
        ui.weak("While paused, drag and scroll the picture to move the camera.");
    } else if ui.button("Back to the game's camera").clicked() {
        **camera = Default::default();
    }
}

pub(crate) struct Notice {
    pub text: String,
    /// A failure has none.
    pub until: Option<Duration>,
}

impl Notice {
    /// Says whether it was clicked away.
    pub fn show(&self, context: &egui::Context, area: egui::Rect) -> bool {
        let fill = if self.until.is_some() { [30, 50, 80] } else { [110, 25, 25] };
        let frame = egui::Frame::new().inner_margin(6).corner_radius(4);
        let frame = frame.fill(Color32::from_rgb(fill[0], fill[1], fill[2]));
        let place =
            egui::Area::new(egui::Id::unique("notice")).pivot(Align2::LEFT_TOP).fade_in(false);
        let shown = place.fixed_pos(area.min + [6.0; 2].into()).show(context, |ui| {
            ui.set_max_width(area.width() - 12.0);
            let lines = Vec::from_iter(self.text.lines().take(24)).join("\n");
            frame.show(ui, |ui| ui.label(RichText::new(lines).monospace().color(Color32::WHITE)));
        });
        shown.response.clicked()
    }
}
