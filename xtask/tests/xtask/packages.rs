use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::{Checkout, Outcome};

/// Runs `test --release` where `tools`, all stand-ins, are the only programs. Past the packages
/// it stops, since cargo finds no compiler.
fn on_a_machine(tools: &str, user_id: &str, consent: &str) -> Outcome {
    let checkout = Checkout::new();
    let bin = checkout.path("bin");
    fs::create_dir(&bin).unwrap();
    let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/xtask/system.sh");
    tools.split(' ').for_each(|tool| symlink(&stand_in, bin.join(tool)).unwrap());
    let mut command = checkout.command("test --release");
    Outcome::of(command.env("PATH", bin).env("USER_ID", user_id).env("BLUETICK_INSTALL", consent))
}

const DEBIAN: &str = "apt-get dpkg-query env id sudo";
const INSTALL: &str = "DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 \
                       install --yes --no-install-recommends --no-remove libasound2-dev\n";

#[test]
fn root_installs_only_what_is_missing() {
    assert_eq!(on_a_machine(DEBIAN, "0", "").expect(1, &format!("\nenv {INSTALL}")), "");
}

#[test]
fn another_user_must_agree_to_sudo() {
    let unasked = on_a_machine(DEBIAN, "1000", "");
    assert!(!unasked.stderr.contains("DEBIAN_FRONTEND"));
    unasked.expect(1, "no terminal");
    on_a_machine(DEBIAN, "1000", "yes").expect(1, &format!("\nsudo env {INSTALL}"));
    on_a_machine(DEBIAN, "1000", "maybe").expect(2, "`yes` or `no`");
}

#[test]
fn without_apt_the_packages_are_listed() {
    on_a_machine("id", "0", "").expect(1, "calls\n  pkg-config libasound2-dev libudev-dev\n");
}
