//! The macOS application bundle.

use std::fs;
use std::process::Command;

use super::Parts;
use crate::failure::{Context, Result};
use crate::files::Files;
use crate::game::Game;
use crate::output::write_folder;
use crate::shell::Shell;

pub fn layout(game: &Game, parts: Parts) -> Files {
    let contents = format!("{}.app/Contents", game.program);
    let mut resources = Parts::resources(parts.assets, parts.licences);
    resources.add("icon.icns", game.icon.icns());
    let mut files = Files::default();
    files.add(format!("{contents}/Info.plist"), info(game));
    files.add_program(format!("{contents}/MacOS/{}", game.program), parts.program);
    files.add_folder(&format!("{contents}/Resources"), resources);
    files
}

fn info(game: &Game) -> String {
    // Apple allows only the three numbers.
    let version = game.package.version.split(['-', '+']).next().unwrap_or_default();
    let entries = [
        ("CFBundleDisplayName", &*game.name),
        ("CFBundleExecutable", &game.program),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &game.identifier),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &game.name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", version),
        ("CFBundleVersion", version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let entries = entries.map(|(key, text)| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!("  <key>{key}</key><string>{text}</string>\n")
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n",
        entries.concat()
    )
}

/// Signs it ad hoc. macOS calls a download damaged if only its executable is signed, as the linker
/// leaves it.
pub fn signed(game: &Game, mut files: Files) -> Result<Files> {
    let scratch = tempfile::tempdir().cannot("make a folder")?;
    write_folder(scratch.path(), &files)?;
    let bundle = format!("{}.app", game.program);
    Command::new("codesign")
        .args(["--force", "--sign", "-", &bundle])
        .current_dir(&scratch)
        .run()?;

    let read = |name: &str| fs::read(scratch.path().join(name)).cannot(format_args!("read {name}"));
    let program = format!("{bundle}/Contents/MacOS/{}", game.program);
    let seal = format!("{bundle}/Contents/_CodeSignature/CodeResources");
    files.add_program(&program, read(&program)?);
    files.add(&seal, read(&seal)?);
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::icon::Icon;
    use crate::workspace::{Package, Workspace};

    #[test]
    fn the_bundle_has_apples_layout_and_its_name_stays_text() {
        let workspace = Workspace { root: "".into(), target: "".into(), packages: Vec::new() };
        let game = Game {
            workspace: &workspace,
            package: &Package { version: "1.2.3-beta".into(), ..Package::default() },
            folder: "".into(),
            program: "pong".into(),
            name: "Pong </string> & Sons".into(),
            identifier: "com.example.pong".into(),
            icon: Icon::default(),
        };
        let mut assets = Files::default();
        assets.add("art/ball.png", "ball");
        let files = layout(&game, Parts { program: vec![1], assets, licences: "MIT".into() });

        let names = files.iter().map(|(name, file)| (name, file.executable));
        assert_eq!(
            names.collect::<Vec<_>>(),
            [
                ("pong.app/Contents/Info.plist", false),
                ("pong.app/Contents/MacOS/pong", true),
                ("pong.app/Contents/Resources/LICENSES.txt", false),
                ("pong.app/Contents/Resources/assets/art/ball.png", false),
                ("pong.app/Contents/Resources/icon.icns", false),
            ]
        );
        let bytes = |name| &files.get(&format!("pong.app/Contents/{name}")).unwrap().bytes[..];
        let info = str::from_utf8(bytes("Info.plist")).unwrap();
        for (key, text) in [
            ("Name", "Pong &lt;/string&gt; &amp; Sons"),
            ("Executable", "pong"),
            ("IconFile", "icon.icns"),
            ("Identifier", "com.example.pong"),
            ("Version", "1.2.3"),
        ] {
            assert!(info.contains(&format!("<key>CFBundle{key}</key><string>{text}<")), "{info}");
        }
        let icons = icns::IconFamily::read(bytes("Resources/icon.icns")).unwrap();
        let largest = icons.get_icon_with_type(icns::IconType::RGBA32_512x512).unwrap();
        assert_eq!(largest.data()[..4], [30, 100, 220, 255]);
    }
}
