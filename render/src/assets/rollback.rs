//! Comparing copies of the assets, and keeping one up with another.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;

use crate::{Assets, Font, Texture};

/// For whoever runs the loop.
#[doc(hidden)]
impl Assets {
    /// Each texture and its size, in no particular order.
    pub fn textures(&self) -> impl Iterator<Item = (Texture, UVec2)> {
        self.pictures.iter().map(|(&texture, picture)| (texture, picture.image.size()))
    }

    /// Each font, in no particular order.
    pub fn fonts(&self) -> impl Iterator<Item = Font> {
        self.faces.keys().copied()
    }

    /// Does here what was done to other assets between `old` and `new`, and keeps the rest.
    pub fn apply_changes(&mut self, old: &Self, new: &Self) {
        apply_changes(&mut self.pictures, &old.pictures, &new.pictures, |picture| picture.serial);
        apply_changes(&mut self.faces, &old.faces, &new.faces, |face| face.serial);
        apply_changes(&mut self.fallbacks, &old.fallbacks, &new.fallbacks, |chain| chain.0);
        apply_changes(&mut self.programs, &old.programs, &new.programs, |it| it.serial);
        apply_changes(&mut self.other_files, &old.other_files, &new.other_files, |&kind| {
            kind as u64
        });
        if old.folder != new.folder {
            self.folder.clone_from(&new.folder);
        }
        if old.default_filter != new.default_filter {
            self.default_filter = new.default_filter;
        }
    }
}

type Loaded<H, T> = Arc<HashMap<H, T>>;

fn apply_changes<H: Copy + Eq + Hash, T: Clone>(
    own: &mut Loaded<H, T>,
    old: &Loaded<H, T>,
    new: &Loaded<H, T>,
    serial: fn(&T) -> u64,
) {
    if Arc::ptr_eq(old, new) {
        return;
    }
    let own = Arc::make_mut(own);
    own.retain(|handle, _| new.contains_key(handle) || !old.contains_key(handle));
    let changed = new.iter().filter(|(handle, it)| old.get(handle).map(serial) != Some(serial(it)));
    own.extend(changed.map(|(&handle, asset)| (handle, asset.clone())));
}
