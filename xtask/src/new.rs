//! `new PATH`.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use bluetick_tools::resolve;

use crate::directions::TOOLS;
use crate::failure::{Context, Result, fail, misuse};
use crate::shell::Shell;
use crate::workspace::{ENGINE, Workspace};

const FILES: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/main.rs", include_str!("../template/main.rs")),
    ("src/menus.rs", include_str!("../template/menus.rs")),
    ("xtask/Cargo.toml", include_str!("../template/xtask.toml.in")),
    ("xtask/src/main.rs", include_str!("../template/xtask.rs")),
    (".cargo/config.toml", include_str!("../../.cargo/config.toml")),
    (".gitignore", "/target\n"),
    ("clippy.toml", include_str!("../../clippy.toml")),
];

/// Names that cargo keeps for itself, or that would hide a crate which the game needs.
const TAKEN: &str = "bluetick alloc core std test proc-macro self super crate \
                     build deps examples incremental aux con nul prn xtask assets";

pub fn create(workspace: &Workspace, path: &Path, git: Option<&str>) -> Result {
    create_with(workspace, path, [source(workspace, git, ENGINE)?, source(workspace, git, TOOLS)?])
}

/// The sources are how the manifests find the engine and its tools.
pub fn create_with(workspace: &Workspace, path: &Path, [source, tools]: [String; 2]) -> Result {
    let folder = resolve(path)?;
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    if folder.starts_with(resolve(&workspace.root)?) {
        let shown = path.display();
        return misuse(format!(
            "{shown} is inside Bluetick's checkout; choose a folder outside it"
        ));
    }
    let is_empty = match fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        entries => entries.cannot(format_args!("use {}", path.display()))?.next().is_none(),
    };
    if !is_empty {
        return fail(format!("{} is not empty; choose a new or empty folder", path.display()));
    }

    let name = package_name(&title);
    let one_line = title.replace(char::is_control, " ");
    let values = [
        ("name", &name),
        ("title", &format!("{title:?}")),
        ("name_for_players", &toml_string(one_line.trim())),
        ("source", &source),
        ("tools", &tools),
    ];
    for inner in ["src", "xtask/src", ".cargo"] {
        fs::create_dir_all(folder.join(inner)).cannot(format_args!("make {}", path.display()))?;
    }
    for (file, template) in FILES {
        fs::write(folder.join(file), fill(template, &values))
            .cannot(format_args!("write {file}"))?;
    }
    // The game starts from the versions that the engine was tested with; cargo drops the rest.
    fs::copy(workspace.root.join("Cargo.lock"), folder.join("Cargo.lock"))
        .cannot("copy Cargo.lock")?;
    println!(
        "Created {name} in {}. There, `cargo run` plays it, `cargo test` tests it and \
         `cargo xtask ship` makes what players download.",
        path.display()
    );
    Ok(())
}

/// Starts a game in a scratch folder and runs cargo there, with `args` split at spaces.
pub fn try_template(workspace: &Workspace, args: &str) -> Result {
    let scratch = tempfile::tempdir().cannot("make a folder")?;
    let game = scratch.path().join("template");
    create(workspace, &game, None)?;
    workspace.cargo(args).current_dir(game).env("CARGO_TARGET_DIR", &workspace.target).run()
}

/// Where the manifest finds one of our packages.
fn source(workspace: &Workspace, git: Option<&str>, name: &str) -> Result<String> {
    match git {
        Some(url) if url.contains("://") => Ok(format!("git = {}", toml_string(url))),
        Some(other) => misuse(format!(
            "cargo needs a whole URL, such as ssh://git@HOST/PATH or file:///PATH, not `{other}`"
        )),
        None => {
            let Some(package) = workspace.packages.iter().find(|it| it.name == name) else {
                return fail(format!("this checkout has no package `{name}`"));
            };
            let path = workspace.root.join(&package.folder);
            Ok(format!("path = {}", toml_string(&path.to_string_lossy())))
        }
    }
}

fn package_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    let taken = TAKEN.split(' ').any(|taken| taken == name) || name.starts_with("bluetick-");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !taken {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').to_owned()
    }
}

pub fn toml_string(text: &str) -> String {
    // TOML has JSON's escapes, and needs one more.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

/// Replaces each `{{key}}` in one pass, so that a value which looks like one stays as it is.
fn fill(template: &str, values: &[(&str, &String)]) -> String {
    let mut parts = template.split("{{");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = values.iter().find_map(|(key, value)| {
            Some((value.as_str(), part.strip_prefix(key)?.strip_prefix("}}")?))
        });
        let (value, rest) = filled.unwrap_or(("{{", part));
        text.extend([value, rest]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        for (title, name) in [
            ("my_game", "my_game"),
            ("Bob's \"Big\" Game!", "bob-s-big-game"),
            ("2048", "game-2048"),
            ("ゲーム", "game"),
            ("test", "game-test"),
            ("Bluetick", "game-bluetick"),
            ("bluetick-scene", "game-bluetick-scene"),
        ] {
            assert_eq!(package_name(title), name);
        }
    }

    #[test]
    fn a_value_stays_text() {
        let values = [("a", &"{{b}}".to_owned()), ("b", &"2".to_owned())];
        assert_eq!(fill("{{a}} {{b}} {{c}} {{", &values), "{{b}} 2 {{c}} {{");
        assert_eq!(toml_string("C:\\a \"b\"\n\x7f"), r#""C:\\a \"b\"\n\u007f""#);
    }
}
