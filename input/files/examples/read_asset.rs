//! Finds an asset as a game would, and prints its name, its place and its hash.
//!
//! `cargo run -p bluetick-files --example read_asset -- NAME [FOLDER]`

use bluetick_files::{FileError, Source};
use std::process::ExitCode;

fn describe(name: &str, source: &Source) -> Result<String, FileError> {
    let file = source.find(name)?;
    Ok(format!("{} is at {}, with hash {:08x}", file.name(), file.path().display(), file.hash()?))
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or("./examples/../Cargo.toml".into());
    let source = Source::at(arguments.next().unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
    match describe(&name, &source) {
        Ok(line) => println!("{line}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
