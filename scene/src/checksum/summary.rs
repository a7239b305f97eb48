//! A step's details as another machine can be sent them, to say where a match has split.

use super::details::{ChecksumDetails, OBJECT_PARTS, ObjectDetails};
use crate::ObjectId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A short hash of each part, with no names.
#[derive(Debug, Serialize, Deserialize)]
pub struct DetailsSummary {
    objects: Vec<((usize, ObjectId), ObjectSummary)>,
    parts: Vec<u32>,
}

type ObjectSummary = [[u8; 2]; OBJECT_PARTS.len()];

fn summarise(object: &ObjectDetails) -> ObjectSummary {
    object.parts.map(|hash| (hash as u16).to_le_bytes())
}

/// For `bluetick` alone.
#[doc(hidden)]
impl ChecksumDetails {
    pub fn summary(&self) -> DetailsSummary {
        DetailsSummary {
            objects: self.objects.iter().map(|it| ((it.scene, it.id), summarise(it))).collect(),
            parts: self.shared.iter().map(|&place| self.parts[place].2 as u32).collect(),
        }
    }

    /// The first object and part in which another machine differs from this one, in words.
    pub fn difference_from(&self, other: &DetailsSummary) -> Option<String> {
        let mut theirs: BTreeMap<_, _> = other.objects.iter().copied().collect();
        for object in &self.objects {
            let Some(other) = theirs.remove(&(object.scene, object.id)) else {
                return Some(format!("{}, which only one of them has", self.name(object)));
            };
            let mut parts = OBJECT_PARTS.iter().zip(summarise(object).into_iter().zip(other));
            if let Some((part, _)) = parts.find(|(_, (ours, theirs))| ours != theirs) {
                return Some(format!("the {part} of {}", self.name(object)));
            }
        }
        if let Some((_, id)) = theirs.keys().next() {
            return Some(format!("the object {id:?}, which only one of them has"));
        }
        let mut parts = self.shared.iter().map(|&place| self.parts[place]).zip(&other.parts);
        let ((part, owner, _), _) = parts.find(|&(ours, &theirs)| ours.2 as u32 != theirs)?;
        Some(self.part_name(part, owner))
    }
}
