//! Looks at the system, to spare loading a driver that is of no use.

use std::path::Path;

use super::policy::Machine;

/// How the names of Linux's GPU device files begin.
const GPU_DEVICES: [&str; 9] =
    ["dri", "nvidia", "nvhost", "nvgpu", "dxg", "mali", "kgsl", "galcore", "pvr"];

pub(super) fn inspect(has_window: bool) -> Machine {
    let linux = cfg!(target_os = "linux");
    Machine {
        may_have_gpu: !linux || has_gpu_device().unwrap_or(true),
        vulkan_is_noisy: linux && !has_window && !has_wayland_address(),
    }
}

fn has_gpu_device() -> Option<bool> {
    let mut names = Path::new("/dev").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    Some(names.any(|name| GPU_DEVICES.iter().any(|gpu| name.to_string_lossy().starts_with(gpu))))
}

/// Whether libwayland has anywhere to look for a display.
fn has_wayland_address() -> bool {
    let is_path = |name| std::env::var_os(name).is_some_and(|path| Path::new(&path).is_absolute());
    is_path("XDG_RUNTIME_DIR")
        || is_path("WAYLAND_DISPLAY")
        || std::env::var_os("WAYLAND_SOCKET").is_some()
}
