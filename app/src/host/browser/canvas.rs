//! A page's canvas as the game's window. winit brings its input and its animation frames.

use super::{page, report};
use crate::game::WindowControl;
use crate::host::First;
use crate::host::display::LoopEvent;
use crate::host::session::{Launch, Message, Session};
use crate::runner::Setup;
use crate::{Error, Result};
use bluetick_input::{InputEvent, WinitAdapter};
use bluetick_render::{Renderer, Screen, WebApi};
use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

/// A page is not told its display's rate. Animation frames keep to it, so nothing else need.
const ANY_DISPLAY_RATE: f64 = 10_000.0;

/// Starts the game, which reports its own end.
pub(super) async fn run(mut setup: Setup, first: First) -> Result {
    // A hidden page gets no animation frames.
    setup.config.app.pause_when_hidden = true;
    let api = if page::uses_webgpu() { WebApi::WebGpu } else { WebApi::WebGl };
    let renderer = Renderer::for_canvas(page::canvas(), api).await?;
    let events = EventLoop::with_user_event().build().map_err(cannot_open)?;
    let starting = Some((setup, first, renderer, events.create_proxy()));
    let timer = Timer { proxy: events.create_proxy(), is_set: false, has_seen_frame: false };
    events.spawn_app(Handler { starting, running: None, adapter: WinitAdapter::default(), timer });
    Ok(())
}

fn cannot_open(why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot use the page's canvas: {why}"))
}

/// winit's own size is wrong where a pixel ratio is emulated, as in a browser's tools for phones.
fn measure() -> (u32, u32, f32) {
    let measured = page::measure();
    (measured[0] as u32, measured[1] as u32, measured[2] as f32)
}

type Starting = (Setup, First, Renderer, EventLoopProxy<LoopEvent>);

struct Handler {
    starting: Option<Starting>,
    running: Option<(Session, Arc<Window>)>,
    adapter: WinitAdapter,
    timer: Timer,
}

/// Turns the loop of an online game while no animation frames come, since the others would wait.
struct Timer {
    proxy: EventLoopProxy<LoopEvent>,
    is_set: bool,
    has_seen_frame: bool,
}

impl Timer {
    fn set(&mut self) {
        if std::mem::replace(&mut self.is_set, true) {
            return;
        }
        let milliseconds = if std::mem::take(&mut self.has_seen_frame) { 100.0 } else { 8.0 };
        let proxy = self.proxy.clone();
        wasm_bindgen_futures::spawn_local(async move {
            page::sleep(milliseconds).await;
            _ = proxy.send_event(LoopEvent::Timer);
        });
    }
}

impl Handler {
    fn start(&mut self, starting: Starting, events: &ActiveEventLoop) -> Result {
        let (setup, first, renderer, window_thread) = starting;
        // The page chooses which keys the browser may still have.
        let attributes = Window::default_attributes()
            .with_title("")
            .with_canvas(Some(page::canvas()))
            .with_prevent_default(false);
        let window = Arc::new(events.create_window(attributes).map_err(cannot_open)?);
        if setup.config.app.fullscreen {
            page::set_fullscreen(true);
        }
        let (width, height, scale) = measure();
        let screen = Screen::new(width.max(1), height.max(1)).with_scale_factor(scale);
        let launch =
            Launch { setup, first, window: window.clone(), screen, renderer, window_thread };
        let mut session = Session::start(launch)?;
        session.receive(Message::DisplayRate(Some(ANY_DISPLAY_RATE)));
        page::begin();
        window.request_redraw();
        self.running = Some((session, window));
        self.timer.set();
        Ok(())
    }

    fn pass(&mut self, events: &ActiveEventLoop) {
        let Some((mut session, window)) = self.running.take() else { return };
        let (width, height, scale) = measure();
        session.receive(Message::Resized(width, height));
        session.receive(Message::Rescaled(scale));
        let composition = page::take_composition()
            .map(|text| InputEvent::Composition { caret: Some(text.len()), text });
        for input in page::take_text().map(InputEvent::Text).into_iter().chain(composition) {
            session.receive(Message::Input(input));
        }
        let outcome = match session.pass() {
            Ok(Some(_)) => {
                window.request_redraw();
                if session.is_online() {
                    self.timer.set();
                }
                self.running = Some((session, window));
                return;
            }
            Ok(None) => session.finish(),
            Err(error) => {
                // Its files are complete only once it is dropped.
                drop(session);
                Err(error)
            }
        };
        report(outcome);
        events.exit();
    }
}

impl ApplicationHandler<LoopEvent> for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(Err(error)) = self.starting.take().map(|it| self.start(it, events)) {
            report(Err(error));
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((session, _)) = &mut self.running else { return };
        self.adapter.window_event(&event, |input| session.receive(Message::Input(input)));
        match event {
            WindowEvent::Focused(focused) => session.receive(Message::Focused(focused)),
            WindowEvent::Occluded(occluded) => {
                session.receive(Message::Occluded(occluded));
                if occluded && !session.is_online() {
                    session.suspend();
                }
            }
            WindowEvent::RedrawRequested => {
                session.receive(Message::ReadyForFrame);
                self.timer.has_seen_frame = true;
                self.pass(events);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let Some((session, _)) = &mut self.running else { return };
        self.adapter.device_event(&event, |input| session.receive(Message::Input(input)));
    }

    fn user_event(&mut self, events: &ActiveEventLoop, event: LoopEvent) {
        let Some((session, window)) = &self.running else { return };
        match event {
            LoopEvent::Requests(requests, screen) => apply(requests, screen, window),
            LoopEvent::Timer => {
                self.timer.is_set = false;
                if session.is_online() {
                    self.pass(events);
                }
            }
        }
    }
}

/// The canvas fills its frame, so it is given no size.
fn apply(requests: WindowControl, screen: Screen, window: &Window) {
    requests.title.iter().for_each(|title| page::set_title(title));
    requests.fullscreen.into_iter().for_each(page::set_fullscreen);
    requests.cursor_captured.into_iter().for_each(page::set_pointer_lock);
    requests.cursor_visible.into_iter().for_each(|visible| window.set_cursor_visible(visible));
    if let Some(field) = requests.text_input {
        page::set_text_field(field.map(|field| {
            let [min, max] = [field.min(), field.max()].map(|it| screen.to_physical(it));
            [min.x, min.y, max.x - min.x, max.y - min.y].into()
        }));
    }
}
