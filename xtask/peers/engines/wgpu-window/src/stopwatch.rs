//! Watches the middle row of an X screen, so that no program has to time itself.

use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const PATIENCE: Duration = Duration::from_secs(30);

pub fn time(program: &OsStr) -> Result<(), Box<dyn Error>> {
    let (server, screen) = x11rb::connect(None)?;
    let screen = &server.setup().roots[screen];
    let (y, width) = (screen.height_in_pixels as i16 / 2, screen.width_in_pixels);
    let wait_until_shown = |wanted: bool| -> Result<(), Box<dyn Error>> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            let row = server.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, y, width, 1, !0)?;
            if row.reply()?.data.chunks(4).any(|it| [it[2], it[1], it[0]] == crate::COLOR) == wanted
            {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err("the window's colour did not come and go".into())
    };
    wait_until_shown(false)?;
    let start = Instant::now();
    let mut child = Command::new(program).spawn()?;
    let shown = wait_until_shown(true).map(|()| start.elapsed());
    child.kill()?;
    child.wait()?;
    println!(r#"{{"first_frame_ms":{:.1}}}"#, shown?.as_secs_f64() * 1e3);
    Ok(())
}
