//! Opens a device through cpal.

use super::buffer::negotiate;
use super::enumerator::EnumeratorThread;
use super::watcher::{Opened, Signals};
use crate::Mixer;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{thread, time::Duration};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Starts a mixer on the default device.
pub(super) fn open(buffer: Duration) -> Result<Opened<cpal::Stream>> {
    static ENUMERATOR: EnumeratorThread = EnumeratorThread::new();
    if cfg!(windows) {
        ENUMERATOR.start(|| _ = cpal::default_host().default_output_device())?;
    }
    suppress_alsa_errors();
    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let default = device.default_output_config()?;
    let start = |buffer_size| {
        let config = StreamConfig { buffer_size, ..default.config() };
        start(&device, config, default.sample_format())
    };
    let granted = |opened: &Opened<cpal::Stream>| opened.stream.buffer_size().ok();
    negotiate(buffer, default.sample_rate(), *default.buffer_size(), start, granted)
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
    let on_error = move |error| report(&for_errors, &error);
    let stream = device.build_output_stream_raw(config, format, on_data, on_error, None)?;
    stream.play()?;
    Ok(Opened { stream, link, signals })
}

fn report(signals: &Signals, error: &cpal::Error) {
    // This is how WASAPI tells of a new default device, while it goes on playing to the old one.
    if error.kind() == ErrorKind::StreamInvalidated {
        signals.invalidated.store(true, Relaxed);
    }
    // When the device is gone, cpal reports it again as fast as it can.
    if signals.errors_in_a_row.fetch_add(1, Relaxed) > 16 {
        thread::sleep(Duration::from_millis(1));
    }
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
    use super::*;
    use crate::output::{Flags, watcher};
    use bluetick_rigs::wait_for_some;
    use std::sync::mpsc;

    #[test]
    fn only_an_invalidated_stream_asks_to_be_reopened() {
        // CoreAudio follows the default device by itself, and then reports `DeviceChanged`.
        let kinds = [
            ErrorKind::StreamInvalidated,
            ErrorKind::DeviceChanged,
            ErrorKind::Xrun,
            ErrorKind::BackendError,
        ];
        let reopens = kinds.map(|kind| {
            let signals = Signals::default();
            report(&signals, &kind.into());
            signals.invalidated.into_inner()
        });
        assert_eq!(reopens, [true, false, false, false]);
    }

    #[test]
    fn sound_moves_to_each_new_default_device_though_the_old_one_plays_on() {
        let ((send_signals, opened), (send_link, links)) = (mpsc::channel(), mpsc::channel());
        let open = move || {
            let signals = Arc::<Signals>::default();
            send_signals.send(signals.clone())?;
            Ok(Opened { stream: (), link: Mixer::with_link(8000, 1)?.1, signals })
        };
        let flags = Arc::<Flags>::default();
        watcher::start(open, send_link, flags.clone());

        let mut device = opened.recv().unwrap();
        for _ in 0..12 {
            let play = || {
                device.callbacks.fetch_add(1, Relaxed);
                device.errors_in_a_row.store(0, Relaxed);
            };
            wait_for_some("the game to be connected", || {
                play();
                links.try_recv().ok()
            });
            report(&device, &ErrorKind::StreamInvalidated.into());
            let next = wait_for_some("the new default to be opened", || {
                play();
                opened.try_recv().ok()
            });
            assert!(device.closing.load(Relaxed));
            device = next;
        }
        flags.closed.store(true, Relaxed);
    }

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
