//! The platform's window. Its thread turns winit's events into messages for a [`Session`], which
//! runs there too or on a thread of its own.

mod cursor;
mod fit;
mod native;
mod refresh_rate;
mod wait;

use super::First;
use super::display::LoopEvent;
use super::session::{Launch, Message, Session};
use crate::runner::{Outcome, Setup};
use crate::{Error, Result};
use bluetick_input::WinitAdapter;
use bluetick_render::Renderer;
use native::NativeWindow;
use refresh_rate::RefreshRate;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

pub(super) fn run(setup: Setup, first: First) -> Result<Outcome> {
    let events = EventLoop::with_user_event().build().map_err(cannot_open)?;
    let mut handler = Handler {
        phase: Phase::Starting(Box::new(setup), first),
        native: None,
        refresh_rate: RefreshRate::default(),
        adapter: WinitAdapter::default(),
        proxy: events.create_proxy(),
        has_loop_ended: false,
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
    native: Option<NativeWindow>,
    refresh_rate: RefreshRate,
    adapter: WinitAdapter,
    proxy: EventLoopProxy<LoopEvent>,
    has_loop_ended: bool,
}

enum Phase {
    Starting(Box<Setup>, First),
    OnThisThread(Box<Session>),
    OnLoopThread(mpsc::Sender<Message>, JoinHandle<Result<Outcome>>),
    Over(Result<Outcome>),
}

impl Handler {
    fn start(&mut self, events: &ActiveEventLoop, setup: Setup, first: First) -> Result<Phase> {
        let native = NativeWindow::open(&setup.config.app, events).map_err(cannot_open)?;
        let native = self.native.insert(native);
        let window = native.window.clone();
        let renderer = Renderer::for_window(window.clone())?;
        let threaded = setup.config.app.loop_thread;
        let (screen, window_thread) = (native.screen(), self.proxy.clone());
        let launch = Launch { setup, first, window, screen, renderer, window_thread };
        let phase = if threaded {
            let (sender, messages) = mpsc::channel();
            let guard = ExitGuard(self.proxy.clone());
            // As much stack as a main thread has, so that the same game fits either way.
            let thread = std::thread::Builder::new().name("loop".into()).stack_size(8 << 20);
            let thread = thread.spawn(move || {
                let _guard = guard;
                run_loop(Session::start(launch)?, &messages)
            })?;
            Phase::OnLoopThread(sender, thread)
        } else {
            Phase::OnThisThread(Box::new(Session::start(launch)?))
        };
        Ok(phase)
    }

    fn send_display_rate(&mut self, may_have_changed: bool) {
        let Some(native) = &self.native else { return };
        if self.refresh_rate.is_due(Instant::now(), may_have_changed) {
            self.phase.send(Message::DisplayRate(RefreshRate::read(&native.window)));
        }
    }

    fn send_scale(&mut self) {
        if let Some(native) = &self.native {
            self.phase.send(Message::Rescaled(native.drawn_scale()));
        }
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

impl ApplicationHandler<LoopEvent> for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.phase = match self.take_phase() {
            Phase::Starting(setup, first) => {
                self.start(events, *setup, first).unwrap_or_else(|error| Phase::Over(Err(error)))
            }
            running => running,
        };
        self.send_display_rate(true);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.adapter.window_event(&event, |input| self.phase.send(Message::Input(input)));
        // These are when a window may have come onto another monitor.
        use WindowEvent::{Focused, Moved, Resized, ScaleFactorChanged};
        self.send_display_rate(matches!(
            event,
            Moved(_) | Resized(_) | Focused(true) | ScaleFactorChanged { .. }
        ));
        if let (ScaleFactorChanged { scale_factor, .. }, Some(native)) = (&event, &mut self.native)
        {
            native.scale_factor = *scale_factor;
        }
        // A window that was scaled down to fit is not while it fills the screen.
        if matches!(event, Resized(_) | ScaleFactorChanged { .. }) {
            self.send_scale();
        }
        self.phase.send(match event {
            Resized(size) => Message::Resized(size.width, size.height),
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

    fn user_event(&mut self, events: &ActiveEventLoop, event: LoopEvent) {
        match event {
            LoopEvent::Requests(requests, screen) => {
                let Some(native) = &mut self.native else { return };
                if let Some(size) = native.apply(requests, screen, events) {
                    self.phase.send(Message::Resized(size.width, size.height));
                }
                self.send_scale();
            }
            LoopEvent::Ended => {
                self.has_loop_ended = true;
                events.exit();
            }
        }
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

    /// The game ends here, since a screenshot needs the window to be there, and since after Cmd+Q
    /// macOS ends the process as soon as this returns.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        // A thread that has ended may have a panic to pass on, which is best done outside winit.
        if !self.has_loop_ended {
            self.phase = Phase::Over(self.finish());
        }
        // Nothing else will have the chance to report it.
        let is_terminating = cfg!(target_os = "macos") && !events.exiting();
        if let (true, Phase::Over(Err(error))) = (is_terminating, &self.phase) {
            log::error!("{error}");
        }
    }
}

/// The whole loop, for a thread of its own. It ends early if the window's thread hangs up.
fn run_loop(mut session: Session, messages: &Receiver<Message>) -> Result<Outcome> {
    while let Some(wake) = session.pass()? {
        match wait::receive(messages, wake) {
            Ok(message) => session.receive(message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        messages.try_iter().for_each(|message| session.receive(message));
    }
    session.finish()
}

/// Tells the window's thread that the loop thread has ended, even by a panic.
struct ExitGuard(EventLoopProxy<LoopEvent>);

impl Drop for ExitGuard {
    fn drop(&mut self) {
        _ = self.0.send_event(LoopEvent::Ended);
    }
}
