//! Keeps a mixer in step with the game.
//!
//! The link remembers what it told the mixer, and after each step sends the difference from what
//! should now be heard. That one rule covers a full queue, a rollback and a newly opened device.

use crate::bank::SoundBank;
use crate::bus::Effects;
use crate::mixer::{CHANNELS, Command, Controls, Source, Strip};
use crate::state::AudioState;
use crate::voice::Playhead;
use crate::{Audio, Bus};
use rtrb::{Consumer, Producer};
use std::sync::{Mutex, mpsc::Receiver};

/// Seconds that a voice may be out of place after a jump in the game's time before it is
/// restarted. A short rollback is better left unheard.
const TOLERANCE: f64 = 0.2;

/// Seconds of steps that the mixer is given to finish a sound after the steps have. It is always
/// a little behind, and far behind in fast forward, when old music must not play on over the new.
const TAIL_SECONDS: f64 = 5.0;

/// What decides how the game is heard, apart from the game itself.
#[derive(Default)]
pub(crate) struct OutputState {
    pub silenced: bool,
    pub held: bool,
    /// The game's time has moved in a way that the mixer has not been told of.
    pub jumped: bool,
}

/// The link to the current mixer, and the way that its successors arrive.
#[derive(Default)]
pub(crate) struct Connection(
    // Never locked, only borrowed mutably: it is here to make the queues' ends `Sync`.
    Mutex<(Option<Link>, Option<Receiver<Link>>)>,
);

impl Connection {
    pub fn new(link: Option<Link>, successors: Option<Receiver<Link>>) -> Self {
        Self(Mutex::new((link, successors)))
    }

    pub fn link(&mut self) -> Option<&mut Link> {
        let (link, successors) = self.0.get_mut().ok()?;
        if let Some(newest) = successors.as_ref().and_then(|links| links.try_iter().last()) {
            *link = Some(newest);
        }
        link.take_if(|link| link.commands.is_abandoned());
        link.as_mut()
    }
}

/// A voice that the mixer was told to play.
struct Sent {
    playhead: Playhead,
    controls: Controls,
    /// `None` once the mixer has finished with it.
    channel: Option<usize>,
    /// What is left of `TAIL_SECONDS`, if the steps have taken it to its last sample.
    tail: f64,
}

pub(crate) struct Link {
    commands: Producer<Command>,
    /// Channels that have finished, each with the memory that the mixer must not free.
    finished: Consumer<(usize, Source)>,
    free_channels: Vec<usize>,
    sent: Vec<Sent>,
    batch: Vec<Command>,
    rate: u32,
    /// The buses that have had effects. Those past the limit have no strip in the mixer.
    strips: Vec<(Bus, Effects)>,
}

impl Link {
    pub fn new(
        commands: Producer<Command>,
        finished: Consumer<(usize, Source)>,
        rate: u32,
    ) -> Self {
        Self {
            rate,
            strips: Vec::new(),
            commands,
            finished,
            free_channels: (0..CHANNELS).rev().collect(),
            sent: Vec::with_capacity(CHANNELS + Audio::MAX_VOICES),
            batch: Vec::with_capacity(CHANNELS + Audio::MAX_VOICES),
        }
    }

    /// Brings the mixer to `state`, which is about to move on by `step` seconds.
    pub fn send(
        &mut self,
        state: &AudioState,
        banks: &[&SoundBank],
        output: &mut OutputState,
        step: f64,
    ) {
        self.reclaim_channels();
        if self.commands.slots() < self.sent.len() + state.voices.len() + Audio::MAX_EFFECT_BUSES {
            // The mixer has stalled. It can catch up in one go when it is back.
            output.jumped = true;
            return;
        }
        self.update_strips(state, output);
        let known = self.update_sent(state, output, step);
        if !output.silenced {
            for (playhead, _) in state.voices.iter().zip(known).filter(|(_, known)| !known) {
                let controls = controls(playhead, state, output, &self.strips);
                self.start(playhead, controls, tail(playhead, state, step), banks);
            }
        }
        output.jumped = false;

        // One commit, so that the mixer sees all of a step or none of it.
        if let Ok(chunk) = self.commands.write_chunk_uninit(self.batch.len()) {
            chunk.fill_from_iter(self.batch.drain(..));
        }
    }

    fn reclaim_channels(&mut self) {
        while let Ok((channel, _source)) = self.finished.pop() {
            self.free_channels.push(channel);
            if let Some(sent) = self.sent.iter_mut().find(|sent| sent.channel == Some(channel)) {
                sent.channel = None;
            }
        }
    }

