use std::io;
use std::path::{Path, PathBuf};

/// Why a name, a set of bindings or a script was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A word is missing, or is not one that can stand where it does.
    #[error("expected {expected}, found {}", quoted(word))]
    #[non_exhaustive]
    Word {
        /// The word, cut short if it is long; empty if the text ended first.
        word: String,
        /// What could have stood there.
        expected: String,
    },
    /// A stated limit was passed.
    #[error("more than {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there can be.
        limit: usize,
    },
    /// One line of a text is wrong.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<InputError>,
    },
    /// A file could not be loaded or saved.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<InputError>,
    },
    /// The operating system refused to read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl InputError {
    pub(crate) fn word(word: &str, expected: impl Into<String>) -> Self {
        Self::Word { word: word.chars().take(40).collect(), expected: expected.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self::Line { line, cause: Box::new(self) }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::File { path: path.to_owned(), cause: Box::new(self) }
    }
}

fn quoted(word: &str) -> String {
    if word.is_empty() { "nothing".to_owned() } else { format!("{word:?}") }
}
