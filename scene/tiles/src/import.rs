use crate::error::{Result, in_file};
use crate::{AnimatedSprite, Level, aseprite, ldtk, tiled};
use bluetick_files::normalize;
use bluetick_render::{Assets, Color, Texture};
use bluetick_scene::Services;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

/// Loads the files of Tiled, LDtk and Aseprite from the asset folder, with the pictures and other
/// files that they name. States, objects and behaviours all have these.
///
/// Each call reads the file again, so keep what it gives.
pub trait Import: Services {
    /// Loads a Tiled map (`.tmx`, `.tmj` or `.json`), or a level of an LDtk project: the first, or
    /// with `world.ldtk#Caves` the one of that name or iid.
    fn load_level(&mut self, name: impl AsRef<Path>) -> Result<Level> {
        Ok(load_levels(self.assets_mut(), name.as_ref(), false)?.swap_remove(0))
    }

    /// Loads every level of an LDtk project, in order. A Tiled map is one level.
    fn load_levels(&mut self, name: impl AsRef<Path>) -> Result<Vec<Level>> {
        load_levels(self.assets_mut(), name.as_ref(), true)
    }

    /// Loads an `.aseprite` or `.ase` file, or the `.json` of a sheet that Aseprite has exported.
    fn load_sprite(&mut self, name: impl AsRef<Path>) -> Result<AnimatedSprite> {
        let rate = self.tick().rate();
        aseprite::load(self.assets_mut(), &normalize(name), rate)
    }
}

impl<T: Services> Import for T {}

/// Gives at least one.
fn load_levels(assets: &mut Assets, name: &Path, wants_all: bool) -> Result<Vec<Level>> {
    let name = normalize(name);
    let choice = name.rsplit_once('#').filter(|(file, _)| extension(file) == "ldtk");
    let (file, choice) = choice.map_or((&*name, None), |(file, level)| (file, Some(level)));
    match &*extension(file) {
        "tmx" | "tmj" | "json" | "xml" => Ok(vec![tiled::load(assets, file)?]),
        "ldtk" => ldtk::load(assets, file, choice, wants_all),
        "ldtkl" => Err(in_file(file, "load its project, as in \"world.ldtk#Level_0\"")),
        _ => Err(in_file(file, "a level's file must end in .tmx, .tmj, .json or .ldtk")),
    }
}

/// In lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase())
}

/// The name of a file that another gives the path to, from its own folder.
pub(crate) fn beside(file: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    normalize(Path::new(file).parent().unwrap_or(Path::new("")).join(path))
}

/// Loads a picture that a level names. Of an Aseprite file, it is the first frame.
pub(crate) fn load_picture(assets: &mut Assets, name: &str) -> Result<Texture> {
    match &*extension(name) {
        "aseprite" | "ase" => aseprite::load_first_frame(assets, name),
        _ => Ok(assets.load_texture(name)?),
    }
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the mark.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    [6, 8]
        .contains(&digits.len())
        .then(|| Color::rgba(r, g, b, if digits.len() == 6 { 255 } else { a }))
}

/// Says each thing once, at the first place that has it.
#[derive(Default)]
pub(crate) struct Warnings {
    said: BTreeSet<String>,
    pub list: Vec<String>,
}

impl Warnings {
    pub fn add(&mut self, place: impl Display, what: impl Display) {
        if self.list.len() < 100 && self.said.insert(what.to_string()) {
            log::warn!("{place}: {what}");
            self.list.push(format!("{place}: {what}"));
        }
    }
}
