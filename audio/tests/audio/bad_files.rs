//! Sound files that should be refused.

use crate::files::{TONES, bytes};
use crate::harness::*;
use crate::wav::{self, WHOLE_NUMBERS};
use bluetick_audio::Audio;
use std::fs;
use std::path::Path;

/// Checks that both loading and streaming name the file and give `cause`.
#[track_caller]
fn assert_path_refused(path: &Path, cause: &str) {
    for result in [Audio::new().load("x", path), Audio::new().stream("x", path)] {
        let message = result.expect_err(&path.display().to_string()).to_string();
        println!("{message}");
        assert!(message.contains(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
}

#[track_caller]
pub fn assert_refused(name: &str, contents: &[u8], cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    assert_path_refused(&path, cause);
}

fn good_files() -> Vec<(&'static str, Vec<u8>)> {
    let wav = ("tone.wav", wav::plain(&tone(440.0, RATE, 4000)));
    TONES.into_iter().map(|name| (name, bytes(name))).chain([wav]).collect()
}

#[test]
fn a_missing_file_or_a_folder_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    assert_path_refused(&folder.path().join("missing.ogg"), "cannot read");
    assert_path_refused(folder.path(), "cannot read");
}

#[test]
fn what_cannot_be_played_is_named() {
    let surround = wav::file(WHOLE_NUMBERS, 16, 6, RATE, &[0.0; 60]);
    let no_rate = wav::file(WHOLE_NUMBERS, 16, 1, 0, &[0.0; 60]);
    assert_refused("notes.wav", b"version https://git-lfs", "not supported");
    assert_refused("nothing.wav", b"", "not supported");
    assert_refused("surround.wav", &surround, "6 channels");
    assert_refused("no-rate.wav", &no_rate, "sample rate");
    assert_refused("silent.wav", &wav::plain(&[]), "no samples");
}

#[test]
fn another_format_is_named_with_what_to_use_instead() {
    let formats = [
        ("opus.ogg", "Opus"),
        ("other/tone.aac", "AAC"),
        ("other/tagged.aac", "AAC"),
        ("other/tone.ac3", "AC-3"),
        ("other/tone.aiff", "AIFF"),
        ("other/tone.au", "Au"),
        ("other/tone.caf", "CAF"),
        ("other/tone.m4a", "M4A"),
        ("other/tone.mp2", "MP2"),
        ("other/tone.mp4", "MP4"),
        ("other/tone.spx", "Speex"),
        ("other/tone.tta", "TTA"),
        ("other/tone.w64", "Wave64"),
        ("other/tone.webm", "WebM or Matroska"),
        ("other/tone.wma", "WMA or WMV"),
        ("other/tone.wv", "WavPack"),
        ("other/rf64.wav", "RF64"),
    ];
    for (file, format) in formats {
        let cause = format!("(its format is {format}); use mono or stereo WAV, Ogg Vorbis");
        assert_refused("sound.wav", &bytes(file), &cause);
    }
    assert_refused("song.mid", b"MThd\0\0\0\x06\0\0\0\x01\0\x60", "MIDI");
    assert_refused("gsm.wav", &bytes("other/gsm.wav"), "a codec other than PCM or ADPCM");
}

#[test]
fn format_1_keeps_the_decoders_error_for_another_format() {
    let mut audio = Audio::new();
    audio.use_format_1_rules();
    let message = audio.load_bytes("x", &bytes("opus.ogg")).unwrap_err().to_string();
    assert!(message.contains("(unsupported audio codec)"), "{message}");
}

#[test]
fn files_joined_end_to_end_are_not_cut_to_the_first() {
    let mp3 = bytes("tones.mp3");
    let first_frame = mp3.windows(2).position(|pair| pair == b"\xff\xf3").unwrap();
    assert_refused("two.mp3", &mp3[first_frame..].repeat(2), "joined end to end");
    assert_refused("two.ogg", &bytes("tones.ogg").repeat(2), "joined end to end");
}

#[test]
fn a_file_cut_short_is_damaged() {
    for (name, file) in good_files() {
        for tenths in [3, 6, 9] {
            assert_refused(name, &file[..file.len() * tenths / 10], "damaged");
        }
    }
}

#[test]
fn a_file_with_a_hole_in_it_is_damaged() {
    for name in TONES {
        let mut file = bytes(name);
        let at = file.len() * 2 / 3;
        file[at..at + 600].fill(0);
        assert_refused(name, &file, "damaged");
    }
}

#[test]
fn a_long_file_is_refused_at_once_with_the_advice_to_stream() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.wav");
    wav::write_silence(&path, 121);
    let mut audio = Audio::new();
    let memory = allocation_counter::measure(|| {
        let message = audio.load("long", &path).unwrap_err().to_string();
        assert!(message.contains("long.wav is over 120 seconds"), "{message}");
        assert!(message.contains("stream it instead"), "{message}");
    });
    assert!(memory.bytes_max < 1_000_000);
    let sound = audio.stream("long", &path).unwrap();
    assert_eq!(audio.duration(sound), Some(seconds(121.0)));
}

#[test]
fn a_long_file_that_does_not_state_its_length_is_refused_too() {
    let file = wav::without_length(&wav::file(WHOLE_NUMBERS, 8, 1, 100, &[0.0; 13_000]));
    let message = Audio::new().load_bytes("long", &file).unwrap_err().to_string();
    assert!(message.contains("stream it instead"), "{message}");
}

#[test]
fn a_wrong_byte_in_a_header_is_at_worst_an_error() {
    let mut refused = 0;
    for (name, file) in good_files() {
        for (at, byte) in (0..200).flat_map(|at| [(at, 0x00), (at, 0xff)]) {
            let mut file = file.clone();
            file[at] = byte;
            if let Err(error) = Audio::new().load_bytes(name, &file) {
                assert!(error.to_string().contains(name));
                refused += 1;
            }
        }
    }
    assert!(refused > 400, "{refused}");
}
