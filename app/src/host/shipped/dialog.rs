//! A message that needs no window or GPU of ours, since those may be what failed.

/// Returns once the player has closed it.
#[cfg(any(windows, target_os = "macos"))]
pub(super) fn show(title: &str, text: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title(title).set_description(text).show();
}

/// Returns once the player has closed it. Linux has no dialog of its own, so this takes the first
/// program that is installed: GNOME's, KDE's or X11's.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) fn show(title: &str, text: &str) {
    let text = text.replace('\0', " ");
    // kdialog reads markup and backslashes.
    let markup = text.replace('&', "&amp;").replace('<', "&lt;").replace('\\', "&#92;");
    let markup = format!("<qt>{}</qt>", markup.replace('\n', "<br>"));
    let programs: [(&str, &[&str]); 3] = [
        ("zenity", &["--error", "--no-markup", "--title", title, "--text", &text]),
        ("kdialog", &["--title", title, "--error", &markup]),
        // The space keeps the text from being taken for a flag.
        ("xmessage", &["-center", "-default", "okay", "-title", title, &format!(" {text}")]),
    ];
    _ = programs
        .iter()
        .any(|(name, args)| std::process::Command::new(name).args(*args).output().is_ok());
}
