use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// One of the four places in a match, named for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are only names")]
pub enum Seat {
    Azure,
    Coral,
    Lime,
    Amber,
}

impl Seat {
    /// In the order that people take them.
    pub const ALL: [Self; 4] = [Self::Azure, Self::Coral, Self::Lime, Self::Amber];

    /// Its place in [`ALL`](Self::ALL).
    pub fn index(self) -> usize {
        self as usize
    }

    /// What the screen calls it.
    pub fn name(self) -> &'static str {
        ["AZURE", "CORAL", "LIME", "AMBER"][self.index()]
    }

    /// The colour of its ship and its shots.
    pub fn color(self) -> Color {
        Color::hex([0x4cc9ff, 0xff5d73, 0xa3e635, 0xffb52e][self.index()])
    }
}
