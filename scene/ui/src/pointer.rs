//! The mouse, or a finger.

use crate::layout::Layout;
use crate::tree::{Id, Kind};
use crate::{LayoutAnswer, MenuHost, Ui};
use bluetick_input::MouseButton;
use glam::Vec2;

/// An answer's places are in these parts of a slider, a scroll bar or a row.
const PARTS: f32 = 1000.0;
/// How far a list is dragged, in those, before it scrolls in place of being clicked.
const SLACK: i32 = 400;

// Where in a widget an answer says that the pointer is.
const BODY: i32 = 0;
/// A slider's track, or a list's scroll bar.
const TRACK: i32 = 1;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    mouse: Vec2,
    grab: Option<Grab>,
    /// Notches of the wheel that have yet to make a row.
    wheel: f32,
}

/// The widget that a press began on.
#[derive(Clone, Copy, Debug)]
struct Grab {
    id: Id,
    place: i32,
    zone: i32,
    first_row: usize,
    is_drag: bool,
}

impl Pointer {
    pub fn resting_at(mouse: Vec2) -> Self {
        Self { mouse, ..Self::default() }
    }

    pub fn is_pressing(&self, id: Id) -> bool {
        self.grab.is_some_and(|grab| grab.id == id && !grab.is_drag)
    }
}

impl Ui {
    /// Says whether the focus or a selection moved.
    pub(crate) fn read_pointer(&mut self, ctx: &mut impl MenuHost) -> bool {
        let (input, left) = (ctx.input(), MouseButton::Left);
        let mouse = input.mouse_position();
        let mouse_moved = std::mem::replace(&mut self.pointer.mouse, mouse) != mouse;
        let (position, has_moved, [pressed, held, released]) = match input.touches().next() {
            Some(it) => (
                it.position(),
                it.motion() != Vec2::ZERO,
                [it.pressed(), it.held(), it.released() && !it.cancelled()],
            ),
            None => {
                (mouse, mouse_moved, [input.pressed(left), input.held(left), input.released(left)])
            }
        };
        let (wheel, grab) =
            (input.wheel().y, self.pointer.grab.take().filter(|_| !pressed && (held || released)));
        self.pointer.grab = grab.filter(|_| held);
        if !(has_moved || pressed || released || wheel != 0.0) {
            return false;
        }

        let grabbed = grab.and_then(|grab| {
            Some((self.tree.focusable().find(|(_, it)| it.id == grab.id)?.0, grab.zone))
        });
        let [under, place, zone] =
            ctx.ask_layout(&|step| self.hit(&self.layout_in(step), position, grabbed));
        let index = grabbed.map_or(under as usize, |(index, _)| index);
        let Some((_, node)) = self.tree.focusable().find(|&(it, _)| it == index) else {
            return false;
        };
        let (id, kind, is_click) = (
            node.id,
            node.kind,
            released && grab.is_some_and(|it| !it.is_drag) && under as usize == index,
        );
        if pressed {
            let first_row = if let Kind::List(list) = kind { list.first } else { 0 };
            self.pointer.grab = Some(Grab { id, place, zone, first_row, is_drag: zone == TRACK });
        }
        let (mut has_changed, is_down) = (self.set_focus(index), pressed || grabbed.is_some());
        let (intent, share) = (&mut self.intent, (place as f32 / PARTS).clamp(0.0, 1.0));
        match kind {
            Kind::Slider(_) => intent.share = (is_down && zone == TRACK).then_some(share),
            Kind::Choice if is_click => (intent.step, has_changed) = (place.signum(), true),
            Kind::Tabs(_) if is_click => {
                (intent.part, has_changed) = (usize::try_from(place).ok(), true)
            }
            Kind::Choice | Kind::Tabs(_) | Kind::Field { .. } => {}
            Kind::List(list) => {
                self.pointer.wheel += wheel;
                let notches = self.pointer.wheel.trunc();
                self.pointer.wheel -= notches;
                let dragged = self
                    .pointer
                    .grab
                    .as_mut()
                    .filter(|it| it.is_drag || it.place.abs_diff(place) > SLACK as u32);
                if let Some(grab) = dragged {
                    let rows = ((grab.place as f32 - place as f32) / PARTS).round();
                    let by_bar = (share * list.count.saturating_sub(list.rows) as f32).round();
                    (grab.is_drag, intent.scroll) = (
                        true,
                        Some(if zone == TRACK { by_bar } else { grab.first_row as f32 + rows }
                            as usize),
                    );
                } else if notches != 0.0 {
                    intent.scroll = Some(list.first.saturating_add_signed(-notches as isize));
                } else if zone == BODY && grab.is_none_or(|it| !it.is_drag) {
                    intent.part = Some(list.first + (place as f32 / PARTS) as usize)
                        .filter(|&row| row < list.count);
                    has_changed |= intent.part.is_some_and(|row| row != list.selected);
                    intent.confirms = is_click && intent.part.is_some();
                }
            }
            _ => intent.confirms = is_click,
        }
        has_changed
    }

    /// The widget under a point, or -1, and then a place and a zone in that or in the one that is held.
    fn hit(&self, layout: &Layout, point: Vec2, grabbed: Option<(usize, i32)>) -> LayoutAnswer {
        let (point, theme) = (layout.to_units(point), &self.theme);
        let under = self
            .tree
            .focusable()
            .filter(|&(index, _)| layout.areas[index].contains(point))
            .last()
            .map(|it| it.0);
        let Some(index) = grabbed.map(|it| it.0).or(under) else { return [-1, 0, BODY] };
        let (node, area) = (&self.tree.nodes[index], layout.areas[index]);
        let (share, control) = (
            |it: bluetick_render::Rect| (point - it.min()) / it.size(),
            layout.control(theme, area),
        );
        let is_on = |track: bluetick_render::Rect| {
            grabbed.map_or(track.contains(point), |(_, zone)| zone == TRACK)
        };
        let (place, zone) = match node.kind {
            Kind::Slider(_) if is_on(control.grown(theme.inset())) => {
                (share(layout.track(theme, area)).x * PARTS, TRACK)
            }
            Kind::Choice => {
                (if (-0.1..0.4).contains(&share(control).x) { -1.0 } else { 1.0 }, BODY)
            }
            Kind::Tabs(_) => {
                (layout.in_reading_order(share(area).x) * self.tree.values(node).len() as f32, BODY)
            }
            Kind::List(list)
                if list.count > list.rows
                    && is_on(layout.scroll_bar(theme, area).grown(theme.gap)) =>
            {
                ((share(area).y * 1.1 - 0.05) * PARTS, TRACK)
            }
            Kind::List(list) => (share(area).y * list.rows as f32 * PARTS, BODY),
            _ => (0.0, BODY),
        };
        [under.map_or(-1, |index| index as i32), place as i32, zone]
    }
}
