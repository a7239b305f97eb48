//! One step's state checksum taken apart, to say where two runs differ.

use crate::ObjectId;
use bluetick_audio::SavedAudio;
use bluetick_input::Input;
use std::collections::BTreeMap;

/// What a message calls each of [`ObjectDetails::parts`]. A cause comes before what it changes.
pub(crate) const OBJECT_PARTS: [&str; 7] = [
    "parent",
    "body",
    "depth",
    "visibility",
    "transform",
    "fields",
    "interpolation or removal settings",
];

/// Each part of a game as one step left it, from [`Step::take_details`](crate::Step::take_details).
///
/// Besides the parts of the state checksum, it has those that may rightly differ between machines,
/// such as types, cameras and volumes. So compare only details from one run of a program.
#[derive(Clone, Debug, Default)]
pub struct ChecksumDetails {
    /// The types of the states, from the bottom up.
    pub(crate) states: Vec<&'static str>,
    pub(crate) objects: Vec<ObjectDetails>,
    /// Each with what it belongs to.
    pub(crate) parts: Vec<(&'static str, Owner, u64)>,
    /// The places in `parts` of those that every machine must agree on.
    pub(crate) shared: Vec<usize>,
    /// How many scenes have ended a tick.
    pub(crate) scenes: usize,
    pub(crate) input: Input,
    pub(crate) audio: SavedAudio,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObjectDetails {
    pub scene: usize,
    pub id: ObjectId,
    pub type_name: &'static str,
    pub parts: [u64; OBJECT_PARTS.len()],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Game,
    State(&'static str),
    Scene(usize),
    Behaviour(&'static str, ObjectId),
}

impl ChecksumDetails {
    /// The first object and part in which a rerun differs from this run, in words.
    pub fn difference(&self, rerun: &Self) -> Option<String> {
        if self.states != rerun.states {
            let (first, then) = (&self.states, &rerun.states);
            return Some(format!(
                "the types of the states, which were {first:?} and then {then:?}"
            ));
        }
        let others = [
            (self.audio != rerun.audio, "the voices or the volumes"),
            (self.input != rerun.input, "the input or its bindings"),
        ];
        (self.object_difference(rerun).or_else(|| self.part_difference(rerun)))
            .or_else(|| others.iter().find(|(differs, _)| *differs).map(|it| it.1.into()))
    }

    fn object_difference(&self, rerun: &Self) -> Option<String> {
        if self.objects == rerun.objects {
            return None;
        }
        let key = |object: &ObjectDetails| (object.scene, object.id);
        let mut again: BTreeMap<_, _> = rerun.objects.iter().map(|it| (key(it), it)).collect();
        for object in &self.objects {
            let name = self.name(object);
            let Some(other) = again.remove(&key(object)) else {
                return Some(format!("{name}, which only the first run has"));
            };
            if other.type_name != object.type_name {
                return Some(format!("the type of {name}, which became a {}", other.type_name));
            }
            let mut parts = OBJECT_PARTS.iter().zip(object.parts.iter().zip(&other.parts));
            if let Some((part, _)) = parts.find(|(_, (first, then))| first != then) {
                return Some(format!("the {part} of {name}"));
            }
        }
        Some(match again.values().next() {
            Some(object) => format!("{}, which only the rerun has", rerun.name(object)),
            None => "the order of the objects".into(),
        })
    }

    fn part_difference(&self, rerun: &Self) -> Option<String> {
        let alike = self.parts.iter().zip(&rerun.parts).take_while(|(a, b)| a == b).count();
        let both = [self, rerun].map(|run| run.parts.get(alike));
        // Where a behaviour is missing from one run, that run has gone on to some other part.
        let is_behaviour = |part: &&(_, Owner, _)| matches!(part.1, Owner::Behaviour(..));
        let &(part, owner, _) = both.into_iter().flatten().min_by_key(|it| !is_behaviour(it))?;
        Some(self.part_name(part, owner))
    }

    pub(super) fn part_name(&self, part: &str, owner: Owner) -> String {
        match owner {
            Owner::Game => format!("the {part}"),
            Owner::State(name) => format!("the {part} of the state {name}"),
            Owner::Scene(scene) => format!("the {part} of {}", self.scene_name(scene)),
            Owner::Behaviour(name, id) => format!("the {part} of the behaviour {name} on {id:?}"),
        }
    }

    pub(super) fn name(
        &self,
        &ObjectDetails { scene, id, type_name, .. }: &ObjectDetails,
    ) -> String {
        match self.scenes {
            ..=1 => format!("the {type_name} {id:?}"),
            _ => format!("the {type_name} {id:?} in {}", self.scene_name(scene)),
        }
    }

    fn scene_name(&self, scene: usize) -> String {
        match self.scenes {
            ..=1 => "the scene".into(),
            all => format!("scene {} of the {all} that ticked", scene + 1),
        }
    }
}
