//! The platformer's program. The game is in the library, which its benchmark uses too.

use bluetick::prelude::*;

fn main() -> ExitCode {
    platformer::app().command_line().run(platformer::Title::default)
}
