//! The `.aseprite` format.

use super::reader::Reader;
use super::{Parts, Tag, blend};
use crate::error::Result;
use crate::{Direction, Slice};
use bluetick_render::{Assets, Rect};
use glam::{IVec2, Vec2, ivec2, vec2};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

/// The most pixels in all the frames together, and likewise in all the cels.
const MAX_PIXELS: u64 = 1 << 26;
const MAX_GROUP_DEPTH: usize = 16;

#[derive(Default)]
pub(super) struct Document {
    pub size: IVec2,
    /// 4 for RGBA, 2 for grey and 1 for indexed.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// Whether a group is put together by itself, and then blended.
    pub blends_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub tile_sets: BTreeMap<u32, TileSet>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    pixels: u64,
}

pub(super) struct Layer {
    pub is_shown: bool,
    pub is_background: bool,
    pub is_group: bool,
    pub parent: Option<usize>,
    pub mode: u16,
    pub opacity: u8,
    pub tile_set: Option<u32>,
    level: usize,
}

#[derive(Default)]
pub(super) struct Frame {
    pub length: Duration,
    pub palette: Rc<Vec<[u8; 4]>>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel>,
}

#[derive(Clone)]
pub(super) struct Cel {
    pub at: IVec2,
    /// In pixels, or in tiles.
    pub size: IVec2,
    pub opacity: u8,
    pub z_index: i32,
    pub data: Rc<[u8]>,
    /// Of a tile map: the bits of the number, and of the flips across, down and diagonally.
    pub masks: Option<[u32; 4]>,
}

pub(super) struct TileSet {
    pub size: IVec2,
    /// Its tiles, one under another.
    pub data: Vec<u8>,
}

pub(super) fn parse(name: &str, bytes: &[u8], parts: &mut Parts) -> Result<Document> {
    let mut file = Reader::new(name, bytes);
    if bytes.get(4..6) != Some(&[0xe0, 0xa5]) {
        return Err(file.error("it is not an Aseprite file"));
    }
    file.bytes(6)?;
    let (frames, size, depth) = (file.word()?, size(&mut file)?, file.word()?);
    let (flags, speed) = (file.dword()?, file.word()?);
    let [.., transparent_index, _, _, _, _, _, pixel_width, pixel_height] = file.array::<16>()?;
    if ![8, 16, 32].contains(&depth) {
        return Err(file.error(format_args!("a depth of {depth} bits is not supported")));
    } else if size.min_element() == 0 || size.max_element() as u32 > Assets::MAX_TEXTURE_SIZE {
        return Err(file
            .error(format_args!("it is {} by {} pixels, and the limit is 16384", size.x, size.y)));
    } else if area(size) * u64::from(frames) > MAX_PIXELS {
        return Err(file
            .error(format_args!("its frames have over {MAX_PIXELS} pixels, which is the limit")));
    } else if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
        parts
            .warnings
            .add(name, format_args!("pixels of {pixel_width}:{pixel_height} are drawn square"));
    }
    file.bytes(92)?;

    let mut document = Document {
        size,
        pixel_bytes: usize::from(depth / 8),
        transparent_index,
        has_layer_opacity: flags & 1 != 0,
        blends_groups: flags & 2 != 0,
        ..Document::default()
    };
    for _ in 0..frames {
        let mut section = file.section()?;
        if section.word()? != 0xf1fa {
            return Err(section.error("a frame does not begin here"));
        }
        let (old_count, length, _, count) =
            (section.word()?, section.word()?, section.word()?, section.dword()?);
        let length = Duration::from_millis(if length == 0 { speed } else { length }.into());
        let palette = document.frames.last().map(|frame| frame.palette.clone()).unwrap_or_default();
        let mut frame = Frame { length, palette, ..Frame::default() };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            document.read_chunk(section.section()?, &mut frame, parts)?;
        }
        document.frames.push(frame);
    }
    match document.frames.is_empty() {
        true => Err(file.error("it has no frames")),
        false => Ok(document),
    }
}

fn size(from: &mut Reader) -> Result<IVec2> {
    Ok(ivec2(from.word()?.into(), from.word()?.into()))
}

fn area(size: IVec2) -> u64 {
    size.x as u64 * size.y as u64
}

