//! Writes `.aseprite` files.

use flate2::{Compression, read::ZlibEncoder};
use std::io::Read;

pub fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

pub fn dwords(dwords: &[i64]) -> Vec<u8> {
    dwords.iter().flat_map(|&dword| (dword as u32).to_le_bytes()).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

pub fn chunk(kind: i32, parts: &[Vec<u8>]) -> Vec<u8> {
    [dwords(&[parts.concat().len() as i64 + 6]), words(&[kind]), parts.concat()].concat()
}

/// Its flags, type, depth in groups and blend mode. A tile map has set 0.
pub fn layer([flags, kind, level, mode]: [i32; 4], opacity: u8) -> Vec<u8> {
    chunk(
        0x2004,
        &[
            words(&[flags, kind, level, 0, 0, mode]),
            vec![opacity, 0, 0, 0],
            string("a"),
            dwords(&[0]),
        ],
    )
}

/// Its layer, x, type and z-index, and what follows those.
pub fn any_cel([layer, x, kind, z_index]: [i32; 4], opacity: u8, rest: &[Vec<u8>]) -> Vec<u8> {
    chunk(
        0x2005,
        &[words(&[layer, x, 0]), vec![opacity], words(&[kind, z_index]), vec![0; 5], rest.concat()],
    )
}

/// One row of pixels.
pub fn cel(layer: i32, x: i32, pixels: &[[u8; 4]]) -> Vec<u8> {
    any_cel([layer, x, 2, 0], 255, &[words(&[pixels.len() as i32, 1]), zlib(pixels.as_flattened())])
}

/// Its width, height, bits a pixel and flags. Frame n lasts 100 (n + 1) ms, and index 0 is clear.
pub fn file([width, height, depth, flags]: [i32; 4], frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, depth, flags]);
    bytes.resize(128, 0);
    for (chunks, length) in frames.iter().zip((100..).step_by(100)) {
        let head = words(&[chunks.len() as i32, length, 0, 0, 0]);
        bytes.extend(chunk(0xf1fa, &[head, chunks.concat()]));
    }
    bytes
}
