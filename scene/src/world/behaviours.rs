//! Behaviours, stored by type as objects are.

use super::contacts::ContactChange;
use super::slots::Slots;
use super::store::BorrowedObjects;
use super::table::{flag, hook};
use super::{Address, World};
use crate::checksum::details::Owner;
use crate::checksum::state::{Parts, hash, hash_with};
use crate::erased::{AnyBox, clone_reusing_memory};
use crate::{Behaviour, Checksum, Contact, Me, ObjectId, Step};
use rustc_hash::FxHashMap;
use std::any::{TypeId, type_name};

#[derive(Default)]
pub(crate) struct Behaviours {
    /// In the order that their types were first attached.
    stores: Vec<BehaviourStore>,
    store_of_type: FxHashMap<TypeId, usize>,
    /// The owners that have been removed, or have had one detached, since the last `end_tick`.
    changed: Vec<ObjectId>,
}
clone_reusing_memory!(Behaviours { stores, store_of_type, changed });

/// All the behaviours of one type, in the order that they were attached.
struct BehaviourStore {
    /// A `Vec<Option<B>>`. An entry is `None` in a gap, and while its behaviour is being called.
    items: AnyBox,
    vtable: &'static VTable,
    entries: Vec<Entry>,
    /// The row that was last attached to each owner.
    latest: FxHashMap<ObjectId, usize>,
    /// The rows that run. The rest wait for `end_tick`.
    joined: usize,
    /// How many rows are gaps. They are closed once they are a quarter of all.
    gaps: usize,
    /// The hooks that the type is known not to have.
    skips: u8,
}
clone_reusing_memory!(BehaviourStore { items, vtable, entries, latest, joined, gaps, skips });

#[derive(Clone, Copy)]
struct Entry {
    owner: ObjectId,
    /// The next row of the same owner. The latest leads back round to the first.
    next: usize,
    detached: bool,
}

/// The code for one type of behaviour.
pub(crate) struct VTable {
    pub tick: Run,
    pub post_tick: Run,
    contact: fn(&mut World, &mut Step, BehaviourAddress, &Contact),
    contact_change: fn(&mut World, &mut Step, BehaviourAddress, &ContactChange),
    discard: fn(&mut BehaviourStore, usize),
    close_gaps: fn(&mut BehaviourStore),
    checksum: fn(&BehaviourStore, &mut Checksum),
    add_parts: fn(&BehaviourStore, &mut Parts),
    #[cfg(feature = "inspect")]
    inspect: fn(&BehaviourStore, usize) -> Inspected<'_>,
}

/// A behaviour's type, and what it shows a debugger.
#[cfg(feature = "inspect")]
type Inspected<'a> = (&'static str, Option<&'a dyn std::fmt::Debug>);

type Run = fn(&mut World, &mut Step, usize);

/// Where a behaviour is stored.
#[derive(Clone, Copy)]
pub(crate) struct BehaviourAddress {
    store: usize,
    row: usize,
}

impl BehaviourStore {
    fn new<B: Behaviour>() -> Self {
        let vtable = &const {
            VTable {
                #[cfg(feature = "inspect")]
                inspect: |store, row| {
                    let behaviour = store.items.expect::<Vec<Option<B>>>()[row].as_ref();
                    (type_name::<B>(), behaviour.and_then(B::inspect))
                },
                tick: |world, step, store| run_all(world, step, store, B::on_tick),
                post_tick: |world, step, store| run_all(world, step, store, B::on_post_tick),
                contact: |world, step, address, contact| {
                    call_if_own(world, step, address, |it: &mut B, me| it.on_contact(me, contact));
                },
                contact_change: |world, step, address, change| {
                    call_if_own(world, step, address, |it: &mut B, me| match change {
                        ContactChange::Begin(contact) => it.on_contact_begin(me, contact),
                        ContactChange::End(other) => it.on_contact_end(me, *other),
                    });
                },
                discard: |store, row| store.items.expect_mut::<Vec<Option<B>>>()[row] = None,
                close_gaps: |store| {
                    store.items.expect_mut::<Vec<Option<B>>>().retain(Option::is_some)
                },
                checksum: |store, sum| {
                    for (owner, behaviour) in store.iter::<B>() {
                        sum.add(&owner);
                        behaviour.checksum(sum);
                    }
                },
                add_parts: |store, parts| {
                    for (owner, behaviour) in store.iter::<B>() {
                        let fields = hash(&(owner, hash_with(|sum| behaviour.checksum(sum))));
                        parts.add("fields", Owner::Behaviour(type_name::<B>(), owner), fields);
                    }
                },
            }
        };
        let items = AnyBox::new(Vec::<Option<B>>::new());
        let (entries, latest) = Default::default();
        Self { items, vtable, entries, latest, joined: 0, gaps: 0, skips: 0 }
    }

