use crate::events::Events;
use crate::overlays::{Overlays, TRAIL};
use crate::painter::Painter;
use crate::panels::{self, Graphs, Notice, Panels};
use crate::{Command, Lanes, Motion, Playing, Run};
use bluetick_input::{InputEvent, Key};
use bluetick_render::{Assets, DrawList, Rect, Screen};
use bluetick_scene::probe::{Asked, Chosen, Probe};
use egui::{FontData, FontDefinitions, FontFamily, RawInput};
use glam::{Vec2, vec2};
use std::sync::LazyLock;
use std::time::Duration;
use web_time::Instant;

/// The key that opens and closes it.
const TOGGLE: Key = Key::F9;

fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    pub lanes: Lanes,
    pub chosen: Option<Chosen>,
    /// It is made when it is first needed, so that a game which never opens it pays nothing.
    gui: Option<(egui::Context, Painter)>,
    events: Events,
    commands: Vec<Command>,
    notice: Option<Notice>,
    overlays: Overlays,
    graphs: Graphs,
    panels: Panels,
    /// As of the last frame: what the panels leave of the window, in points.
    game_area: Option<egui::Rect>,
    scale: Option<f32>,
    is_live: bool,
    pick: Option<Vec2>,
    camera: (Vec2, f32),
}

impl Inspector {
    /// Takes an event with its position in physical pixels, and says whether the game must not.
    /// The game is always left a release, so that nothing sticks.
    pub fn receive(&mut self, event: &InputEvent, playing: &Playing) -> bool {
        if let InputEvent::Key { key: TOGGLE, down } = *event {
            self.is_open ^= down;
            return true;
        }
        if !self.is_open {
            self.events.push(event, self.scale.unwrap_or(1.0));
            self.events.waiting.clear();
            return false;
        }
        let gui = self.gui.as_ref().map(|(context, _)| context);
        let is_typing = gui.is_some_and(egui::Context::text_edit_focused);
        let is_dragging = gui.is_some_and(|it| it.dragged_id().is_some());
        if is_typing || !matches!(event, InputEvent::Key { .. }) {
            self.events.push(event, self.scale.unwrap_or(1.0));
        }
        // Several keys can come before the first is carried out.
        let motion = self.commands.iter().fold(playing.motion, |motion, command| match *command {
            Command::Move(motion) => motion,
            Command::Seek(_) | Command::Step { .. } => Motion::Paused,
            _ => motion,
        });
        let is_playing = self.is_live && motion == Motion::Forwards;
        let is_over_game = self.game_area.is_none_or(|area| area.contains(self.events.pointer));
        match *event {
            InputEvent::Key { down: true, .. } | InputEvent::Text(_) if is_typing => true,
            InputEvent::Key { key, down: true } => {
                let command = shortcut(key, motion, is_playing);
                let is_taken = command.is_some();
                self.commands.extend(command);
                is_taken
            }
            InputEvent::MouseButton { down: true, .. }
            | InputEvent::TouchDown { .. }
            | InputEvent::Wheel(_) => !(is_playing && is_over_game),
            InputEvent::CursorMoved(_) | InputEvent::MouseMotion(_) => !is_over_game || is_dragging,
            _ => false,
        }
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Shows a message for a few seconds, open or not.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice =
            Some(Notice { text: text.into(), until: Some(now() + Duration::from_secs(4)) });
    }

