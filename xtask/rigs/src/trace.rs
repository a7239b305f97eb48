use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde_json::Value;

/// What a game wrote with `--trace`, each kind of line in its own order.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Trace {
    pub steps: Vec<Step>,
    pub frames: Vec<Frame>,
    pub syncs: Vec<Synced>,
    /// The tick that each went back to, and its depth.
    pub rollbacks: Vec<(u64, u64)>,
}

/// One step. `at_us` is wall time since the loop began.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Step {
    pub tick: u64,
    pub at_us: u64,
    pub pressed: Vec<String>,
    pub released: Vec<String>,
}

/// One frame.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Frame {
    pub at_us: u64,
    pub alpha: f64,
    /// How many steps came before it.
    pub steps_before: usize,
}

/// The hash of an online game's world at one of the server's ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Synced {
    pub tick: u64,
    pub world: String,
}

impl Trace {
    /// Reads as much as a game has written, which is nothing until the file exists. A last line
    /// that is not whole yet is left out; any other bad line fails the test.
    #[track_caller]
    pub fn read(path: impl AsRef<Path>) -> Self {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.expect("cannot read the trace"),
        };
        let mut trace = Self::default();
        let text = String::from_utf8_lossy(&bytes);
        for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            assert!(trace.add(line).is_some(), "bad line in the trace: {line}");
        }
        trace
    }

    /// The ticks in which a key or button was pressed.
    pub fn presses(&self, name: &str) -> Vec<u64> {
        self.ticks_with(name, |step| &step.pressed)
    }

    /// The ticks in which a key or button was released.
    pub fn releases(&self, name: &str) -> Vec<u64> {
        self.ticks_with(name, |step| &step.released)
    }

    fn ticks_with(&self, name: &str, list: fn(&Step) -> &[String]) -> Vec<u64> {
        let steps = self.steps.iter().filter(|step| list(step).iter().any(|n| n == name));
        steps.map(|step| step.tick).collect()
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let line: Value = serde_json::from_str(line).ok()?;
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let names = |field: &str| line[field].as_array()?.iter().map(text).collect::<Option<_>>();
        let (tick, at_us) = (line["tick"].as_u64(), line["at_us"].as_u64());
        match line["kind"].as_str()? {
            "step" => self.steps.push(Step {
                tick: tick?,
                at_us: at_us?,
                pressed: names("pressed")?,
                released: names("released")?,
            }),
            "frame" => self.frames.push(Frame {
                at_us: at_us?,
                alpha: line["alpha"].as_f64()?,
                steps_before: self.steps.len(),
            }),
            "sync" => self.syncs.push(Synced { tick: tick?, world: text(&line["world"])? }),
            "rollback" => self.rollbacks.push((tick?, line["depth"].as_u64()?)),
            _ => return None,
        }
        Some(())
    }
}
