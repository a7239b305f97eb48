//! The table of results.

use std::fmt;

use crate::failure::{Result, fail};

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    Below(f64),
    AtLeast(f64),
    /// Reported, and held to nothing.
    Shown,
}

impl Target {
    fn holds(self, value: f64) -> bool {
        match self {
            Self::AtMost(limit) => value <= limit,
            Self::Below(limit) => value < limit,
            Self::AtLeast(limit) => value >= limit,
            Self::Shown => true,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self {
            Self::AtMost(limit) => format!("<= {limit}"),
            Self::Below(limit) => format!("< {limit}"),
            Self::AtLeast(limit) => format!(">= {limit}"),
            Self::Shown => String::new(),
        })
    }
}

#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    /// Prints the median of ours over theirs, taken round by round so that slow spells cancel.
    pub fn ratio(&mut self, what: &str, rounds: &[(f64, f64)], target: Target) {
        let ratios = sorted(rounds.iter().map(|(ours, theirs)| ours / theirs));
        let ours = median(&sorted(rounds.iter().map(|round| round.0)));
        let theirs = median(&sorted(rounds.iter().map(|round| round.1)));
        let (least, most) = (ratios[0], ratios[ratios.len() - 1]);
        let detail = format!("{what}: {ours:.2} / {theirs:.2}, rounds {least:.2} to {most:.2}");
        self.line(median(&ratios), "x", target, &detail);
    }

    /// Prints the median of a figure that has a target of its own.
    pub fn figure(&mut self, what: &str, rounds: &[f64], target: Target) {
        self.line(median(&sorted(rounds.iter().copied())), " ", target, what);
    }

    pub fn finish(self) -> Result {
        if self.missed == 0 { Ok(()) } else { fail(format!("targets missed: {}", self.missed)) }
    }

    fn line(&mut self, value: f64, unit: &str, target: Target, what: &str) {
        let verdict = match target {
            Target::Shown => "",
            _ if target.holds(value) => "holds",
            _ => "MISSED",
        };
        self.missed += usize::from(!target.holds(value));
        println!("{value:>8.3}{unit} {target:<9} {verdict:<7} {what}");
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(rounds: &[(f64, f64)], target: Target) -> bool {
        let mut report = Report::default();
        report.ratio("", rounds, target);
        report.finish().is_ok()
    }

    #[test]
    fn the_middle_round_decides() {
        let rounds = [(9.0, 1.0), (10.0, 20.0), (1.0, 4.0)];
        assert!(holds(&rounds, Target::AtMost(0.5)));
        assert!(!holds(&rounds, Target::Below(0.5)));
        assert!(!holds(&[(0.0, 0.0)], Target::AtMost(1.0)));
    }
}
