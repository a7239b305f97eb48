//! LineSweeper: a complete falling-block game, and the sample to read first.
//!
//! | Read | For |
//! |---|---|
//! | `states/play.rs` | how the parts below meet, in one step and one frame |
//! | `rules` | the game itself, with no engine in it |
//! | `controls.rs` | actions, and their keys, pad buttons and controls on a touchscreen |
//! | `states` | the title, the match, and the menus that open over it |
//! | `effects` | a scene of things that only look: particles, trails and call-outs |
//! | `look`, `sound` | the art and the music, all made in code |

mod controls;
mod effects;
mod look;
pub mod rules;
pub mod sound;
mod states;

pub use effects::{Effects, Particles};
pub use states::{GameOver, Pause, Play, Title};

use bluetick::prelude::*;

/// The game's settings, which the program and its tests share. It starts from [`Title`].
pub fn app() -> App {
    App::new("LineSweeper")
        .version("1")
        .size(look::WIDTH, look::HEIGHT)
        .resolution(Resolution::letterbox(look::WIDTH, look::HEIGHT))
        .rate(rules::TICKS_PER_SECOND)
        .pin_rate()
        .keep_last_run(true)
        .command_line()
}
