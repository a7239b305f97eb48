use std::fmt;

/// The result of a state's hook.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Any failure of a game. `?` turns every standard error into one, and one that a state returns
/// ends the program with its message.
///
/// ```
/// # use bluetick::prelude::*;
/// fn level(text: &str) -> Result<u32> {
///     match text.parse()? {
///         0 => Err(Error::new("levels count from 1")),
///         level => Ok(level),
///     }
/// }
/// assert_eq!(level("0").unwrap_err().to_string(), "levels count from 1");
/// ```
pub struct Error {
    cause: Cause,
    /// What was being done, such as the file being read.
    context: Option<String>,
    usage: bool,
}

impl Error {
    /// An error from a message, or from any other error.
    pub fn new(cause: impl Into<Cause>) -> Self {
        Self { cause: cause.into(), context: None, usage: false }
    }

    /// A mistake on the command line, which ends the program with status 2 in place of 1.
    pub fn usage(cause: impl Into<Cause>) -> Self {
        Self { usage: true, ..Self::new(cause) }
    }

    /// Puts `context` and a colon before the message, to say what failed.
    #[must_use]
    pub fn context(self, context: impl fmt::Display) -> Self {
        let context = match self.context {
            Some(inner) => format!("{context}: {inner}"),
            None => context.to_string(),
        };
        Self { context: Some(context), ..self }
    }

    /// Whether it is a mistake on the command line.
    pub fn is_usage(&self) -> bool {
        self.usage
    }

    /// The error that this was made from, if it is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.cause.downcast_ref()
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(cause: E) -> Self {
        Self::new(cause)
    }
}

impl From<Error> for Cause {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut message = self.cause.to_string();
        // Some errors quote their source and some do not.
        for source in std::iter::successors(self.cause.source(), |error| error.source()) {
            if !message.contains(&source.to_string()) {
                message = format!("{message}: {source}");
            }
        }
        match &self.context {
            Some(context) => write!(f, "{context}: {message}"),
            None => f.write_str(&message),
        }
    }
}

/// The same as `Display`, since this is what `main` and a test print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// For `map_err`: says what could not be done to which file.
pub(crate) fn cannot<'a, E: Into<Error>>(
    verb: &'a str,
    path: &'a std::path::Path,
) -> impl Fn(E) -> Error + 'a {
    move |error| error.into().context(format_args!("cannot {verb} {}", path.display()))
}
