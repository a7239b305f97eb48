//! The folder and the zip that `ship` writes. Only what an earlier `ship` wrote is ever replaced.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use bluetick_files::AssetFile;
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter, time::UtcDateTime};

use crate::failure::{Context, Result, fail, misuse};
use crate::files::Files;

/// A file in the folder, and not in the zip, that holds a [`Receipt`] as JSON.
const RECEIPT: &str = ".shipped";
/// The last bytes of a zip of ours.
const ZIP_COMMENT: &str = "Made with Bluetick";
/// The start of 2020.
const ZIP_TIME: i64 = 1_577_836_800;
const REMEDY: &str = "move it away, or give another --out";

/// The name and CRC of each file that was shipped.
type Receipt = BTreeMap<String, u32>;

pub struct Output {
    folder: PathBuf,
    zip: PathBuf,
}

impl Output {
    /// Refuses a folder where something could be lost, or which would be shipped the next time.
    pub fn new(folder: &Path, assets: &Path) -> Result<Self> {
        let real = resolve(folder)?;
        if real.starts_with(resolve(assets)?) {
            return misuse(format!("{} is among the assets; give another --out", folder.display()));
        }
        let folder = if folder.file_name().is_some() { folder.iter().collect() } else { real };
        let output = Self { zip: folder.with_added_extension("zip"), folder };
        output.replaceable()?;
        Ok(output)
    }

    /// Files that were put in the folder since the last time stay there, and are not in the zip.
    pub fn write(&self, files: &Files) -> Result {
        let old = self.replaceable()?;
        for (name, _) in files.iter().filter(|(name, _)| !old.contains_key(*name)) {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
                return fail(format!("{} did not come from `ship`; {REMEDY}", path.display()));
            }
        }
        let writing = format!("write {}", self.folder.display());
        fs::create_dir_all(&self.folder).cannot(&writing)?;
        let zip = zip(files).cannot("make the zip")?;
        fs::write(&self.zip, zip).cannot(format_args!("write {}", self.zip.display()))?;
        self.remove(&old).cannot(&writing)?;
        // First, so that a folder that is left half written is still known to be ours.
        let receipt: Receipt =
            files.iter().map(|(name, it)| (name.into(), bluetick_files::hash(&it.bytes))).collect();
        let receipt = serde_json::to_vec(&receipt).cannot(&writing)?;
        fs::write(self.folder.join(RECEIPT), receipt).cannot(&writing)?;
        write_folder(&self.folder, files)
    }

    /// What the last `ship` wrote in the folder, none of which has changed since.
    fn replaceable(&self) -> Result<Receipt> {
        let shown = self.folder.display();
        let is_empty = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            entries => entries.cannot(format_args!("use {shown}"))?.next().is_none(),
        };
        let receipt = fs::read(self.folder.join(RECEIPT)).unwrap_or_default();
        let receipt = serde_json::from_slice(&receipt).ok().or(is_empty.then(Receipt::new));
        let Some(receipt) = receipt else {
            return fail(format!(
                "{shown} holds files that did not come from `ship`; give a new or empty folder"
            ));
        };
        for (name, crc) in &receipt {
            let path = self.folder.join(name);
            if path.exists() && AssetFile::at(&path).hash().ok() != Some(*crc) {
                return fail(format!("{} has changed since `ship`; {REMEDY}", path.display()));
            }
        }
        let is_ours = |zip: Vec<u8>| zip.ends_with(ZIP_COMMENT.as_bytes());
        if self.zip.exists() && !fs::read(&self.zip).is_ok_and(is_ours) {
            return fail(format!("{} did not come from `ship`; {REMEDY}", self.zip.display()));
        }
        Ok(receipt)
    }

    /// Removes the files, and the folders that they leave empty.
    fn remove(&self, files: &Receipt) -> io::Result<()> {
        for path in files.keys().map(|name| self.folder.join(name)).filter(|path| path.exists()) {
            fs::remove_file(&path)?;
            let mut folders = path.ancestors().skip(1).take_while(|it| *it != self.folder);
            _ = folders.try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.folder.display(), self.zip.display())
    }
}

/// The files are at its top, where itch.io looks for `index.html`.
fn zip(files: &Files) -> std::result::Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    zip.set_comment(ZIP_COMMENT);
    // One time for all, so that the same game gives the same zip.
    let time = UtcDateTime::from_unix(ZIP_TIME);
    for (name, file) in files.iter() {
        let entry = zip.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let entry = entry.unix_permissions(if file.executable { 0o100755 } else { 0o100644 });
        let (mut entry, config) = entry.last_modified(time).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    zip.finish()
}

pub fn write_folder(folder: &Path, files: &Files) -> Result {
    for (name, file) in files.iter() {
        let path = folder.join(name);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if file.executable { 0o777 } else { 0o666 },
        );
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| options.write(true).create_new(true).open(&path))
            .and_then(|mut created| created.write_all(&file.bytes))
            .cannot(format_args!("write {}", path.display()))?;
    }
    Ok(())
}

/// The real place of a path whose end may not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path).cannot(format_args!("find {}", path.display()))?.components() {
        if part == path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
