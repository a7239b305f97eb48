//! `index.html`, its scripts and its asset pack.

use std::io::Write;

use bluetick_files::Pack;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Map, Value, json};

use super::Module;
use crate::failure::{Context, Result};
use crate::files::Files;
use crate::game::Game;

const INDEX: &str = include_str!("page/index.html");
const SCRIPTS: [(&str, &str); 6] = [
    ("loader.js", include_str!("page/loader.js")),
    ("canvas.js", include_str!("page/canvas.js")),
    ("files.js", include_str!("page/files.js")),
    ("status.js", include_str!("page/status.js")),
    ("text.js", include_str!("page/text.js")),
    ("timer.js", include_str!("page/timer.js")),
];

/// Compressed here, since no host knows that it could be. Under a name that ends in `.gz`, some
/// would have the browser undo that.
const PACK: &str = "assets.pack";

const ICON_SIDE: u32 = 64;

pub fn files(game: &Game, modules: &[Module], assets: &Files, has_font: bool) -> Result<Files> {
    let (mut files, mut builds) = (Files::default(), Map::new());
    // The hash keeps a browser from joining a new build to a cached file of the last.
    let address = |name: &str, bytes: &[u8]| json!({ "url": format!("{name}?{:08x}", bluetick_files::hash(bytes)), "size": bytes.len() });
    for module in modules {
        let mut build = Map::new();
        for (name, file) in module.files.iter() {
            match name.strip_prefix(&module.name) {
                Some(".js") => _ = build.insert("script".into(), address(name, &file.bytes)),
                Some("_bg.wasm") => _ = build.insert("wasm".into(), address(name, &file.bytes)),
                _ => {}
            }
            files.add(name, file.bytes.clone());
        }
        builds.extend(module.apis.iter().map(|api| (api.name().into(), build.clone().into())));
    }
    let pack = pack(assets, has_font).cannot("compress the assets")?;
    files.add(
        "index.html",
        index(&game.name, &json!({ "pack": address(PACK, &pack), "builds": builds })),
    );
    files.add(PACK, pack);
    files.add("icon.png", game.icon.png(ICON_SIDE));
    SCRIPTS.into_iter().for_each(|(name, text)| files.add(format!("bluetick/{name}"), text));
    Ok(files)
}

fn pack(assets: &Files, has_font: bool) -> std::io::Result<Vec<u8>> {
    let mut pack = Pack::new();
    for (name, file) in assets.iter() {
        pack.insert(format!("{}/{name}", Pack::ASSETS), file.bytes.clone());
    }
    if has_font {
        pack.insert(Pack::FONT, super::font::without_unused_parts(dejavu::sans::regular()));
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&pack.to_bytes())?;
    gzip.finish()
}

/// The title goes in last, so that nothing in it is taken for a blank to fill.
fn index(title: &str, downloads: &Value) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    INDEX.replace("{downloads}", &downloads.to_string()).replace("{title}", &title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = index("</title><script>&lt;{downloads}", &json!(7));
        assert!(page.contains("<title>&lt;/title>&lt;script>&amp;lt;{downloads}</title>"));
        assert_eq!(page.matches("<script").count(), INDEX.matches("<script").count());
    }
}
