//! The effects and the music.

use bluetick::prelude::*;

pub const JUMP: Sound = Sound::named("sounds/jump.wav");
pub const STEP: Sound = Sound::named("sounds/step.wav");
pub const COIN: Sound = Sound::named("sounds/coin.wav");
pub const LAMP: Sound = Sound::named("sounds/lamp.wav");
pub const BEACON: Sound = Sound::named("sounds/beacon.wav");
pub const SPRING: Sound = Sound::named("sounds/spring.wav");
pub const STOMP: Sound = Sound::named("sounds/stomp.wav");
pub const HURT: Sound = Sound::named("sounds/hurt.wav");
pub const CRASH: Sound = Sound::named("sounds/crash.wav");
pub const CLICK: Sound = Sound::named("sounds/click.wav");
pub const SHOT: Sound = Sound::named("sounds/shot.wav");

pub fn load(ctx: &mut Context) -> Result {
    for sound in [JUMP, STEP, COIN, LAMP, BEACON, SPRING, STOMP, HURT, CRASH, CLICK, SHOT] {
        ctx.load_sound(sound)?;
    }
    Ok(())
}

pub fn play_music(ctx: &mut Context, name: &str) -> Result {
    let music = ctx.stream_sound(format!("music/{name}.ogg"))?;
    ctx.audio_mut().play_music(music, Duration::from_secs(1));
    Ok(())
}
