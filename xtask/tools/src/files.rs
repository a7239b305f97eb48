//! What is shipped, before it is written anywhere.

use std::collections::BTreeMap;

/// Each file by its path in the folder, with `/` between the parts.
#[derive(Default)]
pub struct Files(BTreeMap<String, File>);

pub struct File {
    pub bytes: Vec<u8>,
    pub executable: bool,
}

impl Files {
    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), File { bytes: bytes.into(), executable: false });
    }

    pub fn add_program(&mut self, name: impl Into<String>, bytes: Vec<u8>) {
        self.0.insert(name.into(), File { bytes, executable: true });
    }

    pub fn add_all(&mut self, files: Self) {
        self.0.extend(files.0);
    }

    pub fn add_folder(&mut self, folder: &str, files: Self) {
        self.0.extend(files.0.into_iter().map(|(name, file)| (format!("{folder}/{name}"), file)));
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.0.get(name)
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.0.iter().map(|(name, file)| (name.as_str(), file))
    }
}
