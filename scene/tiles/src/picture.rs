use crate::{Tile, TileSet};
use bluetick_scene::prelude::*;
use std::sync::Arc;

/// The picture of a level's object, about its centre. Add it to a scene as scenery, or keep it in
/// an object of your own and call its `draw`.
#[derive(Clone, Debug)]
pub struct TilePicture {
    pub(crate) tiles: Arc<TileSet>,
    pub(crate) tile: Tile,
    /// From the tile's place by a cell's bottom left.
    pub(crate) place: Affine2,
    pub(crate) tint: Color,
}

impl TilePicture {
    /// The tile that it shows, with its flips.
    pub fn tile(&self) -> Tile {
        self.tile
    }
}

impl Object for TilePicture {
    fn draw(&self, canvas: &mut Draw) {
        let shown = self.tiles.shown(self.tile, canvas.time());
        canvas.transformed(self.place, |canvas| {
            let fill = |list: &mut Vec<_>| list.push((Vec2::ZERO, shown.0));
            canvas.canvas().sprite_batch(self.tiles.clone(), self.tint, 0.0, fill);
        });
    }

    fn extent(&self) -> Option<Rect> {
        Some(self.tiles.reach(self.tile).transformed(self.place))
    }
}
