//! A d-pad that is wired as two axes.
//!
//! Its mapping gives each direction half of an axis, as in `dpleft:-a0,dpright:+a0`. gilrs drops the
//! signs, and reports the whole axis as the travel of whichever direction was named last.

use crate::PadButton::{self, Down, Left, Right, Up};

/// The directions at the low and the high end of each axis.
const AXES: [[PadButton; 2]; 2] = [[Left, Right], [Up, Down]];

/// If the travel of `button`, from 0 to 1, is really an axis of the d-pad, gives whether the
/// direction at each end is down. That is so when only one end of each axis `is_mapped`.
pub(super) fn split_axis(
    button: PadButton,
    travel: f32,
    is_mapped: impl Fn(PadButton) -> bool,
) -> Option<[(PadButton, bool); 2]> {
    let [low, high] = AXES.into_iter().find(|ends| ends.contains(&button))?;
    let is_axis = AXES.into_iter().all(|[low, high]| is_mapped(low) != is_mapped(high));
    is_axis.then_some([(low, travel < 0.25), (high, travel > 0.75)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_of_an_axis_is_a_direction_whichever_of_them_gilrs_kept() {
        for kept in [[Right, Up], [Right, Down], [Left, Up]] {
            let split =
                |axis: usize, travel| split_axis(kept[axis], travel, |it| kept.contains(&it));
            assert_eq!(split(0, 0.0), Some([(Left, true), (Right, false)]));
            assert_eq!(split(0, 128.0 / 255.0), Some([(Left, false), (Right, false)]));
            assert_eq!(split(1, 0.0), Some([(Up, true), (Down, false)]));
            assert_eq!(split(1, 1.0), Some([(Up, false), (Down, true)]));
        }
    }

    #[test]
    fn buttons_and_hats_are_left_alone() {
        for mapped in [&[Left, Right, Up, Down][..], &[Left, Right, Down], &[]] {
            assert_eq!(split_axis(Down, 0.0, |it| mapped.contains(&it)), None);
        }
        assert_eq!(split_axis(PadButton::South, 0.0, |it| [Right, Up].contains(&it)), None);
    }
}
