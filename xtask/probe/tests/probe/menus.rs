//! A menu in a real window, with the system's clipboard, language and folder for saves.
#![cfg(target_os = "linux")]

use crate::*;

#[test]
#[ignore = "needs an X server"]
fn what_is_typed_and_pasted_is_there_at_the_next_start() {
    let (desktop, folder) = (Desktop::start(), folder());
    let start = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_menu-probe"));
        let mut live = Live::of(
            &desktop,
            &folder,
            no_sound(&mut command).env("XDG_DATA_HOME", folder.path()).env("LANGUAGE", "de_AT:fr"),
        );
        live.game.wait_for_stderr("ready");
        live
    };
    let clipboard = folder.path().join("clipboard");
    std::fs::write(&clipboard, "Zoë\r\n日本\n").unwrap();
    let mut owner =
        Process::spawn(desktop.apply(
            Command::new("xclip").args(["-quiet", "-selection", "clipboard"]).arg(clipboard),
        ));
    owner.wait_for_stderr("Waiting for selection");

    let mut live = start();
    assert!(live.game.stderr().contains(r#"started with "" in [], for ["de-AT", "fr""#));
    desktop.tap("s");
    live.game.wait_for_stderr(r#"typed "s""#);
    desktop.tap("ctrl+v");
    live.game.wait_for_stderr(r#"typed "sZoë 日本""#);
    for key in ["Down", "Return", "Escape"] {
        live.wait_steps(3);
        desktop.tap(key);
    }
    live.game.succeed();
    assert!(folder.path().join("bluetick/Menu-probe/name.json").is_file());
    assert!(start().game.stderr().contains(r#"started with "sZoë 日本" in ["name"]"#));
}
