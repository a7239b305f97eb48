//! Mipmaps: smaller copies of a picture, for where it is drawn at half its size or less.
//!
//! They are made when first needed, for each source rectangle and each axis apart. So the cells of
//! a sheet never bleed into each other, and a squashed sprite is blurred only along the squash.

use glam::{UVec2, Vec2};

use crate::{Image, Rect};

/// A larger source is reduced with the rest of its picture, so that it can scroll at no cost.
const LARGEST_APART: u32 = 512;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Mip {
    corner: UVec2,
    span: UVec2,
    /// How many times each axis is halved.
    pub levels: UVec2,
}

impl Mip {
    /// For a source of which so many texels fall on a pixel.
    pub fn new(source: Rect, picture_size: UVec2, density: Vec2) -> Self {
        let level = |density: f32| {
            if density < 2.0 { 0 } else { libm::log2f(density).round().min(15.0) as u32 }
        };
        let (corner, levels) =
            (source.min().as_uvec2(), UVec2::new(level(density.x), level(density.y)));
        match source.max().ceil().as_uvec2().min(picture_size).saturating_sub(corner) {
            span if span.min_element() > 0 && span.max_element() <= LARGEST_APART => {
                Self { corner, span, levels }
            }
            _ => Self { corner: UVec2::ZERO, span: picture_size, levels },
        }
    }

    pub fn size(self) -> UVec2 {
        ((self.span - 1) >> self.levels) + 1
    }

    /// Where a part of the picture is in the copy.
    pub fn place(self, source: Rect) -> Rect {
        let place = |texel: Vec2| {
            (texel - self.corner.as_vec2()) * self.size().as_vec2() / self.span.as_vec2()
        };
        Rect::from_corners(place(source.min()), place(source.max()).min(self.size().as_vec2()))
    }

    /// Premultiplied.
    pub fn pixels(self, image: &Image) -> Vec<u8> {
        let (size, texels) = (self.size(), image.as_bytes().as_chunks::<4>().0);
        let mut rgba = Vec::with_capacity(size.element_product() as usize * 4);
        for index in 0..size.element_product() {
            let here = UVec2::new(index % size.x, index / size.x);
            let [first, end] = [here, here + 1].map(|it| self.corner + it * self.span / size);
            let mut total = [0_u64; 4];
            for row in (first.y..end.y).map(|y| (y * image.width()) as usize) {
                for &[r, g, b, a] in &texels[row + first.x as usize..row + end.x as usize] {
                    for (sum, channel) in total.iter_mut().zip([r, g, b, 255]) {
                        *sum += u64::from(channel) * u64::from(a);
                    }
                }
            }
            let weight = 255 * u64::from((end - first).element_product());
            rgba.extend(total.map(|sum| ((sum + weight / 2) / weight) as u8));
        }
        rgba
    }
}
