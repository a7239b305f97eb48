//! Every sound, made from sums at start-up, and where on the stereo stage each is heard.

mod music;
mod synth;

use bluetick::prelude::*;
use synth::{Noise, arpeggio, fall, sine, slide, square, triangle};

/// A blaster's or a ripper's round.
pub const BOLT: Sound = Sound::named("bolt");
/// A scatter gun's.
pub const BLAST: Sound = Sound::named("blast");
/// A lance's.
pub const LANCE: Sound = Sound::named("lance");
/// A shot meets something.
pub const TICK: Sound = Sound::named("tick");
/// A ship takes damage.
pub const THUD: Sound = Sound::named("thud");
/// A ship is destroyed.
pub const BOOM: Sound = Sound::named("boom");
/// A ship dashes.
pub const WHOOSH: Sound = Sound::named("whoosh");
/// A ship comes in.
pub const WARP: Sound = Sound::named("warp");
/// A pickup is taken.
pub const CHIME: Sound = Sound::named("chime");
/// Somebody at this screen scores.
pub const POINT: Sound = Sound::named("point");
/// A match is won.
pub const FANFARE: Sound = Sound::named("fanfare");
/// The menu moves.
pub const MENU: Sound = Sound::named("menu");
/// The loop under it all.
pub const MUSIC: Sound = Sound::named("music");

/// Makes the sounds, and starts the music.
pub(crate) fn start(ctx: &mut Context) -> Result {
    let mut noise = Noise::default();
    // Each wave is shaped to rise in 2 ms and to die away, so that none can click.
    let mut make = |sound: Sound, seconds: f32, volume: f32, wave: fn(f32, &mut Noise) -> f32| {
        let shaped =
            |t: f32| volume * (t / 0.002).min(1.0) * fall(t, seconds) * wave(t, &mut noise);
        ctx.audio_mut().load_fn(sound, Duration::from_secs_f32(seconds), shaped)
    };
    make(BOLT, 0.16, 0.17, |t, _| square(slide(t, 1500.0, 190.0, 26.0)))?;
    make(BLAST, 0.32, 0.3, |t, noise| noise.next(0.3) * 1.5 + sine(slide(t, 240.0, 55.0, 22.0)))?;
    make(LANCE, 0.6, 0.24, |t, noise| {
        square(slide(t, 3200.0, 90.0, 13.0))
            + triangle(slide(t, 1650.0, 60.0, 9.0)) * 0.6
            + noise.next(0.6) * fall(t, 0.1)
    })?;
    make(TICK, 0.06, 0.09, |t, noise| noise.next(0.7) + sine(1900.0 * t) * 0.4)?;
    make(THUD, 0.15, 0.27, |t, noise| triangle(slide(t, 420.0, 110.0, 30.0)) + noise.next(0.2))?;
    make(BOOM, 1.2, 0.3, |t, noise| {
        noise.next(0.02 + 0.3 * fall(t, 0.4)) * 2.2 + sine(slide(t, 130.0, 34.0, 7.0)) * 0.8
    })?;
    make(WHOOSH, 0.3, 0.5, |t, noise| noise.next(0.04 + t) * (t / 0.06).min(1.0))?;
    make(WARP, 0.55, 0.15, |t, _| triangle(slide(t, 160.0, 1100.0, 5.0) + sine(28.0 * t) * 0.5))?;
    make(CHIME, 0.45, 0.26, |t, _| arpeggio(t, 0.06, &[3, 7, 10, 15]))?;
    make(POINT, 0.5, 0.26, |t, _| arpeggio(t, 0.09, &[12, 19]))?;
    make(FANFARE, 2.4, 0.3, |t, _| {
        arpeggio(t, 0.14, &[0, 4, 7, 12, 7, 12, 16]) + arpeggio(t, 0.42, &[-12, -5, 0]) * 0.7
    })?;
    make(MENU, 0.09, 0.2, |t, _| triangle(660.0 * t))?;

    ctx.audio_mut().load_fn(MUSIC, music::LENGTH, |t| music::sample(t, &mut noise))?;
    ctx.play(MUSIC.looping().bus(Bus::MUSIC).fade_in(Duration::from_secs(2)));
    Ok(())
}

/// Plays a sound from a place in the arena. The nearest view hears it: it is fainter with distance,
/// and comes from the side of the screen that it is on there.
pub(crate) fn play_at(game: &mut impl Services, views: &[View], sound: Playback, at: Vec2) {
    let distance = |view: &View| view.camera.position().distance(at);
    let Some(view) = views.iter().min_by_key(|view| distance(view) as u32) else { return };
    let across = view.world_to_screen(at, game.screen()).x / game.screen().size().x;
    let pan = (across * 2.0 - 1.0).clamp(-1.0, 1.0) * 0.8;
    let far = distance(view) / 600.0;
    game.play(sound.pan(pan).volume(1.0 / (1.0 + far * far)));
}
