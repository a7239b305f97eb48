//! The users' own structs: storing them, borrowing them and calling their hooks.

use super::contacts::ContactChange;
use super::gaps::Moves;
use super::{Address, World, positions::BorrowedPositions, table::Table};
use crate::erased::AnyBox;
use crate::step::data::Data;
use crate::{Checksum, Contact, Handle, Me, Object, Step};
use bluetick_clock::Tick;
use bluetick_collision::Body;
use bluetick_render::{Assets, Canvas};
use std::{any::Any, ops::Range};

/// The objects of one table. An entry is `None` in a gap, and while its object is being called.
pub(crate) type ObjectStore<T> = Vec<Option<T>>;

/// The code for one type of object. A phase makes one call through it for a whole table.
pub(crate) struct VTable {
    pub name: fn() -> &'static str,
    pub body: fn(&Table, usize) -> Option<Body>,
    pub rereads_body: bool,
    /// The first of some rows whose object gives a body.
    pub find_body: fn(&Table, Range<usize>) -> Option<usize>,
    pub call_on_add: fn(&mut World, &mut Step, usize, Range<usize>),
    pub update: fn(&mut World, &mut Step, usize),
    pub contact: fn(&mut World, &mut Step, Address, &Contact),
    pub contact_change: fn(&mut World, &mut Step, Address, &ContactChange),
    pub call_on_remove: fn(&mut World, &mut Step, Address),
    pub discard: fn(&mut Table, usize),
    pub close_gaps: fn(&mut AnyBox, &Moves),
    pub draw: fn(&Pass, &mut Canvas, usize, Range<usize>),
    pub checksum: fn(&Table, &mut Checksum),
    /// What the `checksum` hooks of some rows add to the state checksum.
    pub hash_fields: fn(&Table, Range<usize>) -> u64,
    #[cfg(feature = "inspect")]
    pub inspect: fn(&Table, usize) -> Option<&dyn std::fmt::Debug>,
}

/// What every object that is drawn in one view shares.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub world: &'a World,
    pub assets: &'a Assets,
    pub data: &'a Data,
    pub tick: Tick,
    pub time: f64,
    pub alpha: f32,
    pub view: usize,
    /// On the pixel grid, its pixels to a unit of the world.
    pub grid: Option<f32>,
}

pub(crate) fn new_table<T: Object>(vtable: &'static VTable) -> Table {
    Table::new(AnyBox::new(ObjectStore::<T>::new()), vtable)
}

/// The rows that are not borrowed, of a table that is known to be of `T`.
#[inline]
pub(crate) fn objects<T: Object>(table: &Table) -> &[Option<T>] {
    table.objects().expect::<ObjectStore<T>>()
}

#[inline]
pub(crate) fn objects_mut<T: Object>(table: &mut Table) -> &mut ObjectStore<T> {
    table.objects_mut().0.expect_mut()
}

/// The objects that a running loop has borrowed from their table, but for the one being called.
pub trait BorrowedObjects {
    /// The `Option` that holds the object of a row.
    fn entry(&self, row: usize) -> Option<&dyn Any>;
    /// The same, to change.
    fn entry_mut(&mut self, row: usize) -> Option<&mut dyn Any>;
}

/// No loop is running.
impl BorrowedObjects for () {
    fn entry(&self, _: usize) -> Option<&dyn Any> {
        None
    }

    fn entry_mut(&mut self, _: usize) -> Option<&mut dyn Any> {
        None
    }
}

struct SplitStore<'a, T> {
    before: &'a mut [Option<T>],
    after: &'a mut [Option<T>],
}

impl<T: 'static> BorrowedObjects for SplitStore<'_, T> {
    fn entry(&self, row: usize) -> Option<&dyn Any> {
        match row.checked_sub(self.before.len() + 1) {
            Some(index) => Some(self.after.get(index)?),
            None => Some(self.before.get(row)?),
        }
    }

    fn entry_mut(&mut self, row: usize) -> Option<&mut dyn Any> {
        match row.checked_sub(self.before.len() + 1) {
            Some(index) => Some(self.after.get_mut(index)?),
            None => Some(self.before.get_mut(row)?),
        }
    }
}

/// The object at an address, if it is a `T` and is not being called.
#[inline]
pub(crate) fn get<'a, T: Object>(
    world: &'a World,
    borrowed: &'a dyn BorrowedObjects,
    at: Address,
) -> Option<&'a T> {
    let table = &*world.tables[at.table];
    let entry: &Option<T> = match at.row.checked_sub(table.rows.borrowed) {
        Some(index) => &table.objects().get::<ObjectStore<T>>()?[index],
        None => borrowed.entry(at.row)?.downcast_ref()?,
    };
    entry.as_ref()
}

