//! A game's icon, in each platform's format.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use crate::failure::{Context, Result, fail};

const MAX_SIDE: u32 = 4096;
const IN_MEMORY: &str = "a small square picture can be encoded";

/// A square picture.
pub struct Icon {
    side: u32,
    pixels: Vec<[u8; 4]>,
}

impl Icon {
    /// From a PNG file. One that is not square gets clear margins.
    pub fn load(path: &Path) -> Result<Self> {
        let shown = path.display();
        let bytes = fs::read(path).cannot(format_args!("read the icon {shown}"))?;
        let reading = format!("read the icon {shown} as PNG");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().cannot(&reading)?;
        let (width, height) = reader.info().size();
        let side = width.max(height);
        if side > MAX_SIDE {
            return fail(format!("the icon {shown} is over {MAX_SIDE} pixels a side"));
        }
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut samples).cannot(&reading)?.color_type.samples();

        let mut pixels = vec![[0; 4]; (side * side) as usize];
        for (index, pixel) in (0..width * height).zip(samples.chunks(channels)) {
            let (x, y) = (index % width + (side - width) / 2, index / width + (side - height) / 2);
            let order = if channels == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
            pixels[(y * side + x) as usize] = order.map(|channel| pixel[channel]);
        }
        Ok(Self { side, pixels })
    }

    /// A box filter, weighted by alpha. A larger size keeps hard edges, as pixel art needs.
    fn scaled(&self, side: u32) -> IconImage {
        let span = |at: u32| at * self.side / side..((at + 1) * self.side).div_ceil(side);
        let pixels = (0..side * side).flat_map(|index| {
            let (mut sum, mut count) = ([0; 4], 0);
            for y in span(index / side) {
                for x in span(index % side) {
                    let [r, g, b, a] = self.pixels[(y * self.side + x) as usize].map(u64::from);
                    sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
                    count += 1;
                }
            }
            let color = |channel: usize| sum[channel] / sum[3].max(1);
            [color(0), color(1), color(2), sum[3] / count].map(|value| value as u8)
        });
        IconImage::from_rgba_data(side, side, pixels.collect())
    }

    pub fn png(&self, side: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.scaled(side).write_png(&mut bytes).expect(IN_MEMORY);
        bytes
    }

    /// For Windows.
    pub fn ico(&self) -> Vec<u8> {
        let (mut sizes, mut bytes) = (IconDir::new(ResourceType::Icon), Vec::new());
        for side in [256, 64, 48, 32, 24, 16] {
            sizes.add_entry(IconDirEntry::encode(&self.scaled(side)).expect(IN_MEMORY));
        }
        sizes.write(&mut bytes).expect(IN_MEMORY);
        bytes
    }

    /// For macOS.
    pub fn icns(&self) -> Vec<u8> {
        let (mut sizes, mut bytes) = (icns::IconFamily::new(), Vec::new());
        for side in [16, 32, 128, 256, 512] {
            let pixels = self.scaled(side).into_rgba_data();
            icns::Image::from_data(icns::PixelFormat::RGBA, side, side, pixels)
                .and_then(|image| sizes.add_icon(&image))
                .expect(IN_MEMORY);
        }
        sizes.write(&mut bytes).expect(IN_MEMORY);
        bytes
    }
}

/// A white tick on blue.
impl Default for Icon {
    fn default() -> Self {
        let pixels = (0..16 * 16).map(|index| {
            let (x, y) = (index % 16, index / 16);
            let top = if x < 6 { x + 4 } else { 16 - x };
            let is_tick = (3..=12).contains(&x) && (top..top + 3).contains(&y);
            if is_tick { [255; 4] } else { [30, 100, 220, 255] }
        });
        Self { side: 16, pixels: pixels.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use png::{BitDepth, ColorType};

    /// An icon of 64 by 32 whose rows repeat `bytes`, at 16 by 16.
    fn small(color: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<[u8; 4]> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut encoder = png::Encoder::new(&file, 64, 32);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 9, 9, 9][..]);
        }
        let length = 64 * 32 * color.samples() * depth as usize / 8;
        encoder.write_header().unwrap().write_image_data(&bytes.repeat(length)[..length]).unwrap();
        Icon::load(file.path()).unwrap().scaled(16).rgba_data().as_chunks().0.to_vec()
    }

    #[test]
    fn a_wide_icon_is_centred_and_its_hidden_colour_stays_hidden() {
        let pixels = small(ColorType::Rgba, BitDepth::Eight, &[255, 0, 0, 255, 0, 255, 0, 0]);
        assert_eq!([pixels[3 * 16], pixels[4 * 16]], [[0; 4], [255, 0, 0, 127]]);
    }

    #[test]
    fn every_kind_of_png_is_read() {
        for (color, depth, byte) in [
            (ColorType::Rgb, BitDepth::Sixteen, 9),
            (ColorType::Grayscale, BitDepth::Eight, 9),
            (ColorType::Indexed, BitDepth::One, 255),
        ] {
            assert_eq!(small(color, depth, &[byte])[8 * 16], [9, 9, 9, 255], "{color:?}");
        }
    }
}
