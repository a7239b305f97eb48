//! Behaviours, stored by type as objects are.

use super::slots::Slots;
use super::stock::Lent;
use super::table::flag;
use super::{Address, World};
use crate::erased::{AnyBox, clone_reusing_memory};
use crate::{Behaviour, Checksum, Contact, Me, ObjectId, Step};
use rustc_hash::FxHashMap;
use std::any::TypeId;

#[derive(Default)]
pub(crate) struct Behaviours {
    /// In the order that their types were first attached.
    shelves: Vec<Shelf>,
    shelf_of_type: FxHashMap<TypeId, usize>,
    owner_removed: bool,
}
clone_reusing_memory!(Behaviours { shelves, shelf_of_type, owner_removed });

/// All the behaviours of one type, in the order that they were attached.
struct Shelf {
    /// A `Vec<Option<B>>`. An entry is `None` while its behaviour is being called.
    items: AnyBox,
    kind: &'static Kind,
    entries: Vec<Entry>,
    /// The row that was last attached to each owner.
    latest: FxHashMap<ObjectId, usize>,
    /// The rows that run. The rest wait for `end_tick`.
    joined: usize,
    any_leaving: bool,
}
clone_reusing_memory!(Shelf { items, kind, entries, latest, joined, any_leaving });

#[derive(Clone, Copy)]
struct Entry {
    owner: ObjectId,
    /// The next row of the same owner. The latest leads back round to the first.
    next: usize,
    leaving: bool,
}

/// The code for one type of behaviour.
pub(crate) struct Kind {
    pub tick: Run,
    pub post_tick: Run,
    contact: fn(&mut World, &mut Step, Spot, &Contact),
    drop_leavers: fn(&mut Shelf),
    checksum: fn(&Shelf, &mut Checksum),
}

type Run = fn(&mut World, &mut Step, usize);

/// Where a behaviour is stored.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    shelf: usize,
    row: usize,
}

impl Shelf {
    fn new<B: Behaviour>() -> Self {
        let kind = &const {
            Kind {
                tick: |world, step, shelf| run_all(world, step, shelf, B::on_tick),
                post_tick: |world, step, shelf| run_all(world, step, shelf, B::on_post_tick),
                contact: |world, step, spot, contact| {
                    if !(world.shares.receives::<B>() && world.shares.is_remote(contact.object())) {
                        call(world, step, &mut (), spot, |it: &mut B, me| {
                            it.on_contact(me, contact)
                        });
                    }
                },
                drop_leavers: |shelf| {
                    let mut leaving = shelf.entries.iter().map(|entry| entry.leaving);
                    let items = shelf.items.expect_mut::<Vec<Option<B>>>();
                    items.retain(|_| leaving.next() == Some(false));
                },
                checksum: |shelf, sum| {
                    for (owner, behaviour) in shelf.iter::<B>() {
                        sum.add(&owner);
                        behaviour.checksum(sum);
                    }
                },
            }
        };
        let items = AnyBox::new(Vec::<Option<B>>::new());
        let (entries, latest) = Default::default();
        Self { items, kind, entries, latest, joined: 0, any_leaving: false }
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

    fn end_tick(&mut self) {
        if std::mem::take(&mut self.any_leaving) {
            (self.kind.drop_leavers)(self);
            self.entries.retain(|entry| !entry.leaving);
            self.latest.clear();
            (0..self.entries.len()).for_each(|row| self.index(row));
        }
        self.joined = self.entries.len();
    }
}

impl Behaviours {
    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(|shelf| shelf.joined == 0)
    }

    fn shelf_of<B: Behaviour>(&self) -> Option<usize> {
        self.shelf_of_type.get(&TypeId::of::<B>()).copied()
    }

    /// The owner's most recently attached `B`.
    pub fn find<B: Behaviour>(&self, owner: ObjectId) -> Option<Spot> {
        let shelf = self.shelf_of::<B>()?;
        Some(Spot { shelf, row: *self.shelves[shelf].latest.get(&owner)? })
    }

    pub fn get<B: Behaviour>(&self, owner: ObjectId) -> Option<&B> {
        let spot = self.find::<B>(owner)?;
        self.shelves[spot.shelf].items.expect::<Vec<Option<B>>>()[spot.row].as_ref()
    }

    pub fn entry_mut<B: Behaviour>(&mut self, spot: Spot) -> &mut Option<B> {
        &mut self.shelves[spot.shelf].items.expect_mut::<Vec<Option<B>>>()[spot.row]
    }

