//! Writes WAV files.

pub const WHOLE_NUMBERS: u16 = 1;
pub const FLOATS: u16 = 3;

/// The start of a file whose samples take `bytes`.
fn header(format: u16, bits: u16, channels: u16, rate: u32, bytes: u32) -> Vec<u8> {
    let frame = channels * bits / 8;
    let parts: [&[u8]; 11] = [
        b"RIFF",
        &(bytes + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &bytes.to_le_bytes(),
    ];
    parts.concat()
}

pub fn file(format: u16, bits: u16, channels: u16, rate: u32, samples: &[f32]) -> Vec<u8> {
    let width = usize::from(bits / 8);
    let encode = |&sample: &f32| match (format, bits) {
        (FLOATS, 32) => sample.to_le_bytes().to_vec(),
        (FLOATS, _) => f64::from(sample).to_le_bytes().to_vec(),
        (_, 8) => vec![(sample * 128.0 + 128.0) as u8],
        _ => ((sample * 2_147_483_648.0) as i32).to_le_bytes()[4 - width..].to_vec(),
    };
    let mut file = header(format, bits, channels, rate, (samples.len() * width) as u32);
    file.extend(samples.iter().flat_map(encode));
    file
}

/// A 16-bit mono file at 48 kHz.
pub fn plain(samples: &[f32]) -> Vec<u8> {
    file(WHOLE_NUMBERS, 16, 1, 48_000, samples)
}

/// The file as it would be if it were written to a pipe.
pub fn without_length(file: &[u8]) -> Vec<u8> {
    [&file[..4], &[0xff; 4], &file[8..40], &[0xff; 4], &file[44..]].concat()
}

/// Writes a long, silent stereo file, which on most disks takes no room.
pub fn write_silence(path: &std::path::Path, seconds: u32) {
    let bytes = seconds * 48_000 * 4;
    std::fs::write(path, header(WHOLE_NUMBERS, 16, 2, 48_000, bytes)).unwrap();
    let file = std::fs::File::options().write(true).open(path).unwrap();
    file.set_len(44 + u64::from(bytes)).unwrap();
}
