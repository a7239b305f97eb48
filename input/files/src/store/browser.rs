//! Files as the items of a page's `localStorage`, each of which is replaced whole.

use std::io;
use std::path::{Path, PathBuf};
use web_sys::Storage;

pub(super) fn home() -> Result<PathBuf, String> {
    Ok(PathBuf::new())
}

fn denied<E>(_: E) -> io::Error {
    io::Error::other("the browser denies this page its storage")
}

fn storage() -> io::Result<Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(|| denied(()))
}

pub(super) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(denied)?.map(String::into_bytes))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = storage()?.set_item(&path.to_string_lossy(), &String::from_utf8_lossy(bytes));
    written.map_err(|_| io::Error::other("the browser's storage is full"))
}

pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?.unwrap_or_default())
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&path.to_string_lossy()).map_err(denied)
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<String>> {
    let storage = storage()?;
    let keys =
        (0..storage.length().map_err(denied)?).filter_map(|index| storage.key(index).ok()?);
    Ok(keys
        .filter_map(|key| Some(Path::new(&key).strip_prefix(folder).ok()?.to_str()?.into()))
        .collect())
}
