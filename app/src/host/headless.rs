use crate::game::{Game, WindowControl};
use crate::runner::Host;
use bluetick_input::Rumble;
use std::time::Duration;
use web_time::Instant;
#[cfg(not(target_family = "wasm"))]
use {
    super::signals::Signals,
    crate::Result,
    crate::game::Entry,
    crate::runner::{Outcome, Setup},
};

/// No window, no devices, and nowhere to draw.
pub(super) struct Headless {
    began: Instant,
    screenshot_size: Option<[u32; 2]>,
    #[cfg(test)]
    pub rumbles: Vec<Rumble>,
}

impl Headless {
    pub fn new() -> Self {
        Self {
            began: Instant::now(),
            screenshot_size: None,
            #[cfg(test)]
            rumbles: Vec::new(),
        }
    }
}

impl Host for Headless {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn apply_requests(&mut self, window: WindowControl, _rumbles: &[Rumble], _: &Game) {
        #[cfg(test)]
        self.rumbles.extend(_rumbles);
        self.screenshot_size = window.screenshot_size.unwrap_or(self.screenshot_size);
    }
}

/// Steps until the game is over: as fast as it can, or by the wall clock while it is online.
#[cfg(not(target_family = "wasm"))]
pub(super) fn run(setup: Setup, first: Entry) -> Result<Outcome> {
    // Asked for first, so that a long run does not end by finding that there is no adapter.
    #[cfg(feature = "window")]
    let screenshot = match setup.config.arguments.screenshot.clone() {
        Some(path) => Some((path, bluetick_render::Renderer::offscreen()?)),
        None => None,
    };

    let host = &mut Headless::new();
    let mut runner = setup.start(first, host)?;
    let mut signals = Signals::default();
    while !runner.is_over() {
        if !runner.needs_real_time() {
            runner.step(host)?;
            runner.flush_files(runner.last_step_ended)?;
        } else if let Some(wake) = runner.pass(host)? {
            std::thread::sleep(wake.saturating_sub(host.now()));
        }
        signals.check(&mut runner, host);
    }
    let outcome = runner.finish()?;

    #[cfg(feature = "window")]
    if let Some((path, mut renderer)) = screenshot {
        let asked = host.screenshot_size.map(|[x, y]| bluetick_render::Screen::new(x, y));
        runner.screenshot(&mut renderer, asked.unwrap_or(runner.game.screen()))?.save_png(path)?;
    }
    Ok(outcome)
}
