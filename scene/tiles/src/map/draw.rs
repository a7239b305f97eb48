//! Listing the tiles that are in view.

use super::contents::FilledLayer;
use crate::{Tile, TileSet};
use bluetick_scene::prelude::*;
use std::sync::Arc;

/// The most copies of a repeating image that are drawn along each axis.
const MAX_REPEATS: i32 = 2048;

pub(super) fn layer(canvas: &mut Draw, tiles: &Arc<TileSet>, layer: &FilledLayer) {
    let (style, grid, seconds) = (layer.style, &*layer.grid, canvas.time());
    let (visible, canvas) = (canvas.visible_area(), canvas.canvas());
    let outer = canvas.transform();
    let camera = outer.inverse().transform_point2(visible.center());
    let shift = style.offset + (camera - grid.parallax_origin) * (1.0 - style.parallax);
    let mut place = outer * Affine2::from_translation(shift);
    // Sums of these are exact, so neighbours share their edges to the bit and leave no seam.
    place.translation = (place.translation * 64.0).round() / 64.0;
    let area = visible.transformed(place.inverse());
    if !(area.min().is_finite() && area.max().is_finite()) {
        return;
    }

    let lister = Lister { tiles, layer, seconds, area };
    let (tint, range) = (style.tint.faded(style.opacity), layer.near(area));
    canvas.set_transform(place);
    if grid.repeats.any() {
        canvas.sprite_batch(tiles.clone(), tint, style.depth, |list| lister.repeated(range, list));
    } else {
        let range = [range[0].max(grid.first), range[1].min(grid.first + grid.size() - 1)];
        let (first, last) = match grid.apex {
            None => (range[0].y, range[1].y),
            Some(_) => (range[0].element_sum(), range[1].element_sum()),
        };
        let is_reversed = grid.is_reversed.y && grid.apex.is_none();
        let lines = (first..=last).map(|line| if is_reversed { first + last - line } else { line });
        if style.sorts_by_y {
            for line in lines {
                let height = grid.cell_size.y * if grid.apex.is_some() { 0.5 } else { 1.0 };
                let foot = place.transform_point2(vec2(0.0, (line + 1) as f32 * height));
                let fill = |list: &mut Vec<_>| lister.line(line, range, list);
                canvas.sprite_batch(tiles.clone(), tint, style.depth + foot.y, fill);
            }
        } else {
            let fill = |list: &mut Vec<_>| lines.for_each(|line| lister.line(line, range, list));
            canvas.sprite_batch(tiles.clone(), tint, style.depth, fill);
        }
    }
    canvas.set_transform(outer);
}

struct Lister<'a> {
    tiles: &'a TileSet,
    layer: &'a FilledLayer,
    seconds: f64,
    /// What is in view, in the layer's coordinates.
    area: Rect,
}

impl Lister<'_> {
    /// The tiles at one height on the screen: a row or, if isometric, a diagonal.
    fn line(&self, line: i32, [first, last]: [IVec2; 2], list: &mut Vec<(Vec2, u32)>) {
        let (layer, grid, start) = (self.layer, &*self.layer.grid, list.len());
        if grid.apex.is_some() {
            let across = |x: f32| ((x - grid.anchor(ivec2(0, line)).x) / grid.cell_size.x) as i32;
            let left = across(self.area.min().x - layer.reach.max().x).saturating_sub(1);
            let right = across(self.area.max().x - layer.reach.min().x).saturating_add(1);
            let columns =
                first.x.max(line - last.y).max(left)..=last.x.min(line - first.y).min(right);
            let cells = columns.map(|x| ivec2(x, line - x));
            list.extend(cells.filter_map(|at| Some((grid.anchor(at), layer.tile(at)?.0))));
        } else {
            let (origin, width, y) = (grid.first, grid.cell_size.x, grid.anchor(ivec2(0, line)).y);
            layer.cells.visit_row(
                line - origin.y,
                first.x - origin.x,
                last.x - origin.x,
                |x, bits| {
                    list.push((vec2((x + origin.x) as f32 * width, y), bits));
                },
            );
            if grid.is_reversed.x {
                list[start..].reverse();
            }
        }
        self.animate(&mut list[start..]);
    }

    fn repeated(&self, [first, last]: [IVec2; 2], list: &mut Vec<(Vec2, u32)>) {
        let (grid, start) = (&*self.layer.grid, list.len());
        let first = IVec2::select(grid.repeats, first, first.max(IVec2::ZERO));
        let last = IVec2::select(grid.repeats, last, last.min(grid.size() - 1));
        let (last, size) = (last.min(first + MAX_REPEATS - 1), grid.size().max(IVec2::ONE));
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            list.extend(self.layer.tile(at.rem_euclid(size)).map(|tile| (grid.anchor(at), tile.0)));
        }
        self.animate(&mut list[start..]);
    }

    fn animate(&self, listed: &mut [(Vec2, u32)]) {
        if self.tiles.is_animated() {
            listed
                .iter_mut()
                .for_each(|(_, bits)| *bits = self.tiles.shown(Tile(*bits), self.seconds).0);
        }
    }
}
