use std::process::Command;

use bluetick_rigs::{Desktop, MouseButton, Picture, Process, Wayland};

#[test]
#[ignore = "needs Xvfb"]
fn a_window_gets_keys_and_the_mouse_and_is_managed() {
    let desktop = Desktop::start();
    let mut xev = Process::spawn(desktop.apply(Command::new("stdbuf").args(["-oL", "xev"])));
    let window = desktop.window("Event Tester");
    assert_eq!(window.title(), "Event Tester");
    window.resize(300, 200);
    window.activate();

    desktop.key_down("Left");
    xev.wait_for_line("KeyPress");
    desktop.key_up("Left");
    xev.wait_for_line("KeyRelease");
    xev.wait_for_line("Left");
    desktop.set_layout("fr");
    desktop.tap("25");
    xev.wait_for_line("keycode 25 (keysym 0x7a, z)");

    window.move_mouse_to(150, 100);
    xev.wait_for_line("(150,100)");
    desktop.move_mouse_by(-7, 3);
    xev.wait_for_line("(143,103)");
    desktop.click(MouseButton::Right);
    xev.wait_for_line("button 3");

    window.minimise();
    xev.wait_for_line("UnmapNotify");
    assert!(!window.has_focus());
    window.restore();
    let white = |pixel| pixel == [255; 3];
    let picture = window.wait_for_picture("xev's white", |p| {
        // The window manager slides it back in, and only what is on the screen is captured.
        p.size() == (300, 200) && white(p.pixel(299, 199))
    });
    assert_eq!(picture.size(), (300, 200));
    // All but the black border of xev's inner window, which spans 10 to 68.
    assert_eq!(picture.count(|pixel| !white(pixel)), 58 * 58 - 50 * 50);
    assert_eq!(picture.center_of(|pixel| !white(pixel)), Some((39.0, 39.0)));

    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("shot.png"));
    assert_eq!(Picture::open(folder.path().join("shot.png")), picture);

    window.close();
    xev.succeed();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_is_found_by_its_process_on_its_own_desktop() {
    let (desktop, other) = (Desktop::start(), Desktop::start());
    let mut display = Command::new("display");
    let mut viewer = Process::spawn(desktop.apply(display.args(["-size", "200x200", "xc:red"])));
    // winit names a window's process by itself, but ImageMagick does not.
    let title = desktop.window("ImageMagick: red").title();
    let set_owner = ["-name", &title, "-f", "_NET_WM_PID", "32c", "-set", "_NET_WM_PID"];
    Process::spawn(
        desktop.apply(Command::new("xprop").args(set_owner).arg(viewer.id().to_string())),
    )
    .succeed();
    let red = |pixel| pixel == [255, 0, 0];
    desktop.window_of(&mut viewer).wait_for_picture("red", |picture| picture.count(red) > 30_000);
    assert_eq!(other.screenshot().count(red), 0);
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn a_wayland_client_is_shown_and_gets_keys() {
    let desktop = Desktop::start();
    let wayland = Wayland::start(&desktop);
    let empty = wayland.window().screenshot();
    assert_eq!(empty.size(), (1280, 720));
    let mut command = Command::new("stdbuf");
    let mut client = Process::spawn(wayland.apply(command.args(["-oL", "weston-eventdemo"])));
    wayland.window().wait_for_picture("the client", |picture| *picture != empty);
    desktop.tap("a");
    client.wait_for_line("unicode: 97");
}
