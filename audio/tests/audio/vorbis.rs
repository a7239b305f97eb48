//! Where Ogg Vorbis starts and ends. `sounds/make.sh` makes the files.

use crate::bad_files::assert_refused;
use crate::files::{bytes, decode};
use crate::harness::*;
use crate::streams::assert_streams_as_it_loads;
use bluetick_audio::{Audio, AudioError, Sound};

/// That of the files whose times are odd.
const ODD_RATE: u32 = 22_050;

fn file(name: &str) -> Vec<u8> {
    bytes(&format!("vorbis/{name}.ogg"))
}

/// The file's length in frames, loaded and streamed.
fn lengths(mut audio: Audio, name: &str, rate: u32) -> [Result<u64, AudioError>; 2] {
    [audio.load_bytes("loaded", &file(name)), audio.stream_bytes("streamed", file(name))].map(
        |sound| {
            let length = audio.duration(sound?).unwrap();
            Ok((length.as_secs_f64() * f64::from(rate)).round() as u64)
        },
    )
}

fn page_starts(file: &[u8]) -> Vec<usize> {
    (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS")).collect()
}

fn format_1() -> Audio {
    let mut audio = Audio::new();
    audio.use_format_1_rules();
    audio
}

#[test]
fn each_encoders_file_has_its_exact_length_under_either_rules() {
    for encoder in ["ffmpeg", "oggenc", "sox"] {
        for (rate, frames) in [(44_100, 1), (8000, 63), (48_000, 1025), (22_050, 22_113)] {
            let name = format!("{encoder}-{rate}-{frames}");
            for audio in [Audio::new(), format_1()] {
                assert_eq!(lengths(audio, &name, rate).map(Result::unwrap), [frames; 2], "{name}");
            }
        }
    }
}

#[test]
fn a_file_with_odd_times_has_the_length_that_libvorbis_decodes() {
    for (name, frames) in
        [("late", 22_113), ("late-one-page", 11_392), ("rounded", 22_258), ("cut", 17_112)]
    {
        assert_eq!(
            lengths(Audio::new(), name, ODD_RATE).map(Result::unwrap),
            [frames; 2],
            "{name}"
        );
    }
}

#[test]
fn a_file_with_odd_times_starts_on_the_right_frame_and_drops_none() {
    let whole = decode(&file("ffmpeg-22050-22113"), ODD_RATE);
    for (name, first) in [("late", 0), ("rounded", 0), ("cut", 5001)] {
        let frames = decode(&file(name), ODD_RATE);
        assert!(frames[..22_113 - first] == whole[first..], "{name}");
    }
}

#[test]
fn a_stream_with_odd_times_starts_on_the_very_frame_of_its_offset() {
    for name in ["late", "late-one-page", "cut"] {
        for offset in [0.0, 0.3, 0.9] {
            let how = |sound: Sound| sound.looping().offset(seconds(offset));
            assert_streams_as_it_loads(&file(name), ODD_RATE, how);
        }
    }
}

#[test]
fn a_lost_or_corrupt_page_is_not_taken_for_a_late_start() {
    let late = file("late");
    let pages = page_starts(&late);
    assert!(pages.len() > 8);
    for page in pages[2..].windows(2) {
        assert_refused("lost.ogg", &[&late[..page[0]], &late[page[1]..]].concat(), "damaged");
        let mut corrupt = late.clone();
        corrupt[page[1] - 1] ^= 1;
        assert_refused("corrupt.ogg", &corrupt, "damaged");
    }
}

#[test]
fn format_1_keeps_the_old_lengths_and_refusals() {
    assert_eq!(lengths(format_1(), "cut", ODD_RATE).map(Result::unwrap), [17_377; 2]);
    for name in ["late", "late-one-page", "rounded"] {
        for length in lengths(format_1(), name, ODD_RATE) {
            assert!(length.is_err(), "{name}: {length:?}");
        }
    }
}

#[test]
fn format_1_leaves_out_a_corrupt_page_near_the_end() {
    let (mut audio, mut corrupt) = (format_1(), file("late"));
    let at = page_starts(&corrupt)[4] - 1;
    corrupt[at] ^= 1;
    let sound = audio.load_bytes("corrupt", &corrupt).unwrap();
    assert_eq!(audio.duration(sound), Some(seconds(19_553.0 / f64::from(ODD_RATE))));
}
