//! Machines that lack a device.

use std::process::Command;

/// Leaves the program with neither X11 nor Wayland.
pub fn no_display(command: &mut Command) -> &mut Command {
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
}

/// Leaves the program with no GPU adapter, not even a software one.
pub fn no_gpu(command: &mut Command) -> &mut Command {
    command
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "/nonexistent")
        .env("VK_DRIVER_FILES", "/nonexistent")
}

/// Leaves the program with no sound device.
pub fn no_sound(command: &mut Command) -> &mut Command {
    command.env("ALSA_CONFIG_PATH", "/dev/null").env("PULSE_SERVER", "unix:/nonexistent")
}
