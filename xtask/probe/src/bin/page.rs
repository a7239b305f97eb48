//! A game that logs what it sees and misbehaves on request, for the tests in a browser.

use bluetick::prelude::*;
use log::info;

const GREEN: Texture = Texture::named("green.png");
const MUSIC: Sound = Sound::named("tone.flac");
const BEEP: Sound = Sound::named("beep");

type Request = fn(&mut Context);

fn main() -> ExitCode {
    App::new("Page probe")
        .title("</title><script>document.title = 'ran'</script>")
        .flag::<u64>("panic-at", "TICK", "panic in this step")
        .flag::<u64>("fail-at", "TICK", "return an error from this step")
        .flag::<String>("load", "NAME", "load this texture")
        .switch("music", "stream 440 Hz, and beep at 3 kHz in the first steps")
        .command_line()
        .run(Probe::default)
}

#[derive(Default)]
struct Probe {
    /// Of the last click.
    place: Vec2,
    presses: u32,
    fingers: usize,
}

impl State for Probe {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.place = vec2(100.0, 100.0);
        ctx.assets_mut().load_texture(GREEN)?;
        if let Some(name) = ctx.flag::<String>("load") {
            ctx.assets_mut().load_texture(name.as_str())?;
        }
        if ctx.switch("music") {
            ctx.stream_sound(MUSIC)?;
            ctx.play(MUSIC.looping());
            let beep = |t| 0.4 * math::sin(std::f32::consts::TAU * 3000.0 * t);
            ctx.audio_mut().load_fn(BEEP, Duration::from_millis(300), beep)?;
        }
        // Not inside the macro, which works out its arguments only where it is shown.
        let drawn = ctx.rng().range(0..1_000_000_000);
        info!("started with {drawn}");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let tick = ctx.tick().count();
        assert!(ctx.flag("panic-at") != Some(tick), "the probe was told to <b>panic</b>");
        if ctx.flag("fail-at") == Some(tick) {
            return Err(Error::new("the probe was told to fail"));
        }
        if ctx.switch("music") && tick < 60 {
            ctx.play(BEEP);
        }
        if tick.is_multiple_of(60) {
            info!("tick {tick}");
        }
        let input = ctx.input().clone();
        self.presses += input.all_pressed().count() as u32;
        if input.pressed(MouseButton::Left) {
            self.place = input.mouse_position();
            info!("click {}", self.place.round());
        }
        log_input(&input);
        let fingers: Vec<_> = input.touches().map(|touch| touch.position().round()).collect();
        if std::mem::replace(&mut self.fingers, fingers.len()) != fingers.len() {
            info!("fingers {fingers:?}");
        }
        let requests: [(Key, Request); 7] = [
            (Key::Q, Context::quit),
            (Key::F, |ctx| ctx.window_mut().set_fullscreen(true)),
            (Key::W, |ctx| ctx.window_mut().set_fullscreen(false)),
            (Key::C, |ctx| ctx.window_mut().set_cursor_captured(true)),
            (Key::R, |ctx| ctx.window_mut().set_cursor_captured(false)),
            (Key::I, |ctx| ctx.window_mut().set_text_input(Rect::new(10.0, 20.0, 100.0, 30.0))),
            (Key::Enter, |ctx| ctx.window_mut().set_text_input(None)),
        ];
        requests.iter().filter(|(key, _)| input.pressed(*key)).for_each(|(_, ask)| ask(ctx));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::rgb(0, 0, 80));
        frame.rect(Rect::centered(self.place, Vec2::splat(20.0)), Color::rgb(255, 0, 255));
        frame.sprite(GREEN, vec2(20.0, 20.0));
        frame.text("Probe", vec2(40.0, 10.0), 24.0, Color::WHITE);
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        match event.get() {
            Some(WindowEvent::Resized) => info!("resized {}", ctx.screen().physical_size()),
            Some(other) => info!("{other:?}"),
            None => {}
        }
        Ok(())
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.place, self.presses));
    }
}

fn log_input(input: &Input) {
    input.all_pressed().for_each(|button| info!("pressed {button}"));
    input.all_released().for_each(|button| info!("released {button}"));
    for (what, amount) in [("wheel", input.wheel()), ("motion", input.mouse_motion())] {
        if amount != Vec2::ZERO {
            info!("{what} {amount}");
        }
    }
    for (what, text) in [("typed", input.text()), ("composing", input.composition())] {
        if !text.is_empty() {
            info!("{what} {text:?}");
        }
    }
}
