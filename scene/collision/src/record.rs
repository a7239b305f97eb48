//! How a space stores its bodies.

use crate::aabb::Aabb;
use crate::hull::Placed;
use crate::outline::Outline;
use crate::parts::Parts;
use crate::path::Path;
use crate::pool::Pool;
use crate::solver::Role;
use crate::sparse::SparseSet;
use crate::{Body, BodyId};
use glam::Vec2;
use std::ops::{Index, IndexMut};

pub(crate) const NONE: u32 = u32::MAX;

pub(crate) const SENSOR: u8 = 1;
pub(crate) const FIXED: u8 = 1 << 1;
pub(crate) const SWEPT: u8 = 1 << 2;
/// An upright shape centred on its position, not swept: the record alone describes it.
pub(crate) const PLAIN: u8 = 1 << 3;
/// In a tree, which must hear of a move.
pub(crate) const INDEXED: u8 = 1 << 4;
/// Swept or one-way, with no entry in `Records::starts`.
pub(crate) const SETTLED: u8 = 1 << 5;
/// Already reported as NaN or infinite.
pub(crate) const REPORTED: u8 = 1 << 6;
/// Has an `Extra`.
pub(crate) const EXTRA: u8 = 1 << 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Circle,
    Rect,
    RotatingRect,
    Outline,
}

/// One body, in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Record {
    pub position: Vec2,
    pub half: Vec2,
    pub radius: f32,
    pub generation: u32,
    pub flags: u8,
    pub kind: Kind,
    /// Whether it was given [`Body::solid`].
    pub is_solid: bool,
    pub role: Role,
    /// Its place in the order of insertion.
    pub rank: u32,
    pub tag: u64,
    pub layers: u32,
    pub mask: u32,
    pub rotation: f32,
    /// Where its `Index` keeps it.
    pub place: u32,
    /// The bits of its offset, or with `EXTRA` the index of the `Extra` that holds the offset.
    detail: [u32; 2],
}

impl Record {
    #[inline]
    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn stops_characters(&self) -> bool {
        (self.has(FIXED) | self.is_solid | (self.role >= Role::Solid)) & !self.has(SENSOR)
    }

    /// Its share of `Space::solids`.
    #[inline]
    pub fn count_as_solid(&self) -> usize {
        usize::from(self.is_solid | (self.role >= Role::Solid))
    }

    /// Whether something must hear of a move, whatever the flags say.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.is_solid | (self.role != Role::None)
    }

    #[inline]
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.generation }
    }
}

/// What few bodies need.
#[derive(Clone, Copy)]
struct Extra {
    offset: Vec2,
    one_way: Option<Vec2>,
    outline: u32,
    pieces: u32,
    /// Its entry in `Records::starts`.
    start: u32,
}

#[derive(Clone, Copy)]
struct Start {
    slot: u32,
    /// Where the body was at the last `settle`, and at the one before.
    last: Vec2,
    earlier: Vec2,
}

#[derive(Default)]
pub(crate) struct Records {
    pub slots: Pool<Record>,
    extras: Pool<Extra>,
    outlines: Pool<Outline>,
    /// The swept and one-way bodies that have moved lately.
    starts: Vec<Start>,
    pieces: Pool<Option<Parts>>,
    /// Of the swept bodies that have slid since the last `settle`.
    pub paths: SparseSet<Path>,
}

impl Records {
    /// Makes a record with no identity yet: its tag, generation, rank and place are the caller's.
    #[inline]
    pub fn describe(&mut self, body: &Body, position: Vec2, rotation: f32) -> Record {
        let Body { kind, half, radius, offset, one_way, layers, mask, mut flags, is_solid, .. } =
            *body;
        if flags & SWEPT != 0 || one_way.is_some() {
            flags |= SETTLED;
        }
        let mut detail = offset.to_array().map(f32::to_bits);
        if flags & SETTLED != 0 || body.outline.is_some() {
            let outline = body.outline.map_or(NONE, |outline| self.outlines.add(outline));
            let pieces = body.parts.clone().map_or(NONE, |pieces| self.pieces.add(Some(pieces)));
            detail[0] = self.extras.add(Extra { offset, one_way, outline, pieces, start: NONE });
            flags |= EXTRA;
        }
        let swept = flags & (SWEPT | FIXED) == SWEPT;
        let upright = matches!(kind, Kind::Circle | Kind::Rect) && offset == Vec2::ZERO;
        // Plain bodies are measured in `f32`, where larger squares would overflow.
        if upright && !swept && half.max_element() + radius < 1e18 {
            flags |= PLAIN;
        }
        let (tag, generation, rank, place) = (0, 0, 0, 0);
        #[rustfmt::skip]
        let record = Record {
            position, half, radius, generation, flags, kind, is_solid, rank, tag, layers, mask,
            rotation, place, detail, role: Role::None,
        };
        record
    }

    /// Frees whatever `describe` stored outside the record.
    pub fn release_extra(&mut self, slot: u32) {
        self.forget_start(slot);
        if let Some(&Extra { outline, pieces, .. }) = self.extra(&self.slots[slot]) {
            self.extras.release(self.slots[slot].detail[0]);
            if outline != NONE {
                self.outlines.release(outline);
            }
            if pieces != NONE {
                self.pieces[pieces] = None;
                self.pieces.release(pieces);
            }
        }
    }