impl Document {
    fn read_chunk(&mut self, mut chunk: Reader, frame: &mut Frame, parts: &mut Parts) -> Result {
        let (place, chunk) = (chunk, &mut chunk);
        let mut warn =
            |what: &str| parts.warnings.add(place, format_args!("{what} is not supported"));
        match chunk.word()? {
            kind @ (0x0004 | 0x0011) if !self.has_new_palette => {
                read_old_palette(chunk, kind, frame)?
            }
            0x2019 => self.read_palette(chunk, frame)?,
            0x2004 => self.read_layer(chunk)?,
            0x2005 => self.read_cel(chunk, frame)?,
            0x2018 => read_tags(chunk, &mut parts.tags)?,
            0x2022 => parts.slices.push(read_slice(chunk)?),
            0x2023 => self.read_tile_set(chunk)?,
            0x2007 if chunk.word()? == 2 => warn("a colour profile other than sRGB"),
            0x2020 if chunk.dword()? & 5 != 0 => warn("user data"),
            // These are of use only to the editor.
            0x0004 | 0x0011 | 0x2006..=0x2008 | 0x2016 | 0x2017 | 0x2020 => {}
            kind => warn(&format!("the chunk {kind:#06x}")),
        }
        Ok(())
    }

    fn count_pixels(&mut self, count: u64, at: &Reader) -> Result {
        self.pixels = self.pixels.saturating_add(count);
        match self.pixels {
            ..=MAX_PIXELS => Ok(()),
            _ => Err(at
                .error(format_args!("its cels have over {MAX_PIXELS} pixels, which is the limit"))),
        }
    }

    fn read_palette(&mut self, chunk: &mut Reader, frame: &mut Frame) -> Result {
        let (_, first, last, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.bytes(8)?);
        self.has_new_palette = true;
        for index in first..=last.min(255) {
            let (has_name, color) = (chunk.word()? & 1 != 0, chunk.array()?);
            has_name.then(|| chunk.string()).transpose()?;
            frame.set_color(index as usize, color);
        }
        Ok(())
    }

    fn read_layer(&mut self, chunk: &mut Reader) -> Result {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let (_, mode, [opacity, ..]) = (chunk.dword()?, chunk.word()?, chunk.array::<4>()?);
        let name = chunk.string()?;
        let above =
            std::iter::successors(self.layers.len().checked_sub(1), |&it| self.layers[it].parent);
        let parent = above.into_iter().find(|&it| self.layers[it].level < level);
        let is_in_group =
            parent.is_some_and(|it| self.layers[it].is_group && self.layers[it].level + 1 == level);
        let fault = match (kind, mode) {
            (3.., _) => format!("is of type {kind}, which is not supported"),
            (_, blend::MODES..) => format!("has the blend mode {mode}, which is not supported"),
            _ if level > MAX_GROUP_DEPTH => {
                format!("is in over {MAX_GROUP_DEPTH} groups, which is the limit")
            }
            _ if level > 0 && !is_in_group => "is in a group that is missing".into(),
            _ => String::new(),
        };
        if !fault.is_empty() {
            return Err(chunk.error(format_args!("the layer {name:?} {fault}")));
        }
        // A reference layer is left out of what Aseprite exports.
        let is_shown = flags & 0x41 == 1 && parent.is_none_or(|it| self.layers[it].is_shown);
        let (is_background, is_group) = (flags & 8 != 0, kind == 1);
        let opacity = if self.has_layer_opacity { opacity } else { 255 };
        let tile_set = (kind == 2).then(|| chunk.dword()).transpose()?;
        self.layers.push(Layer {
            is_shown,
            is_background,
            is_group,
            parent,
            mode,
            opacity,
            tile_set,
            level,
        });
        Ok(())
    }

