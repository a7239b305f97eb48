//! Sound files that should load. `sounds/make.sh` makes the compressed ones.

use crate::harness::*;
use crate::wav::{self, FLOATS, WHOLE_NUMBERS};
use std::fs;
use std::path::{Path, PathBuf};

/// The same 1.5 s in each, at `TONES_RATE`.
pub const TONES: [&str; 3] = ["tones.flac", "tones.ogg", "tones.mp3"];
pub const TONES_RATE: u32 = 22_050;

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/audio/sounds").join(name)
}

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

/// Every frame of a file that is at `rate`.
#[track_caller]
pub fn decode(file: &[u8], rate: u32) -> Vec<[f32; 2]> {
    let mut harness = Harness::at(rate);
    let sound = harness.audio.load_bytes("file", file).unwrap();
    harness.audio.play(sound);
    harness.audio.update(STEP);
    let length = harness.audio.duration(sound).unwrap().as_secs_f64();
    harness.frames((length * f64::from(rate)).round() as usize)
}

#[test]
fn every_kind_of_wav_has_the_same_level() {
    let samples = [0.0, 0.5, -0.5, 0.25, -1.0, 0.75];
    let whole = [8, 16, 24, 32].map(|bits| (WHOLE_NUMBERS, bits));
    for (format, bits) in whole.into_iter().chain([(FLOATS, 32), (FLOATS, 64)]) {
        let mono = decode(&wav::file(format, bits, 1, 11_025, &samples), 11_025);
        assert_eq!(mono, samples.map(|sample| [sample; 2]), "{bits} bits");
        let stereo = decode(&wav::file(format, bits, 2, 96_000, &samples), 96_000);
        assert_eq!(stereo.as_flattened(), samples, "{bits} bits");
    }
}

#[test]
fn a_wav_as_other_programs_write_it_is_the_same() {
    let samples = [0.5, -0.5, 0.25];
    let plain = wav::plain(&samples);
    let with_chunk = |at: usize, chunk: &[u8]| {
        let mut file = [&plain[..at], chunk, &plain[at..]].concat();
        let size = file.len() as u32 - 8;
        file[4..8].copy_from_slice(&size.to_le_bytes());
        file
    };
    let variants = [
        ("padding first", with_chunk(12, b"JUNK\x03\0\0\0abc\0")),
        ("a title", with_chunk(36, b"LIST\x10\0\0\0INFOINAM\x04\0\0\0Zap\0")),
        ("a chunk last", with_chunk(plain.len(), b"cue \x04\0\0\0\0\0\0\0")),
        ("no length", wav::without_length(&plain)),
        (
            "sox's stand-in for a length",
            [b"RIFF\x24\xf0\xff\x7f", &plain[8..40], b"\0\xf0\xff\x7f", &plain[44..]].concat(),
        ),
    ];
    for (name, file) in variants {
        println!("{name}");
        assert_eq!(decode(&file, RATE), samples.map(|sample| [sample; 2]));
    }
}

#[test]
fn a_compressed_wav_has_the_same_level() {
    let heard: Vec<_> = decode(&bytes("adpcm.wav"), TONES_RATE).iter().map(|f| f[0]).collect();
    assert_all_near(&heard[..1000], &tone(440.0, TONES_RATE, 1000), 0.03);
}

#[test]
fn a_nan_in_a_float_wav_is_silent() {
    let file = wav::file(FLOATS, 32, 1, RATE, &[0.5, f32::NAN, 0.5]);
    assert_eq!(decode(&file, RATE), [[0.5; 2], [0.0; 2], [0.5; 2]]);
}

#[test]
fn compressed_files_keep_their_sides_their_timing_and_their_exact_length() {
    for (name, within) in TONES.into_iter().zip([0.0001, 0.03, 0.03]) {
        let frames = decode(&bytes(name), TONES_RATE);
        assert_eq!(frames.len(), 33_075, "{name}");
        for (side, hertz) in [440.0, 660.0].into_iter().enumerate() {
            let wanted = tone(hertz, TONES_RATE, frames.len());
            let errors: Vec<_> = frames.iter().zip(wanted).map(|(f, x)| f[side] - x).collect();
            assert_near(signal(&errors).rms(), 0.0, within);
        }
    }
}

#[test]
fn an_mp3_with_no_header_is_not_cut_to_a_guessed_length() {
    let frames = decode(&bytes("headless.mp3"), TONES_RATE);
    assert_near(frames.len() as f32 / TONES_RATE as f32, 3.55, 0.05);
    let near_the_end: Vec<_> = frames[70_000..75_000].iter().map(|frame| frame[0]).collect();
    assert_near(signal(&near_the_end).rms(), 0.354, 0.03);
}

#[test]
fn an_mp3s_tags_are_not_taken_for_sound() {
    let plain = bytes("tones.mp3");
    // 2 MB of cover art that happens to look like the start of frames, and an old-style tag.
    let art = [
        b"ID3\x04\0\0\x01\0\0\x0aAPIC\x01\0\0\0\0\0\0image/png\0\x03\0",
        &b"\xff\xf3\x40\x64".repeat(1 << 19)[13..],
    ];
    let tagged = [art[0], art[1], &plain, b"TAG", &[b' '; 125]].concat();
    assert_eq!(decode(&tagged, TONES_RATE), decode(&plain, TONES_RATE));
}

#[test]
fn a_file_is_known_by_its_contents_and_read_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let misnamed = folder.path().join("thème 1.WAV");
    fs::copy(path("tones.ogg"), &misnamed).unwrap();
    let mut audio = audio();
    let sound = audio.load("theme", &misnamed).unwrap();
    assert_eq!(audio.duration(sound), Some(seconds(1.5)));
    fs::remove_file(&misnamed).unwrap();
    assert_eq!(audio.load("theme", &misnamed).unwrap(), sound);
}