    pub fn iter<B: Behaviour>(&self) -> impl Iterator<Item = (ObjectId, &B)> {
        self.shelf_of::<B>().into_iter().flat_map(|shelf| self.shelves[shelf].iter())
    }

    pub fn detach<B: Behaviour>(&mut self, owner: ObjectId) -> bool {
        let Some(spot) = self.find::<B>(owner) else { return false };
        let shelf = &mut self.shelves[spot.shelf];
        let mut row = None;
        while let Some(next) = shelf.next_of(owner, row) {
            shelf.entries[next].leaving = true;
            row = Some(next);
        }
        shelf.any_leaving = true;
        true
    }

    pub fn note_removed_owner(&mut self) {
        self.owner_removed = true;
    }

    #[inline]
    pub fn end_tick(&mut self, slots: &Slots) {
        let owner_removed = std::mem::take(&mut self.owner_removed);
        for shelf in &mut self.shelves {
            if owner_removed {
                for entry in &mut shelf.entries {
                    entry.leaving |= slots.find(entry.owner).is_none();
                    shelf.any_leaving |= entry.leaving;
                }
            }
            shelf.end_tick();
        }
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        for shelf in self.shelves.iter().filter(|shelf| shelf.joined > 0) {
            sum.add(&shelf.joined);
            (shelf.kind.checksum)(shelf, sum);
        }
    }
}

impl World {
    pub(crate) fn attach<B: Behaviour>(&mut self, at: Address, behaviour: B) {
        // A client is sent these, and would have them twice.
        if !(self.shares.receives::<B>() && self.shares.is_servers(self.id(at))) {
            self.attach_always(at, behaviour);
        }
    }

    pub(crate) fn attach_always<B: Behaviour>(&mut self, at: Address, behaviour: B) {
        self.set(at, flag::SCRIPTED, true);
        let owner = self.id(at);
        let Behaviours { shelves, shelf_of_type, .. } = &mut self.behaviours;
        let index = *shelf_of_type.entry(TypeId::of::<B>()).or_insert_with(|| {
            shelves.push(Shelf::new::<B>());
            shelves.len() - 1
        });
        let shelf = &mut shelves[index];
        shelf.items.expect_mut::<Vec<Option<B>>>().push(Some(behaviour));
        shelf.entries.push(Entry { owner, next: 0, leaving: false });
        shelf.index(shelf.entries.len() - 1);
    }

    #[inline]
    pub(super) fn run_behaviours(&mut self, step: &mut Step, phase: fn(&Kind) -> Run) {
        for shelf in 0..self.behaviours.shelves.len() {
            phase(self.behaviours.shelves[shelf].kind)(self, step, shelf);
        }
    }

    pub(super) fn tell_behaviours(&mut self, step: &mut Step, contact: &Contact) {
        for index in 0..self.behaviours.shelves.len() {
            let mut told = None;
            loop {
                let shelf = &self.behaviours.shelves[index];
                told = shelf.next_of(contact.object(), told).filter(|&row| row < shelf.joined);
                let Some(row) = told else { break };
                (shelf.kind.contact)(self, step, Spot { shelf: index, row }, contact);
            }
        }
    }
}

fn run_all<B: Behaviour>(
    world: &mut World,
    step: &mut Step,
    shelf: usize,
    hook: impl Fn(&mut B, &mut Me<B>),
) {
    let received = world.shares.receives::<B>();
    for row in 0..world.behaviours.shelves[shelf].joined {
        if received && world.shares.is_remote(world.behaviours.shelves[shelf].entries[row].owner) {
            continue;
        }
        call(world, step, &mut (), Spot { shelf, row }, &hook);
    }
}

/// Calls one behaviour, which is out of its entry meanwhile so that `me` can reach the others.
#[inline]
pub(crate) fn call<B: Behaviour, R>(
    world: &mut World,
    step: &mut Step,
    lent: &mut dyn Lent,
    spot: Spot,
    hook: impl FnOnce(&mut B, &mut Me<B>) -> R,
) -> Option<R> {
    let at = world.slots.find(world.behaviours.shelves[spot.shelf].entries[spot.row].owner)?;
    let mut behaviour = world.behaviours.entry_mut::<B>(spot).take()?;
    let result = hook(&mut behaviour, &mut Me::new(world, step, lent, at));
    *world.behaviours.entry_mut(spot) = Some(behaviour);
    Some(result)
}