    pub fn body(&self, record: &Record) -> Body {
        Body {
            kind: record.kind,
            half: record.half,
            radius: record.radius,
            outline: self.outline(record).copied(),
            parts: self.pieces(record).cloned(),
            is_solid: record.is_solid,
            offset: self.offset(record),
            layers: record.layers,
            mask: record.mask,
            flags: record.flags & (SENSOR | FIXED | SWEPT),
            one_way: self.extra(record).and_then(|extra| extra.one_way),
            fault: None,
        }
    }

    fn extra(&self, record: &Record) -> Option<&Extra> {
        record.has(EXTRA).then(|| &self.extras[record.detail[0]])
    }

    fn outline(&self, record: &Record) -> Option<&Outline> {
        self.outlines.get(self.extra(record)?.outline)
    }

    fn pieces(&self, record: &Record) -> Option<&Parts> {
        self.pieces.get(self.extra(record)?.pieces)?.as_ref()
    }

    fn offset(&self, record: &Record) -> Vec2 {
        let inline = || Vec2::from(record.detail.map(f32::from_bits));
        self.extra(record).map_or_else(inline, |extra| extra.offset)
    }

    /// The unit direction that a one-way body faces.
    pub fn one_way(&self, record: &Record) -> Option<glam::DVec2> {
        Some(self.extra(record)?.one_way?.as_dvec2().normalize())
    }

    #[inline]
    pub fn placed(&self, record: &Record) -> Placed<'_> {
        self.placed_at(record, record.position, record.rotation)
    }

    #[inline]
    pub fn placed_at(&self, record: &Record, position: Vec2, rotation: f32) -> Placed<'_> {
        let (outline, offset) = (self.outline(record), self.offset(record));
        Placed::new(record.kind, record.half, record.radius, outline, offset, rotation)
            .made_of(self.pieces(record))
            .at(position.as_dvec2())
    }

    #[inline]
    pub fn bounds(&self, record: &Record) -> Aabb {
        match record.has(PLAIN) {
            true => Aabb::around(record.position, record.half + record.radius),
            false => self.placed(record).bounds(),
        }
    }

    pub fn may_have_sweeps(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Where a swept or one-way body was at the last `settle`, if it has moved lately.
    pub fn start(&self, record: &Record) -> Option<Vec2> {
        Some(self.starts.get(self.extra(record)?.start as usize)?.last)
    }

    /// Where a one-way body was before its latest move, which may be in the tick before. Only the
    /// rules of format 1 ask.
    pub fn before_moving(&self, record: &Record) -> Vec2 {
        match self.extra(record).and_then(|extra| self.starts.get(extra.start as usize)) {
            Some(start) if start.last == record.position => start.earlier,
            Some(start) => start.last,
            None => record.position,
        }
    }

    /// The motion to sweep, which ends at the body's position.
    pub fn sweep(&self, record: &Record) -> glam::DVec2 {
        let swept = record.flags & (SWEPT | FIXED) == SWEPT;
        let start = self.start(record).filter(|start| swept && start.is_finite());
        start.map_or(glam::DVec2::ZERO, |start| record.position.as_dvec2() - start.as_dvec2())
    }

    /// The key of a swept body in `paths`.
    pub fn path_key(record: &Record) -> Option<u32> {
        (record.flags & (SWEPT | FIXED) == SWEPT).then_some(record.detail[0])
    }

    pub fn remember_start(&mut self, slot: u32, start: Vec2) {
        let record = &mut self.slots[slot];
        if record.has(SETTLED) {
            record.flags &= !SETTLED;
            self.extras[record.detail[0]].start = self.starts.len() as u32;
            self.starts.push(Start { slot, last: start, earlier: start });
        }
    }

    pub fn forget_start(&mut self, slot: u32) {
        if let Some(key) = Self::path_key(&self.slots[slot]) {
            self.paths.remove(key);
        }
        let Some(&Extra { start, .. }) = self.extra(&self.slots[slot]) else { return };
        if let Some(&Start { slot: last, .. }) = self.starts.last().filter(|_| start != NONE) {
            self.starts.swap_remove(start as usize);
            self.extras[self.slots[last].detail[0]].start = start;
            self.extras[self.slots[slot].detail[0]].start = NONE;
            self.slots[slot].flags |= SETTLED;
        }
    }

    pub fn settle(&mut self) {
        self.paths.retain(|_, _| false);
        for i in (0..self.starts.len()).rev() {
            let Start { slot, last, .. } = self.starts[i];
            let record = &self.slots[slot];
            let one_way = self.extra(record).is_some_and(|extra| extra.one_way.is_some());
            match one_way && record.position != last {
                true => self.starts[i] = Start { slot, last: record.position, earlier: last },
                false => self.forget_start(slot),
            }
        }
    }

    pub fn share(&mut self) {
        self.slots.share();
        self.extras.share();
        self.outlines.share();
        self.pieces.share();
        self.paths.share();
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        self.extras.copy_from(&source.extras);
        self.outlines.copy_from(&source.outlines);
        self.starts.clone_from(&source.starts);
        self.pieces.copy_from(&source.pieces);
        self.paths.copy_from(&source.paths);
    }
}

impl Index<u32> for Records {
    type Output = Record;

    #[inline]
    fn index(&self, slot: u32) -> &Record {
        &self.slots[slot]
    }
}

impl IndexMut<u32> for Records {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Record {
        &mut self.slots[slot]
    }
}
