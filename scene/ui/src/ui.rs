//! A menu's state, and how a step's input becomes an intent for one widget.

use crate::controls::{Listener, Repeat};
use crate::field::Typing;
use crate::focus::Focus;
use crate::layout::{Layout, LayoutCache};
use crate::pointer::Pointer;
use crate::tree::{Id, Kind, Node, RootLook, Tree};
use crate::{
    Menu, MenuAction, MenuControls, MenuHost, Theme, Translations, dialogue, focus, sounds,
};
use bluetick_input::Button;
use bluetick_render::{Assets, Screen, Viewport};
use bluetick_scene::{Services, Step};
use glam::IVec2;
use std::fmt::Display;
use std::sync::Arc;

/// One menu or HUD. Call [`menu`](Self::menu) or [`hud`](Self::hud) once in each step, with its
/// widgets, and [`draw`](Self::draw) in each frame. The first call takes no input, so a state's
/// `init` can make it, for its first frame.
#[derive(Clone, Debug, Default)]
pub struct Ui {
    pub(crate) tree: Tree,
    /// The one of the step before, which is what the player has seen.
    pub(crate) seen: Tree,
    /// Outside a dialog, and in one.
    pub(crate) focus: [Focus; 2],
    pub(crate) intent: Intent,
    pub(crate) pointer: Pointer,
    pub(crate) typing: Typing,
    pub(crate) theme: Theme,
    pub(crate) translations: Option<Translations>,
    pub(crate) viewport: Viewport,
    pub(crate) dt: f32,
    controls: MenuControls,
    player: Option<usize>,
    repeat: Repeat,
    last_tick: Option<u64>,
    is_ignoring_input: bool,
    layout: LayoutCache,
}

/// What the player did in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    /// The widget that the fields up to `scroll` are for.
    pub target: Option<Id>,
    pub confirms: bool,
    /// Down or up by one.
    pub step: i32,
    /// A place along a slider, from 0 to 1.
    pub share: Option<f32>,
    /// A tab, a row, or a dialogue's page.
    pub part: Option<usize>,
    /// A list's first row.
    pub scroll: Option<usize>,
    pub tab: i32,
    pub cancels: bool,
}

impl Ui {
    /// One that every device works, over the whole screen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it to one player: their pad and, if they have keys bound, the mouse and the keys that
    /// are no other player's.
    #[must_use]
    pub fn for_player(self, player: usize) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Keeps it to a part of the screen.
    #[must_use]
    pub fn in_viewport(self, viewport: Viewport) -> Self {
        Self { viewport, ..self }
    }

    /// Has other buttons work it.
    #[must_use]
    pub fn with_controls(self, controls: MenuControls) -> Self {
        Self { controls, ..self }
    }

    /// Has the next step's menu take no input, as while the game waits for a key to bind.
    pub fn ignore_input(&mut self) {
        self.is_ignoring_input = true;
    }

