//! The users' own structs: storing them, lending them out and calling their hooks.

use super::{Address, World, loan::Loan, table::Table};
use crate::draw::{self, Pass};
use crate::erased::AnyBox;
use crate::{Checksum, Contact, Handle, Me, Object, Step};
use bluetick_collision::Body;
use bluetick_render::Canvas;
use std::{any::Any, ops::Range};

/// The objects of one table. An entry is `None` in a gap, and while its object is being called.
type Stock<T> = Vec<Option<T>>;

/// The code for one type of object. A phase makes one call through it for a whole table.
pub(crate) struct Kind {
    pub name: fn() -> &'static str,
    pub body: fn(&Table, usize) -> Option<Body>,
    pub greet: fn(&mut World, &mut Step, usize, Range<usize>),
    pub update: fn(&mut World, &mut Step, usize),
    pub contact: fn(&mut World, &mut Step, Address, &Contact),
    pub farewell: fn(&mut World, &mut Step, Address),
    pub discard: fn(&mut Table, usize),
    pub close_gaps: fn(&mut AnyBox),
    pub draw: fn(&Pass, &mut Canvas, usize, Range<usize>),
    pub checksum: fn(&Table, &mut Checksum),
}

pub(crate) fn new_table<T: Object>() -> Table {
    let kind = &const {
        Kind {
            name: std::any::type_name::<T>,
            body: |table, row| objects::<T>(table)[row].as_ref()?.body(),
            greet: T::greet_rows,
            update: T::update_table,
            contact: T::tell_one,
            farewell: |world, step, at| _ = call(world, step, &mut (), at, T::on_remove),
            discard: |table, row| objects_mut::<T>(table)[row] = None,
            close_gaps: |stock| stock.expect_mut::<Stock<T>>().retain(Option::is_some),
            draw: T::draw_rows,
            checksum: checksum::<T>,
        }
    };
    Table::new(AnyBox::new(Stock::<T>::new()), kind)
}

/// The code round a type's busiest hooks. rustc puts a type's methods in one codegen unit, so these
/// can inline the hooks with neither `#[inline]` in the game nor link-time optimisation.
trait Callers: Object {
    fn greet_rows(world: &mut World, step: &mut Step, table: usize, rows: Range<usize>) {
        run_rows(world, step, table, rows, Self::on_add);
    }

    fn update_table(world: &mut World, step: &mut Step, table: usize) {
        run_all(world, step, table, Self::update);
    }

    fn tell_one(world: &mut World, step: &mut Step, at: Address, contact: &Contact) {
        call(world, step, &mut (), at, |object: &mut Self, me| object.on_contact(me, contact));
    }

    fn draw_rows(pass: &Pass, canvas: &mut Canvas, table: usize, rows: Range<usize>) {
        draw::draw_rows::<Self>(pass, canvas, table, rows);
    }
}

impl<T: Object> Callers for T {}

/// The rows that are not lent, of a table that is known to be of `T`.
#[inline]
pub(crate) fn objects<T: Object>(table: &Table) -> &[Option<T>] {
    table.objects.expect::<Stock<T>>()
}

#[inline]
pub(crate) fn objects_mut<T: Object>(table: &mut Table) -> &mut Stock<T> {
    table.objects.expect_mut()
}

/// The objects that a running loop has borrowed from their table, but for the one being called.
pub trait Lent {
    /// The `Option` that holds the object of a row.
    fn entry(&self, row: usize) -> Option<&dyn Any>;
    /// The same, to change.
    fn entry_mut(&mut self, row: usize) -> Option<&mut dyn Any>;
}

/// No loop is running.
impl Lent for () {
    fn entry(&self, _: usize) -> Option<&dyn Any> {
        None
    }

    fn entry_mut(&mut self, _: usize) -> Option<&mut dyn Any> {
        None
    }
}

struct Neighbours<'a, T> {
    before: &'a mut [Option<T>],
    after: &'a mut [Option<T>],
}

impl<T: 'static> Lent for Neighbours<'_, T> {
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
    lent: &'a dyn Lent,
    at: Address,
) -> Option<&'a T> {
    let table = &world.tables[at.table];
    let entry: &Option<T> = match at.row.checked_sub(table.rows.lent) {
        Some(index) => &table.objects.get::<Stock<T>>()?[index],
        None => lent.entry(at.row)?.downcast_ref()?,
    };
    entry.as_ref()
}

