use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A number that the debugger gives a slider. A step reads it with
/// [`Services::tuned`](crate::Services::tuned), and each change is in the recording.
///
/// ```
/// # use bluetick_scene::{Tunable, prelude::*};
/// const JUMP: Tunable = Tunable::new("jump speed", 600.0, 200.0..=900.0);
///
/// assert_eq!(Step::default().tuned(JUMP), 600.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunable {
    name: &'static str,
    value: f32,
    range: [f32; 2],
}

impl Tunable {
    /// One that is `value` until it is tuned. The range is the slider's.
    ///
    /// # Panics
    /// If `value` is outside the range.
    #[track_caller]
    pub const fn new(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Self {
        let range = [*range.start(), *range.end()];
        assert!(range[0] <= value && value <= range[1], "a tunable's value must be in its range");
        Self { name, value, range }
    }

    /// What the debugger calls it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The value that it was declared with.
    pub const fn value(self) -> f32 {
        self.value
    }

    /// The slider's ends.
    pub const fn range(self) -> RangeInclusive<f32> {
        self.range[0]..=self.range[1]
    }
}

/// A new value for a tunable. It holds only while that is declared as it was, so a number that is
/// changed in the source wins. Its layout is part of the recording format.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub name: String,
    declared: f32,
    pub value: f32,
}

impl Tuning {
    pub fn new(tunable: Tunable, value: f32) -> Self {
        Self { name: tunable.name.into(), declared: tunable.value, value }
    }

    pub fn is_of(&self, tunable: Tunable) -> bool {
        self.name == tunable.name && self.declared == tunable.value
    }

    /// Puts it in a list, in the place of any of the same name.
    pub fn put_in(self, list: &mut Vec<Self>) {
        list.retain(|other| other.name != self.name);
        list.push(self);
    }
}
