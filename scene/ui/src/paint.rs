//! Draws the widgets.

use crate::layout::Layout;
use crate::tree::{Kind, ListState, Node, RootLook, Speech, Stage};
use crate::{Theme, Ui, dialogue, prompt};
use bluetick_render::{Align, Camera, Color, Paint, Rect, Sprite, Text, View};
use bluetick_scene::Frame;
use glam::{Vec2, vec2};

impl Ui {
    /// Draws what the last step added, over whatever has been drawn. It keeps off the pixel grid.
    pub fn draw(&self, frame: &mut Frame) {
        let (layout, focused) =
            (self.layout(frame.assets(), frame.screen()), self.focused().map(|it| it.0));
        if let Some(label) = self.focus() {
            frame.note_focus(label);
        }
        frame.sharp(|frame| {
            frame.world(View::new(self.viewport, Camera::default().with_zoom(layout.scale)));
            // A dialog goes on top, whenever it was added.
            for is_in_dialog in [false, true] {
                for (index, node) in self
                    .tree
                    .nodes
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.is_in_dialog == is_in_dialog)
                {
                    let (has_focus, theme) = (focused == Some(index), &self.theme);
                    Painter {
                        frame,
                        ui: self,
                        theme,
                        layout: &layout,
                        node,
                        area: layout.areas[index],
                        has_focus,
                    }
                    .node(index);
                }
            }
        });
    }
}

struct Painter<'a, 'frame> {
    frame: &'a mut Frame<'frame>,
    ui: &'a Ui,
    theme: &'a Theme,
    layout: &'a Layout,
    node: &'a Node,
    area: Rect,
    has_focus: bool,
}

