//! A layer's cells, in each of Tiled's encodings.

use super::element::Element;
use crate::error::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, ErrorKind, Read};

/// Gives `row` each row of a layer's or a chunk's numbers, with its index. `data` has the encoding.
pub(super) fn read_rows(
    data: &Element,
    block: &Element,
    [width, height]: [usize; 2],
    mut row: impl FnMut(usize, &mut [u32]) -> Result,
) -> Result {
    let wrong_count = |more_or_fewer: &str| {
        block
            .error(format_args!("the layer has {more_or_fewer} cells than its {width} by {height}"))
    };
    let mut numbers = vec![0; width];
    match data.get("encoding").unwrap_or("csv") {
        "csv" => {
            let mut list = List { text: block.text.as_bytes(), next: 0 };
            for y in 0..height {
                for (x, number) in numbers.iter_mut().enumerate() {
                    *number = list.take().ok_or_else(|| match list.is_over() {
                        true => wrong_count("fewer"),
                        false => block
                            .error(format_args!("column {x} of row {y} is not a tile's number")),
                    })?;
                }
                row(y, &mut numbers)?;
            }
            if list.is_over() { Ok(()) } else { Err(wrong_count("more")) }
        }
        "base64" => {
            let damaged = |why: io::Error| match why.kind() {
                ErrorKind::UnexpectedEof => wrong_count("fewer"),
                _ => block.error(format_args!("the layer's cells are damaged: {why}")),
            };
            let text: String = block.text.split_ascii_whitespace().collect();
            let packed = STANDARD.decode(text).map_err(io::Error::other).map_err(damaged)?;
            let reader: Box<dyn Read> = match data.text_of("compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    StreamingDecoder::new(&packed[..])
                        .map_err(io::Error::other)
                        .map_err(damaged)?,
                ),
                other => {
                    return Err(
                        data.error(format_args!("the compression {other:?} is not supported"))
                    );
                }
            };
            let mut reader =
                io::BufReader::with_capacity((4 * width * height).clamp(1, 1 << 18), reader);
            let mut bytes = vec![0; 4 * width];
            for y in 0..height {
                reader.read_exact(&mut bytes).map_err(damaged)?;
                let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
                numbers.iter_mut().zip(words).for_each(|(number, word)| *number = word);
                row(y, &mut numbers)?;
            }
            if reader.read(&mut [0]).map_err(damaged)? == 0 {
                Ok(())
            } else {
                Err(wrong_count("more"))
            }
        }
        other => Err(data.error(format_args!("the encoding {other:?} is not supported"))),
    }
}

/// Numbers with commas between. Splitting and `str::parse` take three times as long.
struct List<'a> {
    text: &'a [u8],
    next: usize,
}

impl List<'_> {
    #[inline]
    fn skip_spaces(&mut self) -> Option<u8> {
        while self.text.get(self.next)?.is_ascii_whitespace() {
            self.next += 1;
        }
        Some(self.text[self.next])
    }

    fn is_over(&mut self) -> bool {
        self.skip_spaces().is_none()
    }

    #[inline]
    fn take(&mut self) -> Option<u32> {
        self.skip_spaces().filter(u8::is_ascii_digit)?;
        let mut number = 0_u32;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.next) {
            number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            self.next += 1;
        }
        match self.skip_spaces() {
            Some(b',') => self.next += 1,
            Some(_) => return None,
            None => {}
        }
        Some(number)
    }
}
