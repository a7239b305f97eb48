//! Which copies of a game the debugger keeps: many of the last minute, and fewer further back.

use std::collections::BTreeMap;

/// The steps between two copies that are just before where the debugger is, in the last minute or
/// near the debugger, and further back. Each divides the next.
const FINE: u64 = 8;
const NEAR: u64 = 96;
const FAR: u64 = 1536;
const MINUTE: u64 = 3600;
/// Past this many far copies, a little over an hour, their spacing doubles as their age does.
const EVENLY_SPACED: u64 = 160;

/// Each is by the tick of the step that it comes before.
pub(crate) struct Snapshots<S>(BTreeMap<u64, S>);

impl<S> Snapshots<S> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Whether one should be taken now. On the way to a tick, the last few make going on back cheap.
    #[inline]
    pub fn wants(&self, tick: u64, going_back_to: Option<u64>) -> bool {
        let is_close = going_back_to.is_some_and(|goal| goal.abs_diff(tick) <= NEAR);
        tick.is_multiple_of(if is_close { FINE } else { NEAR }) && !self.0.contains_key(&tick)
    }

    /// Adds one, and thins out the others of a run that has so many steps.
    pub fn insert(&mut self, now: u64, snapshot: S, steps: u64) {
        self.0.insert(now, snapshot);
        self.0.retain(|&tick, _| {
            let (age, distance) = (steps.saturating_sub(tick), now.abs_diff(tick));
            let doublings = (age / (FAR * EVENLY_SPACED)).checked_ilog2().map_or(0, |it| it + 1);
            tick.is_multiple_of(FAR << doublings)
                || tick.is_multiple_of(NEAR) && (age <= MINUTE + NEAR || distance <= FAR)
                || distance <= NEAR
        });
    }

    /// The latest that is no later than a tick.
    pub fn at_or_before(&self, tick: u64) -> Option<(u64, &S)> {
        self.0.range(..=tick).next_back().map(|(&tick, snapshot)| (tick, snapshot))
    }

    pub fn forget_from(&mut self, tick: u64) {
        self.0.split_off(&tick);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(steps: u64) -> Snapshots<()> {
        let mut snapshots = Snapshots::new();
        (0..steps).step_by(NEAR as usize).for_each(|tick| snapshots.insert(tick, (), tick));
        snapshots
    }

    #[test]
    fn in_an_hour_no_tick_is_far_from_a_copy() {
        let (hour, snapshots) = (60 * MINUTE, after(60 * MINUTE));
        let furthest = |ticks: std::ops::Range<u64>| {
            ticks.map(|tick| tick - snapshots.at_or_before(tick).unwrap().0).max()
        };
        assert_eq!([furthest(hour - MINUTE..hour), furthest(0..hour)], [Some(95), Some(1535)]);
        assert!(snapshots.0.len() < 200);
    }

    #[test]
    fn a_day_keeps_few_more_and_still_the_first() {
        let snapshots = after(24 * 60 * MINUTE);
        assert!(snapshots.0.len() < 600 && snapshots.0.contains_key(&0), "{}", snapshots.0.len());
    }
}
