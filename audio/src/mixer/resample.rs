//! The mixer's inner loop.

use crate::sound::Frame;
use std::array;
use wide::f32x4;

/// One frame, as a 32.32 fixed-point position.
pub(super) const ONE: u64 = 1 << 32;

/// Frames that each point of the curve depends on: two before it and two after.
pub(super) const TAPS: usize = 4;

/// Adds frames from `window` to `sum`. The first lies `position` past `window[1]`, and each next
/// one `step` further. The gain starts at `gain` and grows by `slope` with each frame.
pub(super) fn add(
    window: &[Frame],
    mut position: u64,
    step: u64,
    gain: Frame,
    slope: Frame,
    sum: &mut [Frame],
) {
    // A vector holds two frames of output.
    let mut gain = pair(gain, [gain[0] + slope[0], gain[1] + slope[1]]);
    let slope = pair(slope, slope) * 2.0;
    let (pairs, odd) = sum.as_flattened_mut().as_chunks_mut::<4>();
    for out in pairs {
        *out =
            (f32x4::from_array(*out) + curve(window, position, position + step) * gain).to_array();
        position += 2 * step;
        gain += slope;
    }
    if let [left, right] = odd {
        let last = (curve(window, position, position) * gain).to_array();
        *left += last[0];
        *right += last[1];
    }
}

/// The Catmull-Rom curve at two positions. On a frame it is exactly that frame.
#[inline(always)]
fn curve(window: &[Frame], first: u64, second: u64) -> f32x4 {
    let taps = |position: u64| &window[(position / ONE) as usize..][..TAPS];
    let (early, late) = (taps(first), taps(second));
    let [before, from, to, after] = array::from_fn(|tap| pair(early[tap], late[tap]));
    let t = pair([first as u32 as f32; 2], [second as u32 as f32; 2]) * (1.0 / ONE as f32);

    let fall = from - to;
    let linear = (to - before) * 0.5;
    let bend = linear + fall;
    let cubic = bend + fall + (after - from) * 0.5;
    ((cubic * t - (bend + cubic)) * t + linear) * t + from
}

#[inline(always)]
fn pair(first: Frame, second: Frame) -> f32x4 {
    f32x4::from_array([first[0], first[1], second[0], second[1]])
}
