//! The interpolation buffer: updates that have arrived, and the moment among them that is shown.

use crate::update::Update;
use crate::wire::Sequence;
use bluetick_clock::Rate;
use std::collections::BTreeMap;
use std::time::Duration;

/// The most that the pace differs from 1. It gets there when this many seconds out of step.
const MAX_PACE_CHANGE: f64 = 0.05;
/// This many seconds too far behind, a client jumps: catching up gently would take too long.
const JUMP_SECONDS: f64 = 0.25;
/// About how long the measure of the lag, and of the gaps between updates, remember.
const LAG_SECONDS: f64 = 0.25;
const GAP_SECONDS: f64 = 4.0;

pub(super) struct Timeline {
    waiting: BTreeMap<Sequence, Update>,
    pub applied: Sequence,
    pub newest: Sequence,
    /// The tick being shown. It moves on by one a step, and waits when there is no newer update.
    pub shown: Sequence,
    dt: f64,
    /// These four are in ticks.
    delay: f64,
    lag: f64,
    last_gap: f64,
    /// A long gap between updates counts once it has come twice running.
    usual_gap: f64,
}

impl Timeline {
    pub fn new(rate: Rate, delay: Duration) -> Self {
        let (dt, delay) = (rate.seconds_in(1), f64::from(rate.ticks_in(delay.as_secs_f32())));
        let (waiting, [applied, newest, shown]) = Default::default();
        Self { waiting, applied, newest, shown, dt, delay, lag: 0.0, last_gap: 0.0, usual_gap: 0.0 }
    }

    /// Drops an update that is stale, or that starts from a world later than the one before it.
    pub fn insert(&mut self, update: Update) {
        let before =
            self.waiting.range(..update.sequence).next_back().map(|(&sequence, _)| sequence);
        if update.sequence <= self.applied || update.baseline > before.unwrap_or(self.applied) {
            return;
        }
        if update.sequence > self.newest && self.newest > 0 {
            let gap = ((update.sequence - self.newest) as f64).min(1.0 / self.dt);
            self.usual_gap = self.usual_gap.max(gap.min(self.last_gap));
            self.last_gap = gap;
        }
        self.newest = self.newest.max(update.sequence);
        self.waiting.entry(update.sequence).or_insert(update);
    }

    fn wanted_lag(&self) -> f64 {
        self.delay.max(self.usual_gap)
    }

    /// Moves on by a step. Gives the updates that are due, and whether it jumped to them.
    pub fn advance(&mut self) -> (Vec<Update>, bool) {
        if self.newest == 0 {
            return (Vec::new(), false);
        }
        self.shown = (self.shown + 1).min(self.newest);
        let lag = (self.newest - self.shown) as f64;
        let jump = self.applied == 0 || lag > self.wanted_lag() + 1.0 + JUMP_SECONDS / self.dt;
        if jump {
            self.lag = self.wanted_lag();
            self.shown = self.newest.saturating_sub(self.delay as u64);
        } else {
            self.lag += (lag - self.lag) * (self.dt / LAG_SECONDS).min(1.0);
        }
        self.usual_gap *= 1.0 - self.dt / GAP_SECONDS;

        let later = self.waiting.split_off(&(if jump { self.newest } else { self.shown } + 1));
        let due: Vec<_> = std::mem::replace(&mut self.waiting, later).into_values().collect();
        self.applied = due.last().map_or(self.applied, |update| update.sequence);
        (due, jump)
    }

    /// If this step falls between two updates: the later, and how much of the way that is left to
    /// it this step should cover.
    pub fn upcoming(&self) -> Option<(&Update, f32)> {
        let next = self.waiting.values().next().filter(|_| self.shown > self.applied)?;
        Some((next, 1.0 / (next.sequence - self.shown + 1) as f32))
    }

    pub fn pace(&self) -> f64 {
        if self.applied == 0 {
            return 1.0;
        }
        1.0 + ((self.lag - self.wanted_lag()) * self.dt).clamp(-MAX_PACE_CHANGE, MAX_PACE_CHANGE)
    }
}
