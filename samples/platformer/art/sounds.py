"""Writes the sound effects, and the music, for which it needs `oggenc`."""

import math
import struct
import subprocess
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

from pixels import ASSETS, noise

RATE = 22050
Wave = Callable[[float], float]
"""A sample, from the number of cycles so far."""


def soft(cycles: float) -> float:
    return abs(cycles % 1 * 4 - 2) - 1


def reed(cycles: float) -> float:
    angle = cycles * math.tau
    return 0.7 * math.sin(angle) + 0.25 * math.sin(3 * angle) + 0.12 * math.sin(5 * angle)


def bell(cycles: float) -> float:
    return 0.8 * math.sin(cycles * math.tau) + 0.2 * math.sin(4 * cycles * math.tau)


def hiss(cycles: float) -> float:
    return noise(int(cycles), 0) * 2 - 1


def tone(shape: Wave, start: float, end: float, seconds: float, volume: float, decay: float = 1.5) -> list[float]:
    """It slides from one pitch to another, in hertz, and dies away."""
    count, cycles, samples = int(seconds * RATE), 0.0, []
    for n in range(count):
        cycles += start * (end / start) ** (n / count) / RATE
        samples.append(shape(cycles) * volume * min(1, n / 60) * (1 - n / count) ** decay)
    return samples


def hertz(note: str) -> float:
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def mix(parts: list[tuple[float, list[float]]], loop: float | None = None) -> list[float]:
    """Each part has its start in seconds. In a loop, what runs past the end comes in at the start."""
    length = round(loop * RATE) if loop else max(int(start * RATE) + len(part) for start, part in parts)
    samples = [0.0] * length
    for start, part in parts:
        for n, sample in enumerate(part, int(start * RATE)):
            samples[n % length] += sample
    return samples


def chime(notes: str, gap: float, ring: float) -> list[float]:
    return mix([(n * gap, tone(bell, hertz(it), hertz(it), ring, 0.22, 2)) for n, it in enumerate(notes.split())])


def song(tempo: int, lead: Wave, chords: str, melody: str, drums: str) -> list[float]:
    """Each bar has a chord, and eight words of the melody: a note, `-` to hold it or `.` to rest."""
    eighth, words, parts = 30 / tempo, melody.replace("|", " ").split(), []
    bars = [[hertz(note) for note in chord.split()] for chord in chords.split("|")]
    kit = dict(k=tone(soft, 150, 45, 0.12, 0.2), s=tone(hiss, 7000, 3000, 0.11, 0.07), h=tone(hiss, 16000, 16000, 0.03, 0.03))
    for n, word in enumerate(words):
        start, chord = n * eighth, bars[n // 8 % len(bars)]
        if word not in "-.":
            held = next(k for k, after in enumerate([*words[n + 1 :], "."], 1) if after != "-")
            note = tone(lead, hertz(word), hertz(word), (held + 0.4) * eighth, 0.13, 0.9)
            parts += [(start, note), (start + 3 * eighth, [sample * 0.22 for sample in note])]
        plucked = chord[(0, 1, 2, 1)[n % 4]] * 2
        parts.append((start, tone(bell, plucked, plucked, eighth * 1.6, 0.045, 2)))
        if n % 2 == 0:
            bass = chord[2 if n % 8 == 6 else 0] / 2
            parts.append((start, tone(soft, bass, bass, eighth * 1.8, 0.15, 0.7)))
        parts.append((start, kit.get(drums[n % 8], [])))
    return mix(parts, len(words) * eighth)


DAY = """
E5 - G5 - C6 - G5 E5 | D5 - G5 - B5 - A5 G5 | A5 - E5 - C5 - E5 A5 | F5 - - E5 D5 - . .
E5 - G5 - C6 - D6 E6 | D6 - B5 - G5 - A5 B5 | A5 - C6 A5 F5 - A5 F5 | G5 - - - D5 - . .
C5 D5 E5 G5 - E5 G5 - | B4 C5 D5 G5 - D5 G5 - | A4 C5 E5 A5 - G5 E5 - | F5 - A5 - C6 - A5 -
G5 - E5 G5 C6 - E6 - | D6 - - B5 G5 - B5 D6 | C6 - A5 - F5 - A5 - | G5 - F5 - E5 - D5 -
"""
NIGHT = """
A4 - - C5 E5 - - - | F5 - E5 - C5 - - - | G4 - - C5 E5 - G5 - | D5 - - - . . B4 -
A4 - - C5 E5 - A5 - | A5 - G5 - F5 - C5 - | D5 - - F5 A5 - F5 - | E5 - - - G#4 - B4 -
E5 - A5 - B5 - C6 - | A5 - - - F5 - - - | G5 - E5 - C5 - E5 - | D5 - - - G5 - - -
C5 - B4 - A4 - E5 - | F5 - - - A4 - C5 - | D5 - F5 - E5 - D5 - | B4 - - - - - . .
"""
FIGHT = """
D5 D5 . D5 F5 . A5 G5 | F5 - D5 - Bb4 - D5 F5 | E5 E5 . E5 G5 . C6 Bb5 | A5 - E5 - C#5 - E5 A5
D6 - A5 F5 D5 F5 A5 D6 | D6 - Bb5 F5 D5 F5 Bb5 D6 | E6 - C6 G5 E5 G5 C6 E6 | C#6 - A5 - G5 F5 E5 C#5
"""


def save_wav(path: Path, samples: list[float]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(it * 32767) for it in samples)))


def main() -> None:
    effects = dict(
        jump=tone(reed, 260, 620, 0.14, 0.2),
        step=tone(hiss, 1800, 700, 0.04, 0.07),
        coin=chime("B5 E6", 0.06, 0.22),
        lamp=chime("C5 E5 G5 C6", 0.07, 0.35),
        beacon=chime("G4 C5 E5 G5 E5 G5 C6 E6", 0.1, 0.7),
        spring=tone(soft, 140, 900, 0.3, 0.35),
        stomp=mix([(0, tone(reed, 420, 110, 0.14, 0.3)), (0, tone(hiss, 4000, 900, 0.08, 0.15))]),
        hurt=tone(reed, 520, 90, 0.35, 0.3, 1),
        crash=mix([(0, tone(hiss, 3000, 200, 0.4, 0.3)), (0, tone(soft, 110, 35, 0.35, 0.4))]),
        click=tone(reed, 190, 150, 0.08, 0.3),
        shot=tone(bell, 900, 260, 0.2, 0.2),
    )
    for name, samples in effects.items():
        save_wav(ASSETS / f"sounds/{name}.wav", samples)

    c, g, am, f, dm = "C3 E3 G3", "G2 B2 D3", "A2 C3 E3", "F2 A2 C3", "D3 F3 A3"
    songs = dict(
        day=song(132, reed, "|".join([c, g, am, f, c, g, f, g]), DAY, "khshkksh"),
        night=song(96, bell, "|".join([am, f, c, g, am, f, dm, "E3 G#3 B3"]), NIGHT, "k..h..h."),
        fight=song(160, reed, "|".join([dm, "Bb2 D3 F3", c, "A2 C#3 E3"]), FIGHT, "khskkhsh"),
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, samples in songs.items():
            save_wav(source := Path(folder, "song.wav"), samples)
            options = ["--quiet", "--quality=1", "--serial=1", f"--output={ASSETS}/music/{name}.ogg"]
            subprocess.run(["oggenc", *options, str(source)], check=True)


if __name__ == "__main__":
    main()