    fn iter<B: Behaviour>(&self) -> impl Iterator<Item = (ObjectId, &B)> {
        let rows = self.entries[..self.joined].iter().zip(self.items.expect::<Vec<Option<B>>>());
        rows.filter_map(|(entry, item)| Some((entry.owner, item.as_ref()?)))
    }

    /// Makes `row` the latest of its owner.
    fn index(&mut self, row: usize) {
        self.entries[row].next = match self.latest.insert(self.entries[row].owner, row) {
            Some(before) => std::mem::replace(&mut self.entries[before].next, row),
            None => row,
        };
    }

    /// The owner's row after `row`, or its first.
    fn next_of(&self, owner: ObjectId, row: Option<usize>) -> Option<usize> {
        let next = self.entries[row.or_else(|| self.latest.get(&owner).copied())?].next;
        row.is_none_or(|row| next > row).then_some(next)
    }

    /// How many run.
    fn count(&self) -> usize {
        self.joined - self.gaps
    }

    /// Leaves a gap for each of an owner's that is detached, or for all if it is gone.
    fn drop_detached(&mut self, owner: ObjectId, is_gone: bool) {
        let Some(last) = self.latest.remove(&owner) else { return };
        let mut next = Some(self.entries[last].next);
        while let Some(row) = next {
            next = (row != last).then_some(self.entries[row].next);
            self.entries[row].detached |= is_gone;
            if self.entries[row].detached {
                (self.vtable.discard)(self, row);
                self.gaps += 1;
            } else {
                self.index(row);
            }
        }
    }

    fn end_tick(&mut self) {
        if self.gaps * 4 > self.entries.len() {
            (self.vtable.close_gaps)(self);
            self.entries.retain(|entry| !entry.detached);
            self.latest.clear();
            (0..self.entries.len()).for_each(|row| self.index(row));
            self.gaps = 0;
        }
        self.joined = self.entries.len();
    }
}

impl Behaviours {
    pub fn is_empty(&self) -> bool {
        self.stores.iter().all(|store| store.count() == 0)
    }

    #[cfg(feature = "inspect")]
    pub fn inspect(&self, owner: ObjectId) -> impl Iterator<Item = Inspected<'_>> {
        self.stores.iter().flat_map(move |store| {
            let own = store.entries.iter().enumerate();
            let own = own.filter(move |(_, entry)| entry.owner == owner && !entry.detached);
            own.map(|(row, _)| (store.vtable.inspect)(store, row))
        })
    }

    pub fn skip<B: Behaviour>(&mut self, hook: u8) {
        self.store_of::<B>().into_iter().for_each(|store| self.stores[store].skips |= hook);
    }

    /// Whether any may have a hook for when a contact begins or ends.
    pub fn want_contact_changes(&self) -> bool {
        self.stores.iter().any(|store| !store.skips & hook::CONTACT_CHANGES != 0)
    }

    fn store_of<B: Behaviour>(&self) -> Option<usize> {
        self.store_of_type.get(&TypeId::of::<B>()).copied()
    }

    /// The owner's most recently attached `B`.
    pub fn find<B: Behaviour>(&self, owner: ObjectId) -> Option<BehaviourAddress> {
        let store = self.store_of::<B>()?;
        Some(BehaviourAddress { store, row: *self.stores[store].latest.get(&owner)? })
    }

    pub fn get<B: Behaviour>(&self, owner: ObjectId) -> Option<&B> {
        let address = self.find::<B>(owner)?;
        self.stores[address.store].items.expect::<Vec<Option<B>>>()[address.row].as_ref()
    }

    pub fn entry_mut<B: Behaviour>(&mut self, address: BehaviourAddress) -> &mut Option<B> {
        &mut self.stores[address.store].items.expect_mut::<Vec<Option<B>>>()[address.row]
    }

    pub fn iter<B: Behaviour>(&self) -> impl Iterator<Item = (ObjectId, &B)> {
        self.store_of::<B>().into_iter().flat_map(|store| self.stores[store].iter())
    }

    pub fn detach<B: Behaviour>(&mut self, owner: ObjectId) -> bool {
        let Some(address) = self.find::<B>(owner) else { return false };
        let store = &mut self.stores[address.store];
        let mut row = None;
        while let Some(next) = store.next_of(owner, row) {
            store.entries[next].detached = true;
            row = Some(next);
        }
        self.changed.push(owner);
        true
    }

    pub fn note_removed_owner(&mut self, owner: ObjectId) {
        self.changed.push(owner);
    }

    #[inline]
    pub fn end_tick(&mut self, slots: &Slots) {
        for store in &mut self.stores {
            for &owner in &self.changed {
                store.drop_detached(owner, slots.find(owner).is_none());
            }
            store.end_tick();
        }
        self.changed.clear();
    }

    pub fn add_parts(&self, parts: &mut Parts) {
        for store in &self.stores {
            parts.sum.iter_mut().for_each(|sum| sum.add(&store.count()));
            (store.vtable.add_parts)(store, parts);
        }
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        for store in self.stores.iter().filter(|store| store.count() > 0) {
            sum.add(&store.count());
            (store.vtable.checksum)(store, sum);
        }
    }
}

