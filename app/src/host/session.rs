use super::display::{Display, LoopEvent};
use crate::Result;
use crate::game::HostEvent;
use crate::host::First;
use crate::host::signals::Signals;
use crate::runner::{Outcome, Runner, Setup};
use bluetick_input::InputEvent;
use bluetick_render::{Renderer, Screen};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use web_time::Instant;
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

/// What the window's thread tells the loop.
pub(super) enum Message {
    /// A position is in physical pixels.
    Input(InputEvent),
    Resized(u32, u32),
    Rescaled(f32),
    DisplayRate(Option<f64>),
    Focused(bool),
    Occluded(bool),
    ReadyForFrame,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page is closed unasked"))]
    Close,
}

/// All that a session starts from. Unlike a session, it can go to another thread.
pub(super) struct Launch {
    pub setup: Setup,
    pub first: First,
    pub window: Arc<Window>,
    pub screen: Screen,
    pub renderer: Renderer,
    pub window_thread: EventLoopProxy<LoopEvent>,
}

/// A game running in a window, or in a page's canvas.
pub(super) struct Session {
    runner: Runner,
    display: Display,
    signals: Signals,
    screenshot: Option<PathBuf>,
    occluded: bool,
    /// Some platforms tell of a minimised window by giving it no size.
    sizeless: bool,
}

impl Session {
    pub fn start(launch: Launch) -> Result<Self> {
        let Launch { setup, first, window, screen, renderer, window_thread } = launch;
        let mut display = Display::new(window, screen, renderer, window_thread, &setup.config);
        let screenshot = setup.config.arguments.screenshot.clone();
        let runner = setup.start(first(), &mut display)?;
        // The game is owed nothing for the time that it took to load.
        display.began = Instant::now();
        let signals = Signals::default();
        Ok(Self { runner, display, signals, screenshot, occluded: false, sizeless: false })
    }

    pub fn receive(&mut self, message: Message) {
        let (was_visible, old_screen) = (self.is_visible(), self.display.screen);
        match message {
            Message::Input(event) if self.runner.debugger_takes(&event) => {}
            Message::Input(mut event) => {
                if let Some(position) = event.position_mut() {
                    *position = self.runner.fit(old_screen).to_logical(*position);
                }
                self.runner.push_input(event);
            }
            Message::Resized(0, _) | Message::Resized(_, 0) => self.sizeless = true,
            Message::Resized(width, height) => {
                self.sizeless = false;
                self.display.screen = old_screen.with_physical_size(width, height);
            }
            Message::Rescaled(factor) => self.display.screen = old_screen.with_scale_factor(factor),
            Message::DisplayRate(rate) => self.runner.schedule.pacer_mut().set_display_rate(rate),
            Message::Focused(focused) => self.runner.push_event(HostEvent::Focused(focused)),
            Message::Occluded(occluded) => self.occluded = occluded,
            Message::ReadyForFrame => self.display.ready = true,
            Message::Close => self.runner.push_event(HostEvent::Close),
        }
        if self.display.screen != old_screen {
            self.runner.push_event(HostEvent::Screen(self.display.screen));
        }
        if self.is_visible() != was_visible {
            self.display.window.request_redraw();
            self.runner.push_event(HostEvent::Visible(!was_visible));
        }
    }

    fn is_visible(&self) -> bool {
        !self.occluded && !self.sizeless
    }

    /// Gives the time to call again, or `None` once the game is over.
    pub fn pass(&mut self) -> Result<Option<Instant>> {
        self.signals.check(&mut self.runner, &self.display);
        let wake = self.runner.pass(&mut self.display)?;
        Ok(wake.map(|wake| self.display.began + wake))
    }

    #[cfg(target_family = "wasm")]
    pub fn is_online(&self) -> bool {
        self.runner.needs_real_time()
    }

    /// No pass will come for a while, and the game is owed nothing for that time.
    #[cfg(target_family = "wasm")]
    pub fn suspend(&mut self) {
        self.runner.schedule.clock_mut().reset_elapsed_time();
        self.runner.game.audio_mut().set_held(true);
    }

    /// If the game is not over, the system is ending it, as macOS does on Cmd+Q. It cannot refuse,
    /// but is told that the window is closing, and has one step to save in.
    pub fn finish(mut self) -> Result<Outcome> {
        if !self.runner.is_over() {
            self.runner.push_event(HostEvent::Close);
        }
        // A replay ends at that, with no step.
        if !self.runner.is_over() {
            self.runner.step(&mut self.display)?;
        }
        let outcome = self.runner.finish()?;
        if let Some(path) = self.screenshot.take() {
            self.save_screenshot(&path)?;
        }
        Ok(outcome)
    }

    #[cfg(not(target_family = "wasm"))]
    fn save_screenshot(&mut self, path: &Path) -> Result {
        let Display { renderer, screen, .. } = &mut self.display;
        Ok(self.runner.screenshot(renderer, *screen)?.save_png(path)?)
    }

    #[cfg(target_family = "wasm")]
    fn save_screenshot(&mut self, path: &Path) -> Result {
        self.runner.draw_last_step(self.display.screen)?;
        let Runner { list, game, .. } = &self.runner;
        if !self.display.renderer.render(list, game.assets()).is_presented() {
            return Err(crate::Error::new("cannot take a screenshot without a graphics device"));
        }
        super::browser::page::save_canvas(&path.to_string_lossy());
        Ok(())
    }
}
