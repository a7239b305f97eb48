//! FLAC with each way of sizing and numbering its blocks.

use crate::bad_files::assert_refused;
use crate::files::decode;
use crate::harness::*;
use crate::streams::assert_streams_as_it_loads;
use bluetick_audio::{Audio, Sound};
use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi};
use symphonia::core::io::Monitor;

const FLAC_RATE: u32 = 22_050;
const FRAMES: usize = 40_000;

#[derive(Clone, Copy, Debug)]
struct Layout {
    /// The block sizes, which repeat.
    sizes: &'static [usize],
    /// The least block size, as STREAMINFO has it.
    stated_min: u16,
    marked_variable: bool,
    numbered_by_sample: bool,
}

const FIXED: Layout =
    Layout { sizes: &[1152], stated_min: 1152, marked_variable: false, numbered_by_sample: false };
const VARIABLE: Layout = Layout {
    sizes: &[4608, 16, 1000, 256],
    stated_min: 16,
    marked_variable: true,
    numbered_by_sample: true,
};

/// Those whose stated sizes do not fit their mark.
const MISMATCHED: [Layout; 4] = [
    Layout { marked_variable: false, ..VARIABLE },
    Layout { sizes: &[1152], stated_min: 1152, ..VARIABLE },
    Layout { sizes: &[16], ..VARIABLE },
    Layout { stated_min: (FRAMES % 1152) as u16, ..FIXED },
];

fn samples() -> Vec<i16> {
    tone(441.7, FLAC_RATE, FRAMES).iter().map(|sample| (sample * 32_768.0) as i16).collect()
}

/// A mono 16-bit file of verbatim subframes.
fn file(layout: Layout) -> Vec<u8> {
    let max = *layout.sizes.iter().max().unwrap() as u16;
    let format = u64::from(FLAC_RATE) << 44 | 15 << 36 | FRAMES as u64;
    let mut file = b"fLaC\0\0\0\x22".to_vec();
    file.extend([layout.stated_min, max, 0, 0, 0].map(u16::to_be_bytes).as_flattened());
    file.extend(format.to_be_bytes());
    file.extend([0; 16]);
    file.extend(b"\x81\0\0\x03\0\0\0");

    let (samples, mut start) = (samples(), 0);
    for (index, &size) in layout.sizes.iter().cycle().enumerate() {
        let block = &samples[start..FRAMES.min(start + size)];
        if block.is_empty() {
            break;
        }
        let number = if layout.numbered_by_sample { start } else { index };
        file.extend(frame(layout.marked_variable, number as u32, block));
        start += block.len();
    }
    file
}

fn frame(marked_variable: bool, number: u32, block: &[i16]) -> Vec<u8> {
    let mut frame = vec![0xff, 0xf8 | u8::from(marked_variable), 0x76, 0x08];
    frame.extend(char::from_u32(number).unwrap().to_string().bytes());
    frame.extend((block.len() as u16 - 1).to_be_bytes());
    let mut header_crc = Crc8Ccitt::new(0);
    header_crc.process_buf_bytes(&frame);
    frame.extend([header_crc.crc(), 0x02]);
    frame.extend(block.iter().flat_map(|sample| sample.to_be_bytes()));
    let mut crc = Crc16Ansi::new(0);
    crc.process_buf_bytes(&frame);
    frame.extend(crc.crc().to_be_bytes());
    frame
}

#[test]
fn every_layout_gives_the_exact_samples_with_or_without_a_tag() {
    let wanted: Vec<_> = samples().iter().map(|&x| [f32::from(x) / 32_768.0; 2]).collect();
    for layout in [FIXED, VARIABLE].into_iter().chain(MISMATCHED) {
        let tagged = [&b"ID3\x04\0\0\0\0\x01\x02"[..], &[0; 130], &file(layout)].concat();
        assert!(decode(&file(layout), FLAC_RATE) == wanted, "{layout:?}");
        assert!(decode(&tagged, FLAC_RATE) == wanted, "{layout:?}");
    }
}

#[test]
fn every_layout_streams_from_the_very_frame_of_its_offset() {
    for layout in [FIXED, VARIABLE].into_iter().chain(MISMATCHED) {
        for offset in [0.0, 0.3, 1.6] {
            let how = |sound: Sound| sound.looping().offset(seconds(offset));
            assert_streams_as_it_loads(&file(layout), FLAC_RATE, how);
        }
    }
}

#[test]
fn every_layout_is_damaged_if_cut_short() {
    for file in MISMATCHED.map(file) {
        assert_refused("short.flac", &file[..file.len() / 2], "damaged");
    }
}

#[test]
fn format_1_refuses_what_it_refused() {
    let mut audio = Audio::new();
    audio.use_format_1_rules();
    for layout in MISMATCHED {
        assert!(audio.load_bytes("old", &file(layout)).is_err(), "{layout:?}");
        assert!(audio.stream_bytes("old", file(layout)).is_err(), "{layout:?}");
    }
    assert!(audio.load_bytes("new", &file(VARIABLE)).is_ok());
}
