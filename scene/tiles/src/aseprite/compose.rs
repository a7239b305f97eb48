//! Putting a frame's layers together.

use super::blend::{blend, multiply};
use super::file::{Cel, Document, Frame, Layer};
use bluetick_render::Image;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;

type Pixels = Vec<[u8; 4]>;

impl Document {
    pub(super) fn compose(&self, index: usize) -> Image {
        let frame = &self.frames[index];
        // What each group holds in this frame. Unless groups are blended, all is at the top.
        let mut members = BTreeMap::<Option<usize>, Vec<usize>>::new();
        for &layer in frame.cels.keys() {
            let mut member = Some(layer);
            while let Some(index) = member {
                member = self.layers[index].parent.filter(|_| self.blends_groups);
                let siblings = members.entry(member).or_default();
                if siblings.last() != Some(&index) {
                    siblings.push(index);
                }
            }
        }
        let pixels = self.compose_group(frame, None, &members);
        let [width, height] = self.size.as_uvec2().into();
        Image::from_pixels(width, height, pixels.into_flattened()).expect("it is of that size")
    }

    fn compose_group(
        &self,
        frame: &Frame,
        group: Option<usize>,
        members: &BTreeMap<Option<usize>, Vec<usize>>,
    ) -> Pixels {
        let mut canvas = vec![[0; 4]; self.size.element_product() as usize];
        let mut order = members.get(&group).cloned().unwrap_or_default();
        order.sort_by_key(|index| {
            let z_index = frame.cels.get(index).map_or(0, |cel| cel.z_index);
            (*index as i32 + z_index, z_index)
        });
        for index in order {
            let layer = &self.layers[index];
            if let Some(cel) = frame.cels.get(&index) {
                self.draw_cel(&mut canvas, frame, layer, cel);
            } else {
                let pixels = canvas.iter_mut().zip(self.compose_group(frame, Some(index), members));
                pixels.for_each(|(under, over)| {
                    *under = blend(layer.mode, *under, over, layer.opacity)
                });
            }
        }
        canvas
    }

    fn draw_cel(&self, canvas: &mut Pixels, frame: &Frame, layer: &Layer, cel: &Cel) {
        let set = layer.tile_set.and_then(|id| self.tile_sets.get(&id)).zip(cel.masks);
        let size = set.map_or(cel.size, |(set, _)| cel.size * set.size);
        let (first, end) = (cel.at.max(IVec2::ZERO), (cel.at + size).min(self.size));
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        let pixel = |data: &[u8], at: IVec2, width: i32| -> Option<[u8; 4]> {
            let start = (at.y as usize * width as usize + at.x as usize) * self.pixel_bytes;
            match *data.get(start..start + self.pixel_bytes)? {
                [r, g, b, a] => Some([r, g, b, a]),
                [grey, a] => Some([grey, grey, grey, a]),
                [index] if index == self.transparent_index && !layer.is_background => None,
                [index] => frame.palette.get(usize::from(index)).copied(),
                _ => None,
            }
        };
        let color = |at: IVec2| {
            let Some((set, [number, across, down, diagonal])) = set else {
                return pixel(&cel.data, at, cel.size.x);
            };
            let (cell, mut at) = (at / set.size, at % set.size);
            let tile =
                u32::from_le_bytes(cel.data.as_chunks().0[(cell.y * cel.size.x + cell.x) as usize]);
            let flips = glam::BVec2::new(tile & across != 0, tile & down != 0);
            at = IVec2::select(flips, set.size - 1 - at, at);
            at = if tile & diagonal != 0 { ivec2(at.y, at.x) } else { at };
            let mut tiles = set.data.chunks(set.size.element_product() as usize * self.pixel_bytes);
            let data = tiles.nth((tile & number) as usize)?;
            pixel(data, at, set.size.x).filter(|_| at.cmplt(set.size).all())
        };
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
            if let Some(over) = color(at - cel.at) {
                let under = &mut canvas[(at.y * self.size.x + at.x) as usize];
                *under = blend(layer.mode, *under, over, opacity);
            }
        }
    }
}
