//! The game as a page.

mod font;
mod module;
mod page;
mod serve;

use std::fs;
use std::path::Path;

use crate::args::{Run, Ship};
use crate::failure::{Context, Result};
use crate::files::Files;
use crate::game::Game;
use crate::workspace::Workspace;
use crate::{licences, output};
use module::Module;

/// Builds the game, and gives `index.html` and all that it loads.
pub fn files(game: &Game, task: &Ship) -> Result<Files> {
    let assets = game.assets()?;
    let modules = Module::for_players(game)?;
    let mut files = page::files(game, &modules, &assets, task.built_in_font)?;
    let manifests = modules.into_iter().flat_map(|module| module.manifests).collect();
    files.add(licences::FILE, licences::text(game, &manifests, &assets)?);
    Ok(files)
}

/// Builds the game, and serves its page on loopback.
pub fn serve(game: &Game, task: &Run) -> Result {
    let mut files = Files::default();
    let query = serve::query(&task.flags, &mut files)?;
    files.add_all(playable(game, task.release, task.inspects())?);
    serve::serve(&game.name, &files, &query)
}

/// Replaces `folder` with the page that `run --web` would serve.
pub fn write_for_testing(
    workspace: &Workspace,
    name: &str,
    inspects: bool,
    folder: &Path,
) -> Result {
    let files = playable(&Game::find(workspace, Some(name))?, false, inspects)?;
    if folder.exists() {
        fs::remove_dir_all(folder).cannot(format_args!("replace {}", folder.display()))?;
    }
    output::write_folder(folder, &files)
}

fn playable(game: &Game, release: bool, inspects: bool) -> Result<Files> {
    let modules = match release {
        true => Module::for_players(game)?,
        false => vec![Module::for_development(game, inspects)?],
    };
    page::files(game, &modules, &game.assets()?, true)
}
