//! Joins a type of object to the world that stores it and the code that draws it, so that neither
//! needs to know the other.

use crate::checksum::state::{combine, hash};
use crate::world::contacts::ContactChange;
use crate::world::store::{
    ObjectStore, Pass, VTable, call, objects, objects_mut, run_all, run_rows,
};
use crate::world::table::{Table, When};
use crate::world::{Address, World};
use crate::{Checksum, Contact, Object, Step, draw};
use bluetick_render::Canvas;
use std::ops::Range;

#[inline]
pub(crate) fn of<T: Object>() -> &'static VTable {
    &const {
        VTable {
            name: std::any::type_name::<T>,
            body: |table, row| objects::<T>(table)[row].as_ref()?.body(),
            rereads_body: T::REREADS_BODY,
            find_body: |table, mut rows| {
                let objects = objects::<T>(table);
                rows.find(|&row| objects[row].as_ref().is_some_and(|it| it.body().is_some()))
            },
            call_on_add: T::call_on_add,
            update: T::update_table,
            contact: T::call_on_contact,
            contact_change: |world, step, at, change| {
                call(world, step, &mut (), at, |object: &mut T, me| match change {
                    ContactChange::Begin(contact) => object.on_contact_begin(me, contact),
                    ContactChange::End(other) => object.on_contact_end(me, *other),
                });
            },
            call_on_remove: |world, step, at| _ = call(world, step, &mut (), at, T::on_remove),
            discard: |table, row| objects_mut::<T>(table)[row] = None,
            close_gaps: |store, moves| moves.swap(store.expect_mut::<ObjectStore<T>>()),
            draw: T::draw_rows,
            checksum: checksum::<T>,
            hash_fields: hash_fields::<T>,
            #[cfg(feature = "inspect")]
            inspect: |table, row| objects::<T>(table)[row].as_ref()?.inspect(),
        }
    }
}

/// The code round a type's busiest hooks. rustc puts a type's methods in one codegen unit, so these
/// can inline the hooks with neither `#[inline]` in the game nor link-time optimisation.
trait HookLoops: Object {
    fn call_on_add(world: &mut World, step: &mut Step, table: usize, rows: Range<usize>) {
        run_rows(world, step, table, rows, Self::on_add);
    }

    fn update_table(world: &mut World, step: &mut Step, table: usize) {
        run_all(world, step, table, Self::update);
    }

    fn call_on_contact(world: &mut World, step: &mut Step, at: Address, contact: &Contact) {
        call(world, step, &mut (), at, |object: &mut Self, me| object.on_contact(me, contact));
    }

    fn draw_rows(pass: &Pass, canvas: &mut Canvas, table: usize, rows: Range<usize>) {
        draw::draw_rows::<Self>(pass, canvas, table, rows);
    }
}

impl<T: Object> HookLoops for T {}

fn checksum<T: Object>(table: &Table, sum: &mut Checksum) {
    for (row, object) in objects::<T>(table).iter().enumerate() {
        if let (Some(object), Some(id)) = (object, table.ids[row]) {
            sum.add(&(id, table.transform(row, When::Current)));
            object.checksum(sum);
        }
    }
}

fn hash_fields<T: Object>(table: &Table, rows: Range<usize>) -> u64 {
    let rows = objects::<T>(table)[rows.clone()].iter().zip(&table.ids[rows]);
    combine(rows.filter_map(|(object, id)| {
        let mut sum = Checksum::default();
        object.as_ref()?.checksum(&mut sum);
        (sum != Checksum::default()).then(|| hash(&(id, sum.value())))
    }))
}
