//! Music with an intro and a loop, a cross-fade, a placed sound, and the effects of a bus.

use crate::{INK, PAPER, Page, SCREEN, art};
use bluetick::audio::Reverb;
use bluetick::prelude::*;
use bluetick::render::{Gradient, Particles};
use std::f32::consts::TAU;

const TUNES: [Sound; 2] = [Sound::named("day"), Sound::named("night")];
const HUM: Sound = Sound::named("hum");
const BELL: Sound = Sound::named("bell");
const CHIMES: Bus = Bus::named("chimes");
const INTRO: Duration = Duration::from_secs(1);
const POLLEN: Particles =
    Particles::new().life(0.6..1.2).speed(0.0..14.0).size_curve(&[1.0, 0.0]).color(Color::GOLD);
const SWITCHES: [(Key, &str); 4] = [
    (Key::F, "F   Muffle the music"),
    (Key::R, "R   Put it in a hall"),
    (Key::X, "X   Cross-fade to the other tune"),
    (Key::B, "B   Ring a bell, which it ducks under"),
];

#[derive(Clone, Default)]
pub struct Mixing {
    scene: Scene,
    music: Voice,
    bell: Voice,
    is_on: [bool; 4],
}

pub fn stop_all(ctx: &mut Context) {
    let audio = ctx.audio_mut();
    [Bus::MUSIC, Bus::EFFECTS].into_iter().for_each(|bus| audio.stop_bus(bus));
    audio.set_low_pass(Bus::MUSIC, None);
    audio.set_reverb(Bus::MUSIC, None);
}

/// Four notes that rise, and then sixteen that repeat, with a minor or a major third.
fn tune(third: f32) -> impl Fn(f32) -> f32 {
    move |time| {
        let (beat, age) = ((time * 4.0) as usize, time % 0.25);
        let chord = [0.0, third, 7.0, 12.0][if beat < 4 { beat } else { [0, 2, 3, 1][beat % 4] }];
        let root = [-12.0, 0.0, 5.0, 7.0, 0.0][(beat / 4).min(4)];
        let phase = TAU * 220.0 * math::pow(2.0, (root + chord) / 12.0) * age;
        0.2 * math::sin(phase + 1.5 * math::sin(2.0 * phase))
            * (age * 200.0).min(1.0)
            * (1.0 - age * 4.0)
    }
}

fn theme(index: usize) -> Playback {
    TUNES[index].loop_between(INTRO, Duration::MAX).bus(Bus::MUSIC)
}

impl Page for Mixing {
    const CAPTION: &str =
        "Sound: an intro and a loop, a bee that is heard where it flies, and effects on a bus";

    fn init(&mut self, ctx: &mut Context) -> Result {
        let audio = ctx.audio_mut();
        for (sound, third) in TUNES.into_iter().zip([4.0, 3.0]) {
            audio.load_fn(sound, 5 * INTRO, tune(third))?;
        }
        audio.load_fn(HUM, INTRO, |t| {
            0.06 * math::sin(TAU * 165.0 * t + 2.0 * math::sin(TAU * 165.0 * t))
        })?;
        audio.load_fn(BELL, INTRO, |t| {
            0.2 * (math::sin(TAU * 880.0 * t) + math::sin(TAU * 2429.0 * t) * (1.0 - t)) * (1.0 - t)
        })?;
        audio.set_ducking(Bus::MUSIC, CHIMES, 0.25, Duration::from_millis(150));
        self.music = ctx.play(theme(0));
        self.scene.set_hearing_range(150.0..700.0);
        self.scene.add(Bee(0.0), SCREEN.center());
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(index) = SWITCHES.iter().position(|&(key, _)| ctx.input().pressed(key)) {
            self.is_on[index] ^= true;
            let (is_on, audio) = (self.is_on[index], ctx.audio_mut());
            match index {
                0 => audio.set_low_pass(Bus::MUSIC, is_on.then_some(400.0)),
                1 => audio.set_reverb(Bus::MUSIC, is_on.then_some(Reverb::HALL)),
                2 => self.music = audio.cross_fade(self.music, theme(is_on.into()), 2 * INTRO),
                _ => self.bell = audio.play(BELL.bus(CHIMES)),
            }
        }
        self.is_on[3] = ctx.audio().is_playing(self.bell);
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(Rectangle::new(SCREEN).material(Gradient::vertical(Color::hex(0x184848), INK)));
        for ring in 1..6 {
            frame.draw(
                Circle::new(vec2(480.0, 150.0), 60.0 * (ring * ring) as f32 / 3.0 + 40.0)
                    .outline(1.5)
                    .color(PAPER.faded(0.25 / ring as f32)),
            );
        }
        frame.draw(art::pixel_art(art::SLIME, 5.0).at(vec2(480.0, 150.0)));
        self.scene.draw(frame);
        frame.draw(art::PANEL.over(Rect::new(230.0, 280.0, 500.0, 190.0)));
        for (row, ((_, label), is_on)) in SWITCHES.into_iter().zip(self.is_on).enumerate() {
            let y = 318.0 + 38.0 * row as f32;
            frame.circle(
                vec2(270.0, y),
                8.0,
                if is_on { Color::GOLD } else { Color::hex(0x484070) },
            );
            frame.text(label, vec2(296.0, y - 12.0), 20.0, PAPER);
        }
    }
}

#[derive(Clone)]
struct Bee(f32);

impl Object for Bee {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.play_here(HUM.looping());
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.0 += me.dt();
        me.set_position(vec2(
            480.0 + 440.0 * math::sin(self.0 * 0.7),
            130.0 + 60.0 * math::sin(self.0 * 2.1),
        ));
        me.emit_stream(&POLLEN, 50.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(
            vec2(0.0, -9.0 + 2.0 * math::sin(canvas.time() as f32 * 50.0)),
            7.0,
            PAPER.faded(0.6),
        );
        canvas.draw(
            Line::new(vec2(-5.0, 0.0), vec2(5.0, 0.0)).width(14.0).round_ends().color(Color::GOLD),
        );
        [-4.0, 3.0]
            .into_iter()
            .for_each(|x| canvas.rect(Rect::centered(vec2(x, 0.0), vec2(3.0, 14.0)), INK));
    }
}
