//! A page's standard output and error.

use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    pub fn log(text: &str);
    fn warn(text: &str);
    pub fn error(text: &str);
}

/// Only their errors are shown, as on a desktop.
const TALKATIVE: [&str; 6] = ["wgpu", "naga", "winit", "gilrs", "symphonia", "matchbox"];

struct Console;

/// `println!` goes nowhere in a page, so `log::info!` is shown too.
pub(super) fn start_logging() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let is_talkative = TALKATIVE.iter().any(|name| metadata.target().starts_with(name));
        metadata.level() <= if is_talkative { Level::Error } else { Level::Info }
    }

    fn log(&self, record: &Record) {
        let print = match record.level() {
            _ if !self.enabled(record.metadata()) => return,
            Level::Error => error,
            Level::Warn => warn,
            _ => log,
        };
        print(&record.args().to_string());
    }

    fn flush(&self) {}
}
