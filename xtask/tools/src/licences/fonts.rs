//! The licences of fonts, which most fonts carry inside them.

use ttf_parser::{Face, name_id};

use super::{Notices, is_licence};
use crate::files::Files;

pub(super) fn is_font(name: &str) -> bool {
    [".ttf", ".otf", ".ttc"].iter().any(|extension| name.to_lowercase().ends_with(extension))
}

/// Adds the game's own fonts, and the licence files among its assets.
pub(super) fn add_assets(assets: &Files, notices: &mut Notices) {
    let mut covered = Vec::new();
    for (name, file) in assets.iter().filter(|(name, _)| is_licence(name)) {
        let is_text = !file.bytes.contains(&0) || file.bytes.starts_with(&[0xff, 0xfe]);
        if is_text {
            let (text, ..) = bluetick_files::decode_text(&file.bytes);
            notices.add_text(&format!("assets/{name}"), &text);
            covered.push(name.trim_end_matches(|it| it != '/'));
        }
    }
    for (name, file) in assets.iter().filter(|(name, _)| is_font(name)) {
        let has_licence = add(&file.bytes, &format!("assets/{name}"), notices);
        if !has_licence && !covered.iter().any(|folder| name.starts_with(folder)) {
            eprintln!("warning: assets/{name} names no licence; put its LICENSE.txt beside it");
        }
    }
}

/// Adds the notices in a font's `name` table, and gives whether a licence is among them.
pub(super) fn add(font: &[u8], place: &str, notices: &mut Notices) -> bool {
    let Ok(face) = Face::parse(font, 0) else { return false };
    let field = |id| {
        let records = face.names().into_iter().filter(|record| record.name_id == id);
        records.filter_map(|record| record.to_string()).find(|text| !text.trim().is_empty())
    };
    let owner = format!("The font {}, in {place}", field(name_id::FAMILY).unwrap_or_default());
    let parts = [name_id::COPYRIGHT_NOTICE, name_id::LICENSE, name_id::LICENSE_URL].map(field);
    let has_licence = parts[1..].iter().any(Option::is_some);
    let mut text: Vec<_> = parts.into_iter().flatten().collect();
    // The Open Font License must go with a font, and most fonts hold only its name.
    let names_ofl = |part: &String| part.contains("Open Font License") && part.len() < 1000;
    let ofl = spdx::license_id("OFL-1.1").filter(|_| text.iter().any(names_ofl));
    text.extend(ofl.map(|licence| licence.text().into()));
    if !text.is_empty() {
        notices.add_text(&owner, &text.join("\n\n"));
    }
    notices.summary.insert(owner);
    has_licence
}
