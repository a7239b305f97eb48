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
    /// Whether a move here needs more than its column written. It is the one test that a move of a
    /// plain object pays for.
    pub watched: bool,
    /// Whether an object here may need its body, its family or its interpolation seen to.
    pub involved: bool,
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
    watched,
    involved,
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
            watched: true,
            involved: false,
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

    #[inline]
    pub fn write(&mut self, row: usize, transform: Transform) {
        *self.position.current.get_mut(row) = transform.position;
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
        self.watched = self.involved;
    }

    /// Whether nothing has changed in this tick or the last.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.unsettled == 0
    }

    pub fn involve(&mut self) {
        (self.involved, self.watched) = (true, true);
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
        self.watched = true;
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
