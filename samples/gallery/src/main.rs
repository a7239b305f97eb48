//! Shows the engine's looks and sounds, a page for each kind. The left and right arrows turn the
//! page, and `--page NAME` starts at one. All the art and sound is made in code.

mod art;
mod effects;
mod fireworks;
mod landscape;
mod lights;
mod machines;
mod materials;
mod motion;
mod pixels;
mod sound;
#[cfg(test)]
mod tests;
mod text;
mod widgets;

use bluetick::prelude::*;
use bluetick::render::{Gradient, Transition};

const SIZE: Vec2 = vec2(960.0, 540.0);
const SCREEN: Rect = Rect::new(0.0, 0.0, SIZE.x, SIZE.y);
const INK: Color = Color::hex(0x14122b);
const PAPER: Color = Color::hex(0xf4ecdf);

/// One page. `Gallery` adds its caption, and turns it.
trait Page: Clone + Default + 'static {
    const CAPTION: &str;

    fn init(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    fn draw(&self, frame: &mut Frame);
}

type Open = fn(&mut Context, usize);

const PAGES: [(&str, Open); 11] = [
    ("lights", open::<lights::Crypt>),
    ("particles", open::<fireworks::Fireworks>),
    ("shapes", open::<landscape::Landscape>),
    ("materials", open::<materials::Materials>),
    ("effects", open::<effects::Effects>),
    ("text", open::<text::Dialogue>),
    ("motion", open::<motion::Easings>),
    ("sound", open::<sound::Mixing>),
    ("pixels", open::<pixels::Rooms>),
    ("menus", open::<widgets::Showroom>),
    ("physics", open::<machines::Machines>),
];

fn main() -> ExitCode {
    app().command_line().run(|| Start)
}

fn app() -> App {
    App::new("Gallery").size(960, 540).flag::<String>(
        "page",
        "NAME",
        "start at a page, such as particles",
    )
}

/// Loads what the pages share, and opens the first.
struct Start;

impl State for Start {
    fn init(&mut self, ctx: &mut Context) -> Result {
        art::load(ctx)?;
        let name = ctx.flag::<String>("page").unwrap_or(PAGES[0].0.into());
        let Some(index) = PAGES.iter().position(|(own, _)| *own == name) else {
            let names = PAGES.map(|(name, _)| name).join(", ");
            return Err(Error::new(format!("there is no page {name}; there are {names}")));
        };
        ctx.transition(Transition::fade(20, Color::BLACK));
        PAGES[index].1(ctx, index);
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        Ok(())
    }
}

#[derive(Clone)]
struct Gallery<P> {
    page: P,
    index: usize,
}

fn open<P: Page>(ctx: &mut Context, index: usize) {
    ctx.replace(Gallery { page: P::default(), index });
}

impl<P: Page> State for Gallery<P> {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_resolution(Resolution::letterbox(960, 540));
        sound::stop_all(ctx);
        self.page.init(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (key, turn, way) in
            [(Key::Right, 1, Vec2::NEG_X), (Key::Left, PAGES.len() - 1, Vec2::X)]
        {
            if ctx.input().pressed(key) {
                let next = (self.index + turn) % PAGES.len();
                ctx.transition(Transition::wipe(24, way));
                PAGES[next].1(ctx, next);
                break;
            }
        }
        self.page.update(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.page.draw(frame);
        frame.sharp(|frame| {
            // In the units of the other pages, whatever this one's resolution.
            frame.world(Camera::default().with_zoom(frame.size().x / SIZE.x));
            let shade = Gradient::vertical(Color::TRANSPARENT, Color::BLACK.with_alpha(0.75));
            frame.draw(Rectangle::new(Rect::new(0.0, 476.0, SIZE.x, 64.0)).material(shade));
            frame.text(P::CAPTION, vec2(20.0, 508.0), 16.0, PAPER);
            let place = format!("←  {} of {}  →", self.index + 1, PAGES.len());
            frame.draw(
                Text::new(&place)
                    .at(vec2(940.0, 508.0))
                    .align(Align::Right)
                    .color(PAPER.faded(0.7)),
            );
        });
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
