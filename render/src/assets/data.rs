//! A game's own files, and the log of every file that is read.

use std::path::Path;

use bluetick_files::{AssetFile, FileError, hash};

use super::missing::ReadAs;
use crate::{Assets, RenderError};

/// # A game's own files
///
/// These come from the asset folder, by the same names as textures. Each call reads the file,
/// which can be up to 256 MiB.
impl Assets {
    /// Reads a text file, such as a level or a dialogue. It is UTF-8, or UTF-16 with a byte-order
    /// mark. The mark is dropped and every line end becomes `\n`.
    ///
    /// # Errors
    /// If the file is missing, too large, or in another encoding.
    pub fn load_text(&mut self, name: impl AsRef<Path>) -> Result<String, RenderError> {
        let file = self.folder.source.find(name)?;
        self.read_text(&file)
    }

    pub(super) fn read_text(&mut self, file: &AssetFile) -> Result<String, RenderError> {
        let text = file.read_text()?;
        self.log_read(file, || Ok(hash(text.as_bytes())))?;
        self.mark_read(file, ReadAs::Data);
        Ok(text)
    }

    /// Reads a file as it is.
    ///
    /// # Errors
    /// If the file is missing or too large.
    pub fn load_bytes(&mut self, name: impl AsRef<Path>) -> Result<Vec<u8>, RenderError> {
        let file = self.folder.source.find(name)?;
        let bytes = file.read_data()?;
        self.log_read(&file, || Ok(hash(&bytes)))?;
        self.mark_read(&file, ReadAs::Data);
        Ok(bytes)
    }
}

/// For whoever runs the loop.
#[doc(hidden)]
impl Assets {
    /// Finds a sound's file, and logs it as read. `is_loaded` tells the names of loaded sounds.
    #[track_caller]
    pub fn find_sound(
        &mut self,
        name: Option<&Path>,
        fits: impl Fn(&str) -> bool,
        is_loaded: impl Fn(&str) -> bool,
    ) -> Result<AssetFile, RenderError> {
        let file =
            self.folder.file(name, fits).map_err(|error| self.list_unloaded(error, is_loaded))?;
        self.log_read(&file, || file.hash())?;
        self.mark_read(&file, ReadAs::Sound);
        Ok(file)
    }

    /// From now on, keeps the name and hash of each file that is read.
    pub fn start_logging_reads(&mut self) {
        self.reads.get_or_insert_default();
    }

    /// The files read since the last call.
    pub fn take_reads(&mut self) -> Vec<(String, u32)> {
        self.reads.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn log_read(
        &mut self,
        file: &AssetFile,
        hash: impl FnOnce() -> Result<u32, FileError>,
    ) -> Result<(), FileError> {
        if let Some(reads) = &mut self.reads {
            reads.push((file.name().into(), hash()?));
        }
        Ok(())
    }
}
