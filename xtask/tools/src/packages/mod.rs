//! Finds the system packages that are missing, and installs them.

mod list;

use std::collections::HashSet;
use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

pub use list::*;

use crate::failure::{Result, fail, misuse};
use crate::shell::{Shell, on_path};

/// `yes` installs without asking; `no` neither looks nor installs.
const CONSENT: &str = "BLUETICK_INSTALL";

pub fn ensure(groups: &[&[SystemPackage]]) -> Result {
    let agreed = match env::var(CONSENT).unwrap_or_default().to_lowercase().as_str() {
        "" => false,
        "yes" => true,
        "no" => return Ok(()),
        other => return misuse(format!("{CONSENT} is `{other}`; it can be `yes` or `no`")),
    };
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let needed = groups.concat();
    if !on_path("apt-get") || !on_path("dpkg-query") {
        return list_for_unknown_manager(&needed, is_present);
    }
    let format = "--showformat=${db:Status-Status},${Package},${Provides}\n";
    let missing =
        not_installed(&needed, &Command::new("dpkg-query").args(["--show", format]).read()?);
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("These system packages are missing: {}", missing.join(" "));
    let root = Command::new("id").arg("-u").read()?.trim() == "0";
    let answer = || if agreed { Some("yes".into()) } else { ask() };
    install(&missing, authority(&missing, root, on_path("sudo"), answer)?)
}

/// Those that dpkg's listing has neither as installed nor as provided by an installed package.
fn not_installed(needed: &[SystemPackage], listing: &str) -> Vec<&'static str> {
    let installed: HashSet<_> = listing
        .lines()
        .filter_map(|line| line.strip_prefix("installed,"))
        .flat_map(|names| names.split(',').filter_map(|name| name.split_whitespace().next()))
        .collect();
    needed.iter().map(|(name, _)| *name).filter(|name| !installed.contains(name)).collect()
}

/// The words that run a program as root. `answer` is the user's, if there is anyone to ask.
fn authority(
    missing: &[&str],
    root: bool,
    sudo: bool,
    answer: impl FnOnce() -> Option<String>,
) -> Result<&'static [&'static str]> {
    if root {
        return Ok(&["env"]);
    }
    let (reason, prefix) = match sudo.then(|| answer().map(|a| a.trim().to_lowercase())) {
        Some(Some(answer)) if answer == "y" || answer == "yes" => return Ok(&["sudo", "env"]),
        Some(Some(_)) => ("nothing was installed. Run".to_owned(), "sudo "),
        Some(None) => {
            (format!("there is no terminal to ask in. Set {CONSENT}=yes, or run"), "sudo ")
        }
        None => ("there is no sudo. As root, run".to_owned(), ""),
    };
    fail(format!("{reason}\n  {prefix}apt-get install {}\n{}", missing.join(" "), way_round()))
}

fn ask() -> Option<String> {
    io::stdin().is_terminal().then(|| {
        eprint!("Install them with sudo apt-get? [y/N] ");
        io::stdin().lines().next().and_then(io::Result::ok).unwrap_or_default()
    })
}

fn install(missing: &[&str], authority: &[&str]) -> Result {
    let apt = || {
        let mut command = Command::new(authority[0]);
        command.args(&authority[1..]).args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]);
        // Standard output is kept for the game or the benchmark.
        command.args(["-o", "DPkg::Lock::Timeout=600"]).stdout(io::stderr());
        command
    };
    // One unreachable source fails the update, yet the others may have what we need.
    apt().arg("update").attempt()?;
    apt().args(["install", "--yes", "--no-install-recommends", "--no-remove"]).args(missing).run()
}

fn list_for_unknown_manager(needed: &[SystemPackage], is_present: fn(Sign) -> bool) -> Result {
    let names = |wanted: &dyn Fn(Sign) -> bool| {
        let names: Vec<_> = needed.iter().filter(|(_, sign)| wanted(*sign)).map(|p| p.0).collect();
        names.join(" ")
    };
    let (missing, hidden) = (names(&|sign| !is_present(sign)), names(&|sign| sign == Sign::Hidden));
    if missing.is_empty() {
        return Ok(());
    }
    let mut message = format!(
        "system packages are missing, and xtask can install only with apt. Install what Debian calls\n  {missing}\n"
    );
    if !hidden.is_empty() {
        message += &format!("and, if you do not have them,\n  {hidden}\n");
    }
    fail(message + &way_round())
}

fn is_present(sign: Sign) -> bool {
    match sign {
        Sign::Program(program) => on_path(program),
        Sign::PkgConfig(library) => Command::new("pkg-config")
            .args(["--exists", library])
            .status()
            .is_ok_and(|s| s.success()),
        Sign::Hidden => true,
    }
}

fn way_round() -> String {
    format!("To go on without them, set {CONSENT}=no.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::Failure;

    fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
        let Err(Failure::Failed(message)) = result else { panic!("{result:?}") };
        message
    }

    #[test]
    fn a_provided_package_is_there_and_a_removed_one_is_not() {
        let listing = "installed,pkgconf,other, pkg-config (= 1.8)\n\
                       config-files,libasound2-dev,\n\
                       installed,libudev-dev-doc,\n";
        assert_eq!(not_installed(BUILD, listing), ["libasound2-dev", "libudev-dev"]);
    }

    #[test]
    fn root_is_not_asked() {
        assert_eq!(authority(&["sox"], true, true, || unreachable!()), Ok(&["env"][..]));
    }

    #[test]
    fn sudo_needs_a_yes() {
        let told = |answer: &str| authority(&["sox", "xvfb"], false, true, || Some(answer.into()));
        for yes in ["y", "Y", " Yes\r"] {
            assert_eq!(told(yes), Ok(&["sudo", "env"][..]));
        }
        for no in ["", "n", "yesterday"] {
            assert!(message(told(no)).contains("\n  sudo apt-get install sox xvfb\n"));
        }
    }

    #[test]
    fn with_no_terminal_or_no_sudo_the_command_is_shown() {
        let unasked = message(authority(&["sox"], false, true, || None));
        assert!(unasked.contains("no terminal") && unasked.contains("sudo apt-get install sox"));
        let no_sudo = message(authority(&["sox"], false, false, || unreachable!()));
        assert!(no_sudo.contains("As root, run\n  apt-get install sox"));
    }

    #[test]
    fn an_unknown_manager_gets_a_list() {
        let needed = [BUILD, WINDOW].concat();
        assert_eq!(list_for_unknown_manager(&needed, |_| true), Ok(()));
        let list = message(list_for_unknown_manager(&needed, |s| s != Sign::PkgConfig("alsa")));
        assert!(list.contains("calls\n  libasound2-dev\n") && list.contains("libxi6"), "{list}");
    }
}