impl World {
    pub(crate) fn attach<B: Behaviour>(&mut self, at: Address, behaviour: B) {
        // A client is sent these, and would have them twice.
        if !(self.replication.receives::<B>() && self.replication.is_servers(self.id(at))) {
            self.attach_always(at, behaviour);
        }
    }

    pub(crate) fn attach_always<B: Behaviour>(&mut self, at: Address, behaviour: B) {
        self.set(at, flag::SCRIPTED, true);
        let owner = self.id(at);
        let Behaviours { stores, store_of_type, .. } = &mut self.behaviours;
        let index = *store_of_type.entry(TypeId::of::<B>()).or_insert_with(|| {
            stores.push(BehaviourStore::new::<B>());
            stores.len() - 1
        });
        let store = &mut stores[index];
        store.items.expect_mut::<Vec<Option<B>>>().push(Some(behaviour));
        store.entries.push(Entry { owner, next: 0, detached: false });
        store.index(store.entries.len() - 1);
    }

    #[inline]
    pub(super) fn run_behaviours(&mut self, step: &mut Step, phase: fn(&VTable) -> Run) {
        for store in 0..self.behaviours.stores.len() {
            phase(self.behaviours.stores[store].vtable)(self, step, store);
        }
    }

    pub(super) fn dispatch_to_behaviours(&mut self, step: &mut Step, contact: &Contact) {
        self.visit_behaviours(contact.object(), |world, vtable, address| {
            (vtable.contact)(world, step, address, contact);
        });
    }

    pub(super) fn dispatch_change_to_behaviours(
        &mut self,
        step: &mut Step,
        owner: ObjectId,
        change: &ContactChange,
    ) {
        self.visit_behaviours(owner, |world, vtable, address| {
            (vtable.contact_change)(world, step, address, change);
        });
    }

    fn visit_behaviours(
        &mut self,
        owner: ObjectId,
        mut visit: impl FnMut(&mut Self, &VTable, BehaviourAddress),
    ) {
        for index in 0..self.behaviours.stores.len() {
            let mut visited = None;
            loop {
                let store = &self.behaviours.stores[index];
                visited = store.next_of(owner, visited).filter(|&row| row < store.joined);
                let Some(row) = visited else { break };
                visit(self, store.vtable, BehaviourAddress { store: index, row });
            }
        }
    }
}

/// Calls a behaviour, unless another machine runs it.
fn call_if_own<B: Behaviour>(
    world: &mut World,
    step: &mut Step,
    address: BehaviourAddress,
    hook: impl FnOnce(&mut B, &mut Me<B>),
) {
    let owner = world.behaviours.stores[address.store].entries[address.row].owner;
    if !(world.replication.receives::<B>() && world.replication.is_remote(owner)) {
        call(world, step, &mut (), address, hook);
    }
}

fn run_all<B: Behaviour>(
    world: &mut World,
    step: &mut Step,
    store: usize,
    hook: impl Fn(&mut B, &mut Me<B>),
) {
    let received = world.replication.receives::<B>();
    for row in 0..world.behaviours.stores[store].joined {
        if received
            && world.replication.is_remote(world.behaviours.stores[store].entries[row].owner)
        {
            continue;
        }
        call(world, step, &mut (), BehaviourAddress { store, row }, &hook);
    }
}

/// Calls one behaviour, which is out of its entry meanwhile so that `me` can reach the others.
#[inline]
pub(crate) fn call<B: Behaviour, R>(
    world: &mut World,
    step: &mut Step,
    borrowed: &mut dyn BorrowedObjects,
    address: BehaviourAddress,
    hook: impl FnOnce(&mut B, &mut Me<B>) -> R,
) -> Option<R> {
    let at = world.slots.find(world.behaviours.stores[address.store].entries[address.row].owner)?;
    let mut behaviour = world.behaviours.entry_mut::<B>(address).take()?;
    let result = hook(&mut behaviour, &mut Me::new(world, step, borrowed, at));
    *world.behaviours.entry_mut(address) = Some(behaviour);
    Some(result)
}