impl<'a> Painter<'a, '_> {
    fn node(&mut self, index: usize) {
        let Self { theme, layout, node, area, ui, .. } = *self;
        let (label, mut values, control) =
            (ui.tree.label(node), ui.tree.values(node), layout.control(theme, area));
        match node.kind {
            Kind::Root { look: RootLook::Bare, .. } => {}
            Kind::Row | Kind::Column | Kind::Grid(_) | Kind::Answers => {}
            Kind::Root { .. } => {
                self.frame.rect(
                    Rect::from_corners(Vec2::ZERO, layout.viewport.size() / layout.scale)
                        .grown(1.0),
                    theme.backdrop,
                );
                theme.paint(self.frame, theme.panel, area);
            }
            Kind::Title => {
                let title = Text::new(label)
                    .font(theme.title_font)
                    .size(theme.title_size)
                    .wrap(area.size().x + 1.0);
                self.frame.draw(
                    title
                        .align(Align::Center)
                        .at(area.min().with_x(area.center().x))
                        .color(theme.accent),
                );
            }
            Kind::Label => self
                .frame
                .draw(self.text(label).wrap(area.size().x + 1.0).centered().at(area.center())),
            Kind::Picture(sprite, size) => {
                self.picture(sprite, Rect::centered(area.center(), size))
            }
            Kind::Prompt(button) => {
                let name = values.next().unwrap_or_default();
                let width = prompt::width(button, name, theme, self.frame.assets());
                prompt::paint(self.frame, theme, button, name, layout.span(area, 0.0, width));
                self.line(
                    self.text(label),
                    layout.span(area, width + theme.inset() * 0.5, area.size().x),
                    0.0,
                );
            }
            Kind::Progress(share) if label.is_empty() => self.bar(area, share, 0.35),
            Kind::Progress(share) => {
                self.line(self.text(label), layout.span(area, theme.inset(), area.size().x), 0.0);
                self.bar(control, share, 0.35);
            }
            Kind::Button => {
                self.background(area, self.has_focus);
                self.line(self.text(label), area, 0.5);
            }
            Kind::PictureButton(sprite) => {
                self.background(area, self.has_focus);
                let side = 1.6 * theme.row_height;
                self.picture(
                    sprite,
                    Rect::centered(
                        vec2(area.center().x, area.min().y + side * 0.5),
                        Vec2::splat(side * 0.65),
                    ),
                );
                self.line(
                    self.text(label).size(theme.font_size * 0.8),
                    Rect::from_corners(area.min() + vec2(0.0, side * 0.85), area.max()),
                    0.5,
                );
            }
            Kind::Toggle(is_on) => self.labelled(label).toggle(is_on),
            Kind::Slider(share) => {
                let track = layout.track(theme, area);
                self.labelled(label).bar(track.grown(theme.row_height * 0.1), share, 0.2);
                self.knob(
                    vec2(track.min().x + track.size().x * share, track.center().y),
                    theme.text,
                );
            }
            Kind::Choice => {
                let (arrow, color) = (theme.row_height * 0.14, self.ink(self.has_focus));
                self.labelled(label);
                for way in [Vec2::NEG_X, Vec2::X] {
                    self.arrow(
                        control.center() + way * (control.size().x * 0.5 - arrow),
                        way,
                        color,
                    );
                }
                self.line(
                    self.text(values.next().unwrap_or_default()),
                    control.grown(-3.0 * arrow),
                    0.5,
                );
            }
            Kind::Field { is_spelling } => self
                .labelled(label)
                .field([(); 3].map(|()| values.next().unwrap_or_default()), is_spelling),
            Kind::Tabs(chosen) => self.tabs(chosen, values),
            Kind::List(list) => self.list(list, values),
            Kind::Dialogue(speech) => self.dialogue(
                label,
                layout.page(index, values.next().unwrap_or_default(), speech.page),
                speech,
            ),
        }
    }

    fn ink(&self, is_bright: bool) -> Color {
        self.dimmed(if is_bright { self.theme.accent } else { self.theme.text })
    }

    fn dimmed(&self, color: Color) -> Color {
        if self.node.is_enabled { color } else { color.faded(0.35) }
    }

    fn text<'t>(&self, words: &'t str) -> Text<'t> {
        Text::new(words)
            .font(self.theme.font)
            .size(self.theme.font_size)
            .color(self.ink(self.has_focus))
    }

    /// Draws a line `along` an area in reading order, from 0 to 1. One too long is made smaller.
    fn line(&mut self, text: Text, area: Rect, along: f32) {
        let (along, width) =
            (self.layout.in_reading_order(along), self.frame.assets().measure(&text).x);
        let text = if width > area.size().x {
            text.size(self.theme.font_size * area.size().x / width)
        } else {
            text
        };
        self.frame
            .draw(text.origin(vec2(along, 0.5)).at(area.min() + area.size() * vec2(along, 0.5)));
    }

    fn background(&mut self, area: Rect, has_focus: bool) {
        let sunk = if self.ui.pointer.is_pressing(self.node.id) && has_focus {
            -self.theme.border_width
        } else {
            0.0
        };
        self.theme.paint(
            self.frame,
            if has_focus { self.theme.focused } else { self.theme.widget },
            area.grown(sunk),
        );
    }

    fn labelled(&mut self, label: &str) -> &mut Self {
        self.background(self.area, self.has_focus);
        self.line(
            self.text(label),
            self.layout.span(self.area, self.theme.inset(), self.area.size().x),
            0.0,
        );
        self
    }

    fn picture(&mut self, sprite: Sprite, area: Rect) {
        let own = sprite.natural_size(self.frame.assets()).unwrap_or(area.size());
        self.frame.draw(
            sprite
                .origin(Vec2::splat(0.5))
                .at(area.center())
                .size(own * (area.size() / own).min_element()),
        );
    }

    fn bar(&mut self, area: Rect, share: f32, thickness: f32) {
        let area =
            Rect::centered(area.center(), area.size().with_y(self.theme.row_height * thickness));
        let (filled, color) = (
            Rect::from_corners(area.min(), area.min() + area.size() * vec2(share, 1.0)),
            self.ink(true),
        );
        self.theme.fill(self.frame, area, self.theme.track, area.size().y);
        self.frame.clipped(filled, |frame| self.theme.fill(frame, area, color, area.size().y));
    }

    fn knob(&mut self, center: Vec2, color: Color) {
        let (side, color) = (self.theme.row_height * 0.45, self.dimmed(color));
        self.theme.fill(self.frame, Rect::centered(center, Vec2::splat(side)), color, side);
    }

    fn arrow(&mut self, center: Vec2, way: Vec2, color: Color) {
        let size = self.theme.row_height * 0.14;
        self.frame.polygon(
            &[way * 0.8, way.perp() - way * 0.5, -way.perp() - way * 0.5]
                .map(|it| center + it * size),
            color,
        );
    }

    fn toggle(&mut self, is_on: bool) {
        let (theme, row, end) =
            (self.theme, self.theme.row_height, self.area.size().x - self.theme.inset());
        let switch = Rect::centered(
            self.layout.span(self.area, end - 1.1 * row, end).center(),
            vec2(1.1, 0.6) * row,
        );
        let color = if is_on { self.ink(true) } else { theme.track };
        theme.fill(self.frame, switch, color, row);
        let (side, color) = if is_on { (0.25, theme.track) } else { (-0.25, theme.text) };
        self.knob(switch.center() + vec2(side * row, 0.0), color);
    }

    /// The parts are drawn as one text, so that it is shaped and ordered as one.
    fn field(&mut self, [before, composed, after]: [&'a str; 3], is_spelling: bool) {
        let (theme, control) = (self.theme, self.layout.control(self.theme, self.area));
        let well =
            Rect::centered(control.center(), control.size() - vec2(0.0, theme.row_height * 0.25));
        theme.fill(self.frame, well, theme.track, theme.radius * 0.5);
        let (inside, whole) = (
            Rect::centered(well.center(), well.size() - vec2(theme.inset(), 0.0)),
            self.ui.tree.joined_values(self.node),
        );
        let width = |words: &str| self.frame.assets().measure(&self.text(words)).x;
        let (start, caret) = (width(before), width(&whole[..whole.len() - after.len()]));
        let is_backwards = bluetick_render::Text::new(whole).is_right_to_left();
        let shift = if self.has_focus { (caret - inside.size().x).max(0.0) } else { 0.0 };
        let x = |distance: f32| {
            if is_backwards {
                inside.max().x - distance + shift
            } else {
                inside.min().x + distance - shift
            }
        };

        let text = self
            .text(whole)
            .color(self.ink(false))
            .origin(vec2(is_backwards.into(), 0.5))
            .at(vec2(x(0.0), inside.center().y));
        let (half, line, is_lit) =
            (theme.font_size * 0.55, theme.border_width, self.frame.time() % 1.0 < 0.6);
        let at = |distance, y: f32| vec2(x(distance), inside.center().y + y);
        self.frame.clipped(well, |frame| {
            frame.draw(text);
            if !composed.is_empty() || is_spelling {
                frame.line(
                    at(if is_spelling { (caret - half).max(0.0) } else { start }, half),
                    at(caret.max(half), half),
                    line,
                    theme.accent,
                );
            } else if self.has_focus && is_lit {
                frame.line(at(caret, -half), at(caret, half), line, theme.accent);
            }
        });
    }

    fn tabs(&mut self, chosen: usize, names: impl ExactSizeIterator<Item = &'a str>) {
        let (theme, width) = (self.theme, self.area.size().x / names.len() as f32);
        theme.fill(self.frame, self.area, theme.track, theme.radius);
        for (index, name) in names.enumerate() {
            let tab = self.layout.span(
                self.area,
                (index as f32 * width).round(),
                ((index + 1) as f32 * width).round(),
            );
            if index == chosen {
                self.background(tab, self.has_focus);
            }
            self.line(
                self.text(name).color(if index == chosen {
                    self.ink(true)
                } else {
                    self.ink(false).faded(0.6)
                }),
                tab,
                0.5,
            );
        }
    }

    fn list(
        &mut self,
        ListState { first, selected, count, rows }: ListState,
        labels: impl Iterator<Item = &'a str>,
    ) {
        let (theme, area, bar) =
            (self.theme, self.area, self.layout.scroll_bar(self.theme, self.area));
        let body = self.layout.span(
            area,
            0.0,
            area.size().x - if count > rows { bar.size().x + theme.gap } else { 0.0 },
        );
        theme.fill(self.frame, body, theme.track, theme.radius);
        for (place, label) in labels.enumerate() {
            let (height, is_selected) = (area.size().y / rows as f32, first + place == selected);
            let row = Rect::new(
                body.min().x,
                body.min().y + place as f32 * height,
                body.size().x,
                height,
            );
            if is_selected {
                self.background(row, self.has_focus);
            }
            let (end, color) =
                (row.size().x - theme.inset(), self.ink(is_selected && self.has_focus));
            let (name, value) = label.split_once('\t').unwrap_or((label, ""));
            let taken = self.frame.assets().measure(&self.text(value)).x.min(end * 0.5);
            self.line(
                self.text(name).color(color),
                self.layout.span(row, theme.inset(), end - taken - theme.gap),
                0.0,
            );
            self.line(
                self.text(value).color(self.ink(true)),
                self.layout.span(row, end - taken - 0.5, end),
                1.0,
            );
        }
        if count > rows {
            let length = (bar.size().y * rows as f32 / count as f32).max(theme.row_height * 0.6);
            let top = bar.min().y + (bar.size().y - length) * first as f32 / (count - rows) as f32;
            theme.fill(self.frame, bar, theme.track, theme.radius);
            theme.fill(
                self.frame,
                Rect::new(bar.min().x, top, bar.size().x, length),
                theme.text.lerp(theme.track, 0.4),
                theme.radius,
            );
        }
    }

    fn dialogue(&mut self, speaker: &str, page: &str, speech: Speech) {
        let (theme, inside) = (self.theme, self.area.grown(-self.theme.padding));
        theme.paint(self.frame, theme.panel, self.area);
        let (align, x) = if self.layout.is_mirrored {
            (Align::Right, inside.max().x)
        } else {
            (Align::Left, inside.min().x)
        };
        let drop = if speaker.is_empty() {
            0.0
        } else {
            self.frame.assets().measure(&self.text("")).y * 1.2
        };
        self.frame
            .draw(self.text(speaker).color(theme.accent).align(align).at(inside.min().with_x(x)));
        let text = dialogue::text(theme, page, inside.size().x)
            .color(theme.text)
            .align(align)
            .at(vec2(x, inside.min().y + drop));
        let letters = speech.letters as usize;
        self.frame.draw(text.reveal(letters));
        if letters >= text.letter_count() && speech.stage == Stage::Speaking {
            let corner = self.layout.span(
                self.area,
                self.area.size().x - theme.padding,
                self.area.size().x - theme.padding,
            );
            let bob = if self.frame.time() % 1.0 < 0.5 { 0.0 } else { theme.border_width };
            self.arrow(corner.max() - vec2(0.0, theme.padding * 0.8 + bob), Vec2::Y, theme.accent);
        }
    }
}
