//! The platform's window. Its thread turns winit's events into messages for a [`Session`], which
//! runs there too or on a thread of its own.

mod display;
mod session;

use super::First;
use crate::runner::{Outcome, Setup};
use crate::{App, Error, Result};
use bluetick_input::WinitAdapter;
use bluetick_render::Renderer;
use session::{Launch, Message, Session};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Window, WindowId};

pub(super) fn run(setup: Setup, first: First) -> Result<Outcome> {
    let events = EventLoop::new().map_err(cannot_open)?;
    let mut handler = Handler {
        phase: Phase::Starting(Box::new(setup), first),
        window: None,
        adapter: WinitAdapter::default(),
        proxy: events.create_proxy(),
    };
    let ended = events.run_app(&mut handler);
    let outcome = handler.finish();
    ended.map_err(|why| Error::new(format!("the window was lost: {why}"))).and(outcome)
}

fn cannot_open(why: impl ToString) -> Error {
    // winit puts the place in its own source before the cause.
    let why = why.to_string();
    let why =
        why.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*why, |it| it.1);
    Error::new(format!(
        "cannot open a window ({}); --headless runs without one",
        why.trim_end_matches('.')
    ))
}

struct Handler {
    phase: Phase,
    window: Option<Arc<Window>>,
    adapter: WinitAdapter,
    /// Wakes this thread when the loop thread has ended.
    proxy: EventLoopProxy<()>,
}

enum Phase {
    Starting(Box<Setup>, First),
    OnThisThread(Box<Session>),
    OnLoopThread(mpsc::Sender<Message>, JoinHandle<Result<Outcome>>),
    Over(Result<Outcome>),
}

impl Handler {
    fn start(&mut self, events: &ActiveEventLoop, setup: Setup, first: First) -> Result<Phase> {
        let window =
            Arc::new(events.create_window(attributes(&setup.config.app)).map_err(cannot_open)?);
        self.window = Some(window.clone());
        let renderer = Renderer::for_window(window.clone())?;
        let threaded = setup.config.app.loop_thread;
        let launch = Launch { setup, first, window, renderer };
        let phase = if threaded {
            let (sender, messages) = mpsc::channel();
            let guard = ExitGuard(self.proxy.clone());
            // As much stack as a main thread has, so that the same game fits either way.
            let thread = std::thread::Builder::new().name("loop".into()).stack_size(8 << 20);
            let thread = thread.spawn(move || {
                let _guard = guard;
                Session::start(launch)?.run(&messages)
            })?;
            Phase::OnLoopThread(sender, thread)
        } else {
            Phase::OnThisThread(Box::new(Session::start(launch)?))
        };
        Ok(phase)
    }

    fn send_display_rate(&mut self) {
        let monitor = self.window.as_ref().and_then(|window| window.current_monitor());
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.phase
            .send(Message::DisplayRate(rate.map(|millihertz| f64::from(millihertz) / 1000.0)));
    }

    fn take_phase(&mut self) -> Phase {
        let over = Phase::Over(Err(Error::new("the window closed before the game began")));
        std::mem::replace(&mut self.phase, over)
    }

    /// Ends the game if it is still running, and gives its outcome.
    fn finish(&mut self) -> Result<Outcome> {
        match self.take_phase() {
            Phase::Starting(..) => self.finish(),
            Phase::OnThisThread(session) => session.finish(),
            Phase::OnLoopThread(sender, thread) => {
                drop(sender);
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            Phase::Over(outcome) => outcome,
        }
    }
}

impl Phase {
    fn send(&mut self, message: Message) {
        match self {
            Self::OnThisThread(session) => session.receive(message),
            // If the thread has ended, its `ExitGuard` has said so.
            Self::OnLoopThread(sender, _) => _ = sender.send(message),
            Self::Starting(..) | Self::Over(_) => {}
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.phase = match self.take_phase() {
            Phase::Starting(setup, first) => {
                self.start(events, *setup, first).unwrap_or_else(|error| Phase::Over(Err(error)))
            }
            running => running,
        };
        self.send_display_rate();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.adapter.window_event(&event, |input| self.phase.send(Message::Input(input)));
        // These are when a window may have come onto another monitor.
        use WindowEvent::{Focused, Moved, Resized, ScaleFactorChanged};
        if matches!(event, Moved(_) | Resized(_) | Focused(true) | ScaleFactorChanged { .. }) {
            self.send_display_rate();
        }
        self.phase.send(match event {
            Resized(size) => Message::Resized(size.width, size.height),
            ScaleFactorChanged { scale_factor, .. } => Message::Rescaled(scale_factor as f32),
            Focused(focused) => Message::Focused(focused),
            WindowEvent::Occluded(occluded) => Message::Occluded(occluded),
            WindowEvent::RedrawRequested => Message::ReadyForFrame,
            WindowEvent::CloseRequested => Message::Close,
            _ => return,
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.adapter.device_event(&event, |input| self.phase.send(Message::Input(input)));
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &mut self.phase {
            Phase::OnThisThread(session) => match session.pass() {
                Ok(Some(wake)) => events.set_control_flow(ControlFlow::WaitUntil(wake)),
                Ok(None) => events.exit(),
                Err(error) => {
                    self.phase = Phase::Over(Err(error));
                    events.exit();
                }
            },
            Phase::Over(_) => events.exit(),
            Phase::Starting(..) | Phase::OnLoopThread(..) => {}
        }
    }

    /// The game ends while the window is still there, since a screenshot needs its renderer.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if matches!(self.phase, Phase::OnThisThread(_)) {
            self.phase = Phase::Over(self.finish());
        }
    }
}

fn attributes(app: &App) -> winit::window::WindowAttributes {
    Window::default_attributes()
        .with_title(display::title(&app.title))
        .with_inner_size(LogicalSize::new(app.size.0, app.size.1))
        .with_resizable(app.resizable)
        .with_fullscreen(app.fullscreen.then_some(Fullscreen::Borderless(None)))
}

/// Tells the window's thread that the loop thread has ended, even by a panic.
struct ExitGuard(EventLoopProxy<()>);

impl Drop for ExitGuard {
    fn drop(&mut self) {
        _ = self.0.send_event(());
    }
}
