use serde::Serialize;

/// Ticks from a press of left or right to its first repeat.
pub const REPEAT_DELAY: u32 = 10;
/// Ticks from one repeat to the next.
pub const REPEAT_INTERVAL: u32 = 2;

/// Turns left and right, held, into single moves. While both are held, the later one wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct AutoRepeat {
    were_held: (bool, bool),
    direction: i32,
    wait: u32,
}

impl AutoRepeat {
    /// The columns to move in this tick: -1, 0 or 1.
    pub fn step(&mut self, left: bool, right: bool) -> i32 {
        let direction = match (left, right, self.were_held) {
            (true, true, (true, true)) => self.direction,
            (true, true, (left, right)) => i32::from(left) - i32::from(right),
            _ => i32::from(right) - i32::from(left),
        };
        self.were_held = (left, right);

        if direction != self.direction {
            (self.direction, self.wait) = (direction, REPEAT_DELAY);
        } else if self.wait > 1 {
            self.wait -= 1;
            return 0;
        } else {
            self.wait = REPEAT_INTERVAL;
        }
        direction
    }
}