    fn update_strips(&mut self, state: &AudioState, output: &OutputState) {
        let is_off = state.muted || state.master_volume == 0.0 || output.silenced || output.held;
        let effects_of = |bus| {
            let settings = state.bus(bus);
            Effects { is_silent: is_off || settings.volume == 0.0, ..settings.effects }
        };
        for (strip, (bus, sent)) in self.strips.iter_mut().take(Audio::MAX_EFFECT_BUSES).enumerate()
        {
            if std::mem::replace(sent, effects_of(*bus)) != *sent {
                self.batch.push(Command::ChangeStrip { strip, effects: *sent });
            }
        }
        for &(bus, _) in state.buses.iter().filter(|(_, it)| it.effects != Effects::default()) {
            if self.strips.iter().all(|&(known, _)| known != bus) {
                match self.strips.len() < Audio::MAX_EFFECT_BUSES {
                    true => {
                        self.batch.push(Command::AddStrip(Strip::new(self.rate, effects_of(bus))))
                    }
                    false => log::warn!("too many buses have effects, so {bus:?} plays without"),
                }
                self.strips.push((bus, effects_of(bus)));
            }
        }
    }

    /// Changes or stops what was sent before. Returns which of the state's voices that covers.
    fn update_sent(
        &mut self,
        state: &AudioState,
        output: &OutputState,
        step: f64,
    ) -> [bool; Audio::MAX_VOICES] {
        let mut known = [false; Audio::MAX_VOICES];
        self.sent.retain_mut(|sent| {
            let index = state.index_of(sent.playhead.voice);
            let keep = match index {
                _ if output.silenced => false,
                Some(index) if sent.continues_as(&state.voices[index], output) => {
                    known[index] = true;
                    sent.playhead = state.voices[index];
                    sent.tail = tail(&sent.playhead, state, step);
                    true
                }
                Some(_) => false,
                None => {
                    sent.tail -= step;
                    sent.tail > 0.0 && sent.channel.is_some()
                }
            };
            let Some(channel) = sent.channel else { return keep };
            let controls = controls(&sent.playhead, state, output, &self.strips);
            if !keep {
                self.batch.push(Command::Stop { channel });
            } else if controls != sent.controls {
                sent.controls = controls;
                self.batch.push(Command::Change { channel, controls, age: sent.playhead.age });
            }
            keep
        });
        known
    }

    fn start(&mut self, playhead: &Playhead, controls: Controls, tail: f64, banks: &[&SoundBank]) {
        let Some(clip) = banks.iter().find_map(|bank| bank.clip(playhead.sound)) else { return };
        let Some(channel) = self.free_channels.pop() else { return };
        // A menu's sound and the match's may have one name.
        let looping = playhead.looping.filter(|it| it.end <= clip.frames);
        let last = looping.map_or(clip.frames, |it| it.end) - 1;
        let first = ((playhead.position * f64::from(clip.rate)).round() as u64).min(last);
        self.batch.push(Command::Start {
            channel,
            source: Source::new(clip, first, looping),
            rate: clip.rate,
            controls,
            age: playhead.age,
            midway: first > 0,
        });
        self.sent.push(Sent { playhead: *playhead, controls, channel: Some(channel), tail });
    }
}

impl Sent {
    /// After a rollback, the same handle can belong to another sound or another place in it.
    fn continues_as(&self, now: &Playhead, output: &OutputState) -> bool {
        let before = &self.playhead;
        let apart = (now.position - before.position).abs();
        let round = (now.length - now.loop_start - apart).abs();
        let apart = if now.looping.is_some() { apart.min(round) } else { apart };
        (before.sound, before.looping) == (now.sound, now.looping)
            && (!output.jumped || apart <= TOLERANCE * f64::from(now.pitch))
    }
}

fn tail(playhead: &Playhead, state: &AudioState, step: f64) -> f64 {
    if playhead.runs_out_within(step) && !state.is_paused(playhead) { TAIL_SECONDS } else { 0.0 }
}

fn controls(
    playhead: &Playhead,
    state: &AudioState,
    output: &OutputState,
    strips: &[(Bus, Effects)],
) -> Controls {
    let (bus, (gain, pan)) = (state.bus(playhead.bus), playhead.placement);
    let volume =
        if state.muted { 0.0 } else { state.master_volume * bus.volume * bus.ducked * gain };
    let pan = (playhead.pan + pan).clamp(-1.0, 1.0);
    Controls {
        fade: playhead.fade,
        gains: [1.0 - pan, 1.0 + pan].map(|power| power.sqrt() * volume),
        strip: strips.iter().position(|&(bus, _)| bus == playhead.bus),
        pitch: playhead.pitch,
        paused: state.is_paused(playhead) || output.held,
    }
}
