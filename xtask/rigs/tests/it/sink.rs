use std::process::Command;

use bluetick_rigs::{Process, Signal, Sink};

/// Plays 440 Hz at half height on the left through ALSA, and measures what comes out.
fn hear_a_tone(sink: &Sink) {
    let recorder = sink.record();
    let tone = "-q -r 48000 -n -b 16 -t alsa default synth 600 sine 440 vol 0.5 remix 1 0";
    let _sox = Process::spawn(sink.apply(Command::new("sox").args(tone.split(' '))));
    recorder.wait_for_sound(0.1);
    // A busy machine leaves gaps, so look for a stretch without one.
    bluetick_rigs::wait_for("a clean tone", || {
        let heard = recorder.samples();
        let end = heard.left.seconds();
        let tone = heard.left.between(end - 0.099..end);
        (tone.frequency() - 440.0).abs() < 1.0
            && (tone.rms() - 0.3536).abs() < 0.005
            && tone.largest_step() < 0.03
            && heard.right.rms() < 0.001
    });
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_tone_is_heard_again_after_each_fault() {
    let mut sink = Sink::start();
    hear_a_tone(&sink);

    sink.hang();
    let mut client = Process::spawn(sink.apply(Command::new("pactl").arg("info")));
    assert!(client.is_running());
    sink.resume();
    client.succeed();

    sink.kill();
    assert!(!Process::spawn(sink.apply(Command::new("pactl").arg("info"))).wait().success());
    sink.restart();
    hear_a_tone(&sink);
}

#[test]
fn a_square_wave_is_measured() {
    let wave = (0..4800).map(|n| if n % 48 < 24 { 0.25 } else { -0.25 });
    let padded: Signal = [0.0; 100].into_iter().chain(wave).chain([0.0; 50]).collect();
    let signal = padded.trimmed();
    assert_eq!(signal.seconds(), 0.1);
    assert_eq!((signal.frequency(), signal.rms(), signal.largest_step()), (1000.0, 0.25, 0.5));
    assert!(padded.between(0.0..0.001).trimmed().is_empty());
}
