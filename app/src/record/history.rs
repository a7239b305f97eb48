use super::StepRecord;
use std::collections::VecDeque;

/// The recent past: a bounded number of snapshots, and every step since the oldest of them.
///
/// `S` is a snapshot of the game, and `T` is whatever its owner keeps beside each step.
pub(crate) struct History<S, T> {
    capacity: usize,
    /// Oldest first, each with the tick of the step that it comes before.
    snapshots: VecDeque<(u64, S)>,
    steps: VecDeque<(StepRecord, T)>,
}

impl<S, T> History<S, T> {
    /// Keeps this many snapshots, and at least one.
    pub fn new(capacity: usize) -> Self {
        Self { capacity: capacity.max(1), snapshots: VecDeque::new(), steps: VecDeque::new() }
    }

    /// Adds the game as it is before the step for `tick`. If the steps kept do not lead up to that,
    /// the history starts anew.
    pub fn push_snapshot(&mut self, tick: u64, snapshot: S) {
        if self.next_tick() != Some(tick) {
            self.clear();
        }
        self.snapshots.push_back((tick, snapshot));
        if self.snapshots.len() > self.capacity {
            self.steps.drain(..(self.snapshots[1].0 - self.snapshots[0].0) as usize);
            self.snapshots.pop_front();
        }
    }

    /// Adds the next step. With no snapshot before it, it could never be run again, and is dropped.
    pub fn push_step(&mut self, step: StepRecord, extra: T) {
        if !self.snapshots.is_empty() {
            self.steps.push_back((step, extra));
        }
    }

    /// The newest snapshot that is no later than `tick`, or else the oldest, and the steps since.
    pub fn since(&self, tick: u64) -> Option<(&S, impl Iterator<Item = &(StepRecord, T)>)> {
        let index = self.snapshots.partition_point(|&(before, _)| before <= tick).saturating_sub(1);
        let (before, snapshot) = self.snapshots.get(index)?;
        Some((snapshot, self.steps.range((before - self.snapshots[0].0) as usize..)))
    }

    pub fn clear(&mut self) {
        self.snapshots.clear();
        self.steps.clear();
    }

    fn next_tick(&self) -> Option<u64> {
        self.snapshots.front().map(|(first, _)| first + self.steps.len() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each snapshot and step is its own tick.
    fn run(history: &mut History<u64, u64>, ticks: std::ops::Range<u64>, every: u64) {
        for tick in ticks {
            if tick.is_multiple_of(every) {
                history.push_snapshot(tick, tick);
            }
            history.push_step(StepRecord::default(), tick);
        }
    }

    fn since(history: &History<u64, u64>, tick: u64) -> Option<(u64, Vec<u64>)> {
        history.since(tick).map(|(&snapshot, steps)| (snapshot, steps.map(|it| it.1).collect()))
    }

    #[test]
    fn it_keeps_so_many_snapshots_and_the_steps_since() {
        let mut history = History::new(3);
        run(&mut history, 1..4, 4);
        assert_eq!(since(&history, 2), None);
        run(&mut history, 4..1002, 4);
        assert_eq!((history.snapshots.len(), history.steps.len()), (3, 10));
        assert_eq!(since(&history, 999), Some((996, (996..1002).collect())));
        assert_eq!(since(&history, 1000), Some((1000, vec![1000, 1001])));
        assert_eq!(since(&history, 5), Some((992, (992..1002).collect())));
    }

    #[test]
    fn a_jump_in_time_starts_it_anew() {
        let mut history = History::new(8);
        run(&mut history, 0..20, 1);
        run(&mut history, 15..17, 1);
        assert_eq!(since(&history, 0), Some((15, vec![15, 16])));
    }
}
