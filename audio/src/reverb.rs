use std::time::Duration;

/// The sound of a room, for [`Audio::set_reverb`](crate::Audio::set_reverb).
///
/// ```
/// use bluetick_audio::{Audio, Bus, Reverb};
/// use std::time::Duration;
///
/// Audio::new().set_reverb(Bus::EFFECTS, Reverb::new(Duration::from_secs(3)).level(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Reverb {
    pub(crate) seconds: f32,
    pub(crate) level: f32,
    pub(crate) damping: f32,
}

impl Reverb {
    /// A small room.
    pub const ROOM: Self = Self::new(Duration::from_millis(600));
    /// A large hall.
    pub const HALL: Self = Self::new(Duration::from_secs(2));
    /// A cave of bare stone.
    pub const CAVE: Self = Self::new(Duration::from_secs(4)).level(0.45).damping(0.2);

    /// One in which a sound takes this long to fall by 60 dB, from 0.1 to 20 seconds.
    pub const fn new(decay: Duration) -> Self {
        Self { seconds: decay.as_secs_f32().clamp(0.1, 20.0), level: 0.3, damping: 0.4 }
    }

    /// How much of it is added to the plain sound, from 0 to 1. It starts as 0.3.
    pub const fn level(self, level: f32) -> Self {
        Self { level: share(level), ..self }
    }

    /// How much sooner its high notes die, from 0 to 1. It starts as 0.4.
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping: share(damping), ..self }
    }
}

const fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}
