//! `test --web`: builds pages, and runs the tests that open them in Chromium.

use std::fs;
use std::path::Path;

use crate::failure::{Context, Result, misuse};
use crate::packages::{self, BROWSER, BUILD};
use crate::shell::Shell;
use crate::workspace::Workspace;

/// The module of the probe's tests that needs pages. It has a module for each.
pub const TESTS: &str = "in_a_page::";

/// Tells those tests the folder of the pages.
const FOLDER: &str = "BLUETICK_PAGES";

/// What `ship` makes of LineSweeper. Each other page is a development build.
const SHIPPED: &str = "shipped";
const PAGES: [&str; 8] =
    ["probe", "menus", "linesweeper", "arena", "platformer", "gallery", "volley", SHIPPED];
/// These play desktops in a room.
const ONLINE: [&str; 2] = ["arena", "volley"];

pub fn test(workspace: &Workspace, choice: Option<&str>) -> Result {
    let pages: Vec<_> =
        PAGES.into_iter().filter(|&it| choice.is_none_or(|one| one == it)).collect();
    if pages.is_empty() {
        return misuse(format!("there is no such page; there are {}", PAGES.join(", ")));
    }
    packages::ensure(&[BUILD, BROWSER])?;
    let folder = workspace.target.join("pages");
    for &page in &pages {
        let out = folder.join(page);
        match page {
            SHIPPED => {
                ship(workspace, "linesweeper", &out, &[])?;
                ship(workspace, "linesweeper", &folder.join("no-font"), &["--no-built-in-font"])?;
            }
            "probe" => bluetick_tools::write_for_testing(workspace, "page-probe", true, &out)?,
            "menus" => bluetick_tools::write_for_testing(workspace, "menu-probe", false, &out)?,
            sample => bluetick_tools::write_for_testing(workspace, sample, false, &out)?,
        }
    }
    let mut cargo = workspace.cargo("test --workspace --all-features --test=probe -- --ignored");
    if pages.iter().any(|page| ONLINE.contains(page)) {
        // A sample's tests bring its program, with the features that are compiled already.
        let tests = "test --workspace --all-features --no-run --test=arena --test=online";
        workspace.cargo(tests).run()?;
        cargo.env("BLUETICK_SIGNALLING", bluetick_tools::rooms::install(workspace)?);
    }
    // A browser that draws in software needs every core to keep its sound going.
    cargo.arg("--test-threads=1").args(pages.iter().map(|page| format!("{TESTS}{page}::")));
    cargo.env(FOLDER, folder).run()
}

/// Ships a game for the web to a folder of ours, whatever was left there.
pub fn ship(workspace: &Workspace, name: &str, out: &Path, options: &[&str]) -> Result {
    if out.exists() {
        fs::remove_dir_all(out).cannot(format_args!("replace {}", out.display()))?;
    }
    let words = ["ship", name, "--for=web"].into_iter().chain(options.iter().copied());
    let args = words.map(Into::into).chain(["--out".into(), out.into()]);
    bluetick_tools::perform(workspace, args.collect())
}
