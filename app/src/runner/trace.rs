use crate::Result;
use crate::error::cannot;
use crate::output_file::OutputFile;
use bluetick_input::{Button, Input, Touch};
use std::fmt::Arguments;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The `--trace` file: a line of JSON for each step, frame and synced tick.
pub(super) struct Trace {
    file: BufWriter<OutputFile>,
    path: PathBuf,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self> {
        let file = OutputFile::create(path).map_err(cannot("write", path))?;
        Ok(Self { file: BufWriter::new(file), path: path.into() })
    }

    pub fn step(&mut self, tick: u64, at: Duration, input: &Input) -> Result {
        let (pressed, released) = (names(input.all_pressed()), names(input.all_released()));
        let (at, touches) = (at.as_micros(), touches(input));
        self.line(format_args!(
            r#""kind":"step","tick":{tick},"at_us":{at},"pressed":[{pressed}],"released":[{released}]{touches}"#
        ))
    }

    pub fn frame(&mut self, at: Duration, alpha: f32) -> Result {
        self.line(format_args!(r#""kind":"frame","at_us":{},"alpha":{alpha:?}"#, at.as_micros()))
    }

    pub fn sync(&mut self, tick: u64, world: u64) -> Result {
        self.line(format_args!(r#""kind":"sync","tick":{tick},"world":"{world:016x}""#))
    }

    #[cfg(feature = "rollback")]
    pub fn rollback(&mut self, tick: u64, depth: u64) -> Result {
        self.line(format_args!(r#""kind":"rollback","tick":{tick},"depth":{depth}"#))
    }

    pub fn flush(&mut self) -> Result {
        self.file.flush().map_err(cannot("write", &self.path))
    }

    fn line(&mut self, fields: Arguments) -> Result {
        writeln!(self.file, "{{{fields}}}").map_err(cannot("write", &self.path))
    }
}

/// A field for the fingers that are down, if there are any.
fn touches(input: &Input) -> String {
    let held = input.touches().filter(Touch::held).map(|it| (it.finger(), it.position()));
    let held: Vec<_> = held.map(|(finger, at)| format!("[{finger},{},{}]", at.x, at.y)).collect();
    if held.is_empty() { String::new() } else { format!(r#","touches":[{}]"#, held.join(",")) }
}

/// Buttons' names are letters and digits, so they need no escaping.
fn names(buttons: impl Iterator<Item = Button>) -> String {
    buttons.map(|button| format!("\"{button}\"")).collect::<Vec<_>>().join(",")
}
