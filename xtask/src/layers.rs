//! Which module may use which inside a crate, and which may not reach the platform.

use std::fs;
use std::path::Path;

use crate::failure::{Context, Result};
use crate::paths::{self, Mention};

/// The folders of `app/src`, and the others that each may use.
const APP: &[(&str, &[&str])] = &[
    ("config", &[]),
    ("game", &["config"]),
    ("record", &["game"]),
    ("driver", &["game", "record"]),
    ("runner", &["config", "game", "record", "driver"]),
    ("screens", &["game"]),
    ("host", &["config", "game", "record", "driver", "runner"]),
];

/// The modules of `scene/src` that are built on `world`, which therefore may not use them.
const ABOVE_WORLD: &[&str] = &["sharing", "draw", "lighting", "vtable"];

/// It lists the system's devices to choose a driver, and reads nothing of a game's.
const LISTS_DEVICES: (&str, &str) = ("render", "gpu/machine.rs");

type Facility = (&'static str, &'static [&'static str]);

const FILES: Facility = ("a file", &["fs", "read_dir", "canonicalize"]);
const PLATFORM: &[Facility] = &[
    FILES,
    ("a socket", &["Udp", "UdpSocket", "TcpStream", "TcpListener", "ToSocketAddrs"]),
    ("the clock", &["Instant", "SystemTime"]),
    ("a thread", &["thread", "rayon"]),
    ("the process", &["env", "process"]),
    ("a print", &["print", "println", "eprint", "eprintln", "dbg", "stdout", "stderr", "log"]),
];

/// A sentence for each rule that is broken in the checkout at `root`.
pub fn faults(root: &Path) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for name in ["app", "scene", "render", "audio"] {
        let mut files = Vec::new();
        read_sources(&root.join(name).join("src"), "", &mut files)?;
        files.sort();
        faults.extend(faults_in(name, &files)?);
    }
    Ok(faults)
}

/// Gives each Rust file's path inside `folder`, and its text.
fn read_sources(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> Result {
    for entry in fs::read_dir(folder).cannot(format_args!("read {}", folder.display()))?.flatten() {
        let (path, name) = (entry.path(), [prefix, &entry.file_name().to_string_lossy()].concat());
        if path.is_dir() {
            read_sources(&path, &(name + "/"), files)?;
        } else if name.ends_with(".rs") {
            let text = fs::read_to_string(&path).cannot(format_args!("read {}", path.display()))?;
            files.push((name, text));
        }
    }
    Ok(())
}

fn faults_in(name: &str, files: &[(String, String)]) -> Result<Vec<String>> {
    let mentions = |file: &str, text| {
        paths::mentions(file, text).cannot(format_args!("read {name}/src/{file}"))
    };
    let root = files.iter().find(|(file, _)| file == "lib.rs");
    let exports = root.map_or(Ok(Vec::new()), |(file, text)| mentions(file, text))?;
    let mut faults = Vec::new();
    for (file, text) in files.iter().filter(|(file, _)| (name, file.as_str()) != LISTS_DEVICES) {
        let folder = file.split_once('/').map(|(folder, _)| folder);
        if name == "app" && folder.is_some_and(|folder| app_may_use(folder).is_none()) {
            faults.push(format!("app/src/{file} is in no folder of the table in {}", file!()));
        }
        for mention in mentions(file, text)? {
            let fault = fault(name, folder.unwrap_or_default(), &mention, &exports);
            faults.extend(fault.map(|fault| format!("{name}/src/{file}:{} {fault}", mention.line)));
        }
    }
    faults.dedup();
    Ok(faults)
}

fn fault(name: &str, folder: &str, mention: &Mention, exports: &[Mention]) -> Option<String> {
    let forbidden = match (name, folder) {
        ("app", "game") => PLATFORM,
        ("render" | "audio", _) => &[FILES],
        _ => &[],
    };
    let is_named = |word: &&str| mention.path.iter().any(|segment| segment == word);
    if let Some((what, _)) = forbidden.iter().find(|(_, words)| words.iter().any(is_named)) {
        return Some(format!("may not use {what}"));
    }
    let used = module_of(mention, exports).filter(|&used| used != folder)?;
    let is_wrong = match name {
        // The prelude has something of every folder.
        "app" => app_may_use(folder).is_some_and(|allowed| {
            used == "prelude" || app_may_use(used).is_some() && !allowed.contains(&used)
        }),
        "scene" => folder == "world" && ABOVE_WORLD.contains(&used),
        _ => false,
    };
    is_wrong.then(|| format!("may not use `{used}`"))
}

fn app_may_use(folder: &str) -> Option<&'static [&'static str]> {
    APP.iter().find(|(name, _)| *name == folder).map(|(_, allowed)| *allowed)
}

/// The top module that a path inside the crate leads to, even through a re-export in the root.
fn module_of<'a>(mention: &'a Mention, exports: &'a [Mention]) -> Option<&'a str> {
    let [root, first, ..] = &mention.path[..] else { return None };
    let export = exports.iter().find(|export| export.path[1..].last() == Some(first));
    (root == "crate").then(|| export.map_or(first, |export| &export.path[0]).as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(name: &str, file: &str, text: &str) -> String {
        let root = "pub use host::{Harness, Other}; pub use game::Context; pub use draw::Draw;";
        let files = [("lib.rs", root), (file, text)].map(|(a, b)| (a.to_owned(), b.to_owned()));
        faults_in(name, &files).unwrap().join("; ")
    }

    #[test]
    fn folders_depend_one_way_however_the_path_is_written() {
        for (file, text, used) in [
            ("game/a.rs", "use crate::record::Journal;", "record"),
            ("game/a.rs", "use crate::{Context, driver::{self, Live}};", "driver"),
            ("game/a.rs", "fn f(_: &crate::Harness) {}", "host"),
            ("game/a.rs", "use super::super::runner::Runner;", "runner"),
            ("game/mod.rs", "use super::runner::Runner;", "runner"),
            ("game/a.rs", "use crate::prelude::*;", "prelude"),
            ("config/a.rs", "use crate::Context;", "game"),
            ("driver/a.rs", "use crate::config::App;", "config"),
        ] {
            let expected = format!("app/src/{file}:1 may not use `{used}`");
            assert_eq!(faults_of("app", file, text), expected);
        }
        let allowed = "use crate::{Context, Error, record::Journal}; use super::host;";
        assert_eq!(faults_of("app", "driver/a.rs", allowed), "");
        assert!(faults_of("app", "extra/a.rs", "").contains("is in no folder of the table"));
    }

    #[test]
    fn the_game_reaches_no_platform_but_may_speak_of_one() {
        for (text, what) in [
            ("use std::{fmt, fs};", "a file"),
            ("use bluetick_sync::{Session, Udp};", "a socket"),
            ("fn f() { std::time::Instant::now(); }", "the clock"),
            ("fn f() { std::thread::spawn(g); }", "a thread"),
            ("fn f() { log::warn!(\"\") }", "a print"),
            ("fn f() { println!() }", "a print"),
        ] {
            let expected = format!("app/src/game/a.rs:2 may not use {what}");
            assert_eq!(faults_of("app", "game/a.rs", &format!("\n{text}")), expected);
            assert_eq!(faults_of("app", "host/a.rs", text), "");
        }
        let words = "/// std::fs::read\n// println!\nconst A: &str = \"Instant\";";
        assert_eq!(faults_of("app", "game/a.rs", words), "");
    }

    #[test]
    fn the_world_knows_nothing_built_on_it_and_render_opens_no_file() {
        for text in ["use crate::sharing::Role;", "use crate::Draw;"] {
            assert!(faults_of("scene", "world/a.rs", text).contains("may not use"), "{text}");
            assert_eq!(faults_of("scene", "access/a.rs", text), "");
        }
        assert!(faults_of("render", "a.rs", "use std::fs::read;").ends_with("may not use a file"));
    }
}
