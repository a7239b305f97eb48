//! Names the format of a file that cannot be played.

use super::id3;
use file_format::{FileFormat, Kind};
use std::io::Read;
use symphonia::core::io::MediaSource;

const HEAD_BYTES: u64 = 4096;

/// Those that `file_format` does not know.
const SIGNATURES: [(&[u8], &str); 4] =
    [(b"caff", "CAF"), (b"RF64", "RF64"), (b"riff\x2e\x91\xcf\x11", "Wave64"), (b"TTA1", "TTA")];

/// The name of the file's format, if that holds sound and is not one that is played.
pub(super) fn other_format(mut file: Box<dyn MediaSource>) -> Option<String> {
    id3::skip(&mut *file).ok()?;
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    if let Some((_, name)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return Some((*name).into());
    }
    let format = FileFormat::from_bytes(&head);
    let name = match format {
        FileFormat::WaveformAudio
        | FileFormat::OggVorbis
        | FileFormat::OggFlac
        | FileFormat::FreeLosslessAudioCodec
        | FileFormat::Mpeg12AudioLayer3 => return None,
        FileFormat::AdvancedSystemsFormat => "WMA or WMV",
        FileFormat::ExtensibleBinaryMetaLanguage => "WebM or Matroska",
        FileFormat::Mpeg4Part14 => "MP4",
        FileFormat::Wavpack => "WavPack",
        _ if matches!(format.kind(), Kind::Audio | Kind::Video) => {
            format.short_name().unwrap_or(format.name())
        }
        _ => return None,
    };
    Some(name.into())
}
