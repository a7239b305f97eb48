//! Sound files, through symphonia.

mod flac;
mod id3;
mod identify;
mod pump;
mod reader;
mod stream;
mod vorbis;

#[cfg(target_family = "wasm")]
pub(crate) use pump::fill_queues;
pub(crate) use stream::Stream;

use crate::AudioError;
use crate::bank::{Clip, Samples, check_length};
use crate::format1::Rules;
use crate::looping::Loop;
use bluetick_files::{AssetFile, FileReader};
use reader::Reader;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use symphonia::core::errors::Error;
use symphonia::core::io::MediaSource;

/// A sound file that can be opened any number of times.
#[derive(Clone)]
pub(crate) struct Encoded {
    /// What errors call it.
    name: String,
    place: Place,
    rules: Rules,
    /// The mixer reaches the decoders only through this, so a game that opens no file links none.
    pub start_stream: fn(&Self, u32, u64, Option<Loop>) -> Stream,
}

#[derive(Clone)]
enum Place {
    File(AssetFile),
    Memory(Bytes),
}

#[derive(Clone)]
struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

struct OpenFile(FileReader);

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl MediaSource for OpenFile {
    fn is_seekable(&self) -> bool {
        self.0.size().is_some()
    }

    fn byte_len(&self) -> Option<u64> {
        self.0.size()
    }
}

impl Encoded {
    pub fn file(file: AssetFile, rules: Rules) -> Self {
        Self::new(file.path().display().to_string(), Place::File(file), rules)
    }

    pub fn bytes(name: &str, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, rules: Rules) -> Self {
        Self::new(name.into(), Place::Memory(Bytes(bytes)), rules)
    }

    fn new(name: String, place: Place, rules: Rules) -> Self {
        Self { name, place, rules, start_stream: Stream::start }
    }

    pub fn load(self) -> Result<Clip, AudioError> {
        self.read(|mut reader| {
            let rate = reader.rate();
            check_length(&self.name, rate, reader.stated_frames().unwrap_or(0))?;
            let mut frames = Vec::new();
            while reader.decode_into(&mut frames)? {
                check_length(&self.name, rate, frames.len() as u64)?;
            }
            reader.check_whole(frames.len() as u64)?;
            Clip::whole(&self.name, rate, frames.into())
        })
    }

    pub fn stream(self) -> Result<Clip, AudioError> {
        // Steps need the true length, and not every header has it. Going through the packets
        // without decoding them is quick, and finds most damage too.
        self.read(|mut reader| {
            let frames = reader.count_frames()?;
            reader.check_whole(frames)?;
            Clip::new(&self.name, reader.rate(), frames, Samples::Streamed(self.clone()))
        })
    }

    /// symphonia's sums overflow on some damaged headers, which in a debug build is a panic.
    fn read(
        &self,
        read: impl FnOnce(Reader) -> Result<Clip, AudioError>,
    ) -> Result<Clip, AudioError> {
        let file = self.open()?;
        let can_reopen = file.is_seekable();
        catch_unwind(AssertUnwindSafe(|| read(Reader::new(self, file)?)))
            .unwrap_or_else(|_| Err(self.damaged("the decoder failed on it")))
            .map_err(|error| if can_reopen { self.name_format(error) } else { error })
    }

    /// symphonia searches a file for anything that it knows, so one of another format can fail in
    /// any way.
    fn name_format(&self, error: AudioError) -> AudioError {
        if !self.rules.names_other_formats() {
            return error;
        }
        match (self.open().ok().and_then(identify::other_format), error) {
            (_, error @ (AudioError::Read { .. } | AudioError::TooLong { .. })) => error,
            (Some(format), _) => self.unsupported(format!("its format is {format}")),
            (None, AudioError::Unsupported { cause, .. }) if cause == "unsupported wave format" => {
                self.unsupported("it is a WAV in a codec other than PCM or ADPCM")
            }
            (None, error) => error,
        }
    }

    fn open(&self) -> Result<Box<dyn MediaSource>, AudioError> {
        Ok(match &self.place {
            Place::File(file) => {
                Box::new(OpenFile(file.open().map_err(|why| self.unreadable(why))?))
            }
            Place::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }

    fn explain(&self, error: Error) -> AudioError {
        match error {
            Error::IoError(cause) if cause.raw_os_error().is_some() => self.unreadable(cause),
            Error::IoError(_) => self.damaged("it is cut short"),
            Error::Unsupported(cause) | Error::LimitError(cause) => self.unsupported(plain(cause)),
            Error::ResetRequired => self.joined(),
            Error::DecodeError(cause) => self.damaged(plain(cause)),
            other => self.damaged(other.to_string()),
        }
    }

    fn joined(&self) -> AudioError {
        self.unsupported("it is several sounds joined end to end")
    }

    fn unreadable(&self, cause: io::Error) -> AudioError {
        AudioError::Read { path: self.name.clone().into(), cause }
    }

    fn damaged(&self, cause: impl Into<String>) -> AudioError {
        AudioError::Damaged { name: self.name.clone(), cause: cause.into() }
    }

    fn unsupported(&self, cause: impl Into<String>) -> AudioError {
        AudioError::Unsupported { name: self.name.clone(), cause: cause.into() }
    }
}

/// Drops the name of symphonia's module from the front of its message.
fn plain(message: &str) -> &str {
    message.split_once(": ").map_or(message, |(_, rest)| rest)
}
