use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;

use super::shape::Shaper;
use super::{Face, Layout, TextFormat};
use crate::Align;
use crate::format1::Rules;

/// Roughly the bytes that a generation may hold.
const GENERATION: usize = 8 << 20;

/// Remembers layouts in two generations. When the young one fills, the old one is dropped, and
/// with it whatever was not asked for in the meantime: yesterday's scores and frame times.
#[derive(Default)]
pub(crate) struct LayoutCache {
    young: HashMap<u64, Entry>,
    old: HashMap<u64, Entry>,
    young_bytes: usize,
    shaper: Shaper,
}

struct Entry {
    text: Box<str>,
    key: Key,
    layout: Arc<Layout>,
}

/// A layout is in ems, so the size matters only through the wrapping width.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Key {
    /// A hash of the faces' serials.
    faces: u64,
    weight: u16,
    has_icons: bool,
    wrap: u32,
    line_spacing: u32,
    align: Align,
    rules: Rules,
}

impl LayoutCache {
    pub fn get(
        &mut self,
        text: &str,
        format: &TextFormat,
        faces: &[&Face],
        rules: Rules,
    ) -> Arc<Layout> {
        let hasher = foldhash::quality::FixedState::default();
        let key = Key {
            faces: faces.iter().fold(0, |hash, face| hasher.hash_one((hash, face.serial))),
            weight: format.weight,
            has_icons: format.has_icons,
            wrap: (format.wrap / format.size).to_bits(),
            line_spacing: format.line_spacing.to_bits(),
            align: format.align,
            rules,
        };
        // Keyed by hash, so that a lookup need not own the string.
        let hash = hasher.hash_one((text, key));
        let matches = |entry: &Entry| entry.key == key && *entry.text == *text;
        if let Some(entry) = self.young.get(&hash).filter(|entry| matches(entry)) {
            return entry.layout.clone();
        }
        let entry = self.old.remove(&hash).filter(matches).unwrap_or_else(|| {
            (self.shaper.rules, self.shaper.has_icons) = (rules, format.has_icons);
            // In format 1, a variable font is as its first master.
            let weighted = |&face: &&Face| {
                if rules == Rules::Format1 { face.clone() } else { face.at_weight(format.weight) }
            };
            let faces: Vec<_> = faces.iter().map(weighted).collect();
            let layout =
                Arc::new(Layout::new(text, format, &Vec::from_iter(&faces), &mut self.shaper));
            Entry { text: text.into(), key, layout }
        });
        if self.young_bytes > GENERATION {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
            self.shaper.forget_plans();
        }
        let layout = entry.layout.clone();
        self.young_bytes +=
            size_of::<(Entry, Layout)>() + text.len() + size_of_val(&*layout.glyphs);
        self.young.insert(hash, entry);
        layout
    }
}
