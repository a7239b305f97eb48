//! Why a task stopped, and the exit status that says so.

use std::fmt::Display;
use std::process::{ExitCode, ExitStatus};

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The command line is wrong: status 2.
    Usage(String),
    /// Status 1.
    Failed(String),
    /// A program has spoken for itself, and its status becomes ours.
    PassedOn(u8),
}

impl Failure {
    /// Makes the status of a program ours, unless it succeeded.
    pub fn pass_on(status: ExitStatus) -> Result {
        match status.code().map(u8::try_from) {
            Some(Ok(0)) => Ok(()),
            Some(Ok(code)) => Err(Self::PassedOn(code)),
            _ => fail(format!("the program was ended ({status})")),
        }
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::PassedOn(status) => return status.into(),
            Self::Failed(message) => (1, message),
            Self::Usage(message) => (2, message),
        };
        eprintln!("error: {message}");
        status.into()
    }
}

pub fn fail<T>(message: impl Into<String>) -> Result<T> {
    Err(Failure::Failed(message.into()))
}

pub fn misuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Failure::Usage(message.into()))
}

/// Says what was being attempted when an error arose.
pub trait Context<T> {
    fn cannot(self, what: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn cannot(self, what: impl Display) -> Result<T> {
        self.or_else(|error| fail(format!("cannot {what}: {error}")))
    }
}