    /// Reads this step's input, and starts a panel in the middle of a dimmed screen. An empty title
    /// takes no room.
    pub fn menu(&mut self, ctx: &mut impl MenuHost, title: impl Display) -> Menu<'_> {
        self.begin(ctx);
        Menu::start(self, RootLook::Panel, &title)
    }

    /// The same with no panel and no dimming, from the top left: for a HUD or a dialogue.
    pub fn hud(&mut self, ctx: &mut impl MenuHost) -> Menu<'_> {
        self.begin(ctx);
        Menu::start(self, RootLook::Bare, &"")
    }

    /// The label of the widget that has the focus: for tabs or a list, that of the chosen one.
    /// Something always has it, if anything can.
    pub fn focus(&self) -> Option<&str> {
        let (_, node) = self.focused()?;
        match node.kind {
            Kind::Tabs(tab) => self.tree.values(node).nth(tab),
            Kind::List(list) => self.tree.values(node).nth(list.selected.wrapping_sub(list.first)),
            _ => Some(self.tree.label(node)),
        }
    }

    pub(crate) fn focused(&self) -> Option<(usize, &Node)> {
        self.focus[usize::from(self.tree.has_dialog())].find(&self.tree)
    }

    /// Says whether that moved it.
    pub(crate) fn set_focus(&mut self, index: usize) -> bool {
        let (old, layer) =
            (self.focused().map(|(old, _)| old), usize::from(self.tree.has_dialog()));
        self.focus[layer] = Focus::on(&self.tree, index).unwrap_or(self.focus[layer]);
        self.focused().map(|(new, _)| new) != old
    }

    pub(crate) fn layout(&self, assets: &Assets, screen: Screen) -> Arc<Layout> {
        self.layout.get(self, assets, screen)
    }

    pub(crate) fn layout_in(&self, step: &Step) -> Arc<Layout> {
        self.layout(step.assets(), step.screen())
    }

    fn begin(&mut self, ctx: &mut impl MenuHost) {
        let tick = ctx.tick().count();
        // The player has seen nothing of it yet.
        self.is_ignoring_input |= self.last_tick.is_none();
        let is_fresh = self.last_tick.replace(tick).is_none_or(|last| last + 1 != tick);
        // A rollback match may read no device, and a HUD with nothing to work needs none.
        let is_only_shown = ctx.input().is_sealed() && self.tree.focusable().next().is_none();
        self.is_ignoring_input |= is_only_shown;
        if (is_fresh || self.is_ignoring_input) && !is_only_shown {
            (self.repeat, self.pointer) =
                (Repeat::default(), Pointer::resting_at(ctx.input().mouse_position()));
        }
        (self.intent, self.dt) = (Intent::default(), ctx.dt());
        self.typing.begin_step();
        if !self.tree.has_dialog() {
            self.focus[1] = Focus::default();
        }
        if !std::mem::take(&mut self.is_ignoring_input) {
            self.read_input(ctx);
        }
        self.theme = ctx.try_data().copied().unwrap_or_default();
        self.translations = ctx.try_data().cloned();
        std::mem::swap(&mut self.tree, &mut self.seen);
        self.tree.clear();
    }

    fn read_input(&mut self, ctx: &mut impl MenuHost) {
        let focused = self.focused().map(|(index, node)| (index, node.kind));
        let (controls, is_typing) =
            (self.controls, matches!(focused, Some((_, Kind::Field { .. }))));
        let listener =
            Listener { input: ctx.input(), controls: &controls, player: self.player, is_typing };
        // Keys that work an input method are not for the menu.
        if let Some((index, _)) =
            focused.filter(|_| is_typing && self.typing.is_composing(ctx.input()))
        {
            return self.read_typing(ctx, index);
        }
        let (way, has_keyboard) = (self.repeat.step(&listener, ctx.dt()), listener.has_keyboard());
        let is_pressed = |action| listener.pressed(action).is_some();
        let confirm = listener.pressed(MenuAction::Confirm);
        self.intent.cancels = is_pressed(MenuAction::Cancel);
        if self.tree.focusable().any(|(_, node)| matches!(node.kind, Kind::Tabs(_))) {
            self.intent.tab = i32::from(is_pressed(MenuAction::NextTab))
                - i32::from(is_pressed(MenuAction::PreviousTab));
        }
        let mut has_moved = self.intent.tab != 0;

        if let Some((index, kind)) = focused {
            self.set_focus(index);
            self.intent.confirms = confirm.is_some() && !self.intent.cancels;
            if is_typing
                && self.typing.spell(
                    way.map(|(way, _)| way),
                    matches!(confirm, Some(Button::Pad(_))),
                    &mut self.intent,
                )
            {
                has_moved |= way.is_some();
            } else if let Some((way, is_fresh)) =
                way.or((is_typing && self.intent.confirms).then_some((IVec2::Y, true)))
            {
                has_moved |= self.go(ctx, index, kind, way, is_fresh);
            } else if has_keyboard && !self.intent.confirms {
                has_moved |= self.read_pointer(ctx);
            }
            // The same step's confirm is for what the player saw.
            self.intent.target = if confirm.is_some() {
                Some(self.tree.nodes[index].id)
            } else {
                self.focused().map(|(_, node)| node.id)
            };
            if !is_typing || self.focused().map(|(now, _)| now) != Some(index) {
                self.typing.leave();
            }
            if is_typing && has_keyboard {
                self.read_typing(ctx, index);
            }
            if let Some((index, Kind::Dialogue(speech))) = self
                .focused()
                .map(|(index, node)| (index, node.kind))
                .filter(|_| self.intent.confirms)
            {
                let [page, ..] =
                    ctx.ask_layout(&|step| dialogue::next_page(self, step, index, speech));
                self.intent.part = usize::try_from(page).ok();
            }
        }
        let has_panel = self.tree.nodes.iter().any(|node| {
            matches!(node.kind, Kind::Root { look: RootLook::Panel | RootLook::Dialog, .. })
        });
        let (Intent { confirms, cancels, .. }, theme) = (self.intent, &self.theme);
        let sounds = [
            (cancels && has_panel, theme.cancel_sound),
            (confirms, theme.confirm_sound),
            (has_moved, theme.move_sound),
        ];
        sounds::play(ctx, sounds.into_iter().find(|it| it.0).and_then(|it| it.1));
        if confirms || cancels {
            ctx.note_menu_press();
        }
    }

    /// Gives a direction to the widget that has the focus or, if it has no use for it, moves the
    /// focus. Says whether anything changed.
    fn go(
        &mut self,
        ctx: &mut impl MenuHost,
        index: usize,
        kind: Kind,
        way: IVec2,
        may_wrap: bool,
    ) -> bool {
        match kind {
            Kind::Slider(_) | Kind::Choice | Kind::Tabs(_) | Kind::Field { .. } if way.x != 0 => {
                self.intent.step = way.x
            }
            Kind::List(list)
                if way.y != 0 && list.selected.wrapping_add_signed(way.y as isize) < list.count =>
            {
                self.intent.step = way.y
            }
            _ => {
                let [next, ..] = ctx.ask_layout(&|step| {
                    focus::neighbour(
                        &self.tree,
                        &self.layout_in(step),
                        index,
                        way.as_vec2(),
                        may_wrap,
                    )
                });
                return self.set_focus(next as usize);
            }
        }
        true
    }
}
