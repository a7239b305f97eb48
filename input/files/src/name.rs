use std::path::Path;

/// An asset's name: the one spelling of its path that is the same on every platform, with `/`
/// between the parts and no `.` among them. Letter case counts, and an absolute path stays as it is.
///
/// ```
/// assert_eq!(bluetick_files::normalize(r".\art\old\..\ship.png"), "art/ship.png");
/// ```
pub fn normalize(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let text = path.to_string_lossy();
    if path.has_root() {
        return text.into_owned();
    }
    let mut parts = Vec::new();
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
