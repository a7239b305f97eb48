//! What Windows reads from an executable. It is set after linking, so that a game needs no build
//! script or attribute, and `cargo run` keeps its console.

use editpe::constants::{CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US};
use editpe::types::{VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};

use crate::failure::{Context, Result};
use crate::game::Game;

/// Gives it the game's icon, name and version, and takes away its console window.
pub fn finish(game: &Game, program: Vec<u8>) -> Result<Vec<u8>> {
    let mut image = Image::parse(program).cannot("read the executable")?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(game.icon.ico()).cannot("set the executable's icon")?;
    resources.set_version_info(&version_info(game)).cannot("set the executable's name")?;
    image.set_resource_directory(resources).cannot("change the executable")?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().into())
}

fn version_info(game: &Game) -> VersionInfo {
    let version = &game.package.version;
    let strings = [
        ("FileDescription", &game.name),
        ("FileVersion", version),
        ("OriginalFilename", &format!("{}.exe", game.program)),
        ("ProductName", &game.name),
        ("ProductVersion", version),
    ];
    let mut info = VersionInfo::default();
    info.strings.push(VersionStringTable {
        key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
        strings: strings.into_iter().map(|(key, text)| (key.into(), text.clone())).collect(),
    });
    info.vars.push(VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US });

    let mut numbers = version.split(['.', '-', '+']).map(|it| it.parse().unwrap_or(u16::MAX));
    let mut next = || u32::from(numbers.next().unwrap_or(0));
    let version = VersionU32 { major: next() << 16 | next(), minor: next() << 16 };
    (info.info.file_version, info.info.product_version) = (version, version);
    info
}
