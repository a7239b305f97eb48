//! All that touches cpal.

use super::watcher::{Opened, Signals};
use crate::Mixer;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{thread, time::Duration};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Starts a mixer on the default device.
pub(super) fn open(buffer: Duration) -> Result<Opened<cpal::Stream>> {
    suppress_alsa_errors();
    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let default = device.default_output_config()?;
    let start = |buffer_size| {
        let config = StreamConfig { buffer_size, ..default.config() };
        start(&device, config, default.sample_format())
    };
    match *default.buffer_size() {
        SupportedBufferSize::Range { min, max } => {
            let frames = (buffer.as_secs_f64() * f64::from(default.sample_rate())) as u32;
            // Some devices refuse sizes within the range that they state.
            start(BufferSize::Fixed(frames.min(max).max(min)))
                .or_else(|_| start(BufferSize::Default))
        }
        SupportedBufferSize::Unknown => start(BufferSize::Default),
    }
}

fn start(
    device: &cpal::Device,
    config: StreamConfig,
    format: SampleFormat,
) -> Result<Opened<cpal::Stream>> {
    let fill = filler(format).ok_or_else(|| format!("the device takes only {format} samples"))?;
    let (mut mixer, link) = Mixer::with_link(config.sample_rate, config.channels)?;
    let mut scratch = vec![0.0; 512 * usize::from(config.channels)];
    let signals = Arc::<Signals>::default();
    let (for_data, for_errors) = (signals.clone(), signals.clone());

    let on_data = move |data: &mut cpal::Data, _: &_| {
        for_data.callbacks.fetch_add(1, Relaxed);
        for_data.errors_in_a_row.store(0, Relaxed);
        mixer.take_commands();
        if for_data.closing.load(Relaxed) {
            mixer.stop_all();
        }
        fill(&mut mixer, &mut scratch, data);
    };
    let on_error = move |_| {
        // When the device is gone, cpal reports it again as fast as it can.
        if for_errors.errors_in_a_row.fetch_add(1, Relaxed) > 16 {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let stream = device.build_output_stream_raw(config, format, on_data, on_error, None)?;
    stream.play()?;
    Ok(Opened { stream, link, signals })
}

fn filler(format: SampleFormat) -> Option<fn(&mut Mixer, &mut [f32], &mut cpal::Data)> {
    Some(match format {
        SampleFormat::I8 => fill::<i8>,
        SampleFormat::I16 => fill::<i16>,
        SampleFormat::I24 => fill::<cpal::I24>,
        SampleFormat::I32 => fill::<i32>,
        SampleFormat::I64 => fill::<i64>,
        SampleFormat::U8 => fill::<u8>,
        SampleFormat::U16 => fill::<u16>,
        SampleFormat::U24 => fill::<cpal::U24>,
        SampleFormat::U32 => fill::<u32>,
        SampleFormat::U64 => fill::<u64>,
        SampleFormat::F32 => fill::<f32>,
        SampleFormat::F64 => fill::<f64>,
        _ => return None,
    })
}

fn fill<T: SizedSample + FromSample<f32>>(
    mixer: &mut Mixer,
    scratch: &mut [f32],
    data: &mut cpal::Data,
) {
    for block in data.as_slice_mut::<T>().unwrap_or_default().chunks_mut(scratch.len()) {
        let mixed = &mut scratch[..block.len()];
        mixer.mix(mixed, false);
        block.iter_mut().zip(mixed).for_each(|(out, sample)| *out = convert(*sample));
    }
}

fn convert<T: FromSample<f32>>(sample: f32) -> T {
    // Whole-number formats stop just short of 1, and at 1 the 24-bit ones would wrap.
    T::from_sample_(sample.min(1.0 - f32::EPSILON))
}

/// libasound prints several lines for each attempt on a missing device. This sends the calling
/// thread's to a fresh buffer instead.
fn suppress_alsa_errors() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[cfg(test)]
mod tests {
    use super::convert;

    #[test]
    fn full_scale_does_not_wrap_in_any_format() {
        let levels = [-1.0, 0.0, 1.0];
        assert_eq!(levels.map(convert::<u8>), [0, 128, 255]);
        assert_eq!(levels.map(convert::<i16>), [i16::MIN, 0, i16::MAX]);
        assert_eq!(levels.map(convert::<i32>), [i32::MIN, 0, i32::MAX - 255]);
        assert_eq!(levels.map(|x| convert::<cpal::I24>(x).inner()), [-0x80_0000, 0, 0x7f_ffff]);
        assert_eq!(levels.map(|x| convert::<cpal::U24>(x).inner()), [0, 0x80_0000, 0xff_ffff]);
    }
}
