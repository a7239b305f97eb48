//! The log of a player's run, and the folder that it is in.

use crate::error::cannot;
use crate::{App, Result};
use bluetick_files::folder_name;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

const LAST: &str = "last-run";
const PREVIOUS: &str = "previous-run";
/// Past this, warnings are left out. What ends the game is always written.
const MAX_BYTES: u64 = 4 << 20;

static LOG: OnceLock<LogFile> = OnceLock::new();

pub(super) struct LogFile {
    pub path: PathBuf,
    file: File,
}

impl LogFile {
    /// The last run's files are kept for one more, since a player tries again before reporting.
    pub fn start(app: &App) -> Result<&'static Self> {
        let base = choose_native_strategy()?;
        let folder = base.state_dir().unwrap_or_else(|| base.cache_dir());
        let folder = folder.join("bluetick").join(folder_name(&app.name));
        fs::create_dir_all(&folder).map_err(cannot("make", &folder))?;
        for extension in ["log", "btr"] {
            let [last, previous] =
                [LAST, PREVIOUS].map(|it| folder.join(it).with_extension(extension));
            _ = fs::remove_file(&previous);
            _ = fs::rename(last, previous);
        }
        let path = folder.join(LAST).with_extension("log");
        let file = File::create(&path).map_err(cannot("write", &path))?;
        let log = LOG.get_or_init(|| Self { path, file });
        let (App { name, version, .. }, engine) = (app, env!("CARGO_PKG_VERSION"));
        log.write_line(&format!("{name:?} version {version:?}, Bluetick {engine}, {OS} on {ARCH}"));
        Ok(log)
    }

    pub fn recording(&self) -> PathBuf {
        self.path.with_extension("btr")
    }

    pub fn write_line(&self, line: &str) {
        _ = (&self.file).write_all(format!("{line}\n").as_bytes());
    }
}

/// Writes to standard error, and to the log once there is one.
pub(super) struct Warnings;

impl Write for Warnings {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(mut file) = LOG.get().map(|log| &log.file)
            && file.stream_position().is_ok_and(|size| size < MAX_BYTES)
        {
            _ = file.write_all(bytes);
        }
        _ = io::stderr().write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
