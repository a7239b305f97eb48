mod channel;
mod limiter;
mod low_pass;
mod resample;
mod reverberator;
mod source;
mod strip;

pub(crate) use channel::Controls;
pub(crate) use source::Source;
pub(crate) use strip::Strip;

use crate::bus::Effects;
use crate::link::{Connection, Link};
use crate::sound::Frame;
use crate::{Audio, AudioError};
use channel::Channel;
use limiter::Limiter;
use rtrb::{Consumer, Producer, RingBuffer};
use std::fmt;

/// More than there are voices, because a voice keeps its channel while it dies away.
pub(crate) const CHANNELS: usize = 4 * Audio::MAX_VOICES;

/// The most frames that are mixed at once.
const BLOCK: usize = 512;

/// The most frames of a sound that are resampled at once.
const WINDOW: usize = 2048;

pub(crate) enum Command {
    Start { channel: usize, source: Source, rate: u32, controls: Controls, age: f64, midway: bool },
    Change { channel: usize, controls: Controls, age: f64 },
    Stop { channel: usize },
    AddStrip(Box<Strip>),
    ChangeStrip { strip: usize, effects: Effects },
}

/// Turns what an [`Audio`] is playing into samples. It can be sent to another thread.
///
/// Sounds are resampled with a cubic curve. A sum within ±1 is untouched; a louder one is turned
/// down to fit, and the level then recovers within half a second.
///
/// ```
/// use bluetick_audio::{Audio, Mixer};
/// use std::time::Duration;
///
/// let mut audio = Audio::new();
/// let mut mixer = Mixer::new(&mut audio, 8000, 1)?;
/// let click = audio.load_samples("click", 8000, 1, &[0.5, -0.5])?;
/// audio.play(click);
/// audio.update(Duration::from_millis(10));
///
/// let mut samples = [0.0; 3];
/// mixer.fill(&mut samples);
/// assert_eq!(samples, [0.5, -0.5, 0.0]);
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
pub struct Mixer {
    rate: u32,
    speakers: u16,
    commands: Consumer<Command>,
    finished: Producer<(usize, Source)>,
    channels: Vec<Option<Channel>>,
    /// Boxed, since to unbox one would free memory in the callback.
    strips: Vec<Box<Strip>>,
    limiter: Limiter,
    sum: Vec<Frame>,
    scratch: Vec<Frame>,
}

impl Mixer {
    /// A mixer that makes `rate` frames a second, each of `channels` samples.
    ///
    /// It follows `audio` from the next [`update`](Audio::update), in place of any earlier mixer
    /// or output. One channel gets the mean of left and right; any past the second are silent.
    ///
    /// # Errors
    /// If `rate` or `channels` is 0.
    pub fn new(audio: &mut Audio, rate: u32, channels: u16) -> Result<Self, AudioError> {
        let (mixer, link) = Self::with_link(rate, channels)?;
        audio.connection = Connection::new(Some(link), None);
        Ok(mixer)
    }

    pub(crate) fn with_link(rate: u32, channels: u16) -> Result<(Self, Link), AudioError> {
        if rate == 0 || channels == 0 {
            return Err(AudioError::MixerFormat { rate, channels });
        }
        let (send_commands, commands) = RingBuffer::new(4 * CHANNELS);
        let (finished, take_finished) = RingBuffer::new(CHANNELS);
        let mixer = Self {
            rate,
            speakers: channels,
            commands,
            finished,
            channels: (0..CHANNELS).map(|_| None).collect(),
            strips: Vec::with_capacity(Audio::MAX_EFFECT_BUSES),
            limiter: Limiter::new(rate),
            sum: vec![[0.0; 2]; BLOCK],
            scratch: vec![[0.0; 2]; WINDOW],
        };
        Ok((mixer, Link::new(send_commands, take_finished, rate)))
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> u16 {
        self.speakers
    }

    /// Overwrites `samples` with the next frames, interleaved and within ±1. A part of a frame at
    /// the end is silent.
    ///
    /// It never allocates, frees, locks or waits, so it is fit for a device's callback. A streamed
    /// sound whose decoder falls behind dips to silence until it has caught up. In a page, which
    /// has no threads, this also does the decoding.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.take_commands();
        self.mix(samples, false);
    }

    /// Like [`fill`](Self::fill), but waits for streamed sounds to be decoded, so that the result
    /// is the same however fast it is called. This is for tests, and for rendering to a file.
    pub fn fill_offline(&mut self, samples: &mut [f32]) {
        self.take_commands();
        self.mix(samples, true);
    }

    pub(crate) fn take_commands(&mut self) {
        // Counted first, so that a busy game cannot keep the callback here.
        for _ in 0..self.commands.slots() {
            match self.commands.pop() {
                Ok(Command::Start { channel, source, rate, controls, age, midway }) => {
                    let rates = (rate, self.rate);
                    self.channels[channel] =
                        Some(Channel::new(source, rates, controls, age, midway));
                }
                Ok(Command::Change { channel, controls, age }) => {
                    self.channels[channel].iter_mut().for_each(|found| found.change(controls, age));
                }
                Ok(Command::Stop { channel }) => {
                    self.channels[channel].iter_mut().for_each(Channel::stop);
                }
                Ok(Command::AddStrip(strip)) => self.strips.push(strip),
                Ok(Command::ChangeStrip { strip, effects }) => self.strips[strip].effects = effects,
                Err(_) => break,
            }
        }
        if self.commands.is_abandoned() {
            self.stop_all();
        }
    }

    pub(crate) fn stop_all(&mut self) {
        self.channels.iter_mut().flatten().for_each(Channel::stop);
        self.strips.iter_mut().for_each(|strip| strip.effects.is_silent = true);
    }

    pub(crate) fn mix(&mut self, samples: &mut [f32], wait: bool) {
        let speakers = usize::from(self.speakers);
        for block in samples.chunks_mut(BLOCK * speakers) {
            #[cfg(all(feature = "decode", target_family = "wasm"))]
            crate::decode::fill_queues();
            let sum = &mut self.sum[..block.len() / speakers];
            sum.fill([0.0; 2]);
            for (index, slot) in self.channels.iter_mut().enumerate() {
                let over = slot.take_if(|channel| {
                    let sum = match channel.strip().and_then(|it| self.strips.get_mut(it)) {
                        Some(strip) => &mut strip.input[..sum.len()],
                        None => &mut *sum,
                    };
                    !channel.add_to(sum, &mut self.scratch, wait)
                });
                if let Some(channel) = over {
                    // The queue has room for every channel, and none is reused until it is read.
                    _ = self.finished.push((index, channel.into_source()));
                }
            }
            self.strips.iter_mut().for_each(|strip| strip.add_to(sum));
            self.limiter.apply(sum);
            write_interleaved(sum, block, speakers);
        }
    }
}

fn write_interleaved(sum: &[Frame], samples: &mut [f32], speakers: usize) {
    samples.fill(0.0);
    for (frame, &[left, right]) in samples.chunks_exact_mut(speakers).zip(sum) {
        match frame {
            [mono] => *mono = 0.5 * (left + right),
            _ => frame[..2].copy_from_slice(&[left, right]),
        }
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rate, speakers, .. } = self;
        f.debug_struct("Mixer").field("rate", rate).field("channels", speakers).finish()
    }
}
