//! Looks at the system, to spare loading a driver that is of no use, and readies it for a software one.

use std::path::Path;

use super::policy::Machine;

/// How the names of the device files of GPU makers' own Linux drivers begin.
const VENDOR_DEVICES: [&str; 8] =
    ["nvidia", "nvhost", "nvgpu", "dxg", "mali", "kgsl", "galcore", "pvr"];

pub(super) fn inspect(has_window: bool) -> Machine {
    if !cfg!(target_os = "linux") {
        return Machine { may_have_gpu: true, vulkan_is_noisy: false };
    }
    let vulkan_is_noisy = !has_window && !has_wayland_address();
    // Where OpenGL goes first, it has found any GPU that Mesa drives through `dri`.
    let may_have_gpu = has_device(&VENDOR_DEVICES) || !vulkan_is_noisy && has_device(&["dri"]);
    Machine { may_have_gpu, vulkan_is_noisy }
}

/// A software driver frees tens of megabytes after a frame, which glibc hands back to the kernel, and
/// the next frame faults them in again. As mallopt(3) says, once a large block has been freed glibc
/// keeps twice its size. The block is never touched.
pub(super) fn keep_freed_memory() {
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
    }
}

/// True, too, if there is no telling.
fn has_device(prefixes: &[&str]) -> bool {
    let Ok(entries) = Path::new("/dev").read_dir() else { return true };
    let mut names = entries.flatten().map(|entry| entry.file_name());
    names.any(|name| prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)))
}

/// Whether libwayland has anywhere to look for a display.
fn has_wayland_address() -> bool {
    let is_path = |name| std::env::var_os(name).is_some_and(|path| Path::new(&path).is_absolute());
    is_path("XDG_RUNTIME_DIR")
        || is_path("WAYLAND_DISPLAY")
        || std::env::var_os("WAYLAND_SOCKET").is_some()
}
