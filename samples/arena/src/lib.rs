//! Arena: a top-down shooter for one to four players in split screen, with bots in the empty seats.
//! `--host` and `--join` play it online, where `--headless` makes a dedicated server or a bot.
//!
//! | Part | Its job |
//! |---|---|
//! | [`Play`] | the state that runs a match, through all four phases of a tick |
//! | [`world`] | the rules: ships, shots, pickups and scores |
//! | [`Bot`], `controls` | the actions of each seat, from a bot or from the devices |
//! | `show`, [`sound`] | what the players see and hear, which the rules never read |
//! | `online` | what is sent, and who sits where |

mod bot;
mod controls;
mod online;
mod pause;
mod play;
mod show;
pub mod sound;
pub mod world;

pub use bot::Bot;
pub use controls::Act;
pub use pause::Pause;
pub use play::Play;
pub use show::Gun;

use bluetick::prelude::*;

/// The game's settings and flags, for the program and its tests alike.
pub fn app() -> App {
    App::new("Arena")
        .version("1")
        .resolution(Resolution::letterbox(1280, 720))
        .pin_rate()
        .online(online::protocol())
        .flag::<controls::Players>("players", "N", "how many play at this screen, from 1 to 4")
}