#[inline]
pub(crate) fn entry_mut<'a, T: Object>(
    world: &'a mut World,
    lent: &'a mut dyn Lent,
    at: Address,
) -> Option<&'a mut Option<T>> {
    let table = &mut world.tables[at.table];
    match at.row.checked_sub(table.rows.lent) {
        Some(index) => Some(&mut table.objects.get_mut::<Stock<T>>()?[index]),
        None => lent.entry_mut(at.row)?.downcast_mut(),
    }
}

/// The objects of a type that have joined the scene, but for any that is being called.
#[inline]
pub(crate) fn iter<'a, T: Object>(
    world: &'a World,
    lent: &'a dyn Lent,
) -> impl Iterator<Item = (Handle<T>, &'a T)> {
    world.table_of::<T>().into_iter().flat_map(move |index| {
        let table = &world.tables[index];
        let on_loan = (0..table.rows.lent).map(|row| lent.entry(row)?.downcast_ref::<Option<T>>());
        let entries = on_loan.chain(objects::<T>(table).iter().map(Some));
        let rows = table.ids[..table.rows.joined].iter().zip(entries);
        rows.filter_map(|(&id, entry)| Some((id?.into(), entry?.as_ref()?)))
    })
}

/// For a table that is known to be of `T`, and not lent.
pub(crate) fn iter_mut<T: Object>(table: &mut Table) -> impl Iterator<Item = (Handle<T>, &mut T)> {
    let objects = table.objects.expect_mut::<Stock<T>>();
    let rows = table.ids[..table.rows.joined].iter().zip(objects);
    rows.filter_map(|(&id, entry)| Some((id?.into(), entry.as_mut()?)))
}

/// For a world in which nothing is lent.
pub(crate) fn get_two_mut<A: Object, B: Object>(
    world: &mut World,
    a: Address,
    b: Address,
) -> Option<(&mut A, &mut B)> {
    let (first, second): (&mut Option<A>, &mut Option<B>) = if a.table == b.table {
        let objects = world.tables[a.table].objects.get_mut::<Stock<A>>()?;
        let [first, second] = objects.get_disjoint_mut([a.row, b.row]).ok()?;
        (first, (second as &mut dyn Any).downcast_mut()?)
    } else {
        let [first, second] = world.tables.get_disjoint_mut([a.table, b.table]).ok()?;
        let first = &mut first.objects.get_mut::<Stock<A>>()?[a.row];
        (first, &mut second.objects.get_mut::<Stock<B>>()?[b.row])
    };
    first.as_mut().zip(second.as_mut())
}

/// Calls one object, which is out of its entry meanwhile so that `me` can reach everything else.
#[inline]
pub(crate) fn call<T: Object, R>(
    world: &mut World,
    step: &mut Step,
    lent: &mut dyn Lent,
    at: Address,
    hook: impl FnOnce(&mut T, &mut Me<T>) -> R,
) -> Option<R> {
    let mut object = entry_mut::<T>(world, lent, at)?.take()?;
    let result = hook(&mut object, &mut Me::new(world, step, lent, at));
    *entry_mut(world, lent, at)? = Some(object);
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
fn run_rows<T: Object>(
    world: &mut World,
    step: &mut Step,
    table: usize,
    rows: Range<usize>,
    mut hook: impl FnMut(&mut T, &mut Me<T>),
) {
    let own = &mut world.tables[table];
    let mut past = own.ready_for_loop(&rows, world.in_tick);
    let mut stock = own.lend_objects();
    let objects = stock.expect_mut::<Stock<T>>().as_mut_slice();
    let (mut next, end) = (rows.start, rows.end.min(objects.len()));
    while next < end {
        // An object can end the loan, and then it is taken anew.
        let mut loan = Loan::take(&mut world.tables[table], std::mem::take(&mut past));
        while next < end.min(loan.len()) {
            if let (before, [Some(object), after @ ..]) = objects.split_at_mut(next) {
                loan.reach(next);
                let neighbours = &mut Neighbours { before, after };
                let me = Me::new(world, step, neighbours, Address { table, row: next });
                hook(object, &mut me.with_loan(&mut loan));
            }
            next += 1;
            if loan.has_ended() {
                break;
            }
        }
        loan.end(world, Address { table, row: next - 1 });
    }

    let own = &mut world.tables[table];
    if own.ids.len() > own.rows.lent {
        stock.expect_mut::<Stock<T>>().append(objects_mut(own));
    }
    own.take_back_objects(stock);
}

fn checksum<T: Object>(table: &Table, sum: &mut Checksum) {
    for (row, object) in objects::<T>(table).iter().enumerate() {
        if let (Some(object), Some(id)) = (object, table.ids[row]) {
            sum.add(&(id, table.transform(row, super::table::When::Current)));
            object.checksum(sum);
        }
    }
}
