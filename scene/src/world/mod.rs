//! The inside of a scene. `Scene`, `Me`, `Node` and `Draw` are all views of a [`World`].

pub(crate) mod behaviours;
mod bodies;
mod checksum;
mod column;
pub(crate) mod contacts;
mod corrections;
pub(crate) mod gaps;
pub(crate) mod hierarchy;
mod motion;
mod mutation;
pub(crate) mod particles;
pub(crate) mod positions;
mod replication;
pub(crate) mod roles;
mod shake;
pub(crate) mod slots;
mod solver;
mod sounds;
pub(crate) mod store;
pub(crate) mod table;
mod track;
pub(crate) mod views;

pub use slots::Address;

use crate::erased::{Scratch, clone_reusing_memory};
use crate::{Handle, Object, ObjectId, Step, Transform};
use behaviours::Behaviours;
use bluetick_collision::cow::{Cow, WORTH_SHARING};
use bluetick_collision::{Body, Found, Space};
use bluetick_render::{DrawList, Lighting, Rect};
use contacts::Contacts;
use replication::Replication;
use rustc_hash::FxHashMap;
use slots::Slots;
use std::any::TypeId;
use store::VTable;
use table::{Table, hook};
use views::Views;

type LightLayer = fn(Lighting, &store::Pass, &mut DrawList, usize);

/// Public only because sealed traits name it. Nothing outside the crate can reach it.
#[derive(Default)]
pub struct World {
    /// In the order that their types were first added.
    pub(crate) tables: Vec<Cow<Table>>,
    /// Looked up and never iterated, so its order reaches nothing.
    table_of_type: FxHashMap<TypeId, usize>,
    pub(crate) slots: Slots,
    pub(crate) behaviours: Behaviours,
    pub(crate) replication: Replication,
    pub(crate) views: Views,
    pub(crate) emitters: particles::Emitters,
    pub(crate) sounds: sounds::Sounds,
    /// With the code that does it, so that a game with no lights does not carry their shaders.
    pub(crate) lighting: Option<(Lighting, LightLayer)>,
    pub(crate) space: Space,
    pub(crate) solver: solver::Slot,
    pub(crate) bounds: Option<Rect>,
    pub(crate) contacts: Contacts,
    pub(crate) corrections: corrections::Corrections,
    pub(crate) probe: crate::probe::SceneProbe,
    /// Whether `update` has run since the last `end_tick`.
    pub(crate) in_tick: bool,
    /// Whether contacts are being dispatched.
    resolving: bool,
    /// Whether any row waits to join.
    waiting: bool,
    /// Those flagged for deletion in this tick, in order. Some may have been taken back.
    to_remove: Vec<(ObjectId, Address)>,
    /// Those added in this tick whose type gives a body.
    awaiting_body: Vec<ObjectId>,
    body_changes: Vec<(ObjectId, Option<Body>)>,
    /// Those given a body since the bounds were last checked, in a table that is otherwise known to be inside.
    unchecked: Vec<ObjectId>,
    /// Those with `flag::JUMPED`.
    jumped: Vec<ObjectId>,
    /// Of `Slots::free`, as of the last state checksum.
    free_ids_hash: u64,
    /// Whether the type of any table does.
    rereads_bodies: bool,
    /// What the last query found.
    found: Scratch<Vec<Found>>,
    /// The riders that have just been carried.
    carried: Scratch<Vec<Found>>,
}
clone_reusing_memory!(World {
    tables,
    table_of_type,
    slots,
    behaviours,
    replication,
    views,
    emitters,
    sounds,
    lighting,
    space,
    solver,
    bounds,
    contacts,
    corrections,
    probe,
    in_tick,
    resolving,
    waiting,
    to_remove,
    awaiting_body,
    body_changes,
    unchecked,
    jumped,
    free_ids_hash,
    rereads_bodies,
    found,
    carried,
});

impl World {
    #[inline]
    pub(crate) fn table_of<T: Object>(&self) -> Option<usize> {
        self.table_of_type.get(&TypeId::of::<T>()).copied()
    }

    #[inline]
    pub(crate) fn id(&self, at: Address) -> ObjectId {
        self.tables[at.table].ids[at.row].expect("an address is of a living object")
    }

    #[inline]
    pub(crate) fn has(&self, at: Address, flag: u8) -> bool {
        self.tables[at.table].has(at.row, flag)
    }

    #[inline]
    pub(crate) fn set(&mut self, at: Address, flag: u8, on: bool) {
        self.tables[at.table].set(at.row, flag, on);
    }

    #[inline]
    pub(crate) fn add<T: Object>(
        &mut self,
        object: T,
        transform: Transform,
        vtable: &'static VTable,
    ) -> Handle<T> {
        self.add_with(object, transform, vtable, Slots::take)
    }

    #[inline]
    pub(crate) fn add_with<T: Object>(
        &mut self,
        object: T,
        transform: Transform,
        vtable: &'static VTable,
        name: impl FnOnce(&mut Slots, Address) -> ObjectId,
    ) -> Handle<T> {
        let index = self.table_of::<T>().unwrap_or_else(|| self.add_table::<T>(vtable));
        let table = &mut *self.tables[index];
        let row = table.ids.len();
        let id = name(&mut self.slots, Address { table: index, row });
        if object.body().is_some() {
            self.awaiting_body.push(id);
        }
        table.ids.push(Some(id));
        table.ids_changed = true;
        table.push(transform);
        store::objects_mut(table).push(Some(object));
        self.waiting = true;
        id.into()
    }

    #[cold]
    fn add_table<T: Object>(&mut self, vtable: &'static VTable) -> usize {
        self.table_of_type.insert(TypeId::of::<T>(), self.tables.len());
        self.rereads_bodies |= T::REREADS_BODY;
        self.tables.push(Cow::new(store::new_table::<T>(vtable)));
        self.tables.len() - 1
    }

    pub(crate) fn update(&mut self, step: &mut Step) {
        self.begin_tick();
        let is_client = self.replication.is_client();
        for collides in [true, false] {
            for index in 0..self.tables.len() {
                let table = &*self.tables[index];
                if table.collides == collides
                    && table.count() > 0
                    && table.skips & hook::UPDATE == 0
                {
                    let update = if is_client { Self::update_own } else { table.vtable.update };
                    let (name, timer) = (table.vtable.name, step.probe.start_timer());
                    update(self, step, index);
                    step.probe.time_type(name, timer);
                }
            }
        }
        self.run_behaviours(step, |vtable| vtable.tick);
        if !self.replication.moves.is_empty() {
            self.make_owners_moves(step);
        }
        self.carry_riders();
    }

    /// Lets later copies share whatever is large and at rest.
    fn share(&mut self) {
        self.slots.share();
        let large = self.tables.iter_mut().filter(|table| table.ids.len() >= WORTH_SHARING);
        large.for_each(|table| table.share(Table::blank));
    }

    fn begin_tick(&mut self) {
        if !std::mem::replace(&mut self.in_tick, true) {
            self.contacts.forget();
        }
    }
}
