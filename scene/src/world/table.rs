use super::column::{Column, Track};
use super::family::Link;
use super::slots::Slots;
use super::stock::Kind;
use crate::erased::{AnyBox, clone_reusing_memory};
use crate::{ObjectId, Transform};
use bluetick_collision::BodyId;
use glam::Vec2;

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
    /// It jumped by the game's wish, so a camera on it cuts.
    pub const TELEPORTED: u8 = 1 << 7;
}

/// The hooks that cost something even when empty, and so are skipped if a type has none.
pub(crate) mod hook {
    pub const UPDATE: u8 = 1;
    pub const ON_CONTACT: u8 = 1 << 1;
    pub const ON_REMOVE: u8 = 1 << 2;
}

/// All the objects of one type, in the order that they were added, with their columns.
///
/// A removed object leaves a gap, and gaps are closed once they are a quarter of the rows. That
/// keeps the order at a constant average cost for each removal.
pub(crate) struct Table {
    /// A `Stock` of the type.
    pub objects: AnyBox,
    pub kind: &'static Kind,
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
    /// Whether any object of the type has had a body.
    pub collides: bool,
    /// Whether an object here may need its body, its family or its interpolation seen to.
    pub involved: bool,
    /// Each `hook` that the type is known to leave at its default.
    pub skips: u8,
    /// How many more ticks must be settled before all three copies of the tracks agree.
    unsettled: u8,
}
clone_reusing_memory!(Table {
    objects,
    kind,
    ids,
    flags,
    position,
    rotation,
    scale,
    depth,
    bodies,
    links,
    rows,
    collides,
    involved,
    skips,
    unsettled,
});

/// Marks in a table's rows. Each is a count of rows from the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows {
    /// Those that have lived through a whole tick.
    pub veteran: usize,
    /// Those that the last `end_tick` left in the scene.
    pub settled: usize,
    /// Those that `on_add` has been called for.
    pub greeted: usize,
    /// Those that have joined the scene. The rest wait for `end_tick`.
    pub joined: usize,
    /// Those whose objects are out of the stock, in a running loop.
    pub lent: usize,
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
    pub fn new(objects: AnyBox, kind: &'static Kind) -> Self {
        Self {
            objects,
            kind,
            ids: Vec::new(),
            flags: Column::new(0),
            position: Track::new(Vec2::ZERO),
            rotation: Track::new(0.0),
            scale: Track::new(Vec2::ONE),
            depth: Column::new(0.0),
            bodies: Column::new(None),
            links: Column::new(Link::NONE),
            rows: Rows::default(),
            collides: false,
            involved: false,
            skips: 0,
            unsettled: 0,
        }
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
        fn read<T: Copy>(track: &Track<T>, row: usize, when: When) -> T {
            match when {
                When::Current => track.current.get(row),
                When::Settled => track.settled.get(row),
                When::Previous => track.previous.get(row),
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
        self.touch();
    }

    #[inline]
    pub fn set_position(&mut self, row: usize, position: Vec2) {
        self.position.current.values_mut()[row] = position;
        self.position.staged = 0;
    }

    #[inline]
    pub fn write(&mut self, row: usize, transform: Transform) {
        self.set_position(row, transform.position);
        self.rotation.current.set(row, transform.rotation);
        self.scale.current.set(row, transform.scale);
        self.touch();
    }

    pub fn write_previous(&mut self, row: usize, transform: Transform) {
        self.position.previous.set(row, transform.position);
        self.rotation.previous.set(row, transform.rotation);
        self.scale.previous.set(row, transform.scale);
        self.unsettled = self.unsettled.max(1);
    }

    /// Notes that a transform has changed in this tick.
    #[inline]
    pub fn touch(&mut self) {
        self.unsettled = 2;
    }

    /// Finds out whether a loop wrote to the positions while it had them on loan. That is cheaper
    /// than noting each write, since the search ends at the first object that moved.
    pub fn touch_if_moved(&mut self) {
        let Track { current, settled, .. } = &self.position;
        let bits = |position: &Vec2| position.to_array().map(f32::to_bits);
        let mut rows = current.values().iter().zip(settled.values());
        if self.unsettled < 2 && rows.any(|(now, then)| bits(now) != bits(then)) {
            self.touch();
        }
    }

    /// Whether nothing has changed in this tick or the last.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.unsettled == 0
    }

    /// Ends a tick. A table in which nothing moves is not copied.
    #[inline]
    pub fn settle(&mut self) {
        if self.unsettled > 0 {
            self.unsettled -= 1;
            self.position.settle(self.rows.settled);
            self.rotation.settle(self.rows.settled);
            self.scale.settle(self.rows.settled);
        }
        self.rows.veteran = std::mem::replace(&mut self.rows.settled, self.rows.joined);
    }

    /// For a settled table, in which every row has joined.
    #[inline]
    pub fn close_gaps_if_many(&mut self, slots: &mut Slots) {
        if self.rows.gaps * 4 > self.ids.len() {
            self.close_gaps(slots);
        }
    }

    fn close_gaps(&mut self, slots: &mut Slots) {
        (self.kind.close_gaps)(&mut self.objects);
        self.position.close_gaps(&self.ids);
        self.rotation.close_gaps(&self.ids);
        self.scale.close_gaps(&self.ids);
        self.flags.close_gaps(&self.ids);
        self.depth.close_gaps(&self.ids);
        self.bodies.close_gaps(&self.ids);
        self.links.close_gaps(&self.ids);

        let veteran = self.ids[..self.rows.veteran].iter().flatten().count();
        self.ids.retain(Option::is_some);
        for (row, &id) in self.ids.iter().flatten().enumerate() {
            slots.set_row(id, row);
        }
        let all = self.ids.len();
        self.rows = Rows { veteran, settled: all, greeted: all, joined: all, lent: 0, gaps: 0 };
    }
}
