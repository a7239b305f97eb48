//! The output, on a real sound server.
#![cfg(target_os = "linux")]

use crate::harness::*;
use bluetick_audio::{Audio, Output, Playback};
use bluetick_rigs::{Process, Recorder, Signal, Sink, child, no_sound, wait_for, wait_for_some};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

/// 440 Hz at half height from a 44.1 kHz sound, on the left alone.
fn tone_on_the_left(audio: &mut Audio) -> Playback {
    let samples: Vec<_> = tone(440.0, 44_100, 44_100).into_iter().flat_map(|x| [x, 0.0]).collect();
    audio.load_samples("a", 44_100, 2, &samples).unwrap().looping()
}

/// A level of 0.1 that rises by 0.01 a second, and so tells how far it has played.
fn slow_rise(audio: &mut Audio) -> Playback {
    audio.load_fn("music", seconds(80.0), |t| 0.1 + t / 100.0).unwrap().into()
}

/// Steps in real time until standard input closes. It prints when a device comes or goes, and
/// every half second of steps.
fn game(music: fn(&mut Audio) -> Playback) {
    print_warnings();
    let mut audio = Audio::new();
    let music = music(&mut audio);
    let output = Output::open_with_buffer(&mut audio, seconds(0.1));
    let player = thread::spawn(|| io::stdin().lines().count());
    audio.play(music);

    let (start, mut steps, mut connected) = (Instant::now(), 0, false);
    while !player.is_finished() {
        audio.update(STEP);
        steps += 1;
        if steps % 30 == 0 {
            println!("at {}", steps as f32 / 60.0);
        }
        if connected != output.is_connected() {
            connected = !connected;
            println!("{}", if connected { "found" } else { "lost" });
        }
        thread::sleep((STEP * steps).saturating_sub(start.elapsed()));
    }
    drop(output);
    println!("closed");
}

fn game_time(game: &Process) -> f32 {
    game.stdout()
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("at ")?.parse().ok())
        .unwrap_or(0.0)
}

fn let_run(game: &mut Process, seconds: f32) {
    let until = game_time(game) + seconds;
    game.wait_for_some("the game to step", |game| (game_time(game) >= until).then_some(()));
}

/// Waits for `slow_rise`, and checks that it is heard from where the steps have got to, which is
/// past `earliest`. Returns that place, in seconds.
#[track_caller]
fn assert_music_goes_on(game: &Process, recorder: &Recorder, earliest: f32) -> f32 {
    let level = recorder.wait_for_sound(0.05).left.iter().copied().fold(0.0, f32::max);
    let heard_at = (level - 0.1) * 100.0;
    let latest = game_time(game) + 1.0;
    assert!((earliest..latest).contains(&heard_at), "{heard_at} is not in {earliest}..{latest}");
    heard_at
}

/// Ends the game, and checks that it warned this many times and that nothing else complained.
#[track_caller]
fn finish(mut game: Process, warnings: usize) {
    game.close_stdin();
    let output = game.succeed();
    assert!(output.ends_with("closed\n"));
    assert_eq!(output.matches("warning: no sound").count(), warnings, "{output}");
    assert!(game.stderr().lines().count() <= 2, "{}", game.stderr());
}

/// Waits for 440 Hz on the left, and checks its level. A busy machine can drop a buffer, so this
/// looks for one clean half second.
#[track_caller]
fn assert_tone(recorder: &Recorder, rms: f32) {
    let is_clean = |heard: &Signal| {
        (heard.rms() / rms - 1.0).abs() < 0.005 && heard.largest_step() < 0.085 * rms
    };
    let heard = wait_for_some("a tone at the right level, without a click", || {
        let left = recorder.samples().left;
        let end = left.seconds();
        (end > 0.6).then(|| left.between(end - 0.55..end - 0.05)).filter(is_clean)
    });
    assert_near(heard.frequency(), 440.0, 1.0);
}

#[test]
#[ignore = "needs a sound server"]
fn a_tone_reaches_the_sink() {
    let mut command = child(|| game(tone_on_the_left));
    let sink = Sink::start();
    let recorder = sink.record();
    let game = Process::spawn(sink.apply(&mut command));
    assert_tone(&recorder, 0.3536);
    assert_eq!(recorder.samples().right.rms(), 0.0);
    finish(game, 0);
}

