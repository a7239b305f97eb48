//! The widgets that one step called, as plain data.

use bluetick_input::Button;
use bluetick_render::Sprite;
use glam::Vec2;
use std::fmt::{Display, Write};
use std::ops::Range;
use std::panic::Location;

/// The call that made a widget, and how many came from there before it. So a widget keeps the focus
/// as others come and go, whatever its label.
pub(crate) type Id = (&'static Location<'static>, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Root {
        anchor: Vec2,
        look: RootLook,
    },
    Row,
    Column,
    Grid(u16),
    /// A column over the far end of a dialogue box.
    Answers,
    Title,
    Label,
    Picture(Sprite, Vec2),
    Prompt(Button),
    Progress(f32),
    Button,
    PictureButton(Sprite),
    Toggle(bool),
    Slider(f32),
    /// Its second text is its value.
    Choice,
    /// Its texts after the label are what is before the caret, being composed, and after it.
    Field {
        is_spelling: bool,
    },
    /// Its texts after the label are its tabs.
    Tabs(usize),
    /// Its texts after the label are the rows that show.
    List(ListState),
    /// Its label is the speaker, and its second text the speech.
    Dialogue(Speech),
}

impl Kind {
    /// Whether it takes no input.
    pub fn is_passive(self) -> bool {
        use Kind::*;
        match self {
            Root { .. } | Row | Column | Grid(_) | Answers => true,
            Title | Label | Picture(..) | Prompt(_) | Progress(_) => true,
            Dialogue(speech) => speech.stage == Stage::Asking,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum RootLook {
    Bare,
    Panel,
    /// A panel that has all the input.
    Dialog,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ListState {
    pub first: usize,
    pub selected: usize,
    pub count: usize,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Speech {
    pub page: usize,
    /// The letters that have been typed.
    pub letters: f32,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Speaking,
    /// Its answers have the focus.
    Asking,
    /// The last page stays up for the step that ends it.
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub id: Id,
    pub kind: Kind,
    /// A root is its own.
    pub parent: usize,
    pub is_enabled: bool,
    pub is_in_dialog: bool,
    texts: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    string: String,
    spans: Vec<Range<usize>>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.string.clear();
        self.spans.clear();
    }

    /// Takes off the nodes from this one on.
    pub fn truncate(&mut self, index: usize) {
        self.spans.truncate(self.nodes[index].texts.start);
        self.nodes.truncate(index);
    }

    #[track_caller]
    pub fn next_id(&self) -> Id {
        let place = Location::caller();
        (place, self.nodes.iter().rfind(|node| node.id.0 == place).map_or(0, |node| node.id.1 + 1))
    }

    pub fn push(
        &mut self,
        id: Id,
        kind: Kind,
        parent: Option<usize>,
        is_enabled: bool,
        label: &dyn Display,
    ) -> usize {
        let (index, is_dialog) =
            (self.nodes.len(), matches!(kind, Kind::Root { look: RootLook::Dialog, .. }));
        let is_in_dialog = parent.map_or(is_dialog, |parent| self.nodes[parent].is_in_dialog);
        let texts = self.spans.len()..self.spans.len();
        self.nodes.push(Node {
            id,
            kind,
            parent: parent.unwrap_or(index),
            is_enabled,
            is_in_dialog,
            texts,
        });
        self.add_text(label);
        index
    }

    /// To the last node.
    pub fn add_text(&mut self, text: &dyn Display) {
        let start = self.string.len();
        _ = write!(self.string, "{text}");
        self.spans.push(start..self.string.len());
        self.nodes.last_mut().into_iter().for_each(|node| node.texts.end += 1);
    }

    pub fn label(&self, node: &Node) -> &str {
        &self.string[self.spans[node.texts.start].clone()]
    }

    /// Its texts after its label.
    pub fn values(&self, node: &Node) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spans[node.texts.start + 1..node.texts.end]
            .iter()
            .map(|span| &self.string[span.clone()])
    }

    /// Those same texts, end to end.
    pub fn joined_values(&self, node: &Node) -> &str {
        &self.string[self.spans[node.texts.start].end..self.spans[node.texts.end - 1].end]
    }

    pub fn find(&self, id: Id) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn has_dialog(&self) -> bool {
        self.nodes.iter().any(|node| node.is_in_dialog)
    }

    /// The widgets that can have the focus now, with their places among all.
    pub fn focusable(&self) -> impl Iterator<Item = (usize, &Node)> + Clone {
        let has_dialog = self.has_dialog();
        self.nodes.iter().enumerate().filter(move |(_, node)| {
            !node.kind.is_passive() && node.is_enabled && node.is_in_dialog == has_dialog
        })
    }
}
