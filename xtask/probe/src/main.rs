//! A game that misbehaves on request and prints what it sees, for the end-to-end tests of the loop.

use bluetick::prelude::*;
use std::f32::consts::TAU;
use std::time::SystemTime;

const TONE: Sound = Sound::named("tone");

type Request = fn(&mut Context);

fn main() -> ExitCode {
    // The size is needed before the engine has read the command line.
    let is_large = std::env::args_os().any(|argument| argument == "--large");
    let (width, height) = if is_large { (1280, 720) } else { (320, 240) };
    App::new("Probe")
        .size(width, height)
        .flag::<u64>("panic-at", "TICK", "panic in this step")
        .flag::<u64>("fail-at", "TICK", "return an error from this step")
        .flag::<u64>("hang-at", "TICK", "wait in this step for a line on standard input")
        .flag::<u64>("cheat-at", "TICK", "read the wall clock in this step")
        .switch("large", "open at 1280 by 720")
        .switch("no-save", "have no State::save")
        .switch("tone", "play 440 Hz")
        .keep_last_run(true)
        .command_line()
        .run(Probe::default)
}

#[derive(Clone, Default)]
struct Probe {
    place: Vec2,
    presses: u32,
    tone: Option<Voice>,
    is_unsaved: bool,
}

impl State for Probe {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.place = ctx.screen().size() / 2.0;
        ctx.audio_mut()
            .load_fn(TONE, Duration::from_secs(1), |t| 0.5 * math::sin(TAU * 440.0 * t))?;
        self.is_unsaved = ctx.switch("no-save");
        self.tone = ctx.switch("tone").then(|| ctx.play(TONE.looping()));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        misbehave(ctx)?;
        let input = ctx.input().clone();
        self.place = (self.place + input.direction() * 60.0 * ctx.dt()).min(ctx.screen().size());
        self.presses += input.all_pressed().count() as u32;
        ctx.add_to_checksum(self.tone.and_then(|tone| ctx.audio().position(tone)));

        if input.pressed(MouseButton::Left) {
            let place = input.mouse_position();
            ctx.effect(move || println!("click {place}"));
        }
        if input.pressed(PadButton::South) {
            ctx.rumble(Rumble::new(0, 1.0, 0.5));
        }
        if input.pad(0).is_connected() && ctx.tick().count().is_multiple_of(30) {
            println!("pad connected");
        }
        let requests: [(Key, Request); 10] = [
            (Key::Escape, Context::quit),
            (Key::P, Context::pause_clock),
            (Key::F, |ctx| ctx.window_mut().set_fullscreen(true)),
            (Key::R, |ctx| ctx.window_mut().set_size(500, 300)),
            (Key::T, |ctx| ctx.window_mut().set_title("Re\0named")),
            (Key::L, |ctx| ctx.window_mut().set_frame_limit(4)),
            (Key::U, |ctx| ctx.window_mut().set_frame_limit(None)),
            (Key::V, |ctx| ctx.window_mut().set_vsync(false)),
            (Key::C, |ctx| ctx.window_mut().set_cursor_captured(true)),
            (Key::H, |ctx| ctx.window_mut().set_cursor_visible(false)),
        ];
        requests
            .iter()
            .filter(|(key, _)| input.pressed(*key))
            .for_each(|(_, request)| request(ctx));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::rgb(0, 0, 80));
        frame.rect(Rect::centered(self.place, Vec2::splat(20.0)), Color::rgb(255, 0, 255));
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        match event.get() {
            Some(WindowEvent::Resized) => println!("resized {}", ctx.screen().size()),
            Some(other) => println!("{other:?}"),
            None => {}
        }
        Ok(())
    }

    fn on_clock_paused(&self, clock: &mut PausedClock) {
        if clock.input().pressed(Key::P) {
            clock.resume();
        } else if clock.input().pressed(Key::N) {
            clock.single_step();
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.place, self.presses));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        (!self.is_unsaved).then(|| Box::new(self.clone()) as _)
    }
}

fn misbehave(ctx: &mut Context) -> Result {
    let now = |flag| ctx.flag(flag) == Some(ctx.tick().count());
    assert!(!now("panic-at"), "the probe was told to panic");
    if now("fail-at") {
        return Err(Error::new("the probe was told to fail"));
    }
    if now("hang-at") {
        println!("hanging");
        std::io::stdin().read_line(&mut String::new())?;
    }
    if now("cheat-at") {
        ctx.add_to_checksum(SystemTime::now());
    }
    Ok(())
}
