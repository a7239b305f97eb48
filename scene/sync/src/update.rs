//! An update, or delta snapshot: every field that has changed since a world that the client is
//! known to have.
//!
//! Fields, or the blocks of a large one, are sent whole and never as differences. So an update
//! applies to its baseline or to any later world, and neither end keeps a history.

use crate::MAX_OBJECTS;
use crate::blocks::{self, Ages, Parts, Received};
use crate::record::{Details, Pose, Record};
use crate::wire::{Prefix, Sequence, put, take};
use std::num::NonZeroU32;

/// The bits that say which fields a patch has. A patch with none removes its object.
pub(crate) mod field {
    /// The generation and the kind. The other fields start from their defaults.
    pub const SPAWN: u8 = 1;
    /// The position within its cell.
    pub const OFFSET: u8 = 1 << 1;
    /// The cell.
    pub const CELL: u8 = 1 << 2;
    pub const ROTATION: u8 = 1 << 3;
    pub const SCALE: u8 = 1 << 4;
    pub const DETAILS: u8 = 1 << 5;
    pub const DATA: u8 = 1 << 6;
    pub const BEHAVIOURS: u8 = 1 << 7;
}

/// Most moves stay inside a cell of this many bits a side, and so take three bytes.
const OFFSET_BITS: u32 = 12;
const OFFSET_MASK: i32 = (1 << OFFSET_BITS) - 1;
/// Far past any real game, and far enough from overflow for sums of sequence numbers.
const MAX_SEQUENCE: Sequence = 1 << 48;

fn offset(pose: &Pose) -> [i32; 2] {
    pose.position.map(|part| part & OFFSET_MASK)
}

fn cell(pose: &Pose) -> [i32; 2] {
    pose.position.map(|part| part >> OFFSET_BITS)
}

fn position(cell: [i32; 2], offset: [i32; 2]) -> [i32; 2] {
    [0, 1].map(|axis| cell[axis] << OFFSET_BITS | offset[axis])
}

/// The fields in which two poses differ.
pub(crate) fn differences(a: &Pose, b: &Pose) -> u8 {
    let bit = |differs: bool, field: u8| if differs { field } else { 0 };
    bit(offset(a) != offset(b), field::OFFSET)
        | bit(cell(a) != cell(b), field::CELL)
        | bit(a.rotation != b.rotation, field::ROTATION)
        | bit(a.scale != b.scale, field::SCALE)
}

/// Writes an update, whose patches must come in slot order.
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    next_slot: u32,
}

impl Writer {
    pub fn new(sequence: Sequence, baseline: Sequence, scene: u32) -> Self {
        let mut bytes = if scene == 0 { Vec::new() } else { Prefix::Scene(scene).to_bytes() };
        put(&mut bytes, &(sequence, sequence - baseline));
        Self { bytes, next_slot: 0 }
    }

    /// Adds a patch, whose `values` are from [`write_values`].
    #[inline]
    pub fn patch(&mut self, slot: u32, fields: u8, values: &[u8]) {
        put(&mut self.bytes, &(slot - self.next_slot, fields));
        self.bytes.extend_from_slice(values);
        self.next_slot = slot + 1;
    }
}

/// Fills `bytes` with some of a record's fields, for a client that has `baseline`. Gives the first
/// later world for which less of the struct would do.
pub(crate) fn write_values(
    bytes: &mut Vec<u8>,
    fields: u8,
    record: &Record,
    ages: Option<&Ages>,
    baseline: Sequence,
) -> Sequence {
    let (has, mut until) = (|field| fields & field != 0, Sequence::MAX);
    bytes.clear();
    if has(field::SPAWN) {
        put(bytes, &(record.generation, record.kind));
    }
    if has(field::OFFSET) {
        let [x, y] = offset(&record.pose);
        bytes.extend_from_slice(&(x | y << OFFSET_BITS).to_le_bytes()[..3]);
    }
    if has(field::CELL) {
        put(bytes, &cell(&record.pose));
    }
    if has(field::ROTATION) {
        bytes.extend_from_slice(&record.pose.rotation.to_le_bytes());
    }
    if has(field::SCALE) {
        put(bytes, &record.pose.scale);
    }
    if has(field::DETAILS) {
        put(bytes, &record.details);
    }
    if has(field::DATA) {
        match ages {
            Some(ages) => until = ages.write(bytes, &record.data, baseline),
            None => put(bytes, &record.data),
        }
    }
    if has(field::BEHAVIOURS) {
        put(bytes, &record.behaviours);
    }
    until
}

