//! The pads that a launcher has asked games not to read. Steam Input makes a virtual pad for each
//! real one, and names the real ones in SDL's variables.

/// A USB vendor and product.
pub(super) type Model = (u16, u16);

const IGNORE: &str = "SDL_GAMECONTROLLER_IGNORE_DEVICES";
const IGNORE_EXCEPT: &str = "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT";
const ALLOW_VIRTUAL: &str = "SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD";

const STEAM_VIRTUAL_PAD: Model = (0x28de, 0x11ff);
/// What Steam's virtual pad claims to be on macOS.
const XBOX_360_PAD: Model = (0x045e, 0x028e);

#[derive(Debug)]
pub(super) struct IgnoreList {
    ignored: Vec<Model>,
    /// If there are any, all others are ignored.
    only: Vec<Model>,
    /// Steam's virtual pad, which is read whatever the lists say.
    exempt: Option<Model>,
    /// On Windows, Steam makes its pad by hooking the game's calls, and gilrs may never see it. So
    /// that a player is not left with none, the lists count there only once it has appeared.
    awaits_exempt: bool,
}

impl IgnoreList {
    pub fn from_env() -> Self {
        Self::new(|name| std::env::var(name).ok(), std::env::consts::OS)
    }

    fn new(variable: impl Fn(&str) -> Option<String>, os: &str) -> Self {
        let list = |name| variable(name).map_or_else(Vec::new, |text| parse(&text));
        let allows_virtual = variable(ALLOW_VIRTUAL).is_some_and(|it| !matches!(&*it, "" | "0"));
        let virtual_pad = if os == "macos" { XBOX_360_PAD } else { STEAM_VIRTUAL_PAD };
        Self {
            ignored: list(IGNORE),
            only: list(IGNORE_EXCEPT),
            exempt: allows_virtual.then_some(virtual_pad),
            awaits_exempt: allows_virtual && os == "windows",
        }
    }

    /// Notes a pad that has been plugged in, which may end the use of others.
    pub fn notice(&mut self, model: Option<Model>) {
        self.awaits_exempt &= model != self.exempt;
    }

    /// A pad whose model the system does not tell is always read.
    pub fn allows(&self, model: Option<Model>) -> bool {
        match model {
            None => true,
            Some(_) if self.awaits_exempt || model == self.exempt => true,
            Some(model) if self.only.is_empty() => !self.ignored.contains(&model),
            Some(model) => self.only.contains(&model),
        }
    }
}

/// Reads `0x054c/0x05c4,0x045e/0x028e`, and skips any entry that is not of that form.
fn parse(list: &str) -> Vec<Model> {
    let number = |text: &str| {
        u16::from_str_radix(text.trim().to_ascii_lowercase().strip_prefix("0x")?, 16).ok()
    };
    let model = |entry: &str| {
        let (vendor, product) = entry.split_once('/')?;
        number(vendor).zip(number(product))
    };
    list.split([',', '\n']).filter_map(model).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DUALSHOCK: Model = (0x054c, 0x05c4);

    /// Whether it allows a DualShock, an Xbox 360 pad and Steam's own.
    fn allowed(variables: &[(&str, &str)], os: &str) -> [bool; 3] {
        let variable = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.to_owned());
        let list = IgnoreList::new(variable, os);
        assert!(list.allows(None));
        [DUALSHOCK, XBOX_360_PAD, STEAM_VIRTUAL_PAD].map(|model| list.allows(Some(model)))
    }

    #[test]
    fn listed_pads_are_ignored_and_a_list_of_exceptions_wins() {
        let ignore = (IGNORE, "0x054C/0x05c4, 0x045e/0x028e,");
        assert_eq!(allowed(&[], "linux"), [true; 3]);
        assert_eq!(allowed(&[ignore, (IGNORE_EXCEPT, "")], "linux"), [false, false, true]);
        assert_eq!(
            allowed(&[ignore, (IGNORE_EXCEPT, "0x054c/0x05c4")], "linux"),
            [true, false, false]
        );
    }

    #[test]
    fn steam_never_hides_its_own_pad() {
        let steam = [(IGNORE_EXCEPT, "0x0000/0x0000"), (ALLOW_VIRTUAL, "1")];
        assert_eq!(allowed(&steam, "linux"), [false, false, true]);
        assert_eq!(allowed(&steam, "macos"), [false, true, false]);
        assert_eq!(allowed(&[steam[0], (ALLOW_VIRTUAL, "0")], "linux"), [false; 3]);
    }

    #[test]
    fn on_windows_a_real_pad_is_read_until_steams_own_appears() {
        let steam = |name: &str| match name {
            IGNORE => Some("0x054c/0x05c4".into()),
            ALLOW_VIRTUAL => Some("1".into()),
            _ => None,
        };
        let mut list = IgnoreList::new(steam, "windows");
        let allowed = [None, Some(DUALSHOCK), Some(STEAM_VIRTUAL_PAD), None].map(|model| {
            list.notice(model);
            list.allows(Some(DUALSHOCK))
        });
        assert_eq!(allowed, [true, true, false, false]);
    }

    #[test]
    fn a_malformed_entry_spoils_no_other() {
        assert_eq!(parse("pad,0x1/,é/é,0x10000/0x1,1/2,0x054c/0x05c4"), [DUALSHOCK]);
    }
}
