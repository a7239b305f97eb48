use crate::config::RunConfig;
use crate::game::{Game, WindowControl};
use crate::runner::Host;
use bluetick_input::Rumble;
use bluetick_render::{Assets, DrawList, Rect, Renderer, Screen};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::window::{CursorGrabMode, Fullscreen, Window};

/// The window, its renderer, the gamepads and the sound device, as the loop's host.
pub(super) struct Display {
    pub renderer: Renderer,
    pub window: Arc<Window>,
    pub screen: Screen,
    pub began: Instant,
    /// Whether the window has asked for another frame. With vsync, presenting to a window that has
    /// not can block for as long as it stays hidden, as it does on Wayland.
    pub ready: bool,
    /// A size that was granted on the spot, for which no event may come.
    pub granted_size: Option<PhysicalSize<u32>>,
    #[cfg(feature = "gamepads")]
    pads: Option<bluetick_input::Gamepads>,
    #[cfg(feature = "audio")]
    is_muted: bool,
    #[cfg(feature = "audio")]
    output: Option<bluetick_audio::Output>,
}

impl Display {
    pub fn new(window: Arc<Window>, renderer: Renderer, config: &RunConfig) -> Self {
        let size = window.inner_size();
        let screen = Screen::new(size.width.max(1), size.height.max(1));
        let mut display = Self {
            renderer,
            screen: screen.with_scale_factor(window.scale_factor() as f32),
            window,
            began: Instant::now(),
            ready: true,
            granted_size: None,
            #[cfg(feature = "gamepads")]
            pads: config.arguments.replay.is_none().then(bluetick_input::Gamepads::open),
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

    fn capture_cursor(&self, captured: bool) {
        use CursorGrabMode::{Confined, Locked, None};
        // Each platform has one of the two, and macOS only the second.
        let modes: &[_] = if captured { &[Confined, Locked] } else { &[None] };
        if !modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok()) {
            log::warn!("the system would not let the window capture the cursor");
        }
    }

    fn set_text_input(&self, field: Option<Rect>, screen: Screen) {
        self.window.set_ime_allowed(field.is_some());
        if let Some(field) = field {
            let [min, max] = [field.min(), field.max()].map(|corner| screen.to_physical(corner));
            let size = PhysicalSize::new(max.x - min.x, max.y - min.y);
            self.window.set_ime_cursor_area(PhysicalPosition::new(min.x, min.y), size);
        }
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
        if let Some(text) = requests.title {
            self.window.set_title(&title(&text));
        }
        if let Some([width, height]) = requests.size {
            self.granted_size = self.window.request_inner_size(LogicalSize::new(width, height));
        }
        if let Some(fullscreen) = requests.fullscreen {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if let Some(vsync) = requests.vsync {
            self.set_vsync(vsync);
        }
        if let Some(visible) = requests.cursor_visible {
            self.window.set_cursor_visible(visible);
        }
        if let Some(captured) = requests.cursor_captured {
            self.capture_cursor(captured);
        }
        if let Some(field) = requests.text_input {
            self.set_text_input(field, self.screen.with_resolution(game.screen().resolution()));
        }
    }

    fn canvas(&self) -> Option<Screen> {
        self.ready.then_some(self.screen)
    }

    fn present(&mut self, list: &DrawList, assets: &Assets) -> bool {
        let presented = self.renderer.render(list, assets).is_presented();
        if presented && self.renderer.vsync() {
            self.ready = false;
            self.window.request_redraw();
        }
        presented
    }
}

/// winit panics on a title with a NUL in it, and no title bar shows the other control characters.
pub(super) fn title(text: &str) -> String {
    text.replace(char::is_control, " ")
}
