//! Bindings as a text file that players can edit.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{Action, Binding, Bindings};
use crate::text_file::{self, without_comment};
use crate::{InputError, MAX_PLAYERS};

impl<A: Action> Bindings<A> {
    /// Reads the text that `Display` and [`save`](Self::save) write. An error names the line and
    /// the word.
    ///
    /// ```
    /// # use bluetick_input::{Action, Binding, Bindings};
    /// # #[derive(Clone, Copy, Debug, PartialEq)]
    /// # enum Act { Move, Fire }
    /// # impl Action for Act { const ALL: &[Self] = &[Self::Move, Self::Fire]; }
    /// let bindings = Bindings::<Act>::parse("[player 0]\nMove = WASD, LeftStick\nFire = Space")?;
    /// assert_eq!(bindings.get(0, Act::Move).next(), Some(Binding::WASD));
    /// # Ok::<(), bluetick_input::InputError>(())
    /// ```
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, InputError> {
        Self::new().overlaid(text.as_ref())
    }

    /// Reads a bindings file. An error names the file and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        text_file::load(path.as_ref(), Self::parse)
    }

    /// Reads a bindings file on top of these, the game's defaults. An action that the file does not
    /// mention keeps its defaults, and so does every action if there is no such file yet.
    pub fn load_over(self, path: impl AsRef<Path>) -> Result<Self, InputError> {
        // A page has no files, and says that asking is unsupported.
        let exists = path.as_ref().try_exists().map_err(|error| error.kind());
        if let Ok(false) | Err(io::ErrorKind::Unsupported) = exists {
            return Ok(self);
        }
        text_file::load(path.as_ref(), |text| self.overlaid(&text))
    }

    /// Writes a bindings file. If that fails, a file that was there is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), InputError> {
        let path = path.as_ref();
        replace(path, &self.to_string()).map_err(|error| InputError::from(error).in_file(path))
    }

    fn overlaid(mut self, text: &[u8]) -> Result<Self, InputError> {
        let (mut player, mut mentioned) = (0, Vec::new());
        text_file::for_each_line(text, |line| {
            let line = without_comment(line);
            if line.starts_with(';') {
                return Ok(());
            }
            if line.starts_with('[') {
                player = heading(without_semicolon_comment(line))?;
                return Ok(());
            }
            let (name, list) = (line.split_once(['=', ':']))
                .ok_or_else(|| InputError::word(line, "ACTION = BINDINGS, or [player N]"))?;
            let action = self.action(name.trim())?;
            if !mentioned.contains(&(player, action)) {
                mentioned.push((player, action));
                self.clear(player, action);
            }
            items(list)?.try_for_each(|item| self.add(player, action, item.parse::<Binding>()?))
        })?;
        Ok(self)
    }
}

/// The text of a bindings file, with a line for every action, bound or not.
impl<A: Action> fmt::Display for Bindings<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in 0..self.table.players().max(1) {
            writeln!(f, "{}[player {player}]", if player == 0 { "" } else { "\n" })?;
            for &action in A::ALL {
                write!(f, "{action:?} =")?;
                for (at, binding) in self.get(player, action).enumerate() {
                    write!(f, "{} {binding}", if at == 0 { "" } else { "," })?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

fn heading(line: &str) -> Result<usize, InputError> {
    let lower = line.to_lowercase();
    let inside = lower.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let number = (inside.and_then(|inside| inside.trim().strip_prefix("player")))
        .ok_or_else(|| InputError::word(line, "a heading such as [player 0]"))?;
    text_file::index(number.trim(), "a player", MAX_PLAYERS)
}

/// Splits at the commas that are outside brackets.
fn items(list: &str) -> Result<impl Iterator<Item = &str>, InputError> {
    // Whoever writes this means the key, and must not end up with no binding.
    if let mark @ ("," | ";") = list.trim() {
        return Err(InputError::word(mark, "a key's name, such as Comma or Semicolon"));
    }
    let mut in_brackets = false;
    let items = without_semicolon_comment(list).split(move |letter| {
        in_brackets = letter == '(' || in_brackets && letter != ')';
        letter == ',' && !in_brackets
    });
    let items = items.map(str::trim).filter(|item| !item.is_empty());
    Ok(items.map(|item| item.trim_matches(['"', '\''])))
}

/// People bring these from other INI files.
fn without_semicolon_comment(text: &str) -> &str {
    text.split_once(';').map_or(text, |(before, _)| before).trim()
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link to the file must stay a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temp_path = path.with_added_extension("saving");
    let written = {
        let mut file = File::create(&temp_path)?;
        file.write_all(text.as_bytes()).and_then(|()| file.sync_all())
    };
    written
        .and_then(|()| fs::rename(&temp_path, path))
        .inspect_err(|_| _ = fs::remove_file(&temp_path))
}
