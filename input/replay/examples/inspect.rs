//! Checks a recording of any game and prints what is in it.
//!
//! `cargo run -p bluetick-replay --example inspect -- FILE`

use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use bluetick_input::Input;
use bluetick_replay::{Reader, ReplayError};

fn inspect(path: &Path) -> Result<(), ReplayError> {
    let mut reader = Reader::new(File::open(path)?)?;
    let header = reader.header();
    println!("{} {}, seed {}", header.game(), header.game_version(), header.seed());

    let mut input = Input::default();
    while let Some(step) = reader.next_step()? {
        input.apply(step.changes());
        input.all_pressed().for_each(|button| println!("{} down {button}", step.tick()));
        input.all_released().for_each(|button| println!("{} up {button}", step.tick()));
    }
    let summary = reader.check()?;
    println!("{} steps, {:?}", summary.steps(), summary.ending());
    Ok(())
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: inspect FILE");
        return ExitCode::from(2);
    };
    let result =
        inspect(path.as_ref()).inspect_err(|error| eprintln!("{}: {error}", path.display()));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
