use crate::output_file::{OutputFile, can_be_cut};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

/// A file with a provisional tail, which the next write replaces.
///
/// A tail is cut off and never written over, so whenever the program dies the file holds what was
/// written and the start of one tail.
pub(super) struct TailedFile {
    file: OutputFile,
    /// Its length without the tail.
    length: u64,
    has_tail: bool,
    /// A pipe cannot be cut, so it gets no tail.
    can_be_cut: bool,
}

impl TailedFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = OutputFile::create(path)?;
        let can_be_cut = can_be_cut(&file)?;
        Ok(Self { file, length: 0, has_tail: false, can_be_cut })
    }

    pub fn set_tail(&mut self, tail: &[u8]) -> io::Result<()> {
        self.cut_tail()?;
        self.has_tail = self.can_be_cut && !tail.is_empty();
        if self.has_tail { self.file.write_all(tail) } else { Ok(()) }
    }

    fn cut_tail(&mut self) -> io::Result<()> {
        if self.has_tail {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
            self.has_tail = false;
        }
        Ok(())
    }
}

impl Write for TailedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cut_tail()?;
        self.file.write(bytes).inspect(|&written| self.length += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