#[inline]
pub(crate) fn entry_mut<'a, T: Object>(
    world: &'a mut World,
    borrowed: &'a mut dyn BorrowedObjects,
    at: Address,
) -> Option<&'a mut Option<T>> {
    let table = &mut *world.tables[at.table];
    match at.row.checked_sub(table.rows.borrowed) {
        Some(index) => Some(&mut table.objects_mut().0.get_mut::<ObjectStore<T>>()?[index]),
        None => borrowed.entry_mut(at.row)?.downcast_mut(),
    }
}

/// The objects of a type that have joined the scene, but for any that is being called.
#[inline]
pub(crate) fn iter<'a, T: Object>(
    world: &'a World,
    borrowed: &'a dyn BorrowedObjects,
) -> impl Iterator<Item = (Handle<T>, &'a T)> {
    world.table_of::<T>().into_iter().flat_map(move |index| {
        let table = &*world.tables[index];
        let from_loop =
            (0..table.rows.borrowed).map(|row| borrowed.entry(row)?.downcast_ref::<Option<T>>());
        let entries = from_loop.chain(objects::<T>(table).iter().map(Some));
        let rows = table.ids[..table.rows.joined].iter().zip(entries);
        rows.filter_map(|(&id, entry)| Some((id?.into(), entry?.as_ref()?)))
    })
}

/// For a table that is known to be of `T`, and not borrowed.
pub(crate) fn iter_mut<T: Object>(table: &mut Table) -> impl Iterator<Item = (Handle<T>, &mut T)> {
    let joined = table.rows.joined;
    let (objects, ids) = table.objects_mut();
    let rows = ids[..joined].iter().zip(objects.expect_mut::<ObjectStore<T>>());
    rows.filter_map(|(&id, entry)| Some((id?.into(), entry.as_mut()?)))
}

/// For a world in which nothing is borrowed.
pub(crate) fn get_two_mut<A: Object, B: Object>(
    world: &mut World,
    a: Address,
    b: Address,
) -> Option<(&mut A, &mut B)> {
    let (first, second): (&mut Option<A>, &mut Option<B>) = if a.table == b.table {
        let objects = world.tables[a.table].objects_mut().0.get_mut::<ObjectStore<A>>()?;
        let [first, second] = objects.get_disjoint_mut([a.row, b.row]).ok()?;
        (first, (second as &mut dyn Any).downcast_mut()?)
    } else {
        let [first, second] = world.tables.get_disjoint_mut([a.table, b.table]).ok()?;
        let first = &mut first.objects_mut().0.get_mut::<ObjectStore<A>>()?[a.row];
        (first, &mut second.objects_mut().0.get_mut::<ObjectStore<B>>()?[b.row])
    };
    first.as_mut().zip(second.as_mut())
}

/// Calls one object, which is out of its entry meanwhile so that `me` can reach everything else.
#[inline]
pub(crate) fn call<T: Object, R>(
    world: &mut World,
    step: &mut Step,
    borrowed: &mut dyn BorrowedObjects,
    at: Address,
    hook: impl FnOnce(&mut T, &mut Me<T>) -> R,
) -> Option<R> {
    let mut object = entry_mut::<T>(world, borrowed, at)?.take()?;
    let result = hook(&mut object, &mut Me::new(world, step, borrowed, at));
    *entry_mut(world, borrowed, at)? = Some(object);
    Some(result)
}

/// Calls every object of a table that has joined the scene.
#[inline]
pub(crate) fn run_all<T: Object>(
    world: &mut World,
    step: &mut Step,
    table: usize,
    hook: impl FnMut(&mut T, &mut Me<T>),
) {
    run_rows(world, step, table, 0..world.tables[table].rows.joined, hook);
}

/// Calls the objects of some rows where they lie. The whole list is borrowed from the table and
/// split round each in turn, so that `me` can reach everything else.
#[inline]
pub(crate) fn run_rows<T: Object>(
    world: &mut World,
    step: &mut Step,
    table: usize,
    rows: Range<usize>,
    mut hook: impl FnMut(&mut T, &mut Me<T>),
) {
    let own = &mut *world.tables[table];
    let mut past = own.ready_for_loop(&rows, world.in_tick);
    let mut store = own.take_objects();
    let objects = store.expect_mut::<ObjectStore<T>>().as_mut_slice();
    let (mut next, end) = (rows.start, rows.end.min(objects.len()));
    while next < end {
        // An object can end the borrow, and then it is taken anew.
        let mut positions =
            BorrowedPositions::take(&mut world.tables[table], std::mem::take(&mut past));
        while next < end.min(positions.len()) {
            if let (before, [Some(object), after @ ..]) = objects.split_at_mut(next) {
                positions.reach(next);
                let others = &mut SplitStore { before, after };
                let me = Me::new(world, step, others, Address { table, row: next });
                hook(object, &mut me.with_positions(&mut positions));
            }
            next += 1;
            if positions.has_ended() {
                break;
            }
        }
        positions.end(world, Address { table, row: next - 1 });
    }

    let own = &mut *world.tables[table];
    if own.ids.len() > own.rows.borrowed {
        store.expect_mut::<ObjectStore<T>>().append(objects_mut(own));
    }
    own.take_back_objects(store);
}
