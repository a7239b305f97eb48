//! A shipped program has no console on Windows, so it borrows that of whatever started it.

use winapi_util::{HandleRef, file};

/// Output that goes to a file or a pipe stays there: attaching could take its place.
pub(super) fn attach() {
    if !file::typ(HandleRef::stdout()).is_ok_and(|kind| kind.is_disk() || kind.is_pipe()) {
        // It fails after a double click, when there is none.
        _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
}
