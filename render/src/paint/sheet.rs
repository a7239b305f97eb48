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

    /// The texture that it cuts up.
    pub const fn texture(&self) -> Texture {
        self.texture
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
