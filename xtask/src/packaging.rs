//! Packs what would be published, and makes a game from that alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::directions::TOOLS;
use crate::failure::{Context, Result};
use crate::shell::Shell;
use crate::workspace::Workspace;
use crate::{cross, new};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check(workspace: &Workspace) -> Result {
    let names = Vec::from_iter(workspace.libraries().map(|it| it.name.as_str()).chain([TOOLS]));
    // Cargo knows the packed crates by the target folder's path and their version, and would use
    // those of an earlier run. So the folder goes by a new name each time.
    let scratch = tempfile::tempdir().cannot("make a folder")?;
    let target = scratch.path().join("target");
    Command::new("ln").arg("-s").args([&workspace.target, &target]).run()?;
    let mut cargo = workspace.cargo("package --allow-dirty --target-dir");
    cargo.arg(&target).args(names.iter().map(|name| format!("--package={name}"))).run()?;

    let game = scratch.path().join("template");
    new::create_with(workspace, &game, [(); 2].map(|()| format!("version = \"{VERSION}\"")))?;
    let manifest = game.join("Cargo.toml");
    let mut text = fs::read_to_string(&manifest).cannot("read the manifest")?;
    text += "\n[patch.crates-io]\n";
    for name in names {
        text += &unpack(name, &target, scratch.path())?;
    }
    fs::write(manifest, text).cannot("write the manifest")?;
    cross::ship_for_linux(workspace, &game)
}

/// Gives the line that has cargo use it in place of a published one.
fn unpack(name: &str, target: &Path, folder: &Path) -> Result<String> {
    let package = target.join(format!("package/{name}-{VERSION}.crate"));
    Command::new("tar").arg("-xzf").arg(package).current_dir(folder).run()?;
    let path = folder.join(format!("{name}-{VERSION}"));
    Ok(format!("{name} = {{ path = {} }}\n", new::toml_string(&path.to_string_lossy())))
}
