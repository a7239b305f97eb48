//! Loading a file again, for a debugger.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::material::Source;
use crate::{Assets, Font, Material, RenderError, Texture};

#[doc(hidden)]
impl Assets {
    /// Loads the texture, font or material of this name again, and says whether there is one. After a
    /// failure, the old one stays.
    pub fn reload(&mut self, name: &str) -> Result<bool, RenderError> {
        let mut fresh = self.clone();
        if fresh.unload_texture(Texture::named(name)) {
            fresh.load_texture(name)?;
        } else if fresh.unload_font(Font::named(name)) {
            fresh.load_font(name)?;
        } else {
            std::cfg_select! {
                feature = "materials" => {
                    if !fresh.unload_material(Material::named(name)) {
                        return Ok(false);
                    }
                    _ = fresh.load_material(name)?;
                }
                _ => { return Ok(false); }
            }
        }
        *self = fresh;
        Ok(true)
    }

    /// If both have an asset of this name, takes the other's.
    pub fn adopt(&mut self, name: &str, other: &Self) {
        adopt(&mut self.pictures, &other.pictures, Texture::named(name));
        adopt(&mut self.faces, &other.faces, Font::named(name));
        if let Source::Named(hash) = Material::named(name).source {
            adopt(&mut self.programs, &other.programs, hash);
        }
    }
}

fn adopt<H: Clone + Eq + Hash, T: Clone>(
    own: &mut Arc<HashMap<H, T>>,
    other: &HashMap<H, T>,
    key: H,
) {
    if let Some(asset) = other.get(&key).filter(|_| own.contains_key(&key)) {
        Arc::make_mut(own).insert(key, asset.clone());
    }
}
