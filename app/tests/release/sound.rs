//! All that a step can learn of sounds and voices.

use crate::{last_line, replay};
use bluetick::prelude::*;

const CLICK: Sound = Sound::named("click");
const HUM: Sound = Sound::named("hum");

#[derive(Clone, Default)]
struct Play {
    voices: Vec<Voice>,
}

fn load_click(ctx: &mut Context, samples: usize) -> Result {
    ctx.audio_mut().load_samples(CLICK, 8000, 1, &vec![0.5; samples])?;
    Ok(())
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        load_click(ctx, 2400)?;
        ctx.audio_mut().load_fn(HUM, Duration::from_millis(700), |t| math::sin(t * 900.0))?;
        let hum = HUM.looping().bus(Bus::MUSIC).fade_in(Duration::from_millis(250));
        self.voices.push(ctx.play(hum));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (hum, pressed) = (self.voices[0], ctx.input().all_pressed().next());
        match pressed.map(|button| button.to_string()).as_deref() {
            Some("C") => self.voices.push(ctx.play(CLICK.pitch(ctx.random(0.5..2.0)))),
            Some("M") => self.voices.extend((0..300).map(|_| ctx.play(CLICK.pan(0.5)))),
            Some("P") => ctx.audio_mut().pause_bus(Bus::MUSIC),
            Some("R") => ctx.audio_mut().resume_bus(Bus::MUSIC),
            Some("S") => ctx.audio_mut().set_pitch(hum, 1.5),
            Some("F") => ctx.audio_mut().fade_out(hum, Duration::from_millis(400)),
            Some("U") => ctx.audio_mut().unload(CLICK),
            Some("L") => load_click(ctx, 800)?,
            _ => {}
        }
        let audio = ctx.audio();
        let seen = |&voice| (voice, audio.position(voice), audio.volume(voice));
        let voices: Vec<_> = self.voices.iter().map(seen).collect();
        ctx.add_to_checksum((voices, audio.voice_count(), audio.duration(CLICK), CLICK));
        Ok(())
    }
}

fn app() -> App {
    App::new("sound").seed(3).rate(50)
}

/// The input of `sound.btr`.
fn play(game: &mut Harness) {
    use Key::{C, F, L, M, P, R, S, U};
    for key in [C, C, P, C, R, S, M, C, U, L, C, F, C, C, C] {
        game.tap(key).step(9);
    }
}

const LAST_LINE: &str = "ticks=135 checksum=6064412d6608eb78";

#[test]
fn the_recording_verifies() {
    let game = replay(app(), Play::default, "sound.btr");
    assert_eq!([CLICK, HUM].map(|sound| game.times_played(sound)), [308, 1]);
    assert_eq!(last_line(game), LAST_LINE);
}

#[test]
fn the_same_input_gives_the_same_game() {
    let mut game = Harness::start(app(), Play::default).unwrap();
    play(&mut game);
    assert_eq!(last_line(game), LAST_LINE);
}