    fn read_cel(&mut self, chunk: &mut Reader, frame: &mut Frame) -> Result {
        let (index, at) = (usize::from(chunk.word()?), ivec2(chunk.short()?, chunk.short()?));
        let (opacity, kind, z_index, _) =
            (chunk.byte()?, chunk.word()?, chunk.short()?, chunk.bytes(5)?);
        let layer =
            self.layers.get(index).ok_or_else(|| chunk.error("a cel's layer is missing"))?;
        if !layer.is_shown {
            return Ok(());
        }
        // Each group that it is in may need a canvas.
        let canvases = if self.blends_groups { layer.level as u64 } else { 0 };
        let tile_set = layer.tile_set.and_then(|id| self.tile_sets.get(&id));
        let tile_area = tile_set.map_or(1, |set| area(set.size));
        let tile_count =
            tile_set.map(|set| set.data.len() as u64 / (tile_area * self.pixel_bytes as u64));
        self.count_pixels(canvases * area(self.size) / 16, chunk)?;
        let cel = match (kind, tile_count) {
            (1, _) => {
                let linked =
                    self.frames.get(usize::from(chunk.word()?)).and_then(|it| it.cels.get(&index));
                let cel = linked
                    .ok_or_else(|| chunk.error("a cel is linked to one that is missing"))?
                    .clone();
                self.count_pixels(area(cel.size) * tile_area / 16, chunk)?;
                Cel { z_index, ..cel }
            }
            (0 | 2, None) => {
                let size = size(chunk)?;
                self.count_pixels(area(size), chunk)?;
                let count = area(size) as usize * self.pixel_bytes;
                let data = if kind == 0 {
                    chunk.bytes(count)?.into()
                } else {
                    chunk.inflate(count)?.into()
                };
                Cel { at, size, opacity, z_index, data, masks: None }
            }
            (3, Some(tile_count)) => {
                let (size, bits) = (size(chunk)?, chunk.word()?);
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                if bits != 32 {
                    return Err(chunk.error(format_args!("tiles of {bits} bits are not supported")));
                }
                self.count_pixels(area(size).saturating_mul(tile_area), chunk)?;
                chunk.bytes(10)?;
                let data = chunk.inflate(area(size) as usize * 4)?;
                let mut numbers =
                    data.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) & masks[0]);
                if numbers.any(|number| u64::from(number) >= tile_count && number != masks[0]) {
                    return Err(chunk.error("a cel has a tile that its set lacks"));
                }
                Cel { at, size, opacity, z_index, data: data.into(), masks: Some(masks) }
            }
            _ => {
                return Err(
                    chunk.error(format_args!("a cel of type {kind} is not supported on its layer"))
                );
            }
        };
        frame.cels.insert(index, cel);
        Ok(())
    }

    fn read_tile_set(&mut self, chunk: &mut Reader) -> Result {
        let (id, flags, count, size) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, size(chunk)?);
        let (_, name) = (chunk.bytes(16)?, chunk.string()?);
        if flags & 2 == 0 {
            return Err(chunk.error(format_args!(
                "the tile set {name:?} is in another file, which is not supported"
            )));
        } else if size.min_element() == 0 {
            return Err(chunk.error(format_args!("the tiles of {name:?} have no size")));
        }
        chunk.bytes(if flags & 1 != 0 { 12 } else { 4 })?;
        let pixels = area(size).saturating_mul(count.into());
        self.count_pixels(pixels, chunk)?;
        let data = chunk.inflate(pixels as usize * self.pixel_bytes)?;
        self.tile_sets.entry(id).or_insert(TileSet { size, data });
        Ok(())
    }
}

impl Frame {
    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        let palette = Rc::make_mut(&mut self.palette);
        palette.resize(256, [0; 4]);
        palette.get_mut(index).into_iter().for_each(|old| *old = color);
    }
}

fn read_old_palette(chunk: &mut Reader, kind: u16, frame: &mut Frame) -> Result {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        let [skipped, count] = chunk.array()?;
        index += usize::from(skipped);
        for _ in 0..=count.wrapping_sub(1) {
            // The older kind has six bits a part.
            let [r, g, b] =
                chunk.array()?.map(|it| if kind == 0x0011 { it << 2 | it >> 4 } else { it });
            frame.set_color(index, [r, g, b, 255]);
            index += 1;
        }
    }
    Ok(())
}

fn read_tags(chunk: &mut Reader, tags: &mut Vec<Tag>) -> Result {
    use Direction::*;
    let (count, _) = (chunk.word()?, chunk.bytes(8)?);
    for _ in 0..count {
        let (first, last, way) = (chunk.word()?.into(), chunk.word()?.into(), chunk.byte()?);
        let (repeat, _, name) = (chunk.word()?.into(), chunk.bytes(10)?, chunk.string()?);
        let unknown = || {
            chunk.error(format_args!(
                "the tag {name:?} has the direction {way}, which is not supported"
            ))
        };
        let direction = *[Forward, Reverse, PingPong, PingPongReverse]
            .get(usize::from(way))
            .ok_or_else(unknown)?;
        tags.push(Tag { name, first, last, direction, repeat });
    }
    Ok(())
}

fn read_slice(chunk: &mut Reader) -> Result<(String, Vec<(usize, Slice)>)> {
    fn point(from: &mut Reader) -> Result<Vec2> {
        Ok(vec2(from.dword()? as i32 as f32, from.dword()? as i32 as f32))
    }
    fn rect(from: &mut Reader) -> Result<Rect> {
        let corner = point(from)?;
        Ok(Rect::from_corners(corner, corner + point(from)?))
    }
    let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
    let key = |_| {
        let (frame, bounds) = (chunk.dword()? as usize, rect(chunk)?);
        let center = (flags & 1 != 0).then(|| rect(chunk)).transpose()?;
        Ok((frame, Slice::new(bounds, center, (flags & 2 != 0).then(|| point(chunk)).transpose()?)))
    };
    Ok((name, (0..count).map(key).collect::<Result<_>>()?))
}