#[test]
#[ignore = "needs a sound server"]
fn a_device_that_takes_only_mono_whole_numbers_gets_both_sides() {
    const DEVICE: &str = "
        pcm.server { type mmap_emul; slave.pcm { type pulse } }
        pcm.whole_numbers { type linear; slave { pcm server; format S16_LE } }
        pcm.!default {
            type multi
            slaves.only { pcm whole_numbers; channels 1 }
            bindings.0 { slave only; channel 0 }
        }";
    let mut command = child(|| game(tone_on_the_left));
    let (sink, config) = (Sink::start(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&config, DEVICE).unwrap();
    let recorder = sink.record();
    let game = Process::spawn(sink.apply(&mut command).env("ALSA_CONFIG_PATH", config.path()));
    assert_tone(&recorder, 0.3536 / 2.0);
    finish(game, 0);
}

#[test]
fn with_no_device_the_game_runs_and_warns_once() {
    let mut command = child(|| game(slow_rise));
    let mut game = Process::spawn(no_sound(&mut command));
    game.wait_for_line("warning: no sound");
    let_run(&mut game, 3.0);
    assert!(!game.stdout().contains("found"));
    assert_eq!(game.stderr(), "");
    finish(game, 1);
}

#[test]
#[ignore = "needs a sound server"]
fn a_killed_server_causes_no_spin_and_the_music_goes_on_when_it_is_back() {
    let mut command = child(|| game(slow_rise));
    let mut sink = Sink::start();
    let mut game = Process::spawn(sink.apply(&mut command));
    game.wait_for_line("found");

    let before = game.cpu_time();
    sink.kill();
    game.wait_for_line("lost");
    let_run(&mut game, 2.5);
    let used = game.cpu_time() - before;
    assert!(used < Duration::from_millis(250), "{used:?}");

    let back_at = game_time(&game);
    sink.restart();
    assert_music_goes_on(&game, &sink.record(), back_at);
    finish(game, 1);
}

#[test]
#[ignore = "needs a sound server"]
fn a_hung_device_gives_way_to_the_new_default_within_two_seconds() {
    let mut command = child(|| game(slow_rise));
    let (mut first, second, folder) = (Sink::start(), Sink::start(), tempfile::tempdir().unwrap());
    let default = folder.path().join("default");
    symlink(socket(&first), &default).unwrap();
    first.apply(&mut command).env("PULSE_SERVER", format!("unix:{}", default.display()));
    let recorder = second.record();
    let mut game = Process::spawn(&mut command);
    game.wait_for_line("found");
    let_run(&mut game, 2.0);

    fs::remove_file(&default).unwrap();
    symlink(socket(&second), &default).unwrap();
    first.hang();
    // The game's time is only printed each half second, so this is early if anything.
    let hung_at = game_time(&game);
    let heard_at = assert_music_goes_on(&game, &recorder, hung_at);
    assert!(heard_at - hung_at <= 2.0, "hung at {hung_at}, and heard again at {heard_at}");
    finish(game, 1);
}

#[test]
#[ignore = "needs a sound server"]
fn the_music_goes_on_when_a_hung_server_wakes() {
    let mut command = child(|| game(slow_rise));
    let mut sink = Sink::start();
    let mut game = Process::spawn(sink.apply(&mut command));
    game.wait_for_line("found");
    sink.hang();
    game.wait_for_line("lost");
    let_run(&mut game, 2.0);
    let back_at = game_time(&game);
    sink.resume();
    // What the old device had buffered is played first.
    let_run(&mut game, 1.0);
    assert_music_goes_on(&game, &sink.record(), back_at);
    finish(game, 1);
}

#[test]
#[ignore = "needs a sound server"]
fn a_game_starts_steps_and_quits_while_its_server_is_hung() {
    let mut command = child(|| game(slow_rise));
    let mut sink = Sink::start();
    let mut playing = Process::spawn(sink.apply(&mut command));
    playing.wait_for_line("found");
    sink.hang();
    let mut opening = Process::spawn(&mut command);
    let_run(&mut opening, 0.5);
    for mut game in [playing, opening] {
        game.close_stdin();
        // Far less than the 30 s after which the client library gives up by itself.
        assert!(game.wait_within(Duration::from_secs(10)).success());
    }
}

#[test]
#[ignore = "needs a sound server"]
fn dropping_the_output_closes_the_device_and_ends_its_threads() {
    let mut command = child(|| {
        let threads = || fs::read_dir("/proc/self/task").unwrap().count();
        let (mut audio, before) = (audio(), threads());
        let output = Output::open(&mut audio);
        wait_for("the device", || output.is_connected());
        assert!(threads() > before);
        drop(output);
        wait_for("the threads to end", || threads() == before);
    });
    let sink = Sink::start();
    Process::spawn(sink.apply(&mut command)).succeed();
}

fn socket(sink: &Sink) -> PathBuf {
    let mut command = Command::new("");
    let mut variables = sink.apply(&mut command).get_envs();
    let (_, address) = variables.find(|(name, _)| *name == "PULSE_SERVER").unwrap();
    address.unwrap().to_str().unwrap().strip_prefix("unix:").unwrap().into()
}
