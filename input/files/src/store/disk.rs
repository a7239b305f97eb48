//! Files in a folder.

use atomic_write_file::AtomicWriteFile;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub(super) fn home() -> Result<PathBuf, String> {
    choose_native_strategy().map(|it| it.data_dir()).map_err(|why| why.to_string())
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    outcome
        .map(Some)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

/// It stops once it has more than any save could be, even in UTF-16.
pub(super) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let (Some(file), mut bytes) = (unless_missing(File::open(path))?, Vec::new()) else {
        return Ok(None);
    };
    file.take(2 * super::Save::MAX_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

pub(super) fn write(path: &Path, mut bytes: &[u8]) -> io::Result<()> {
    replace(path, &mut bytes)
}

pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &mut File::open(from)?)
}

/// The file and then its folder are synced to the disk.
fn replace(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    io::copy(contents, &mut file)?;
    file.commit()
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    unless_missing(fs::remove_file(path)).map(drop)
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<String>> {
    let entries = unless_missing(folder.read_dir())?.into_iter().flatten();
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}
