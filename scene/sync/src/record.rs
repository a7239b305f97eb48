//! A shared object as it goes on the wire. Transforms are integers there, so none can be NaN.

use crate::wire::{self, Sequence};
use bluetick_scene::sharing::join_id;
use bluetick_scene::{Checksum, ObjectId, Transform};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use std::num::NonZeroU32;

const TURN: f32 = 65_536.0;
const SCALE_ONE: f32 = 1024.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pose {
    /// In units of the precision.
    pub position: [i32; 2],
    /// In 65,536ths of a turn.
    pub rotation: i16,
    /// In 1,024ths, less one whole, so that the usual scale is zero.
    pub scale: [i32; 2],
}

impl Pose {
    /// `None` if any part is not finite.
    #[inline]
    pub fn new(transform: Transform, precision: f32) -> Option<Self> {
        let Transform { position, rotation, scale, .. } = transform;
        // Not `f32::round`, which is a library call on most targets.
        let round = |value: f32| value + 0.5f32.copysign(value);
        let pair = |value: Vec2| [round(value.x) as i32, round(value.y) as i32];
        (position.is_finite() && rotation.is_finite() && scale.is_finite()).then(|| Self {
            position: pair(position / precision),
            rotation: round(rotation * (TURN / TAU)) as i64 as i16,
            scale: pair((scale - 1.0) * SCALE_ONE),
        })
    }

    pub fn transform(self, precision: f32) -> Transform {
        let pair = |[x, y]: [i32; 2]| Vec2::new(x as f32, y as f32);
        Transform::at(pair(self.position) * precision)
            .with_rotation(f32::from(self.rotation) * (TAU / TURN))
            .with_scale(pair(self.scale) / SCALE_ONE + 1.0)
    }
}

/// What seldom changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub parent: Option<ObjectId>,
    pub owner: Option<u8>,
    /// Counts grants and corrections. The owner starts afresh from each.
    pub epoch: u8,
    /// Counts teleports, so that one survives the loss of the update that first had it.
    pub teleports: u8,
    /// The bits of an `f32`.
    pub depth: u32,
    pub hidden: bool,
    pub not_interpolated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Record {
    pub generation: NonZeroU32,
    pub kind: usize,
    pub pose: Pose,
    pub details: Details,
    pub data: Vec<u8>,
    /// Each one's kind and bytes, by kind and then in the order of attaching.
    pub behaviours: Vec<u8>,
}

impl Record {
    /// What both ends take a new object to be, until they are told otherwise.
    pub fn new(generation: NonZeroU32, kind: usize) -> Self {
        let (pose, details, data, behaviours) = Default::default();
        Self { generation, kind, pose, details, data, behaviours }
    }

    pub fn id(&self, slot: u32) -> ObjectId {
        join_id(slot, self.generation)
    }

    pub fn owner(&self) -> Option<usize> {
        self.details.owner.map(usize::from)
    }
}

/// The kind and bytes of each behaviour in a list, or `None` if the list is damaged.
pub(crate) fn behaviours(mut list: &[u8]) -> Option<Vec<(usize, &[u8])>> {
    std::iter::from_fn(|| (!list.is_empty()).then(|| wire::take(&mut list))).collect()
}

/// The tick of a sequence number, and the hash of its world, from the records in slot order.
pub(crate) fn hash<'a>(
    sequence: Sequence,
    records: impl Iterator<Item = (u32, &'a Record)>,
) -> (u64, u64) {
    let mut sum = Checksum::default();
    records.for_each(|record| sum.add(&record));
    (sequence - 1, sum.value())
}
