use super::checksum::CachedHashes;
use super::column::Column;
use super::gaps::Closing;
use super::hierarchy::Link;
use super::store::VTable;
use super::track::Track;
use crate::erased::{AnyBox, clone_reusing_memory};
use crate::{ObjectId, Transform};
use bluetick_collision::BodyId;
use glam::Vec2;
use std::ops::Range;

/// What can be true of a row.
pub(crate) mod flag {
    /// To be removed at the end of the tick.
    pub const DELETE: u8 = 1;
    /// The bounds do not remove it.
    pub const UNBOUNDED: u8 = 1 << 1;
    pub const HIDDEN: u8 = 1 << 2;
    pub const NOT_INTERPOLATED: u8 = 1 << 3;
    /// This tick's move is not to be drawn as a movement.
    pub const JUMPED: u8 = 1 << 4;
    /// Moved since this tick's contacts were found.
    pub const PUSHED: u8 = 1 << 5;
    /// A behaviour has been attached at some time.
    pub const SCRIPTED: u8 = 1 << 6;
    /// The game teleported it, so a camera on it cuts.
    pub const TELEPORTED: u8 = 1 << 7;
}

/// The hooks that cost something even when empty, and so are skipped if a type has none.
pub(crate) mod hook {
    pub const UPDATE: u8 = 1;
    pub const ON_CONTACT: u8 = 1 << 1;
    pub const ON_REMOVE: u8 = 1 << 2;
    pub const ON_CONTACT_BEGIN: u8 = 1 << 3;
    pub const ON_CONTACT_END: u8 = 1 << 4;
    pub const CONTACT_CHANGES: u8 = ON_CONTACT_BEGIN | ON_CONTACT_END;
}

/// All the objects of one type, in the order that they were added, with their columns.
///
/// A removed object leaves a gap, which keeps the order. See `gaps` for how they are closed.
pub(crate) struct Table {
    /// An `ObjectStore` of the type, with the rows after those that are borrowed.
    objects: AnyBox,
    /// An empty `ObjectStore`. It stands in for `objects` during a loop, to take what is added.
    spare: Option<AnyBox>,
    pub vtable: &'static VTable,
    /// `None` in a gap.
    pub ids: Vec<Option<ObjectId>>,
    pub flags: Column<u8>,
    pub position: Track<Vec2>,
    pub rotation: Track<f32>,
    pub scale: Track<Vec2>,
    pub depth: Column<f32>,
    pub bodies: Column<Option<BodyId>>,
    pub links: Column<Link>,
    pub rows: Rows,
    pub closing: Closing,
    /// Whether any object of the type has had a body.
    pub collides: bool,
    /// Whether an object here may need its body, its hierarchy or its interpolation updated.
    pub has_dependents: bool,
    /// Each `hook` that the type is known to leave at its default.
    pub skips: u8,
    /// Whether a body here may be outside the scene's bounds.
    pub needs_bounds_check: bool,
    pub hashes: CachedHashes,
    /// Whether these may have changed since `hashes` was worked out. Each column knows for itself.
    pub ids_changed: bool,
    pub objects_changed: bool,
}
clone_reusing_memory!(Table {
    objects,
    spare,
    vtable,
    ids,
    flags,
    position,
    rotation,
    scale,
    depth,
    bodies,
    links,
    rows,
    closing,
    collides,
    has_dependents,
    skips,
    needs_bounds_check,
    hashes,
    ids_changed,
    objects_changed,
});

/// Marks in a table's rows. Each is a count of rows from the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows {
    /// Those that have lived through a whole tick.
    pub ticked: usize,
    /// Those that the last `end_tick` left in the scene.
    pub settled: usize,
    /// Those that `on_add` has been called for.
    pub initialised: usize,
    /// Those that have joined the scene. The rest wait for `end_tick`.
    pub joined: usize,
    /// Those whose objects are out of the store, in a running loop.
    pub borrowed: usize,
    /// Not a mark: how many rows are gaps.
    pub gaps: usize,
}

/// Which copy of a transform.
#[derive(Clone, Copy)]
pub(crate) enum When {
    Current,
    Settled,
    Previous,
}

impl Table {
    pub fn new(objects: AnyBox, vtable: &'static VTable) -> Self {
        Self {
            spare: Some(objects.clone()),
            objects,
            vtable,
            ids: Vec::new(),
            flags: Column::new(0),
            position: Track::new(Vec2::ZERO),
            rotation: Track::new(0.0),
            scale: Track::new(Vec2::ONE),
            depth: Column::new(0.0),
            bodies: Column::new(None),
            links: Column::new(Link::NONE),
            rows: Rows::default(),
            closing: Closing::default(),
            collides: false,
            has_dependents: false,
            skips: 0,
            needs_bounds_check: false,
            hashes: CachedHashes::default(),
            ids_changed: true,
            objects_changed: true,
        }
    }

