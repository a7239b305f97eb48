//! The sample's pictures, and the sample in a real window.

use bluetick::prelude::*;
use bluetick_rigs::{Desktop, MouseButton, Picture, Process};
use std::path::Path;
use std::process::Command;

fn viewer() -> Command {
    Command::new(env!("CARGO_BIN_EXE_viewer"))
}

fn color(x: u32, y: u32) -> [u8; 3] {
    [x as u8 * 60, y as u8 * 60, 200]
}

/// One tile of 4 by 4 pixels, in each of its eight flips and turns.
fn write_flips(folder: &Path) {
    let pixel = |x, y| Color::rgb(color(x, y)[0], color(x, y)[1], color(x, y)[2]);
    Image::from_fn(4, 4, pixel).save_png(folder.join("tile.png")).unwrap();
    let cells: Vec<_> = (0..8_u32).map(|flips| (flips << 29 | 1).to_string()).collect();
    let map = format!(
        "<map width='8' height='1' tilewidth='4' tileheight='4'>
        <tileset firstgid='1' tilewidth='4' tileheight='4'><image source='tile.png'/></tileset>
        <layer width='8' height='1'><data encoding='csv'>{}</data></layer></map>",
        cells.join(",")
    );
    std::fs::write(folder.join("my map.tmx"), map).unwrap();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_headless_picture_is_a_file_from_anywhere_at_its_own_size() {
    let folder = tempfile::tempdir().unwrap();
    write_flips(folder.path());
    let flags = ["--headless", "--ticks", "1", "--screenshot", "out.png", "--file", "my map.tmx"];
    Process::spawn(viewer().current_dir(&folder).args(flags)).succeed();

    let picture = Picture::open(folder.path().join("out.png"));
    assert_eq!(picture.size(), (32, 4));
    for (x, y) in (0..32).flat_map(|x| (0..4).map(move |y| (x, y))) {
        let has = |bit: u32| (x / 4) & bit != 0;
        let (u, v) = (if has(4) { 3 - x % 4 } else { x % 4 }, if has(2) { 3 - y } else { y });
        let expected = if has(1) { color(v, u) } else { color(u, v) };
        assert_eq!(picture.pixel(x, y), expected, "at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a display"]
fn keys_and_the_mouse_show_the_bodies_and_place_the_walker() {
    let desktop = Desktop::start();
    let mut game = Process::spawn(desktop.apply(viewer().arg("--mute")));
    let window = desktop.window_of(&mut game);
    window.activate();
    let before = window.wait_for_picture("the yard", |it| it.pixel(4, 700) == [0x20, 0x24, 0x2c]);

    let outlines = |it: &Picture| it.count(|[r, g, b]| g > 200 && r < 60 && b < 90);
    desktop.tap("b");
    window.wait_for_picture("the bodies", |it| outlines(it) > outlines(&before) + 200);
    window.move_mouse_to(640, 216);
    desktop.click(MouseButton::Right);
    window.wait_for_picture("the walker", |it| {
        it.center_of(|pixel| pixel == [0xff, 0x5c, 0x5c])
            .is_some_and(|(x, _)| (x - 640.0).abs() < 2.0)
    });
    window.close();
    game.succeed();
}
