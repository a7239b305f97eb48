use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::{self, Path, PathBuf};

use crate::pack::{Contents, mounted};
use crate::{FileError, MAX_DATA_BYTES};

/// A file that has been found, and can be read any number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetFile {
    name: String,
    path: PathBuf,
    /// A stream is opened again when it plays, perhaps from another working directory.
    absolute: PathBuf,
}

impl AssetFile {
    pub(crate) fn new(name: String, path: PathBuf) -> Self {
        // Only a path that cannot be opened either has no absolute form.
        let absolute = path::absolute(&path).unwrap_or_else(|_| path.clone());
        Self { name, path, absolute }
    }

    /// The file at exactly this path, which is also its name.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self::new(path.as_ref().to_string_lossy().into(), path.as_ref().into())
    }

    /// Its [name](crate::normalize) in its source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is, for messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens it, to be read a part at a time.
    pub fn open(&self) -> io::Result<FileReader> {
        if let Some(contents) = mounted(&self.path) {
            let size = Some(contents.as_ref().len() as u64);
            return Ok(FileReader { file: Open::Mounted(Cursor::new(contents)), size });
        }
        let file = File::open(&self.absolute).map_err(absent_in_a_page)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(FileReader {
            file: Open::OnDisk(file),
            size: metadata.is_file().then_some(metadata.len()),
        })
    }

    /// All its bytes.
    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        let bytes = match mounted(&self.path) {
            Some(contents) => Ok(contents.as_ref().to_vec()),
            None => fs::read(&self.absolute).map_err(absent_in_a_page),
        };
        bytes.map_err(|cause| self.unreadable(cause))
    }

    /// All its bytes, unless there are more than [`MAX_DATA_BYTES`].
    pub fn read_data(&self) -> Result<Vec<u8>, FileError> {
        let size = self.open().map_err(|cause| self.unreadable(cause))?.size().unwrap_or(0);
        if size > MAX_DATA_BYTES {
            let why = format!("its {size} bytes are over the limit of 256 MiB");
            return Err(self.unreadable(io::Error::new(ErrorKind::FileTooLarge, why)));
        }
        self.read()
    }

    /// Its text, from UTF-8 or from UTF-16 with a byte-order mark. The mark is dropped and every
    /// line end becomes `\n`, so the result is the same however an editor or git saved the file.
    pub fn read_text(&self) -> Result<String, FileError> {
        let bytes = self.read_data()?;
        let (text, malformed) = crate::decode_text(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // UTF-16 with no mark is valid UTF-8, with a NUL beside each letter.
        let is_bad = |letter| letter == '\0' || malformed && letter == char::REPLACEMENT_CHARACTER;
        let Some(line) = text.lines().position(|line| line.contains(is_bad)) else {
            return Ok(text);
        };
        let why = format!("line {} is not UTF-8 text; save the file as UTF-8", line + 1);
        Err(self.unreadable(io::Error::new(ErrorKind::InvalidData, why)))
    }

    /// The [`hash`] of its bytes, which are not held in memory together.
    pub fn hash(&self) -> Result<u32, FileError> {
        let sum = || {
            let (mut reader, mut block) = (self.open()?, vec![0; 64 << 10]);
            let mut hasher = crc32fast::Hasher::new();
            loop {
                match reader.read(&mut block)? {
                    0 => return Ok(hasher.finalize()),
                    count => hasher.update(&block[..count]),
                }
            }
        };
        sum().map_err(|cause| self.unreadable(cause))
    }

    fn unreadable(&self, cause: io::Error) -> FileError {
        FileError::Read { path: self.path.clone(), cause }
    }
}

/// A page has only what is mounted, and calls every other file unsupported.
fn absent_in_a_page(error: io::Error) -> io::Error {
    let is_absent = cfg!(target_family = "wasm") && error.kind() == ErrorKind::Unsupported;
    if is_absent {
        io::Error::new(ErrorKind::NotFound, "it is not in the asset pack")
    } else {
        error
    }
}

/// An open [`AssetFile`].
#[derive(Debug)]
pub struct FileReader {
    file: Open,
    size: Option<u64>,
}

#[derive(Debug)]
enum Open {
    OnDisk(File),
    Mounted(Cursor<Contents>),
}

impl FileReader {
    /// How many bytes there are, or `None` for a pipe or a device, in which one cannot seek.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Another reader of the same open file. The two may share a position, so seek before reading.
    pub fn try_clone(&self) -> io::Result<Self> {
        let file = match &self.file {
            Open::OnDisk(file) => Open::OnDisk(file.try_clone()?),
            Open::Mounted(cursor) => Open::Mounted(cursor.clone()),
        };
        Ok(Self { file, size: self.size })
    }
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Open::OnDisk(file) => file.read(buffer),
            Open::Mounted(cursor) => cursor.read(buffer),
        }
    }
}

impl Seek for FileReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.file {
            Open::OnDisk(file) => file.seek(to),
            Open::Mounted(cursor) => cursor.seek(to),
        }
    }
}

/// What tells one version of an asset from another: the CRC-32 of zip and PNG. Recordings store it.
pub fn hash(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// Replaces the file at exactly this path.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}
