use serde::Serialize;

/// The lines that it takes to reach the next level.
pub const LINES_PER_LEVEL: u32 = 10;

/// Whether a piece was a T, turned into a tight place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spin {
    /// It was not.
    None,
    /// It was, but with an open corner beside its point.
    Mini,
    /// It was.
    Full,
}

/// What one piece earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clear {
    /// The lines that it filled. A T-spin scores even with none.
    pub lines: u32,
    /// Whether it was a T-spin.
    pub spin: Spin,
    /// Whether this clear and the last were both four lines or a T-spin.
    pub back_to_back: bool,
    /// How many pieces in a row before this one filled lines too.
    pub combo: u32,
    /// Whether it leaves the well empty.
    pub clean_sweep: bool,
    /// The points for all of that.
    pub points: u32,
}

/// How a match is going.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The points so far.
    pub points: u32,
    /// The lines so far.
    pub lines: u32,
    /// The level that the match began at.
    pub first_level: u32,
    /// Whether the last clear was four lines or a T-spin.
    pub last_was_hard: bool,
    streak: u32,
}

impl Score {
    /// Nothing yet, at this level.
    pub fn new(first_level: u32) -> Self {
        Self { points: 0, lines: 0, first_level, last_was_hard: false, streak: 0 }
    }

    /// The level, which sets the speed and multiplies what a clear earns.
    pub fn level(&self) -> u32 {
        self.first_level + self.lines / LINES_PER_LEVEL
    }

    /// Adds points.
    pub fn add(&mut self, points: u32) {
        self.points = self.points.saturating_add(points);
    }

    /// Counts a piece that has locked, filling up to four lines, and says what it earned.
    pub fn count(&mut self, lines: u32, spin: Spin, clean_sweep: bool) -> Option<Clear> {
        let hard = lines == 4 || (lines > 0 && spin != Spin::None);
        let back_to_back = hard && self.last_was_hard;
        let combo = if lines > 0 { self.streak } else { 0 };

        let by_lines = match spin {
            Spin::None => [0, 100, 300, 500, 800],
            Spin::Mini => [100, 200, 400, 0, 0],
            Spin::Full => [400, 800, 1200, 1600, 0],
        };
        let mut points = by_lines[lines as usize];
        if back_to_back {
            points += points / 2;
        }
        if clean_sweep {
            points += [0, 800, 1200, 1800, 2000][lines as usize];
        }
        points = (points + 50 * combo) * self.level();

        self.add(points);
        self.lines += lines;
        if lines > 0 {
            (self.streak, self.last_was_hard) = (self.streak + 1, hard);
        } else {
            self.streak = 0;
        }
        (points > 0).then_some(Clear { lines, spin, back_to_back, combo, clean_sweep, points })
    }
}
