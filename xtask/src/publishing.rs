//! What a library needs beside its code to be published.

use crate::workspace::Workspace;
use std::fs;

/// Each package has copies, since a link does not survive a checkout on Windows.
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// A sentence for each thing that is missing.
pub fn faults(workspace: &Workspace) -> Vec<String> {
    let mut faults = Vec::new();
    for library in workspace.libraries() {
        let read = |name: &str| fs::read_to_string(workspace.root.join(&library.folder).join(name));
        let mut need = |has: bool, what: &str| {
            faults.extend((!has).then(|| format!("{} needs {what}", library.name)));
        };
        for name in LICENCES {
            let original = fs::read_to_string(workspace.root.join(name));
            need(read(name).ok() == original.ok(), &format!("a copy of {name}"));
        }
        need(read("README.md").is_ok(), "a README.md");
        let has_docs = read("Cargo.toml").is_ok_and(|it| it.contains("[package.metadata.docs.rs]"));
        need(has_docs, "[package.metadata.docs.rs]");
    }
    faults
}
