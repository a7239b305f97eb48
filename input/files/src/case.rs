//! Names that differ from a file's only in letter case. Windows and macOS find such a file, and
//! Linux and a page do not, so a maker must hear of it before shipping.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The paths that have been looked at, since a game may ask for one in every step.
static SEEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Warns, once, if the file that `name` means in `folder` is spelt another way.
pub(crate) fn check(folder: &Path, name: &str, is_found: bool) {
    if !SEEN.lock().is_ok_and(|mut seen| seen.insert(folder.join(name))) {
        return;
    }
    let real = if is_found { spelling_of(folder, name) } else { namesake(folder, name) };
    if let Some(real) = real.filter(|real| real != name && is_alike(real, name)) {
        log::warn!(
            "the asset \"{name}\" is spelt \"{real}\" in {}: letter case counts on Linux and in a \
             page, so make them the same",
            folder.display()
        );
    }
}

fn is_alike(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// How the system spells a file that it has found. This lists no folder, so loading stays quick.
fn spelling_of(folder: &Path, name: &str) -> Option<String> {
    let real = folder.join(name).canonicalize().ok()?;
    Some(crate::normalize(real.strip_prefix(folder.canonicalize().ok()?).ok()?))
}

/// The name of the file that a system which ignores case would have found.
fn namesake(folder: &Path, name: &str) -> Option<String> {
    let (first, rest) = name.split_once('/').unwrap_or((name, ""));
    let entries = folder.read_dir().ok()?.flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|it| is_alike(it, first)).find_map(|real| match rest {
        "" => folder.join(&real).is_file().then_some(real),
        rest => Some(format!("{real}/{}", namesake(&folder.join(&real), rest)?)),
    })
}
