//! The code for each of a game's registered types, with the type erased.

use crate::wire::{self, read};
use crate::{FromPlayer, SyncError};
use bluetick_scene::sharing::{self, Placement};
use bluetick_scene::{Behaviour, Object, ObjectId, Objects, Scene, Services, Step, Transform};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::convert::Infallible;

/// On the wire a type is its place in a list, which is sorted by name.
#[derive(Clone, Debug)]
pub(crate) struct Registered<Code> {
    pub id: TypeId,
    pub name: String,
    pub code: Code,
}

pub(crate) fn register<T: 'static, Code>(list: &mut Vec<Registered<Code>>, code: Code) {
    let (id, name) = (TypeId::of::<T>(), without_modules(type_name::<T>()));
    if list.iter().all(|known| known.id != id) {
        let place = list.partition_point(|known| known.name <= name);
        list.insert(place, Registered { id, name, code });
    }
}

/// A server and a client may be different programs, with one type in different modules.
fn without_modules(name: &str) -> String {
    let paths = name.split_inclusive(|letter: char| "<>()[],;& ".contains(letter));
    paths.filter_map(|path| path.rsplit("::").next()).collect()
}

/// These take each value in turn, encoded.
type VisitObject<'a> = &'a mut dyn FnMut(ObjectId, &[u8], &Placement);
type VisitBehaviour<'a> = &'a mut dyn FnMut(ObjectId, &[u8]);

type VisitPlacement<'a> = &'a mut dyn FnMut(ObjectId, &Placement);

#[derive(Clone, Debug)]
pub(crate) struct ObjectType {
    pub each: fn(&Scene, VisitObject) -> Result<(), SyncError>,
    pub placements: fn(&Scene, VisitPlacement),
    pub is_clean: fn(&Scene) -> bool,
    pub is: fn(&Scene, ObjectId) -> bool,
    pub can_read: fn(&[u8]) -> bool,
    pub insert: fn(&mut Scene, ObjectId, &[u8], Transform),
    pub sync: fn(&mut Scene, &mut Step, ObjectId, &[u8]),
}

impl ObjectType {
    pub fn of<T: Object + Serialize + DeserializeOwned>() -> Self {
        Self {
            each: |scene, visit| {
                let mut bytes = Vec::new();
                sharing::for_each(scene, |id, object: &T, placement| {
                    encode(&mut bytes, object).map(|bytes| visit(id, bytes, placement))
                })
            },
            placements: |scene, visit| {
                let Ok(()) = sharing::for_each::<T, Infallible>(scene, |id, _, placement| {
                    visit(id, placement);
                    Ok(())
                });
            },
            is_clean: sharing::is_clean::<T>,
            is: |scene, id| scene.is::<T>(id),
            can_read: |bytes| read::<T>(bytes).is_some(),
            insert: |scene, id, bytes, transform| {
                if let Some(object) = read::<T>(bytes) {
                    sharing::insert(scene, id, object, transform);
                }
            },
            sync: |scene, step, id, bytes| {
                if let Some(new) = read::<T>(bytes) {
                    scene.call(step, id, |object: &mut T, me| object.on_sync(me, new));
                }
            },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BehaviourType {
    pub each: fn(&Scene, VisitBehaviour) -> Result<(), SyncError>,
    pub can_read: fn(&[u8]) -> bool,
    pub attach: fn(&mut Scene, ObjectId, &[u8]),
    pub detach: fn(&mut Scene, ObjectId),
}

impl BehaviourType {
    pub fn of<B: Behaviour + Serialize + DeserializeOwned>() -> Self {
        Self {
            each: |scene, visit| {
                let mut bytes = Vec::new();
                scene.iter_behaviours::<B>().try_for_each(|(id, behaviour)| {
                    encode(&mut bytes, behaviour).map(|bytes| visit(id, bytes))
                })
            },
            can_read: |bytes| read::<B>(bytes).is_some(),
            attach: |scene, id, bytes| {
                if let Some(behaviour) = read::<B>(bytes) {
                    sharing::attach(scene, id, behaviour);
                }
            },
            detach: |scene, id| _ = scene.detach::<B>(id),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MessageType {
    /// Raises a message from a player or the server. Gives `None` if it cannot be read.
    pub raise: fn(&mut Step, Option<usize>, &[u8]) -> Option<()>,
}

impl MessageType {
    pub fn of<M: DeserializeOwned + Clone + Send + Sync + 'static>() -> Self {
        Self {
            raise: |step, from, bytes| {
                read::<M>(bytes).map(|message| match from {
                    Some(player) => step.raise(FromPlayer { player, message }),
                    None => step.raise(message),
                })
            },
        }
    }
}

#[inline]
fn encode<'a, T: Serialize>(bytes: &'a mut Vec<u8>, value: &T) -> Result<&'a [u8], SyncError> {
    bytes.clear();
    wire::try_put(bytes, value).map_err(SyncError::unsendable::<T>)?;
    Ok(bytes)
}
