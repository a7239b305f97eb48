//! Tweens, and sequences of them. They are plain values that count ticks, so they save, replay and
//! roll back with whatever holds them, and give the same bits on every platform.
//!
//! ```
//! use bluetick_scene::motion::{Ease, Tween};
//!
//! let mut door = Tween::new(0.0, 64.0, 4).ease(Ease::InQuad);
//! assert_eq!([(); 5].map(|()| door.tick()), [4.0, 16.0, 36.0, 64.0, 64.0]);
//! ```

mod ease;
mod lerp;
mod sequence;
mod tween;

pub use ease::Ease;
pub use lerp::Lerp;
pub use sequence::Sequence;
pub use tween::Tween;
