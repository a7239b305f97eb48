use crate::ReplayError;
use crate::error::within;

const MAX_BYTES: usize = 1 << 20;

/// What a game needs in order to start as it did when it was recorded. At most 1 MiB in all.
///
/// ```
/// use bluetick_replay::Header;
///
/// let header = Header::new("pong", "1.2.0").with_seed(7).with_step_length(1, 120);
/// assert_eq!(header.step_length(), (1, 120));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    game: String,
    game_version: String,
    seed: u64,
    step_length: (u64, u64),
    extra: Vec<u8>,
    engine_version: Option<String>,
}

impl Header {
    /// A header with seed 0, steps of a sixtieth of a second and no extra bytes.
    pub fn new(game: impl Into<String>, game_version: impl Into<String>) -> Self {
        let (game, game_version) = (game.into(), game_version.into());
        Self {
            game,
            game_version,
            seed: 0,
            step_length: (1, 60),
            extra: Vec::new(),
            engine_version: None,
        }
    }

    /// Sets the seed of the game's generator.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the length of a step to `numerator / denominator` seconds.
    ///
    /// # Panics
    /// If either is 0.
    #[must_use]
    pub fn with_step_length(self, numerator: u64, denominator: u64) -> Self {
        assert!(numerator > 0 && denominator > 0, "both parts of a step's length must be above 0");
        Self { step_length: (numerator, denominator), ..self }
    }

    /// Sets bytes that mean something only to the caller.
    #[must_use]
    pub fn with_extra(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { extra: bytes.into(), ..self }
    }

    /// Sets the version of the engine that records, which makes the recording one of format 2.
    #[must_use]
    pub fn with_engine_version(self, version: impl Into<String>) -> Self {
        Self { engine_version: Some(version.into()), ..self }
    }

    /// The version of the format: 2 with an [engine's version](Self::with_engine_version), and
    /// otherwise 1.
    pub fn format(&self) -> u32 {
        if self.engine_version.is_some() { 2 } else { 1 }
    }

    /// The version of the engine that recorded. Format 1 does not say.
    pub fn engine_version(&self) -> Option<&str> {
        self.engine_version.as_deref()
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The game's version.
    pub fn game_version(&self) -> &str {
        &self.game_version
    }

    /// The seed of the game's generator.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The length of a step in seconds, as a numerator and a denominator, neither of them 0.
    pub fn step_length(&self) -> (u64, u64) {
        self.step_length
    }

    /// The caller's own bytes.
    pub fn extra(&self) -> &[u8] {
        &self.extra
    }

    pub(crate) fn encode(&self) -> Result<Vec<u8>, ReplayError> {
        let mut bytes = Vec::new();
        let fields = (&self.game, &self.game_version, self.seed, self.step_length, &self.extra);
        crate::item::append(&mut bytes, &fields);
        self.engine_version.iter().for_each(|version| crate::item::append(&mut bytes, version));
        within(bytes.len(), MAX_BYTES, "bytes in its header")?;
        Ok(bytes)
    }

    pub(crate) fn decode(bytes: &[u8], format: u32) -> Option<Self> {
        let ((game, game_version, seed, step_length, extra), rest) =
            postcard::take_from_bytes(bytes).ok()?;
        let (engine_version, rest) = match format {
            1 => (None, rest),
            _ => {
                postcard::take_from_bytes(rest).map(|(version, rest)| (Some(version), rest)).ok()?
            }
        };
        let header = Self { game, game_version, seed, step_length, extra, engine_version };
        let has_length = step_length.0 > 0 && step_length.1 > 0;
        (has_length && rest.is_empty() && bytes.len() <= MAX_BYTES).then_some(header)
    }
}
