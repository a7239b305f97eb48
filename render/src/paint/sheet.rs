use std::ops::Range;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use crate::{Rect, Sprite, Texture};

/// A texture cut into a grid of equal cells, numbered from 0 along each row in turn.
///
/// ```
/// use bluetick_render::{Animation, DrawList, Paint, SpriteSheet, Texture};
///
/// const HERO: SpriteSheet = SpriteSheet::new(Texture::named("hero.png"), 16, 24, 8);
/// const WALK: Animation = Animation::new(8..12, 6);
///
/// let ticks_walking = 13;
/// assert_eq!(WALK.frame(ticks_walking), 10);
/// DrawList::new().draw(HERO.sprite(WALK.frame(ticks_walking)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct SpriteSheet {
    texture: Texture,
    cell: UVec2,
    columns: u32,
    margin: u32,
    spacing: u32,
}

impl SpriteSheet {
    /// Cells of this size in pixels, `columns` of them to a row.
    pub const fn new(texture: Texture, cell_width: u32, cell_height: u32, columns: u32) -> Self {
        Self { texture, cell: UVec2::new(cell_width, cell_height), columns, margin: 0, spacing: 0 }
    }

    /// The pixels between the texture's edge and the cells.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// The pixels between one cell and the next.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// Where a cell is in the texture, in pixels.
    #[inline]
    pub fn cell(&self, index: u32) -> Rect {
        let (columns, size) = (self.columns.max(1), self.cell.as_vec2());
        let place = UVec2::new(index % columns, index / columns).as_vec2();
        let corner = place * (size + self.spacing as f32) + self.margin as f32;
        Rect::from_corners(corner, corner + size)
    }

    /// A sprite of one cell. A cell outside the texture draws nothing.
    #[inline]
    pub fn sprite(&self, index: u32) -> Sprite {
        Sprite::new(self.texture).source(self.cell(index))
    }
}

/// A run of cells of a [`SpriteSheet`], timed in ticks. It has no state: the game counts the ticks
/// since it began.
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
    repeat: Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Repeat {
    Loop,
    Once,
    PingPong,
}

impl Animation {
    /// Shows each of these cells for so many ticks (at least one), round and round.
    pub const fn new(cells: Range<u32>, ticks_per_frame: u32) -> Self {
        let frames = cells.end.saturating_sub(cells.start);
        Self { first: cells.start, frames, ticks_per_frame, repeat: Repeat::Loop }
    }

    /// Plays once, and stays on the last cell.
    pub const fn once(self) -> Self {
        Self { repeat: Repeat::Once, ..self }
    }

    /// Plays forwards then backwards, for ever.
    pub const fn ping_pong(self) -> Self {
        Self { repeat: Repeat::PingPong, ..self }
    }

    /// The cell to show this many ticks after the start.
    pub fn frame(&self, ticks: u64) -> u32 {
        let (shown, last) = (self.frames_shown(ticks), u64::from(self.frames.saturating_sub(1)));
        let offset = match self.repeat {
            Repeat::Loop => shown % (last + 1),
            Repeat::Once => shown.min(last),
            Repeat::PingPong => last - last.abs_diff(shown % (last * 2).max(1)),
        };
        self.first.saturating_add(offset as u32)
    }

    /// Whether an animation that plays [once](Self::once) has shown its last cell in full.
    pub fn is_finished(&self, ticks: u64) -> bool {
        self.repeat == Repeat::Once && self.frames_shown(ticks) >= u64::from(self.frames)
    }

    fn frames_shown(&self, ticks: u64) -> u64 {
        ticks / u64::from(self.ticks_per_frame.max(1))
    }
}
