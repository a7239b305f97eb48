//! The licences of crates, and of what they carry.

use std::fs;
use std::path::Path;

use bluetick_files::Source;
use serde::Deserialize;
use spdx::{Expression, ParseMode};

use super::{Notices, fonts, is_licence};
use crate::failure::{Context, Result, fail};
use crate::shell::{self, Shell};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    license_file: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    /// Empty for a package that is not published, as the maker's own are.
    publish: Option<Vec<String>>,
    manifest_path: Box<Path>,
}

pub(super) fn add(manifest: &Path, notices: &mut Notices) -> Result {
    let package = read(manifest)?;
    let owner = format!("{} {}", package.name, package.version);
    let (folder, mut has_text) = (manifest.with_file_name(""), false);
    for name in Source::at(&folder).names().into_iter().chain(package.license_file.clone()) {
        let path = folder.join(&name);
        let read = || fs::read(&path).cannot(format_args!("read {}", path.display()));
        if ["target/", "tests/", "examples/", ".git"].iter().any(|it| name.starts_with(it)) {
            continue;
        } else if fonts::is_font(&name) {
            fonts::add(&read()?, &owner, notices);
        } else if is_licence(&name) || package.license_file.as_ref() == Some(&name) {
            notices.add_text(&format!("{owner}, {name}"), &String::from_utf8_lossy(&read()?));
            has_text |= !name.contains('/') || package.license_file.is_some();
        }
    }

    let mut line = format!("{owner}: {}", package.license.as_deref().unwrap_or("see below"));
    if !has_text {
        if !add_standard_texts(&owner, package.license.as_deref().unwrap_or_default(), notices) {
            if package.publish.is_some_and(|registries| registries.is_empty()) {
                return Ok(());
            }
            eprintln!("warning: {owner} has no licence, so you may have no right to ship it");
            line = format!("{owner}: no licence was found");
        }
        // The standard texts name nobody.
        line.extend(package.authors.iter().map(|author| format!("; copyright {author}")));
    }
    line.extend(package.repository.map(|address| format!("; {address}")));
    notices.summary.insert(line);
    Ok(())
}

pub(super) fn add_standard_library(notices: &mut Notices) {
    let (owner, licence) = ("The Rust standard library", "MIT OR Apache-2.0");
    notices.summary.insert(format!("{owner}: {licence}; copyright The Rust Project Contributors"));
    add_standard_texts(owner, licence, notices);
}

/// For a package that has no file of its own. Gives whether the expression names any licence.
fn add_standard_texts(owner: &str, expression: &str, notices: &mut Notices) -> bool {
    let expression = Expression::parse_mode(expression, ParseMode::LAX);
    let licences = expression.iter().flat_map(Expression::requirements);
    let licences: Vec<_> = licences.filter_map(|it| it.req.license.id()).collect();
    for licence in &licences {
        notices.add_text(&format!("{owner}, {}", licence.name), licence.text());
    }
    !licences.is_empty()
}

/// Cargo reads it, since a manifest may take its licence from a workspace.
fn read(manifest: &Path) -> Result<Package> {
    let mut cargo = shell::cargo();
    cargo.args(["metadata", "--quiet", "--no-deps", "--format-version=1", "--manifest-path"]);
    let metadata: Metadata =
        serde_json::from_str(&cargo.arg(manifest).read()?).cannot("read cargo's metadata")?;
    match metadata.packages.into_iter().find(|package| *package.manifest_path == *manifest) {
        Some(package) => Ok(package),
        None => fail(format!("cargo finds no package in {}", manifest.display())),
    }
}
