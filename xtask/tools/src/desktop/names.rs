//! Assets whose names another system cannot keep.

use std::collections::HashMap;

use crate::failure::{Result, fail};
use crate::files::Files;

pub fn check_case(assets: &Files) -> Result {
    let mut seen = HashMap::new();
    for (name, _) in assets.iter() {
        if let Some(other) = seen.insert(name.to_lowercase(), name) {
            return fail(format!(
                "the assets {other} and {name} would be one file where letter case does not \
                 count; rename one"
            ));
        }
    }
    Ok(())
}

pub fn check_for_windows(assets: &Files) -> Result {
    let is_refused = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().to_lowercase();
        let port = stem.strip_suffix(|it: char| it.is_ascii_digit());
        part.contains(|it: char| it.is_ascii_control() || r#"<>:"\|?*"#.contains(it))
            || part.ends_with([' ', '.'])
            || matches!(&*stem, "con" | "prn" | "aux" | "nul")
            || matches!(port, Some("com" | "lpt"))
    };
    match assets.iter().find(|(name, _)| name.split('/').any(is_refused)) {
        Some((name, _)) => fail(format!("Windows allows no file called {name}; rename that asset")),
        None => Ok(()),
    }
}
