//! The screens. The title pushes a match, and the match pushes its pause and game-over menus.

mod game_over;
mod menu;
mod pause;
mod play;
mod title;

pub use game_over::GameOver;
pub use pause::Pause;
pub use play::Play;
pub use title::Title;

/// The best score since the program started. It is game-wide data, so it outlives each match.
#[derive(Clone, Copy)]
struct Best(u32);

/// How a menu over the match answers, when that match is not to go on.
#[derive(Clone, Copy)]
enum Leave {
    Restart,
    ToTitle,
}
