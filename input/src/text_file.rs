//! What scripts and bindings files have in common: lines, comments and loosely spelt names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::InputError;

pub(crate) const MAX_BYTES: usize = 16 << 20;

/// Reads `path` and parses it; any error names the file.
pub(crate) fn load<T>(
    path: &Path,
    parse: impl FnOnce(Vec<u8>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        parse(bytes)
    };
    read().map_err(|error| error.in_file(path))
}

/// Calls `each` with every line, trimmed, that is not blank or a comment; any error names the line.
pub(crate) fn for_each_line(
    bytes: &[u8],
    mut each: impl FnMut(&str) -> Result<(), InputError>,
) -> Result<(), InputError> {
    if bytes.len() > MAX_BYTES {
        return Err(InputError::TooMany { what: "bytes in the file", limit: MAX_BYTES });
    }
    let (text, ..) = bluetick_files::decode_text(bytes);
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (number, line) in (1..).zip(lines.map(str::trim)) {
        if !without_comment(line).is_empty() {
            each(line).map_err(|error| error.on_line(number))?;
        }
    }
    Ok(())
}

pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before).trim()
}

/// Whether `typed` is `name` but for letter case and what separates its words.
pub(crate) fn same_name(name: &str, typed: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == '_' || letter == '-';
        name.chars().filter(move |&letter| !is_gap(letter)).flat_map(char::to_lowercase)
    }
    letters(name).eq(letters(typed))
}

/// A number that counts from 0 and stays under `limit`.
pub(crate) fn index(word: &str, what: &str, limit: usize) -> Result<usize, InputError> {
    let index = word.parse().ok().filter(|&index| index < limit);
    index.ok_or_else(|| InputError::word(word, format!("{what} from 0 to {}", limit - 1)))
}
