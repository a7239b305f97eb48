//! The tune: sixteen bars in A minor, for a lead, an arpeggio, a bass and drums.

use super::synth::{Instrument, SINE, Tape};

/// The seconds in an eighth note, at 125 beats a minute.
const EIGHTH: f32 = 0.24;

/// Each bar's chord and melody. A dash holds the note before it, and a dot is a rest.
const BARS: [(&str, &str); 16] = [
    ("A3 C4 E4", "E5 - A4 C5 E5 - D5 C5"),
    ("F3 A3 C4", "C5 - - A4 F4 - A4 C5"),
    ("C4 E4 G4", "G5 - E5 C5 G4 - C5 E5"),
    ("G3 B3 D4", "D5 - - B4 G4 - - ."),
    ("A3 C4 E4", "E5 - A4 C5 E5 - G5 A5"),
    ("F3 A3 C4", "A5 - - F5 C5 - F5 A5"),
    ("C4 E4 G4", "G5 - E5 G5 C5 - D5 E5"),
    ("E3 G#3 B3", "B4 - - G#4 E4 - - ."),
    ("F3 A3 C4", ". A4 C5 F5 - E5 F5 A5"),
    ("G3 B3 D4", "G5 - - D5 - B4 D5 G5"),
    ("E3 G3 B3", "E5 - - B4 - G4 B4 E5"),
    ("A3 C4 E4", "C5 - B4 C5 A4 - - ."),
    ("D3 F3 A3", ". F5 E5 D5 A5 - F5 D5"),
    ("F3 A3 C4", ". C5 F5 A5 C6 - A5 F5"),
    ("E3 G#3 B3", "G#5 - E5 - B4 - D5 -"),
    ("E3 G#3 B3", "E5 - - - . B4 C5 D5"),
];

const LEAD: Instrument =
    Instrument { volume: 0.15, half_life: 0.3, brightness: 0.2, overtone: 2.0, pan: 0.2, ..SINE };
const HARP: Instrument = Instrument { volume: 0.07, brightness: 0.18, pan: -0.5, ..SINE };
const BASS: Instrument = Instrument { volume: 0.17, half_life: 0.22, brightness: 0.3, ..SINE };
const KICK: Instrument = Instrument { volume: 0.27, half_life: 0.045, slide: -13.0, ..SINE };
const SNARE: Instrument = Instrument { volume: 0.13, half_life: 0.03, noise: 0.7, ..SINE };
const HAT: Instrument =
    Instrument { volume: 0.035, half_life: 0.012, noise: 1.0, pan: 0.4, ..SINE };

pub fn theme() -> Tape {
    let mut tape = Tape::new(BARS.len() as f32 * 8.0 * EIGHTH);
    let time = |bar: usize, eighth: usize| (bar * 8 + eighth) as f32 * EIGHTH;

    for (bar, (_, melody)) in BARS.into_iter().enumerate() {
        let words: Vec<_> = melody.split(' ').collect();
        for (eighth, word) in words.iter().enumerate() {
            let held = words[eighth + 1..].iter().take_while(|&&word| word == "-").count();
            if let Some(pitch) = pitch_of(word) {
                tape.note(LEAD, pitch, time(bar, eighth), (1 + held) as f32 * EIGHTH);
            }
        }
    }
    tape.echo(3.0 * EIGHTH / 2.0, 0.28);

    for (bar, (chord, _)) in BARS.into_iter().enumerate() {
        let chord: Vec<_> = chord.split(' ').filter_map(pitch_of).collect();
        for (eighth, note) in [0, 2, 1, 2, 0, 2, 1, 2].into_iter().enumerate() {
            tape.note(HARP, chord[note] + 12.0, time(bar, eighth), EIGHTH);
            match eighth % 4 {
                0 => tape.note(KICK, 50.0, time(bar, eighth), 0.16),
                2 => tape.note(SNARE, 55.0, time(bar, eighth), 0.13),
                _ => tape.note(HAT, 0.0, time(bar, eighth), 0.06),
            }
        }
        for (eighth, note, length) in [(0, 0, 2.5), (3, 0, 1.0), (4, 2, 1.5), (6, 0, 1.5)] {
            tape.note(BASS, chord[note] - 12.0, time(bar, eighth), length * EIGHTH);
        }
    }
    tape
}

/// The pitch of a note such as `G#4`, or `None` for a dash or a dot.
fn pitch_of(word: &str) -> Option<f32> {
    let (name, octave) = word.split_at(word.len() - 1);
    let names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let semitone = names.iter().position(|&known| known == name)?;
    Some(semitone as f32 + 12.0 * (octave.parse::<f32>().ok()? + 1.0))
}
