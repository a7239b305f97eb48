//! A handle has no name to show when its file is missing, so the error shows the names there are.

use std::sync::Arc;

use bluetick_files::AssetFile;
use const_fnv1a_hash::fnv1a_hash_str_64;

use crate::{Assets, Font, RenderError, Texture};

/// The most names in one error.
const MAX_LISTED: usize = 20;

/// What a file that is neither a texture nor a font was read as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReadAs {
    Data,
    Sound,
}

impl Assets {
    pub(super) fn mark_read(&mut self, file: &AssetFile, kind: ReadAs) {
        if self.read_as(file.name()) != Some(kind) {
            Arc::make_mut(&mut self.other_files).insert(fnv1a_hash_str_64(file.name()), kind);
        }
    }

    pub(super) fn read_as(&self, name: &str) -> Option<ReadAs> {
        self.other_files.get(&fnv1a_hash_str_64(name)).copied()
    }

    /// Gives the error of a failed search the folder's files that are not loaded.
    pub(super) fn list_unloaded(
        &self,
        mut error: RenderError,
        is_loaded_sound: impl Fn(&str) -> bool,
    ) -> RenderError {
        if let RenderError::NoMatch { unloaded, unlisted, .. } = &mut error {
            *unloaded = self.folder.source.names();
            unloaded.retain(|name| {
                let is_loaded = self.pictures.contains_key(&Texture::named(name))
                    || self.faces.contains_key(&Font::named(name))
                    || self.read_as(name) == Some(ReadAs::Data)
                    || is_loaded_sound(name);
                !is_loaded && !name.split('/').any(|part| part.starts_with('.'))
            });
            *unlisted = unloaded.len().saturating_sub(MAX_LISTED);
            unloaded.truncate(MAX_LISTED);
        }
        error
    }
}
