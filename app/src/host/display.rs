use crate::config::RunConfig;
use crate::game::{Game, WindowControl};
use crate::runner::Host;
use bluetick_input::Rumble;
use bluetick_render::{Assets, DrawList, Renderer, Screen};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

/// What the loop tells the window's thread.
pub(super) enum LoopEvent {
    /// From a game that is on this screen.
    Requests(WindowControl, Screen),
    /// The loop thread has ended.
    #[cfg(not(target_family = "wasm"))]
    Ended,
    /// In a page, the loop is to turn though no frame is due.
    #[cfg(target_family = "wasm")]
    Timer,
}

/// The window, its renderer, the gamepads and the sound device, as the loop's host.
pub(super) struct Display {
    pub renderer: Renderer,
    pub window: Arc<Window>,
    pub screen: Screen,
    pub began: Instant,
    /// Whether the window has asked for another frame. With vsync, presenting to a window that has
    /// not can block for as long as it stays hidden, as it does on Wayland.
    pub ready: bool,
    draw_calls: usize,
    window_thread: EventLoopProxy<LoopEvent>,
    #[cfg(feature = "gamepads")]
    pads: Option<bluetick_input::Gamepads>,
    #[cfg(feature = "audio")]
    is_muted: bool,
    #[cfg(feature = "audio")]
    output: Option<bluetick_audio::Output>,
}

impl Display {
    pub fn new(
        window: Arc<Window>,
        screen: Screen,
        renderer: Renderer,
        window_thread: EventLoopProxy<LoopEvent>,
        config: &RunConfig,
    ) -> Self {
        let mut display = Self {
            renderer,
            window,
            screen,
            began: Instant::now(),
            ready: true,
            draw_calls: 0,
            window_thread,
            #[cfg(feature = "gamepads")]
            pads: (config.arguments.replay.is_none() || config.arguments.inspect)
                .then(bluetick_input::Gamepads::open),
            #[cfg(feature = "audio")]
            is_muted: config.arguments.mute,
            #[cfg(feature = "audio")]
            output: None,
        };
        display.set_vsync(config.app.vsync);
        display
    }

    fn set_vsync(&mut self, vsync: bool) {
        self.renderer.set_vsync(vsync);
        let window = self.window.clone();
        self.renderer.set_present_hook(move || {
            if vsync {
                window.pre_present_notify();
            }
        });
        self.ready = true;
    }
}

impl Host for Display {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn screen(&self) -> Option<Screen> {
        Some(self.screen)
    }

    fn max_texture_size(&self) -> u32 {
        self.renderer.max_texture_size()
    }

    #[cfg(feature = "audio")]
    fn connect_audio(&mut self, audio: &mut bluetick_audio::Audio) {
        self.output = (!self.is_muted).then(|| bluetick_audio::Output::open(audio));
    }

    #[cfg(feature = "gamepads")]
    fn poll(&mut self, emit: &mut dyn FnMut(bluetick_input::InputEvent)) {
        if let Some(pads) = &mut self.pads {
            pads.poll(emit);
        }
    }

    #[cfg_attr(not(feature = "gamepads"), expect(unused_variables))]
    fn apply_requests(&mut self, requests: WindowControl, rumbles: &[Rumble], game: &Game) {
        #[cfg(feature = "gamepads")]
        if let Some(pads) = &mut self.pads {
            rumbles.iter().for_each(|&rumble| pads.rumble(rumble));
        }
        if let Some(vsync) = requests.vsync {
            self.set_vsync(vsync);
        }
        if requests.changes_window() {
            let screen = self.screen.with_resolution(game.screen().resolution());
            // If the window has gone, there is nothing to change.
            _ = self.window_thread.send_event(LoopEvent::Requests(requests, screen));
        }
    }

    #[cfg(feature = "inspector")]
    fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    /// Wayland does not say where a window is, nor let it choose.
    #[cfg(feature = "inspector")]
    fn placement(&self) -> Option<[i32; 4]> {
        let (at, size) =
            (self.window.outer_position().unwrap_or_default(), self.window.inner_size());
        Some([at.x, at.y, size.width as i32, size.height as i32])
            .filter(|_| self.window.fullscreen().is_none())
    }

    fn canvas(&self) -> Option<Screen> {
        self.ready.then_some(self.screen)
    }

    fn present(&mut self, list: &DrawList, assets: &Assets) -> bool {
        let rendered = self.renderer.render(list, assets);
        let presented = rendered.is_presented();
        self.draw_calls = rendered.draw_calls();
        if presented && self.renderer.vsync() {
            self.ready = false;
            self.window.request_redraw();
        }
        presented
    }
}
