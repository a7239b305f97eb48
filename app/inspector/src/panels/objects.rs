//! The states, the objects by type, and the one that is chosen.

use super::Shown;
use crate::{Command, Search, short_name};
use bluetick_scene::Transform;
use egui::{CollapsingHeader, Grid, Ui};

pub(super) fn lists(ui: &mut Ui, Shown { run, probe, chosen, .. }: &mut Shown) {
    for (index, (name, fields)) in run.states.iter().enumerate().rev() {
        ui.push_id(index, |ui| match fields {
            Some(fields) => _ = ui.collapsing(short_name(name), |ui| ui.monospace(fields)),
            None => _ = ui.label(short_name(name)),
        });
    }
    for scene in &probe.scenes {
        ui.separator();
        for (name, count, ids) in &scene.types {
            let header = CollapsingHeader::new(format!("{} ({count})", short_name(name)));
            header.id_salt((scene.serial, name)).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for &id in ids {
                        ui.selectable_value(*chosen, Some((scene.serial, id)), format!("{id:?}"));
                    }
                    if *count > ids.len() {
                        ui.weak(format!("and {} more", count - ids.len()));
                    }
                });
            });
        }
    }
}

pub(super) fn chosen(ui: &mut Ui, Shown { run, probe, chosen, commands, .. }: &mut Shown) {
    let Some((scene, id)) = **chosen else {
        ui.weak("Pause and click one, or choose it below.");
        return;
    };
    let object = probe.scenes.iter().find_map(|scene| scene.chosen.as_ref());
    match object {
        Some(object) => ui.strong(format!("{} {id:?}", short_name(object.type_name))),
        None => ui.label(format!("{id:?} is not there in this tick.")),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label("Run back to:");
        for (label, search) in
            [("last change", Search::LastChange), ("arrival", Search::Appearance)]
        {
            if ui.add_enabled(run.can_rewind, egui::Button::new(label)).clicked() {
                commands.push(Command::RunBack(search));
            }
        }
    });
    let Some(object) = object else { return };
    let Transform { position, rotation, scale, .. } = object.transform;
    Grid::new("object").spacing([8.0, 1.0]).min_row_height(0.0).show(ui, |ui| {
        for (name, value) in [
            ("position", format!("{}, {}", position.x, position.y)),
            ("rotation", rotation.to_string()),
            ("scale", format!("{}, {}", scale.x, scale.y)),
            (
                "depth",
                format!("{}{}", object.depth, if object.is_hidden { ", hidden" } else { "" }),
            ),
        ] {
            ui.weak(name);
            ui.label(value);
            ui.end_row();
        }
    });
    if let Some(parent) = object.parent.filter(|it| ui.link(format!("Parent {it:?}")).clicked()) {
        **chosen = Some((scene, parent));
    }
    match &object.fields {
        Some(fields) => _ = ui.collapsing("Fields", |ui| ui.monospace(fields)),
        None => _ = ui.weak("Object::inspect would show its fields."),
    }
    if let Some(body) = &object.body {
        ui.collapsing("Body", |ui| ui.monospace(format!("{body:#?}")));
    }
    for (index, (name, fields)) in object.behaviours.iter().enumerate() {
        let title = format!("Behaviour {}", short_name(name));
        ui.push_id(index, |ui| match fields {
            Some(fields) => _ = ui.collapsing(title, |ui| ui.monospace(fields)),
            None => _ = ui.label(title),
        });
    }
}
