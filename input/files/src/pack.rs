//! Many files as one download, for a page, which has no disk.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use crate::normalize;

/// After this, each file is its path and then its contents, each behind its length as eight bytes,
/// lowest first. A pack is made with the program that reads it, so the layout may change.
const MAGIC: &[u8] = b"BTPACK1\n";

static MOUNTED: RwLock<Pack> = RwLock::new(Pack::new());

/// Files in memory, by path. Once [mounted](Self::mount) they are read like those on a disk.
///
/// ```
/// use bluetick_files::{Pack, Source};
///
/// let mut pack = Pack::new();
/// pack.insert("assets/levels/1.txt", b"#..#".to_vec());
/// let download = pack.to_bytes();
///
/// Pack::from_bytes(download)?.mount();
/// assert_eq!(Source::at("assets").find("levels/1.txt")?.read_text()?, "#..#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pack {
    files: BTreeMap<String, Contents>,
}

/// A part of a buffer that the files of one pack share.
#[derive(Clone)]
pub(crate) struct Contents(Arc<Vec<u8>>, Range<usize>);

impl Pack {
    /// The folder of a page's pack that the default [`Source`](crate::Source) reads.
    pub const ASSETS: &str = "assets";

    /// Where a page's pack has the built-in font, unless it was left out.
    pub const FONT: &str = "bluetick/font.ttf";

    /// No files.
    pub const fn new() -> Self {
        Self { files: BTreeMap::new() }
    }

    /// Adds a file, in place of any with the same [path](normalize).
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) {
        let range = 0..bytes.len();
        self.files.insert(normalize(path), Contents(bytes.into(), range));
    }

    /// The pack as one file. The same files always give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for field in self.files.iter().flat_map(|(path, file)| [path.as_bytes(), file.as_ref()]) {
            bytes.extend((field.len() as u64).to_le_bytes());
            bytes.extend(field);
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) made, and copies no file.
    ///
    /// # Errors
    /// If it is no pack, or ends in the middle of a file.
    pub fn from_bytes(bytes: Vec<u8>) -> io::Result<Self> {
        let bad = |why| io::Error::new(ErrorKind::InvalidData, why);
        if !bytes.starts_with(MAGIC) {
            return Err(bad("it is not an asset pack of this version of the engine"));
        }
        let (bytes, mut pack, mut at) = (Arc::new(bytes), Self::new(), MAGIC.len());
        let field = |at: usize| {
            let (length, rest) = bytes[at..].split_first_chunk()?;
            let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
            (length <= rest.len()).then(|| at + 8..at + 8 + length)
        };
        while at < bytes.len() {
            let entry = field(at).and_then(|path| Some((field(path.end)?, path)));
            let (contents, path) = entry.ok_or_else(|| bad("the asset pack is cut short"))?;
            at = contents.end;
            let path = String::from_utf8_lossy(&bytes[path]).into();
            pack.files.insert(path, Contents(bytes.clone(), contents));
        }
        Ok(pack)
    }

    /// Puts the files in front of the disk, and of packs mounted earlier, for the whole program.
    pub fn mount(mut self) {
        MOUNTED.write().unwrap_or_else(PoisonError::into_inner).files.append(&mut self.files);
    }
}

/// The mounted file at this path.
pub(crate) fn mounted(path: &Path) -> Option<Contents> {
    let pack = MOUNTED.read().unwrap_or_else(PoisonError::into_inner);
    if pack.files.is_empty() { None } else { pack.files.get(&normalize(path)).cloned() }
}

/// The names of the mounted files in a folder and those under it, sorted.
pub(crate) fn mounted_in(folder: &Path) -> Vec<String> {
    let pack = MOUNTED.read().unwrap_or_else(PoisonError::into_inner);
    let folder = normalize(folder);
    let prefix = if folder.is_empty() { folder } else { folder + "/" };
    pack.files.keys().filter_map(|path| path.strip_prefix(&prefix)).map(String::from).collect()
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.1.len())
    }
}
