use crate::world::Cue;
use bluetick::prelude::*;

/// How long a cue is remembered, in seconds.
const MEMORY: f64 = 8.0;

/// The last few seconds' cues, for the HUD's messages.
#[derive(Clone, Default)]
pub struct News(Vec<(f64, Cue)>);

impl News {
    pub fn add(&mut self, cue: Cue, tick: Tick) {
        self.0.retain(|&(time, _)| tick.time() - time < MEMORY);
        self.0.push((tick.time(), cue));
    }

    /// The cues of the last `seconds`, newest first, each with a strength that fades from 1 to 0
    /// at the end of that time.
    pub fn recent(&self, now: f64, seconds: f32) -> impl Iterator<Item = (Cue, f32)> {
        let left = move |time: f64| seconds - (now - time) as f32;
        let cues = self.0.iter().rev().map(move |&(time, cue)| (cue, left(time)));
        cues.take_while(|&(_, left)| left > 0.0).map(|(cue, left)| (cue, (left / 0.3).min(1.0)))
    }
}
