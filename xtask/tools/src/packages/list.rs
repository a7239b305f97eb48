//! The system packages that each task needs on Linux.

use Sign::{Hidden, PkgConfig, Program};

/// A package's name in Debian and Ubuntu, and how to tell on another system that it is there.
pub type SystemPackage = (&'static str, Sign);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Program(&'static str),
    PkgConfig(&'static str),
    /// A library or driver that is loaded at run time, from a place that differs between systems.
    Hidden,
}

/// For cpal and gilrs to compile.
pub const BUILD: &[SystemPackage] = &[
    ("pkg-config", Program("pkg-config")),
    ("libasound2-dev", PkgConfig("alsa")),
    ("libudev-dev", PkgConfig("libudev")),
];

/// For drawing, in software if there is no GPU.
pub const GRAPHICS: &[SystemPackage] = &[
    ("libvulkan1", Hidden),
    ("mesa-vulkan-drivers", Hidden),
    ("libegl1", Hidden),
    ("libgl1-mesa-dri", Hidden),
];

/// For winit to open a window.
pub const WINDOW: &[SystemPackage] = &[
    ("libxkbcommon-x11-0", Hidden),
    ("libxcursor1", Hidden),
    ("libxi6", Hidden),
    ("libxrandr2", Hidden),
];

/// For the X11 rig.
pub const DESKTOP: &[SystemPackage] = &[
    ("xvfb", Program("Xvfb")),
    ("openbox", Program("openbox")),
    ("xdotool", Program("xdotool")),
    ("xclip", Program("xclip")),
    ("wmctrl", Program("wmctrl")),
    ("x11-utils", Program("xwininfo")),
    ("x11-xkb-utils", Program("setxkbmap")),
    ("imagemagick", Program("import")),
    ("procps", Program("kill")),
];

/// For the Wayland, sound and gamepad rigs, and for opening what is shipped.
pub const RIGS: &[SystemPackage] = &[
    ("weston", Program("weston")),
    ("pulseaudio", Program("pulseaudio")),
    ("pulseaudio-utils", Program("parec")),
    ("libasound2-plugins", Hidden),
    ("sox", Program("sox")),
    ("libsox-fmt-alsa", Hidden),
    ("umockdev", Program("umockdev-wrapper")),
    ("gir1.2-umockdev-1.0", Hidden),
    ("python3-gi", Hidden),
    ("unzip", Program("unzip")),
];

/// For the browser rig, with its static host, screenshots, sound and network.
pub const BROWSER: &[SystemPackage] = &[
    ("chromium", Program("chromium")),
    ("python3", Program("python3")),
    ("iproute2", Program("ip")),
    ("util-linux", Program("nsenter")),
    ("imagemagick", Program("convert")),
    ("procps", Program("kill")),
    ("pulseaudio", Program("pulseaudio")),
    ("pulseaudio-utils", Program("parec")),
];

/// For building and running programs for 64-bit Arm, and running those for Windows.
pub const EMULATORS: &[SystemPackage] = &[
    ("qemu-user", Program("qemu-aarch64")),
    ("gcc-aarch64-linux-gnu", Program("aarch64-linux-gnu-gcc")),
    ("libc6-dev-arm64-cross", Hidden),
    ("wine", Program("wine")),
    ("wine64", Hidden),
];

/// For linking programs for Windows.
pub const MINGW: &[SystemPackage] =
    &[("gcc-mingw-w64-x86-64-win32", Program("x86_64-w64-mingw32-gcc"))];
