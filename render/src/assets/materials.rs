//! The calls that make materials.

use std::sync::Arc;

use super::load::{file_handle, label};
use crate::material::{Source, compile};
use crate::{AssetName, Assets, Material, RenderError};

/// # Materials
///
/// The WGSL is checked as it loads, with no GPU.
impl Assets {
    /// Loads a `.wgsl` file from the asset folder, unless it is loaded.
    ///
    /// # Errors
    /// If the file is missing or is not text, or its WGSL is wrong. That error gives the line.
    #[track_caller]
    pub fn load_material(
        &mut self,
        name: impl AssetName<Material>,
    ) -> Result<Material, RenderError> {
        let material = file_handle(&name, Material::named);
        if self.program(material.source).is_none() {
            let file = self.find(&name, |file| Material::named(file).source == material.source)?;
            let source = self.read_text(&file)?;
            self.add_material(material, &file.path().display().to_string(), &source)?;
        }
        Ok(material)
    }

    /// Makes a material from WGSL, in place of any of that name.
    ///
    /// # Errors
    /// If the WGSL is wrong, with the line. The old material then stays.
    #[track_caller]
    pub fn material_from_source(
        &mut self,
        name: impl AssetName<Material>,
        source: &str,
    ) -> Result<Material, RenderError> {
        self.add_material(name.to_handle(), &label(&name), source).map(|()| name.to_handle())
    }

    /// Frees a material, and says whether it was loaded.
    pub fn unload_material(&mut self, material: Material) -> bool {
        let Source::Named(hash) = material.source else { return false };
        Arc::make_mut(&mut self.programs).remove(&hash).is_some()
    }

    fn add_material(
        &mut self,
        material: Material,
        name: &str,
        source: &str,
    ) -> Result<(), RenderError> {
        let Source::Named(hash) = material.source else {
            let cause = "a material of the engine's own cannot be replaced".into();
            return Err(RenderError::BadMaterial { name: name.into(), line: 1, cause });
        };
        let program = compile(name, source)?;
        Arc::make_mut(&mut self.programs).insert(hash, program.into());
        Ok(())
    }
}
