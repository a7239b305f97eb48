//! `sprites` as the swarm sample draws them: an object each, interpolated by the scene.

#[path = "../../common.rs"]
mod common;

use bluetick::prelude::*;
use bluetick_render::{DrawList, Renderer, Screen};
use common::{HEIGHT, Mode, SIZE, SpriteMeter, WIDTH};
use std::cell::RefCell;
use std::time::Instant;

const DOT: Texture = Texture::named("dot");

#[derive(Clone)]
struct Spark {
    velocity: [f32; 2],
    tint: Color,
}

impl Object for Spark {
    fn update(&mut self, me: &mut Me<Self>) {
        let mut position = me.position().into();
        common::advance(&mut position, &mut self.velocity);
        me.set_position(position.into());
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(DOT).origin(Vec2::ZERO).tint(self.tint).filter(Filter::Nearest));
    }
}

fn fill(scene: &mut Scene, ctx: &mut impl Services, n: usize) -> Result {
    ctx.assets_mut().texture_from_pixels("dot", SIZE, SIZE, &common::texture())?;
    for body in common::bodies(n) {
        scene.add(Spark { velocity: body.vel, tint: body.tint.into() }, Vec2::from(body.pos));
    }
    Ok(scene.end_tick(ctx)?)
}

/// The real loop. It steps at 60 a second whatever the frame rate, so a slow frame pays for up to
/// six moves where the peers pay for one.
struct Windowed {
    n: usize,
    scene: Scene,
    meter: RefCell<SpriteMeter>,
}

impl State for Windowed {
    fn init(&mut self, ctx: &mut Context) -> Result {
        fill(&mut self.scene, ctx, self.n)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.scene.update(ctx);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(fields) = self.meter.borrow_mut().frame() {
            common::finish("the window's", &fields);
        }
        self.scene.draw(frame);
    }
}

fn offscreen(n: usize, mut meter: SpriteMeter) -> Result {
    let (mut scene, mut step, mut list) = (Scene::new(), Step::default(), DrawList::new());
    let (mut renderer, mut work, mut waits) = (Renderer::offscreen()?, Vec::new(), Vec::new());
    fill(&mut scene, &mut step, n)?;
    let fields = loop {
        if let Some(fields) = meter.frame() {
            break fields;
        }
        let start = Instant::now();
        scene.update(&mut step);
        scene.end_tick(&mut step)?;
        list.begin(Screen::new(WIDTH, HEIGHT));
        scene.draw(&mut Frame::new(&mut list, &step, 0.5));

        // `render` would wait for the last frame itself. Waiting first leaves only our work in it.
        let recorded = start.elapsed();
        renderer.wait();
        let waited = start.elapsed() - recorded;
        assert!(renderer.render(&list, step.assets()).is_presented());
        work.push(common::ms(start.elapsed() - waited));
        waits.push(common::ms(waited));
    };

    let lit = common::lit_field(renderer.screenshot(&list, step.assets())?.as_bytes());
    let [work, wait] =
        [work, waits].map(|times| common::percentile(&times[common::WARMUP_FRAMES..], 0.5));
    let fields =
        format!("{fields},\"move_write_p50_ms\":{work:.3},\"gpu_wait_p50_ms\":{wait:.3},{lit}");
    common::finish(renderer.adapter_name(), &fields)
}

fn main() -> Result<ExitCode> {
    let Mode::Sprites { n, frames } = common::mode() else {
        return Err(Error::new("bluetick has only the sprites mode"));
    };
    let meter = SpriteMeter::new(n, frames);
    if common::flag("--offscreen") {
        return offscreen(n, meter).map(|()| ExitCode::SUCCESS);
    }
    let first = move || Windowed { n, scene: Scene::new(), meter: RefCell::new(meter) };
    Ok(App::new("sprites").size(WIDTH, HEIGHT).vsync(false).run(first))
}
