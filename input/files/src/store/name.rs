//! Names that are the same file on every system.

const MAX_LENGTH: usize = 50;

pub(super) fn check(name: &str) -> Result<(), &'static str> {
    let is_allowed = |it: char| {
        !it.is_control()
            && (it.is_alphanumeric() || "-_ ".contains(it) || !it.is_ascii() && !it.is_whitespace())
    };
    if !(1..=MAX_LENGTH).contains(&name.chars().count()) {
        Err("it must have from 1 to 50 characters")
    } else if !name.chars().all(is_allowed) || name.trim() != name {
        Err("it can have only letters, digits, `-`, `_`, and spaces between them")
    } else if is_device(name) {
        Err("Windows keeps that name for a device")
    } else {
        Ok(())
    }
}

fn is_device(name: &str) -> bool {
    let name = name.to_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&&*name)
        || port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric))
}

/// The folder that a game of this name has. Saves are found by it, so it can never change.
pub fn folder_name(game: &str) -> String {
    let words = game.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("-").chars().take(60).collect::<String>() {
        name if name.is_empty() => "game".into(),
        name if is_device(&name) => name + "-game",
        name => name,
    }
}
