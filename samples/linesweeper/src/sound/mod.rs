//! The sounds, which are made as the game starts, and when each is played.

mod music;
mod synth;

use crate::rules::{COLUMNS, Happening, Piece, Spin};
use bluetick::prelude::*;
use synth::{Instrument, SINE, Tape};

/// The tune.
pub const THEME: Sound = Sound::named("theme");
/// A piece moves sideways.
pub const SHIFT: Sound = Sound::named("shift");
/// A piece turns.
pub const TURN: Sound = Sound::named("turn");
/// A piece is held.
pub const HOLD: Sound = Sound::named("hold");
/// A hard drop.
pub const DROP: Sound = Sound::named("drop");
/// A piece locks.
pub const LOCK: Sound = Sound::named("lock");
/// Up to three lines.
pub const CLEAR: Sound = Sound::named("clear");
/// Four lines.
pub const QUAD: Sound = Sound::named("quad");
/// A T-spin.
pub const SPIN: Sound = Sound::named("spin");
/// Back-to-back, or a clean sweep.
pub const BONUS: Sound = Sound::named("bonus");
/// A new level.
pub const LEVEL_UP: Sound = Sound::named("level up");
/// The end of a match.
pub const TOP_OUT: Sound = Sound::named("top out");
/// A menu's cursor moves.
pub const CURSOR: Sound = Sound::named("cursor");
/// A menu's choice is taken.
pub const CONFIRM: Sound = Sound::named("confirm");
/// The pause menu opens.
pub const PAUSE: Sound = Sound::named("pause");

pub(crate) const TITLE_MUSIC: Playback = THEME.volume(0.5).fade_in(Duration::from_secs(1));
pub(crate) const MATCH_MUSIC: Playback = THEME.volume(0.7);

const BLIP: Instrument = Instrument { volume: 0.12, half_life: 0.02, brightness: 0.15, ..SINE };
const BELL: Instrument = Instrument { volume: 0.16, brightness: 0.13, overtone: 3.0, ..SINE };
const THUD: Instrument = Instrument { half_life: 0.03, slide: -9.0, noise: 0.12, ..SINE };
const BRASS: Instrument = Instrument { volume: 0.15, half_life: 0.14, brightness: 0.4, ..SINE };

/// Each effect is a run of notes: its sound, instrument, seconds from note to note, and pitches.
const EFFECTS: [(Sound, Instrument, f32, &[u8]); 14] = [
    (SHIFT, Instrument { volume: 0.08, half_life: 0.009, ..BLIP }, 0.0, &[76]),
    (TURN, Instrument { slide: 7.0, ..BLIP }, 0.0, &[79]),
    (HOLD, Instrument { half_life: 0.035, noise: 0.15, ..BLIP }, 0.05, &[76, 69]),
    (DROP, Instrument { volume: 0.36, half_life: 0.045, noise: 0.2, ..THUD }, 0.0, &[52]),
    (LOCK, Instrument { volume: 0.15, half_life: 0.016, ..THUD }, 0.0, &[64]),
    (CLEAR, BELL, 0.05, &[69, 76, 81]),
    (QUAD, BELL, 0.045, &[57, 69, 72, 76, 81, 84, 88, 93]),
    (SPIN, Instrument { volume: 0.12, half_life: 0.06, slide: 2.0, ..BRASS }, 0.06, &[64, 71, 76]),
    (BONUS, Instrument { volume: 0.07, ..BELL }, 0.07, &[88, 93, 88, 93, 96]),
    (LEVEL_UP, BRASS, 0.1, &[67, 72, 76, 79, 84]),
    (TOP_OUT, Instrument { half_life: 0.2, ..BRASS }, 0.17, &[69, 64, 60, 59, 57, 45]),
    (CURSOR, BLIP, 0.0, &[81]),
    (CONFIRM, Instrument { half_life: 0.05, ..BELL }, 0.06, &[76, 81]),
    (PAUSE, Instrument { half_life: 0.05, ..BELL }, 0.08, &[81, 76]),
];

pub(crate) fn load(ctx: &mut Context) -> Result {
    for (sound, instrument, gap, pitches) in EFFECTS {
        let length = 6.0 * instrument.half_life;
        let mut tape = Tape::new(gap * pitches.len() as f32 + length);
        for (index, &pitch) in pitches.iter().enumerate() {
            tape.note(instrument, pitch.into(), gap * index as f32, length);
        }
        tape.load(ctx, sound)?;
    }
    music::theme().load(ctx, THEME)
}

/// Plays the tune from its start, in place of any that is playing or paused.
pub(crate) fn start_music(ctx: &mut Context, music: Playback) {
    ctx.audio_mut().stop_bus(Bus::MUSIC);
    ctx.audio_mut().resume_bus(Bus::MUSIC);
    ctx.play(music.looping().bus(Bus::MUSIC));
}

pub(crate) fn announce(ctx: &mut Context, happening: Happening) {
    let side = |piece: Piece| (piece.x as f32 + 1.5) / COLUMNS as f32 - 0.5;
    let playback = match happening {
        Happening::Shifted => SHIFT.into(),
        Happening::Turned => TURN.into(),
        Happening::Held => HOLD.into(),
        Happening::Dropped(piece, _) => {
            rumble(ctx, 0.25, 0.06);
            DROP.pan(side(piece))
        }
        Happening::Locked(piece) => LOCK.pan(side(piece)),
        Happening::Scored(clear) => {
            if clear.back_to_back || clear.clean_sweep {
                ctx.play(BONUS);
            }
            if clear.spin != Spin::None {
                ctx.play(SPIN);
            }
            // More lines and longer combos climb the tune's scale.
            let scale = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0];
            match clear.lines {
                0 => return,
                4 => QUAD.into(),
                lines => {
                    let step = ((lines - 1 + clear.combo) as usize).min(scale.len() - 1);
                    CLEAR.pitch(math::pow(2.0, scale[step] / 12.0))
                }
            }
        }
        Happening::LevelUp(_) => LEVEL_UP.into(),
        Happening::ToppedOut => {
            ctx.audio_mut().stop_bus(Bus::MUSIC);
            rumble(ctx, 0.7, 0.4);
            TOP_OUT.into()
        }
    };
    ctx.play(playback);
}

fn rumble(ctx: &mut Context, strength: f32, seconds: f32) {
    if let Some(pad) = ctx.input().pad_of(0) {
        ctx.rumble(Rumble::new(pad, strength, seconds));
    }
}