pub(crate) struct Update {
    pub sequence: Sequence,
    pub baseline: Sequence,
    /// Which of the server's scenes it is of. Each gives out handles afresh.
    pub scene: u32,
    pub patches: Vec<Patch>,
}

pub(crate) struct Patch {
    pub slot: u32,
    pub fields: u8,
    /// Only the parts that `fields` names mean anything.
    pub values: Record,
    /// In place of the struct in `values`, until the patch is [completed](Self::complete).
    parts: Option<Box<Parts>>,
}

impl Update {
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let scene = match Prefix::take(&mut bytes) {
            Some(Prefix::Scene(scene)) => scene,
            Some(Prefix::Dropped(_)) => return None,
            None => 0,
        };
        let (sequence, age): (Sequence, u64) = take(&mut bytes)?;
        let baseline = sequence.checked_sub(age).filter(|_| age > 0 && sequence < MAX_SEQUENCE)?;
        let (mut patches, mut next_slot) = (Vec::new(), 0u32);
        while !bytes.is_empty() {
            let (skipped, fields) = take(&mut bytes)?;
            let slot = next_slot.checked_add(skipped).filter(|&slot| slot < MAX_OBJECTS as u32)?;
            patches.push(read_patch(&mut bytes, slot, fields)?);
            next_slot = slot + 1;
        }
        Some(Self { sequence, baseline, scene, patches })
    }
}

fn read_patch(bytes: &mut &[u8], slot: u32, fields: u8) -> Option<Patch> {
    let mut parts = None;
    let (mut values, has) = (Record::new(NonZeroU32::MIN, 0), |field| fields & field != 0);
    if has(field::SPAWN) {
        (values.generation, values.kind) = take(bytes)?;
    }
    if has(field::OFFSET) {
        let [a, b, c]: [u8; 3] = take(bytes)?;
        let both = i32::from_le_bytes([a, b, c, 0]);
        values.pose.position = [both & OFFSET_MASK, both >> OFFSET_BITS];
    }
    if has(field::CELL) {
        values.pose.position = position(take(bytes)?, offset(&values.pose));
    }
    if has(field::ROTATION) {
        values.pose.rotation = i16::from_le_bytes(take(bytes)?);
    }
    if has(field::SCALE) {
        values.pose.scale = take(bytes)?;
    }
    if has(field::DETAILS) {
        values.details = take(bytes).filter(|it: &Details| !f32::from_bits(it.depth).is_nan())?;
    }
    if has(field::DATA) {
        match blocks::read(bytes)? {
            Received::Whole(data) => values.data = data.into(),
            Received::Partial(some) => parts = Some(some.into()),
        }
    }
    if has(field::BEHAVIOURS) {
        values.behaviours = take::<&[u8]>(bytes)?.into();
    }
    Some(Patch { slot, fields, values, parts })
}

impl Patch {
    pub fn has(&self, field: u8) -> bool {
        self.fields & field != 0
    }

    /// Makes its struct whole, if it has only parts. Gives `None` if they do not fit the old one.
    pub fn complete(&mut self, old: Option<&Record>) -> Option<()> {
        if let Some(parts) = self.parts.take() {
            self.values.data = parts.over(&old.filter(|old| self.continues(old))?.data)?;
        }
        Some(())
    }

    /// Whichever of the patch's values and the old ones holds a field now.
    fn source<'a>(&'a self, field: u8, old: &'a Record) -> &'a Record {
        if self.has(field | field::SPAWN) { &self.values } else { old }
    }

    pub fn pose(&self, old: &Record) -> Pose {
        let of = |field| &self.source(field, old).pose;
        Pose {
            position: position(cell(of(field::CELL)), offset(of(field::OFFSET))),
            rotation: of(field::ROTATION).rotation,
            scale: of(field::SCALE).scale,
        }
    }

    pub fn details(&self, old: &Record) -> Details {
        self.source(field::DETAILS, old).details
    }

    /// Whether it is about the object that `old` is, and not another in the same slot.
    pub fn continues(&self, old: &Record) -> bool {
        let new = self.source(field::SPAWN, old);
        self.fields != 0 && (new.generation, new.kind) == (old.generation, old.kind)
    }

    /// For a record that it [continues](Self::continues).
    pub fn apply(self, record: &mut Record) {
        (record.pose, record.details) = (self.pose(record), self.details(record));
        if self.has(field::DATA | field::SPAWN) {
            record.data.clone_from(&self.values.data);
        }
        if self.has(field::BEHAVIOURS | field::SPAWN) {
            record.behaviours = self.values.behaviours;
        }
    }
}
