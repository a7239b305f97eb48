/// A request to shake a pad. It replaces whatever that pad was playing, so a strength of 0 stops it.
///
/// ```
/// use bluetick_input::Rumble;
///
/// let hit = Rumble::new(1, 0.8, 0.25);
/// let buzz = Rumble::new(1, 0.0, 0.1).with_weak(1.0);
/// assert_eq!((hit.strong(), buzz.strong(), buzz.weak()), (0.8, 0.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    slot: usize,
    strong: f32,
    weak: f32,
    seconds: f32,
}

impl Rumble {
    /// Runs both motors of the pad in `slot` at `strength` (0 to 1) for `seconds` of real time (at
    /// most 60). Values outside those ranges are brought into them, and NaN is 0.
    pub fn new(slot: usize, strength: f32, seconds: f32) -> Self {
        let strength = up_to(1.0, strength);
        Self { slot, strong: strength, weak: strength, seconds: up_to(60.0, seconds) }
    }

    /// Gives the light, fast motor a strength of its own.
    #[must_use]
    pub fn with_weak(self, strength: f32) -> Self {
        Self { weak: up_to(1.0, strength), ..self }
    }

    /// The pad's slot.
    pub fn slot(&self) -> usize {
        self.slot
    }

    /// The strength of the heavy, slow motor.
    pub fn strong(&self) -> f32 {
        self.strong
    }

    /// The strength of the light, fast motor.
    pub fn weak(&self) -> f32 {
        self.weak
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }
}

fn up_to(limit: f32, value: f32) -> f32 {
    if value > 0.0 { value.min(limit) } else { 0.0 }
}