    /// An empty one of the same type.
    pub fn blank(&self) -> Self {
        Self::new(self.spare.clone().expect("no loop is running"), self.vtable)
    }

    #[inline]
    pub fn objects(&self) -> &AnyBox {
        &self.objects
    }

    /// The objects, to change, and their ids.
    #[inline]
    pub fn objects_mut(&mut self) -> (&mut AnyBox, &[Option<ObjectId>]) {
        self.objects_changed = true;
        (&mut self.objects, &self.ids)
    }

    /// The objects, to move between rows, which changes no hash.
    pub fn objects_to_move(&mut self) -> &mut AnyBox {
        &mut self.objects
    }

    /// How many objects have joined the scene. Gaps are made only among those.
    pub fn count(&self) -> usize {
        self.rows.joined - self.rows.gaps
    }

    #[inline]
    pub fn has(&self, row: usize, flag: u8) -> bool {
        self.flags.get(row) & flag != 0
    }

    #[inline]
    pub fn set(&mut self, row: usize, flag: u8, on: bool) {
        let others = self.flags.get(row) & !flag;
        self.flags.set(row, if on { others | flag } else { others });
    }

    #[inline]
    pub fn transform(&self, row: usize, when: When) -> Transform {
        #[inline]
        fn read<T: Copy + PartialEq>(track: &Track<T>, row: usize, when: When) -> T {
            match when {
                When::Current => track.current.get(row),
                When::Settled => track.settled(row),
                When::Previous => track.previous(row),
            }
        }
        Transform {
            position: read(&self.position, row, when),
            rotation: read(&self.rotation, row, when),
            scale: read(&self.scale, row, when),
        }
    }

    /// Places a new last row.
    #[inline(always)]
    pub fn push(&mut self, transform: Transform) {
        let row = self.position.current.values().len();
        self.position.current.push(transform.position);
        self.rotation.current.set(row, transform.rotation);
        self.scale.current.set(row, transform.scale);
    }

    #[inline]
    pub fn set_position(&mut self, row: usize, position: Vec2) {
        self.position.set(row, position, self.rows.settled);
    }

    #[inline]
    pub fn set_rotation(&mut self, row: usize, rotation: f32) {
        self.rotation.set(row, rotation, self.rows.settled);
    }

    #[inline]
    pub fn set_scale(&mut self, row: usize, scale: Vec2) {
        self.scale.set(row, scale, self.rows.settled);
    }

    #[inline]
    pub fn write(&mut self, row: usize, transform: Transform) {
        self.set_position(row, transform.position);
        self.set_rotation(row, transform.rotation);
        self.set_scale(row, transform.scale);
    }

    pub fn write_previous(&mut self, row: usize, transform: Transform) {
        self.position.set_previous(row, transform.position);
        self.rotation.set_previous(row, transform.rotation);
        self.scale.set_previous(row, transform.scale);
    }

    /// Readies the positions of some rows to be written, and gives the past for their `BorrowedPositions`.
    #[inline]
    pub fn ready_for_loop(&mut self, rows: &Range<usize>, in_tick: bool) -> Vec<Vec2> {
        if in_tick {
            return self.position.swap_buffers(rows, self.rows.settled);
        }
        self.position.save_for(rows, self.rows.settled);
        Vec::new()
    }

    /// Gives all the objects to a loop.
    #[inline]
    pub fn take_objects(&mut self) -> AnyBox {
        self.rows.borrowed = self.ids.len();
        self.objects_changed = true;
        std::mem::replace(&mut self.objects, self.spare.take().expect("loops do not nest"))
    }

    /// Any that were added during the loop must have been moved to `objects`.
    #[inline]
    pub fn take_back_objects(&mut self, objects: AnyBox) {
        self.rows.borrowed = 0;
        self.spare = Some(std::mem::replace(&mut self.objects, objects));
    }

    /// Ends a tick.
    #[inline]
    pub fn settle(&mut self) {
        self.position.settle();
        self.rotation.settle();
        self.scale.settle();
        self.rows.ticked = std::mem::replace(&mut self.rows.settled, self.rows.joined);
    }

    /// Whether any object here is turned or scaled, or has been.
    #[inline]
    pub fn is_shaped(&self) -> bool {
        self.rotation.current.is_used() || self.scale.current.is_used()
    }
}
