//! Lamplighter: carry a flame through five levels, and light the beacon that the Moth King has put
//! out. The arrows run, Space jumps and Escape pauses; a second player has A, D and W.
//! F9 opens the debugger, and `--level 3` starts at that level.

mod art;
mod boss;
mod controls;
mod ending;
mod enemies;
mod fixtures;
mod hero;
mod hud;
mod level;
mod machines;
mod play;
mod progress;
mod sounds;
#[cfg(test)]
mod tests;
mod title;

use bluetick::prelude::*;
use bluetick::rollback::Rollback;
use bluetick::ui::Settings;
use play::Play;
pub use title::Title;

const SCREEN: Vec2 = vec2(480.0, 270.0);

/// The game's settings and flags, for the program and its benchmark alike.
pub fn app() -> App {
    App::new("Lamplighter")
        .size(960, 540)
        .resolution(Resolution::pixel_grid(SCREEN.x as u32, SCREEN.y as u32))
        .flag::<usize>("level", "N", "start at that level, from 1 to 5")
        .rollback(Rollback::players(2..=2).starts_with::<Play>())
        .on_checkpoint(|ctx, run| {
            ctx.push(Play::new(run));
            Ok(())
        })
}

/// For the title, and for an online match, which is a game of its own.
fn load(ctx: &mut Context) -> Result {
    Settings::new().bindings(controls::bindings()).translations("lang", "en").load(ctx)?;
    art::load(ctx)?;
    sounds::load(ctx)
}
