//! Chooses the size of the device's buffer, which is most of the latency.

use super::MAX_REQUESTED;
use cpal::{BufferSize, SupportedBufferSize};
use std::{error::Error, time::Duration};

/// The longest buffer that a device may choose for itself.
const MAX_GRANTED: Duration = Duration::from_millis(250);

/// Calls `start` with the wanted size, the nearest in the stated range and the device's default,
/// until one gives a stream. `granted` tells a stream's true size in frames, if that is known.
///
/// The stated range is only a hint. WASAPI states that of hardware offload, which cpal does not
/// use, and some devices refuse sizes within theirs.
pub(super) fn negotiate<S>(
    wanted: Duration,
    rate: u32,
    stated: SupportedBufferSize,
    mut start: impl FnMut(BufferSize) -> Result<S, Box<dyn Error>>,
    granted: impl Fn(&S) -> Option<u32>,
) -> Result<S, Box<dyn Error>> {
    let frames = |time: Duration| (time.as_secs_f64() * f64::from(rate)) as u32;
    let wanted = frames(wanted);
    let nearest = match stated {
        SupportedBufferSize::Range { min, max } => wanted.min(max).max(min),
        SupportedBufferSize::Unknown => wanted,
    };
    let mut start = |size| {
        let stream = start(size)?;
        match granted(&stream).filter(|&size| size > frames(MAX_GRANTED)) {
            Some(size) => Err(format!("the device's buffer of {size} frames is too long").into()),
            None => Ok(stream),
        }
    };
    let mut result = start(BufferSize::Fixed(wanted));
    if nearest != wanted && nearest <= frames(MAX_REQUESTED) {
        result = result.or_else(|_| start(BufferSize::Fixed(nearest)));
    }
    result.or_else(|_| start(BufferSize::Default))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ops::RangeInclusive;

    /// The frames granted for 20 ms at 48 kHz, by a device that states one range and takes another.
    fn granted(
        stated: Option<(u32, u32)>,
        takes: RangeInclusive<u32>,
        default: u32,
    ) -> Result<u32, String> {
        let stated = stated.map_or(SupportedBufferSize::Unknown, |(min, max)| {
            SupportedBufferSize::Range { min, max }
        });
        let start = |size| match size {
            BufferSize::Fixed(size) if takes.contains(&size) => Ok(size),
            BufferSize::Fixed(_) => Err("refused".into()),
            BufferSize::Default => Ok(default),
        };
        negotiate(Duration::from_millis(20), 48_000, stated, start, |&size| Some(size))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_device_that_takes_any_size_gets_the_wanted_one_whatever_it_states() {
        for stated in [Some((48_000, 96_000)), Some((480, 480)), Some((9, 0)), None] {
            assert_eq!(granted(stated, 1..=u32::MAX, 96_000), Ok(960), "{stated:?}");
        }
    }

    #[test]
    fn a_device_that_keeps_to_its_range_gets_the_nearest_size() {
        assert_eq!(granted(Some((1024, 8192)), 1024..=8192, 8192), Ok(1024));
        assert_eq!(granted(Some((64, 512)), 64..=512, 64), Ok(512));
    }

    #[test]
    fn a_device_is_left_to_choose_if_its_range_is_false_or_too_long() {
        assert_eq!(granted(Some((64, 8192)), 0..=0, 1024), Ok(1024));
        assert_eq!(granted(Some((4801, 96_000)), 4801..=96_000, 480), Ok(480));
    }

    #[test]
    fn a_device_that_insists_on_over_250_ms_is_not_used() {
        assert_eq!(granted(Some((12_000, 12_000)), 12_000..=12_000, 12_000), Ok(12_000));
        let error = granted(Some((12_001, 96_000)), 12_001..=96_000, 12_001).unwrap_err();
        assert_eq!(error, "the device's buffer of 12001 frames is too long");
    }
}
