use crate::ClockError;
use std::{fmt, time::Duration};

pub(crate) const NANOS: u64 = 1_000_000_000;

/// How often steps come. The step length is kept as an exact fraction of a second, because 1/60
/// is no whole number of nanoseconds.
///
/// ```
/// # use bluetick_clock::Rate;
/// # use std::time::Duration;
/// assert_eq!(Rate::from_step(Duration::from_millis(10))?, Rate::per_second(100)?);
/// assert_eq!(Rate::default().ticks_in(0.5), 30);
/// # Ok::<(), bluetick_clock::ClockError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rate {
    /// In lowest terms, so that equal rates compare equal.
    seconds: u32,
    steps: u32,
}

impl Rate {
    /// This many steps a second, from 1 to 10,000.
    pub fn per_second(steps: u32) -> Result<Self, ClockError> {
        match steps {
            1..=10_000 => Ok(Self { seconds: 1, steps }),
            _ => Err(ClockError::Rate(steps)),
        }
    }

    /// Steps of this length, from 0.1 ms to 1 s.
    pub fn from_step(step: Duration) -> Result<Self, ClockError> {
        if !(Duration::from_micros(100)..=Duration::from_secs(1)).contains(&step) {
            return Err(ClockError::Step(step));
        }
        let nanos = step.as_nanos() as u64;
        let common = greatest_common_divisor(nanos, NANOS);
        Ok(Self { seconds: (nanos / common) as u32, steps: (NANOS / common) as u32 })
    }

    /// The rate whose [`fraction`](Self::fraction) this is, if there is one.
    pub fn from_fraction(numerator: u64, denominator: u64) -> Option<Self> {
        let whole = u32::try_from(denominator).ok().and_then(|n| Self::per_second(n).ok());
        let nanos = numerator.checked_mul(NANOS)?.checked_div(denominator)?;
        let by_length = Self::from_step(Duration::from_nanos(nanos)).ok();
        whole.into_iter().chain(by_length).find(|rate| rate.fraction() == (numerator, denominator))
    }

    /// The step length in seconds, as a numerator and a denominator in lowest terms.
    pub fn fraction(self) -> (u64, u64) {
        (self.seconds.into(), self.steps.into())
    }

    /// The step length in seconds.
    pub fn dt(self) -> f32 {
        self.seconds_in(1) as f32
    }

    /// The seconds that this many steps take.
    pub fn seconds_in(self, ticks: u64) -> f64 {
        (u128::from(ticks) * u128::from(self.seconds)) as f64 / f64::from(self.steps)
    }

    /// The time that this many steps take, rounded down to a nanosecond.
    pub fn duration_of(self, ticks: u64) -> Duration {
        let nanos = u128::from(ticks) * u128::from(self.seconds) * u128::from(NANOS);
        Duration::from_nanos_u128(nanos / u128::from(self.steps))
    }

    /// The whole number of steps nearest to this many seconds; 0 for a negative time or NaN.
    pub fn ticks_in(self, seconds: f32) -> u32 {
        (f64::from(seconds) * f64::from(self.steps) / f64::from(self.seconds)).round() as u32
    }
}

/// 60 steps a second.
impl Default for Rate {
    fn default() -> Self {
        Self { seconds: 1, steps: 60 }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            1 => write!(f, "{} steps a second", self.steps),
            _ => write!(f, "a step every {:?}", self.duration_of(1)),
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
