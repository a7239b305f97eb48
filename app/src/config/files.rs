//! Checks on the files that the command line names, made before any is written.

use super::Arguments;
use crate::error::cannot;
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Each with what is done to it.
fn outputs(arguments: &Arguments) -> impl Iterator<Item = (&'static str, &Path)> {
    let Arguments { record, write_script, trace, screenshot, .. } = arguments;
    let doing = ["record to", "write", "write", "write"];
    let named = doing.into_iter().zip([record, write_script, trace, screenshot]);
    named.filter_map(|(doing, path)| Some((doing, path.as_deref()?)))
}

/// Refuses an output that another flag names, since writing it would lose that file.
pub(super) fn check_distinct(arguments: &Arguments) -> Result {
    let Arguments { script, replay, resume, flags, .. } = arguments;
    let inputs = [script, replay, resume].into_iter().filter_map(Option::as_deref);
    let mut named: Vec<_> = inputs.chain(flags.paths()).collect();
    for (_, output) in outputs(arguments) {
        if named.iter().any(|other| is_same_file(output, other)) {
            let name = output.display();
            return Err(Error::usage(format!(
                "{name} is given for two flags: use a file for each"
            )));
        }
        named.push(output);
    }
    Ok(())
}

/// A device or a pipe loses nothing by being named twice.
fn is_same_file(one: &Path, other: &Path) -> bool {
    match [one, other].map(|path| path.metadata().ok().map(|found| found.is_file())) {
        [Some(true), Some(true)] => {
            same_file::is_same_file(one, other).unwrap_or_else(|_| resolved(one) == resolved(other))
        }
        [None, None] => resolved(one) == resolved(other),
        _ => false,
    }
}

/// A file's one true name, even if it does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

/// Refuses an output that cannot be written, before the run and before another is replaced.
pub(crate) fn check_writable(arguments: &Arguments) -> Result {
    // A page offers them as downloads.
    if cfg!(target_family = "wasm") {
        return Ok(());
    }
    outputs(arguments).try_for_each(|(doing, path)| try_writing(path).map_err(cannot(doing, path)))
}

/// Leaves the file as it was.
fn try_writing(path: &Path) -> io::Result<()> {
    match path.metadata() {
        // Whoever reads a pipe would take its closing for the end.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
        Ok(_) => File::options().write(true).open(path).map(drop),
        Err(_) => match File::create_new(path).map(drop) {
            // A link to a file that is not there yet.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
            created => created.and_then(|()| std::fs::remove_file(path)),
        },
    }
}
