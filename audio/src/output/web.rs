//! Plays in a page, through Web Audio.
//!
//! A page without threads cannot be called back for samples, so a timer queues short buffers a
//! little ahead of the device. cpal does that too, but after a long frame it plays what it missed
//! two buffers at a time, and it cannot tell whether the browser allows sound yet.

use super::Flags;
use crate::Mixer;
use crate::link::Link;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::{Arc, mpsc::Sender};
use std::time::Duration;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, Window};

const TIMER_MILLISECONDS: i32 = 10;

/// Seconds of sound to keep queued beyond the buffer that was asked for: time for two frames.
const MARGIN: f64 = 0.04;
/// The most that running dry can raise the queue to.
const MAX_AHEAD: f64 = 0.3;
/// What a raised queue shrinks by, for each second that is played.
const RECOVERY: f64 = 0.002;

/// A browser allows sound from within one of these.
const GESTURES: [&str; 4] = ["keydown", "mousedown", "pointerup", "touchend"];

struct Player {
    context: AudioContext,
    links: Sender<Link>,
    flags: Arc<Flags>,
    /// `None` while the browser allows no sound, so that none piles up to be heard later.
    mixer: Option<Mixer>,
    /// The frame of the context's clock at which the queue ends.
    end: f64,
    least_ahead: f64,
    ahead: f64,
    /// Its handle, and the listener for gestures.
    timer: Option<(i32, Closure<dyn Fn()>)>,
}

pub(super) fn start(buffer: Duration, links: Sender<Link>, flags: Arc<Flags>) {
    if let Err(error) = try_start(buffer, links, flags) {
        log::warn!("no sound, since Web Audio cannot be opened: {error:?}");
    }
}

fn try_start(buffer: Duration, links: Sender<Link>, flags: Arc<Flags>) -> Result<(), JsValue> {
    let (window, context) = (window()?, AudioContext::new()?);
    let suspended = context.clone();
    let resume = Closure::<dyn Fn()>::new(move || _ = suspended.resume());
    for gesture in GESTURES {
        let listener = resume.as_ref().unchecked_ref();
        window.add_event_listener_with_callback_and_bool(gesture, listener, true)?;
    }
    let ahead = buffer.as_secs_f64() + MARGIN;
    let (mixer, timer) = (None, None);
    let player =
        Player { context, links, flags, mixer, end: 0.0, least_ahead: ahead, ahead, timer };
    let player = Rc::new(RefCell::new(player));
    let ticking = player.clone();
    // It stays borrowed after a panic, which in a page does not unwind.
    let tick = move || _ = ticking.try_borrow_mut().map(|mut player| player.tick());
    let tick = Closure::<dyn Fn()>::new(tick).into_js_value();
    let timer = window.set_interval_with_callback_and_timeout_and_arguments_0(
        tick.unchecked_ref(),
        TIMER_MILLISECONDS,
    )?;
    player.borrow_mut().timer = Some((timer, resume));
    Ok(())
}

fn window() -> Result<Window, JsValue> {
    web_sys::window().ok_or_else(|| "there is no window".into())
}

impl Player {
    fn tick(&mut self) {
        // After a panic nothing is dropped, and the music would play on.
        let is_closed = self.flags.closed.load(Relaxed) || std::thread::panicking();
        let is_running = self.context.state() == AudioContextState::Running;
        self.flags.connected.store(is_running && !is_closed, Release);
        if !is_running {
            self.mixer = None;
        } else if let Err(error) = self.fill_queue(is_closed) {
            log::warn!("no sound, since Web Audio has failed: {error:?}");
            self.flags.closed.store(true, Relaxed);
        }
        if is_closed {
            _ = self.close();
        }
    }

    /// The last buffer has time for every sound to die away in.
    fn fill_queue(&mut self, is_last: bool) -> Result<(), JsValue> {
        let rate = f64::from(self.context.sample_rate());
        let now = (self.context.current_time() * rate).round();
        // The device may be at work on what comes just after its clock.
        let soonest = now + (0.5 * MARGIN * rate).round();
        let mixer = match &mut self.mixer {
            Some(mixer) => mixer,
            none => {
                let (mixer, link) = Mixer::with_link(rate as u32, 2).map_err(JsError::from)?;
                _ = self.links.send(link);
                self.end = soonest;
                none.insert(mixer)
            }
        };
        if self.end < now {
            (self.end, self.ahead) = (soonest, (1.5 * self.ahead).min(MAX_AHEAD));
        }
        let wanted = if is_last { 0.1 * rate } else { now + self.ahead * rate - self.end };
        let frames = wanted as usize;
        if frames < 128 {
            return Ok(());
        }
        let mut samples = vec![0.0; 2 * frames];
        mixer.take_commands();
        if is_last {
            mixer.stop_all();
        }
        mixer.mix(&mut samples, false);

        let buffer = self.context.create_buffer(2, frames as u32, rate as f32)?;
        for side in 0..2 {
            let channel: Vec<_> = samples.iter().copied().skip(side).step_by(2).collect();
            buffer.copy_to_channel(&channel, side as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.end / rate)?;
        self.end += frames as f64;
        self.ahead = (self.ahead - RECOVERY * frames as f64 / rate).max(self.least_ahead);
        Ok(())
    }

    /// Lets go of the device once the queue has been played.
    fn close(&mut self) -> Result<(), JsValue> {
        let (Some((timer, resume)), window) = (self.timer.take(), window()?) else { return Ok(()) };
        window.clear_interval_with_handle(timer);
        for gesture in GESTURES {
            let listener = resume.as_ref().unchecked_ref();
            window.remove_event_listener_with_callback_and_bool(gesture, listener, true)?;
        }
        let context = self.context.clone();
        let close = Closure::once_into_js(move || _ = context.close());
        window
            .set_timeout_with_callback_and_timeout_and_arguments_0(close.unchecked_ref(), 1000)?;
        Ok(())
    }
}