    /// Shows a failure until there is another message.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), until: None });
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// The message that is showing.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| &*notice.text)
    }

    /// Where the game is to be drawn, in physical pixels.
    pub fn game_area(&self) -> Option<Rect> {
        let (area, scale) = self.game_area.zip(self.scale).filter(|_| self.is_open)?;
        let [min, max] = [area.min, area.max].map(|it| vec2(it.x, it.y) * scale);
        Some(Rect::from_corners(min, max))
    }

    /// Comes before steps are taken or a frame is drawn.
    pub fn ask(&self, probe: &mut Probe) {
        probe.scenes.clear();
        probe.asked = match self.is_open {
            false => Asked::default(),
            true => Asked {
                clock: Some(now),
                chosen: self.chosen,
                pick: self.pick,
                outlines: self.overlays.need_outlines(),
                camera: self.camera,
            },
        };
    }

    /// Comes after each step, for the trail.
    pub fn note_step(&mut self, tick: u64, probe: &Probe) {
        let places = &mut self.overlays.places;
        match probe.step.sighting.flatten() {
            Some((_, position)) => _ = places.insert(tick, position),
            None => _ = places.remove(&tick),
        }
        if places.len() as u64 > 8 * TRAIL {
            places.retain(|other, _| other.abs_diff(tick) <= 2 * TRAIL);
        }
    }

    /// What a list that it has drawn into is to be rendered with, if not the game's own.
    pub fn assets(&self, game: &Assets) -> Option<Assets> {
        let (_, painter) = self.gui.as_ref().filter(|_| self.is_open || self.notice.is_some())?;
        let mut assets = game.clone();
        painter.add_glyphs_to(&mut assets);
        Some(assets)
    }

    /// Draws over a frame of the game.
    pub fn draw(&mut self, run: &Run, probe: &Probe, list: &mut DrawList) {
        self.notice.take_if(|notice| notice.until.is_some_and(|until| now() > until));
        let screen = list.screen();
        (self.is_live, self.scale) = (run.is_live, Some(screen.scale_factor()));
        if !self.is_open && self.notice.is_none() {
            return;
        }
        let was_chosen = self.chosen;
        if self.is_open {
            if self.pick.take().is_some() {
                self.chosen =
                    probe.scenes.iter().rev().find_map(|it| Some((it.serial, it.picked?)));
            }
            self.graphs.sample(run, &probe.step);
            self.overlays.draw(probe, run.tick, list);
        }
        let (context, mut painter) =
            self.gui.take().unwrap_or_else(|| (context(), Painter::default()));
        let input = self.input(screen);
        let output = context.run_ui(input, |ui| self.lay_out(ui, run, probe, screen));
        painter.update_glyphs(output.textures_delta);
        painter.paint(
            &context.tessellate(output.shapes, output.pixels_per_point),
            list.overlay_window(),
        );
        self.gui = Some((context, painter));
        if self.chosen != was_chosen {
            self.overlays.places.clear();
            self.commands.push(Command::Trace);
        }
    }

    fn input(&mut self, screen: Screen) -> RawInput {
        let size = screen.physical_size().as_vec2() / screen.scale_factor();
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into())),
            max_texture_side: Some(2048),
            time: Some(now().as_secs_f64()),
            events: self.events.take_for_frame(),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(screen.scale_factor());
        input
    }

    fn lay_out(&mut self, ui: &mut egui::Ui, run: &Run, probe: &Probe, screen: Screen) {
        if self.is_open {
            let Self { panels, lanes, chosen, overlays, graphs, commands, camera, .. } = self;
            let mut shown =
                panels::Shown { run, probe, lanes, graphs, chosen, overlays, camera, commands };
            panels.show(ui, &mut shown);
            self.game_area = Some(ui.available_rect_before_wrap());
            if !run.is_live || run.playing.motion != Motion::Forwards || !run.can_rewind {
                self.use_game_area(ui, probe, screen);
            }
        }
        let area = self.game_area.filter(|_| self.is_open).unwrap_or(ui.max_rect());
        self.notice.take_if(|notice| notice.show(ui.ctx(), area));
    }

    /// A click picks, a drag moves the camera, and the wheel zooms it.
    fn use_game_area(&mut self, ui: &mut egui::Ui, probe: &Probe, screen: Screen) {
        let area = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::click_and_drag());
        let logical = |at: egui::Pos2| screen.to_logical(vec2(at.x, at.y) * screen.scale_factor());
        let Some(at) = area.interact_pointer_pos().or(area.hover_pos()) else { return };
        if area.clicked() {
            self.pick = Some(logical(at));
        }
        if let Some(view) = probe.scenes.first().and_then(|scene| scene.views.first()) {
            let world = |at| view.screen_to_world(logical(at), screen);
            self.camera.0 += world(at - area.drag_delta()) - world(at);
        }
        if area.hovered() {
            let scrolled = ui.input(|input| input.smooth_scroll_delta().y);
            self.camera.1 = (self.camera.1 + scrolled / 300.0).clamp(-5.0, 5.0);
        }
    }
}

/// While the player plays, every key but one is the game's.
fn shortcut(key: Key, motion: Motion, is_playing: bool) -> Option<Command> {
    let toggled = if motion == Motion::Paused { Motion::Forwards } else { Motion::Paused };
    Some(match key {
        Key::F8 => Command::Move(toggled),
        _ if is_playing => return None,
        Key::Space => Command::Move(toggled),
        Key::Backspace => Command::Move(Motion::Backwards),
        Key::Left | Key::Right => Command::Step { is_forwards: key == Key::Right },
        Key::Home => Command::Seek(0),
        Key::End => Command::Seek(u64::MAX),
        Key::Enter => Command::TakeOver,
        _ => return None,
    })
}

fn context() -> egui::Context {
    let mut fonts = FontDefinitions::empty();
    for (family, name, bytes) in [
        (FontFamily::Proportional, "sans", dejavu::sans::regular()),
        (FontFamily::Monospace, "mono", dejavu::sans_mono::regular()),
    ] {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, vec![name.into()]);
    }
    let context = egui::Context::default();
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.values_mut().for_each(|font| font.size = 11.5);
        style.visuals.weak_text_alpha = 0.85;
        (style.animation_time, style.interaction.selectable_labels) = (0.0, false);
    });
    context
}
