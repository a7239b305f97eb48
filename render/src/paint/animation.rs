use std::ops::Range;

use serde::{Deserialize, Serialize, Serializer};

use crate::format1;

/// A run of cells of a [`SpriteSheet`](crate::SpriteSheet), timed in ticks. It has no state: the
/// game counts the ticks since it began.
///
/// ```
/// use bluetick_render::Animation;
///
/// const BURST: Animation = Animation::new(4..7, 5).once();
///
/// assert_eq!([0, 5, 99].map(|ticks| BURST.frame(ticks)), [4, 5, 6]);
/// assert!(BURST.is_finished(15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Animation {
    first: u32,
    frames: u32,
    ticks_per_frame: u32,
    #[serde(serialize_with = "serialize_repeat")]
    repeat: Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Repeat {
    Loop,
    Once,
    PingPong,
    /// These two play alike. The order of the calls matters only to a replay of format 1.
    PingPongThenOnce,
    OnceThenPingPong,
}

/// An animation can be part of a checksum, so a replay must write what its recording did.
fn serialize_repeat<S: Serializer>(repeat: &Repeat, serializer: S) -> Result<S::Ok, S::Error> {
    format1::repeat(*repeat).serialize(serializer)
}

impl Animation {
    /// Shows each of these cells for so many ticks (at least one), round and round.
    pub const fn new(cells: Range<u32>, ticks_per_frame: u32) -> Self {
        let frames = cells.end.saturating_sub(cells.start);
        Self { first: cells.start, frames, ticks_per_frame, repeat: Repeat::Loop }
    }

    /// Plays once, and stays on the cell that it ends on.
    pub const fn once(self) -> Self {
        let repeat = match self.repeat {
            Repeat::Loop | Repeat::Once => Repeat::Once,
            _ => Repeat::PingPongThenOnce,
        };
        Self { repeat, ..self }
    }

    /// Plays forwards then backwards: for ever or, with [`once`](Self::once), until it is back on
    /// the first cell.
    pub const fn ping_pong(self) -> Self {
        let repeat = match self.repeat {
            Repeat::Loop | Repeat::PingPong => Repeat::PingPong,
            _ => Repeat::OnceThenPingPong,
        };
        Self { repeat, ..self }
    }

    /// The cell to show this many ticks after the start.
    pub fn frame(&self, ticks: u64) -> u32 {
        let (shown, last) = (self.frames_shown(ticks), u64::from(self.frames.saturating_sub(1)));
        let offset = match format1::repeat(self.repeat) {
            Repeat::Loop => shown % (last + 1),
            Repeat::Once => shown.min(last),
            Repeat::PingPong => last - last.abs_diff(shown % (last * 2).max(1)),
            Repeat::PingPongThenOnce | Repeat::OnceThenPingPong => {
                last.saturating_sub(last.abs_diff(shown))
            }
        };
        self.first.saturating_add(offset as u32)
    }

    /// Whether an animation that plays [once](Self::once) has shown its last cell in full.
    pub fn is_finished(&self, ticks: u64) -> bool {
        let (shown, frames) = (self.frames_shown(ticks), u64::from(self.frames));
        match format1::repeat(self.repeat) {
            Repeat::Loop | Repeat::PingPong => false,
            Repeat::Once => shown >= frames,
            Repeat::PingPongThenOnce | Repeat::OnceThenPingPong => {
                shown >= (frames * 2).saturating_sub(1)
            }
        }
    }

    fn frames_shown(&self, ticks: u64) -> u64 {
        ticks / u64::from(self.ticks_per_frame.max(1))
    }
}
