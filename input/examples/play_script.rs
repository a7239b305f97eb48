//! Plays a script through a set of bindings and prints what each step sees.
//!
//! `cargo run -p bluetick-input --example play_script -- [SCRIPT [BINDINGS]]`

use std::process::ExitCode;

use bluetick_input::{Action, Binding, Bindings, Input, InputError, InputQueue, Key, Script};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

fn play() -> Result<(), InputError> {
    let mut files = std::env::args_os().skip(1);
    let script = match files.next() {
        Some(path) => Script::load(path)?,
        None => Script::parse("30 down Left\n45 up Left\n60 tap Space")?,
    };
    let bindings = match files.next() {
        Some(path) => Bindings::load(path)?,
        None => Bindings::new().bind(Act::Move, Binding::ARROWS).bind(Act::Fire, Key::Space),
    };
    println!("{bindings}");

    let (mut queue, mut input) = (InputQueue::default(), Input::default());
    input.set_bindings(bindings);
    for tick in 0..=script.last_tick().unwrap_or(0) {
        queue.extend(script.events(tick));
        let changes = queue.step();
        input.apply(changes);
        if !changes.is_empty() {
            let held: Vec<_> = input.all_held().map(|button| button.name()).collect();
            let (way, fire) =
                (input.player(0).axis2(Act::Move), input.player(0).pressed(Act::Fire));
            let (cursor, text) = (input.mouse_position(), input.text());
            println!(
                "{tick}: move {way}, fire {fire}, held {held:?}, cursor {cursor}, text {text:?}"
            );
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    play()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
