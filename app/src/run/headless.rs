use super::{Host, Outcome, Plan, Runner};
use crate::Result;
use crate::game::Entry;
use std::time::{Duration, Instant};

/// No window, no devices, and nowhere to draw.
pub(crate) struct Headless(Instant);

impl Headless {
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl Host for Headless {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// Steps until the game is over: as fast as it can, or by the wall clock while it is online.
pub(crate) fn run(plan: Plan, first: Entry) -> Result<Outcome> {
    // Asked for first, so that a long run does not end by finding that there is no adapter.
    #[cfg(feature = "window")]
    let screenshot = match plan.arguments.screenshot.clone() {
        Some(path) => Some((path, bluetick_render::Renderer::offscreen()?)),
        None => None,
    };

    let (ctx, host) = (plan.context(plan.default_screen())?, &mut Headless::new());
    let mut runner = Runner::start(plan, ctx, first, host)?;
    while !runner.is_over() {
        if !runner.is_live_online() {
            runner.step(host)?;
            runner.flush_recording(host.now())?;
        } else if let Some(wake) = runner.pass(host)? {
            std::thread::sleep(wake.saturating_sub(host.now()));
        }
    }
    let outcome = runner.finish()?;

    #[cfg(feature = "window")]
    if let Some((path, mut renderer)) = screenshot {
        let screen = bluetick_scene::Services::screen(&runner.game.ctx);
        runner.screenshot(&mut renderer, screen)?.save_png(path)?;
    }
    Ok(outcome)
}
