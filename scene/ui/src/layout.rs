//! Where each widget is. It is worked out with taffy, and again only when that could change.

use crate::tree::{Kind, Node, RootLook, Tree};
use crate::{Theme, Ui, dialogue, prompt};
use bluetick_render::{Assets, Rect, Screen, Text};
use glam::{Vec2, vec2};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use taffy::prelude::{
    AlignSelf, AvailableSpace, Display, FlexDirection, Size, Style, TaffyMaxContent, TaffyTree, fr,
    length,
};

/// In the theme's units, from the viewport's top left.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    key: u64,
    /// Logical pixels to a unit.
    pub scale: f32,
    pub viewport: Rect,
    pub is_mirrored: bool,
    pub areas: Vec<Rect>,
    /// Those of each dialogue box.
    pages: Vec<(usize, Vec<Range<usize>>)>,
}

/// Drawing may not change a game, but can fill this in.
#[derive(Debug, Default)]
pub(crate) struct LayoutCache(Mutex<Option<Arc<Layout>>>);

impl Clone for LayoutCache {
    fn clone(&self) -> Self {
        Self(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone().into())
    }
}

impl LayoutCache {
    pub fn get(&self, ui: &Ui, assets: &Assets, screen: Screen) -> Arc<Layout> {
        let is_mirrored = ui.translations.as_ref().is_some_and(|it| it.is_right_to_left());
        let measurer = Measurer { tree: &ui.tree, theme: &ui.theme, assets, is_mirrored };
        let viewport = ui.viewport.area(screen);
        let (key, mut kept) = (
            measurer.key(viewport, screen.scale()),
            self.0.lock().unwrap_or_else(PoisonError::into_inner),
        );
        kept.take_if(|old| old.key != key);
        kept.get_or_insert_with(|| Layout { key, ..measurer.lay_out(viewport, screen) }.into())
            .clone()
    }
}

impl Layout {
    pub fn to_units(&self, point: Vec2) -> Vec2 {
        (point - self.viewport.min()) / self.scale
    }

    pub fn to_screen(&self, area: Rect) -> Rect {
        Rect::from_corners(area.min() * self.scale, area.max() * self.scale)
            .moved_by(self.viewport.min())
    }

    pub fn in_reading_order(&self, share: f32) -> f32 {
        if self.is_mirrored { 1.0 - share } else { share }
    }

    /// The part of an area between two distances from the side that reading starts at.
    pub fn span(&self, area: Rect, from: f32, to: f32) -> Rect {
        let x = |distance: f32| {
            if self.is_mirrored { area.max().x - distance } else { area.min().x + distance }
        };
        Rect::from_corners(area.min().with_x(x(from)), area.max().with_x(x(to)))
    }

    /// Where a widget with a label has its value.
    pub fn control(&self, theme: &Theme, area: Rect) -> Rect {
        let end = area.size().x - theme.inset();
        self.span(area, end - theme.control_width(), end)
    }

    /// What the middle of a slider's knob runs along.
    pub fn track(&self, theme: &Theme, area: Rect) -> Rect {
        let control = self.control(theme, area);
        Rect::centered(control.center(), control.size() - vec2(theme.row_height * 0.5, 0.0))
    }

    pub fn scroll_bar(&self, theme: &Theme, area: Rect) -> Rect {
        self.span(area, area.size().x - theme.gap * 1.5, area.size().x)
    }

    fn pages_of(&self, index: usize) -> &[Range<usize>] {
        self.pages.iter().find(|it| it.0 == index).map_or(&[], |it| &it.1)
    }

    pub fn page_count(&self, index: usize) -> usize {
        self.pages_of(index).len()
    }

    pub fn page<'a>(&self, index: usize, speech: &'a str, page: usize) -> &'a str {
        self.pages_of(index)
            .iter()
            .take(page + 1)
            .next_back()
            .and_then(|it| speech.get(it.clone()))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
struct Measurer<'a> {
    tree: &'a Tree,
    theme: &'a Theme,
    assets: &'a Assets,
    is_mirrored: bool,
}

