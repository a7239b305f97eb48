//! The file of every dependency's and font's licence.

mod fonts;
mod packages;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::failure::Result;
use crate::files::Files;
use crate::game::Game;

pub const FILE: &str = "LICENSES.txt";

/// The text of [`FILE`], for a game that was built from the packages with these manifests.
pub fn text(game: &Game, manifests: &BTreeSet<PathBuf>, assets: &Files) -> Result<String> {
    let mut notices = Notices::default();
    packages::add_standard_library(&mut notices);
    // The standard library is among them if it was built from its source.
    for manifest in manifests.iter().filter(|it| !it.iter().any(|part| part == "rustlib")) {
        if manifest.parent() != Some(&game.folder) {
            packages::add(manifest, &mut notices)?;
        }
    }
    fonts::add_assets(assets, &mut notices);
    Ok(notices.text(&game.name))
}

#[derive(Default)]
struct Notices {
    /// A line for each package or font.
    summary: BTreeSet<String>,
    /// Each text, and what it covers. Most packages have the same few.
    texts: BTreeMap<String, BTreeSet<String>>,
}

impl Notices {
    fn add_text(&mut self, owner: &str, text: &str) {
        let lines: Vec<_> =
            text.trim_start_matches('\u{feff}').lines().map(str::trim_end).collect();
        let text = lines.join("\n").trim_matches('\n').to_owned();
        self.texts.entry(text).or_default().insert(owner.into());
    }

    fn text(self, game: &str) -> String {
        let mut file = format!("{game} is made with the following. Their licences are below.\n\n");
        file.extend(self.summary.iter().map(|line| format!("{line}\n")));
        let mut sections: Vec<_> = self.texts.into_iter().map(|(text, of)| (of, text)).collect();
        sections.sort();
        let rule = "=".repeat(80);
        for (owners, text) in sections {
            file += &format!("\n{rule}\n{}\n{rule}\n\n{text}\n", Vec::from_iter(owners).join("\n"));
        }
        file
    }
}

/// Whether a file, by its path with `/` between the parts, holds a licence.
fn is_licence(path: &str) -> bool {
    let path = path.to_lowercase();
    let mut words = path.split(|it: char| !it.is_alphanumeric());
    let is_code =
        [".rs", ".toml", ".yml", ".json", ".py", ".sh"].iter().any(|it| path.ends_with(it));
    let signs = "license licence licenses licences unlicense copying copyright notice ofl";
    !is_code && words.any(|word| signs.split(' ').any(|sign| sign == word))
}
