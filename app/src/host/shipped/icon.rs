use winit::window::{Icon, WindowAttributes};

/// Gives a window the icon that `ship` put in the executable.
#[cfg(windows)]
pub(in crate::host) fn add_to(window: WindowAttributes) -> WindowAttributes {
    use winit::platform::windows::{IconExtWindows, WindowAttributesExtWindows};
    let icon = super::name().and_then(|_| Icon::from_resource_name("MAINICON", None).ok());
    window.with_window_icon(icon.clone()).with_taskbar_icon(icon)
}

/// Gives a window the icon that `ship` put beside the program. macOS takes the bundle's by itself.
#[cfg(not(windows))]
pub(in crate::host) fn add_to(window: WindowAttributes) -> WindowAttributes {
    window.with_window_icon(super::name().and_then(|_| {
        let path = std::env::current_exe().ok()?.with_file_name("icon.png");
        let image = bluetick_render::Image::load(path).ok()?;
        Icon::from_rgba(image.as_bytes().into(), image.width(), image.height()).ok()
    }))
}
