//! Sounds that are decoded as they play.

use crate::files::{TONES, TONES_RATE, bytes, path};
use crate::harness::*;
use crate::wav;
use bluetick_audio::{Playback, Sound};
use bluetick_rigs::{Process, child, wait_for};
use std::fs;

/// Checks that a file sounds the same streamed as loaded whole.
#[track_caller]
pub fn assert_streams_as_it_loads(file: &[u8], rate: u32, how: impl Fn(Sound) -> Playback) {
    let [(loaded_length, loaded), (streamed_length, streamed)] = [false, true].map(|stream| {
        let mut harness = Harness::at(rate);
        let sound = match stream {
            true => harness.audio.stream_bytes("music", file.to_vec()).unwrap(),
            false => harness.audio.load_bytes("music", file).unwrap(),
        };
        harness.audio.play(how(sound));
        harness.audio.update(STEP);
        (harness.audio.duration(sound), harness.frames(4 * rate as usize))
    });
    assert_eq!(streamed_length, loaded_length);
    assert!(signal(loaded.as_flattened()).rms() > 0.01);
    // The first frames of a loop differ, as a stream has not yet read the end that precedes them.
    assert_all_near(streamed[4..].as_flattened(), loaded[4..].as_flattened(), 1e-4);
}

fn files() -> impl Iterator<Item = Vec<u8>> {
    let wav = wav::file(wav::WHOLE_NUMBERS, 16, 1, TONES_RATE, &tone(441.7, TONES_RATE, 40_000));
    let piped = wav::without_length(&wav);
    TONES.into_iter().chain(["headless.mp3"]).map(bytes).chain([wav, piped])
}

#[test]
fn a_stream_sounds_like_the_whole_file() {
    for file in files() {
        assert_streams_as_it_loads(&file, TONES_RATE, Playback::new);
    }
}

#[test]
fn a_stream_loops_without_a_gap_at_any_pitch() {
    for file in files() {
        assert_streams_as_it_loads(&file, RATE, |sound| sound.looping().pitch(1.3));
    }
}

#[test]
fn a_stream_starts_on_the_very_frame_of_its_offset() {
    for file in files() {
        for offset in [0.01, 0.75, 1.3, 3.2] {
            let how = |sound: Sound| sound.looping().offset(seconds(offset));
            assert_streams_as_it_loads(&file, TONES_RATE, how);
        }
    }
}

#[test]
fn a_stream_keeps_its_attack_and_does_not_click_when_the_mixer_outruns_it() {
    let mut harness = Harness::new();
    let level = harness.audio.stream_bytes("music", wav::plain(&[0.5; 200_000])).unwrap();
    harness.audio.play(level.looping());
    harness.audio.update(STEP);

    let (mut heard, mut block) = (Vec::new(), vec![[0.0; 2]; 200_000]);
    wait_for("the stream to run dry and come back", || {
        harness.mixer.fill(block.as_flattened_mut());
        heard.extend(block.iter().map(|frame| frame[0]));
        heard.drain(..heard.iter().take_while(|&&sample| sample == 0.0).count());
        heard.iter().skip_while(|&&sample| sample != 0.0).any(|&sample| sample == 0.5)
    });
    assert_eq!(heard[0], 0.5);
    assert!(signal(&heard).largest_step() <= 0.005);
}

#[test]
fn a_file_that_goes_missing_is_silent_and_warned_of_but_a_step_cannot_tell() {
    let mut command = child(|| {
        print_warnings();
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("theme.ogg");
        fs::copy(path("tones.ogg"), &copy).unwrap();
        let mut harness = Harness::new();
        let theme = harness.audio.stream("theme", &copy).unwrap();
        drop(folder);

        let voice = harness.audio.play(theme.looping());
        assert!(harness.steps(10).iter().all(|&sample| sample == 0.0));
        assert!(harness.audio.is_playing(voice));
        std::io::stdin().lines().next();
    });
    let mut game = Process::spawn(&mut command);
    assert!(game.wait_for_line("warning: cannot read").contains("theme.ogg"));
    game.close_stdin();
    game.succeed();
}

#[cfg(target_os = "linux")]
#[test]
fn long_streams_take_little_memory_and_one_thread_which_ends() {
    fn status(field: &str) -> u64 {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    let mut command = child(|| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("long.wav");
        wav::write_silence(&path, 130);
        let mut harness = Harness::new();
        let (kilobytes, threads) = (status("VmHWM:"), status("Threads:"));

        let music = harness.audio.stream("music", &path).unwrap();
        let voices = [16.0, 1.0, 0.5].map(|pitch| harness.audio.play(music.looping().pitch(pitch)));
        (0..9).for_each(|_| _ = harness.steps(60));
        // Whole, it would take 50 MB.
        assert!(status("VmHWM:") - kilobytes < 8000);
        assert_eq!(status("Threads:"), threads + 1);

        voices.into_iter().for_each(|voice| harness.audio.stop(voice));
        harness.steps(2);
        wait_for("the decoder to end", || status("Threads:") == threads);
    });
    Process::spawn(&mut command).succeed();
}

#[test]
fn a_stream_loops_between_the_same_frames_as_the_whole_file() {
    for file in files() {
        for (start, end) in [(3001, 9007), (10_000, u64::MAX), (5100, 5131)] {
            assert_streams_as_it_loads(&file, 48_000, |it| it.loop_between_frames(start, end));
        }
    }
}
