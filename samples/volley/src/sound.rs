//! The sounds, made in code.

use bluetick::prelude::*;
use std::f32::consts::TAU;

pub const BUMP: Sound = Sound::named("bump");
pub const HOP: Sound = Sound::named("hop");
pub const POINT: Sound = Sound::named("point");
pub const FANFARE: Sound = Sound::named("fanfare");

/// A note every eighth of a second.
fn notes(pitches: &'static [f32]) -> impl Fn(f32) -> f32 {
    move |time| {
        let (pitch, age) = (pitches[(time * 8.0) as usize % pitches.len()], time % 0.125);
        0.25 * math::sin(TAU * pitch * age) * (age * 300.0).min(1.0) * (1.0 - age * 8.0)
    }
}

pub fn load(ctx: &mut Context) -> Result {
    let (audio, millis) = (ctx.audio_mut(), Duration::from_millis);
    audio.load_fn(BUMP, millis(200), |t| {
        0.7 * math::sin(TAU * (210.0 - 260.0 * t) * t) * math::exp(-30.0 * t)
    })?;
    audio.load_fn(HOP, millis(100), |t| {
        0.1 * math::sin(TAU * (260.0 + 1500.0 * t) * t) * (1.0 - 10.0 * t)
    })?;
    audio.load_fn(POINT, millis(250), notes(&[659.0, 880.0]))?;
    audio.load_fn(FANFARE, millis(750), notes(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0]))?;
    Ok(())
}