impl Measurer<'_> {
    /// A hash of all that the layout depends on. A list's rows and most values are no part of it.
    fn key(&self, viewport: Rect, scale: f32) -> u64 {
        let (
            Theme { screen_height, width, row_height, gap, padding, is_pixel_art, .. },
            mut hasher,
        ) = (*self.theme, DefaultHasher::new());
        // These tell of another font, whether it is the theme or the asset that changed.
        let samples =
            [self.text("Sample"), self.title("Sample")].map(|it| self.assets.measure(&it));
        let vectors = [
            viewport.min(),
            viewport.max(),
            samples[0],
            samples[1],
            vec2(scale, screen_height),
            vec2(width, row_height),
            vec2(gap, padding),
        ];
        (vectors.map(|it| it.to_array().map(f32::to_bits)), self.is_mirrored, is_pixel_art)
            .hash(&mut hasher);
        for node in &self.tree.nodes {
            let shape = match node.kind {
                Kind::Root { anchor, look } => anchor.extend(look as u8 as f32),
                Kind::Picture(_, size) => size.extend(0.0),
                Kind::Grid(columns) => glam::Vec3::splat(columns.into()),
                Kind::List(list) => glam::Vec3::splat(list.rows as f32),
                _ => glam::Vec3::ZERO,
            };
            (
                std::mem::discriminant(&node.kind),
                node.parent,
                shape.to_array().map(f32::to_bits),
                self.tree.label(node),
            )
                .hash(&mut hasher);
            if matches!(node.kind, Kind::Tabs(_) | Kind::Dialogue(_) | Kind::Prompt(_)) {
                self.tree.values(node).for_each(|text| text.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    fn text<'a>(&self, words: &'a str) -> Text<'a> {
        Text::new(words).font(self.theme.font).size(self.theme.font_size)
    }

    fn title<'a>(&self, words: &'a str) -> Text<'a> {
        Text::new(words).font(self.theme.title_font).size(self.theme.title_size)
    }

    fn lay_out(&self, viewport: Rect, screen: Screen) -> Layout {
        let (theme, nodes, is_mirrored) = (self.theme, &self.tree.nodes, self.is_mirrored);
        let mut scale = screen.size().y / theme.screen_height;
        let room = (viewport.size().x / scale - 2.0 * theme.padding)
            .max(theme.width + 2.0 * theme.padding);
        let mut areas = self.sizes(room).unwrap_or_else(|_| vec![Rect::default(); nodes.len()]);

        // What would not fit is made smaller.
        let roots = || nodes.iter().enumerate().filter(|(index, node)| node.parent == *index);
        let needed = roots()
            .map(|(index, _)| areas[index].size() + theme.padding)
            .fold(Vec2::ONE, Vec2::max);
        scale = scale.min((viewport.size() / needed).min_element());
        if theme.is_pixel_art && scale * screen.scale() >= 1.0 {
            scale = (scale * screen.scale() + 1e-3).floor() / screen.scale();
        }
        let whole = viewport.size() / scale;
        for (index, node) in nodes.iter().enumerate() {
            let (own, outer) = (areas[index], areas[node.parent]);
            let corner = if let Kind::Root { anchor, .. } = node.kind {
                let margin = ((whole - own.size()) * 0.5).min(Vec2::splat(theme.padding));
                (margin + (whole - own.size() - 2.0 * margin) * anchor).round()
            } else {
                outer.min()
                    + own.min().with_x(if is_mirrored {
                        outer.size().x - own.max().x
                    } else {
                        own.min().x
                    })
            };
            areas[index] = Rect::from_corners(corner, corner + own.size());
        }
        let speeches =
            nodes.iter().enumerate().filter(|(_, node)| matches!(node.kind, Kind::Dialogue(_)));
        let pages = speeches.map(|(index, node)| {
            let speech = self.tree.values(node).next().unwrap_or_default();
            (
                index,
                dialogue::pages(
                    speech,
                    theme,
                    self.assets,
                    areas[index].size().x - 2.0 * theme.padding,
                ),
            )
        });
        Layout { key: 0, scale, viewport, is_mirrored, pages: pages.collect(), areas }
    }

    /// Each node's area, from its parent's top left.
    fn sizes(&self, room: f32) -> taffy::TaffyResult<Vec<Rect>> {
        let (mut taffy, mut ids) = (TaffyTree::<&Node>::new(), Vec::new());
        for (index, node) in self.tree.nodes.iter().enumerate() {
            ids.push(taffy.new_leaf_with_context(self.style(node), node)?);
            if node.parent != index {
                taffy.add_child(ids[node.parent], ids[index])?;
            }
        }
        for (index, _) in
            self.tree.nodes.iter().enumerate().filter(|(index, node)| node.parent == *index)
        {
            taffy.compute_layout_with_measure(
                ids[index],
                Size::MAX_CONTENT,
                |inputs, _, node, style| {
                    let measure = |known: Size<Option<f32>>, _: Size<AvailableSpace>| {
                        let size = node
                            .map_or(Vec2::ZERO, |node| self.size(node, known.width, room))
                            .ceil();
                        Size { width: size.x, height: size.y }
                    };
                    taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
                },
            )?;
        }
        let area = |it: &taffy::Layout| {
            Rect::new(it.location.x, it.location.y, it.size.width, it.size.height)
        };
        ids.into_iter().map(|id| taffy.layout(id).map(area)).collect()
    }

    fn style(&self, node: &Node) -> Style {
        let (theme, is_in_row) = (self.theme, self.tree.nodes[node.parent].kind == Kind::Row);
        let grows = is_in_row && !matches!(node.kind, Kind::Picture(..));
        let mut style = Style {
            flex_direction: FlexDirection::Column,
            gap: length(theme.gap),
            flex_grow: grows.into(),
            flex_shrink: 0.0,
            align_self: self.side(node),
            ..Style::default()
        };
        match node.kind {
            Kind::Root { look: RootLook::Panel | RootLook::Dialog, .. } => {
                (style.padding, style.min_size.width) =
                    (length(theme.padding), length(theme.width + 2.0 * theme.padding));
            }
            Kind::Row => style.flex_direction = FlexDirection::Row,
            Kind::Grid(columns) => {
                (style.display, style.grid_template_columns) =
                    (Display::Grid, vec![fr(1.0); columns.into()])
            }
            Kind::Title if self.tree.label(node).is_empty() => style.display = Display::None,
            _ => {}
        }
        style
    }

    /// What a HUD only shows keeps to its anchor's side, so that it stays put as a wider line comes.
    fn side(&self, node: &Node) -> Option<AlignSelf> {
        let across = match self.tree.nodes[node.parent].kind {
            _ if node.kind == Kind::Answers => return Some(AlignSelf::END),
            Kind::Root { anchor, look: RootLook::Bare } if node.kind.is_passive() => anchor.x,
            _ => return None,
        };
        Some(match if self.is_mirrored { 1.0 - across } else { across } {
            ..0.25 => AlignSelf::START,
            ..=0.75 => AlignSelf::CENTER,
            _ => AlignSelf::END,
        })
    }

    fn size(&self, node: &Node, width: Option<f32>, room: f32) -> Vec2 {
        let (theme, label, measure) =
            (self.theme, self.tree.label(node), |text: Text| self.assets.measure(&text));
        let (inset, row) = (theme.inset(), theme.row_height);
        let (text_width, wrap) = (
            |words| measure(self.text(words)).x + 2.0 * inset,
            width.unwrap_or((1.4 * theme.width).min(room - 2.0 * theme.padding)),
        );
        match node.kind {
            Kind::Root { .. } | Kind::Row | Kind::Column | Kind::Grid(_) | Kind::Answers => {
                Vec2::ZERO
            }
            Kind::Title => measure(self.title(label).wrap(wrap)) + vec2(0.0, 2.0 * theme.gap),
            Kind::Label => measure(self.text(label).wrap(wrap)) + vec2(0.0, 2.0 * theme.gap),
            Kind::Picture(_, size) => size.max(Vec2::ZERO),
            Kind::Prompt(button) => {
                let name = self.tree.values(node).next().unwrap_or_default();
                vec2(
                    prompt::width(button, name, theme, self.assets) + text_width(label) - inset,
                    row * 0.8,
                )
            }
            Kind::Button => vec2(text_width(label), row),
            Kind::PictureButton(_) => vec2(
                (text_width(label) - inset).max(1.6 * row),
                if label.is_empty() { 1.6 * row } else { 2.1 * row },
            ),
            Kind::Toggle(_) => vec2(text_width(label) + inset + 1.1 * row, row),
            Kind::Progress(_) if label.is_empty() => vec2(theme.control_width(), 0.5 * row),
            Kind::Progress(_) | Kind::Slider(_) | Kind::Choice | Kind::Field { .. } => {
                vec2(text_width(label) + inset + theme.control_width(), row)
            }
            Kind::Tabs(_) => vec2(
                self.tree.values(node).map(text_width).fold(0.0, f32::max)
                    * self.tree.values(node).len() as f32,
                row,
            ),
            Kind::List(list) => vec2(1.2 * theme.width, list.rows as f32 * (0.85 * row).round()),
            Kind::Dialogue(_) => {
                let lines = dialogue::LINES + if label.is_empty() { 0.0 } else { 1.0 };
                vec2(
                    room.min(2.4 * theme.width),
                    measure(self.text("")).y * (lines * 1.2 - 0.2) + 2.0 * theme.padding,
                )
            }
        }
    }
}
