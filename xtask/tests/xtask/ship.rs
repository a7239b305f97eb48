use std::fs;
use std::process::Command;

use crate::{Checkout, GAME, Outcome, ROOT};

const SHIP: &str = "ship game --for linux --out out/game-1.0/";

/// A checkout whose game uses an engine under the MIT licence, and has these settings.
fn checkout(settings: &str) -> Checkout {
    let checkout = Checkout::new();
    let engine =
        "[package]\nname = 'bluetick'\nedition = '2024'\nlicense = 'MIT'\nauthors = ['Ada']";
    checkout.write("app/Cargo.toml", engine);
    let manifest = "[package]\nname = 'game'\nedition = '2024'\n\
                    [dependencies]\nbluetick.path = '../../app'\n[package.metadata.bluetick]";
    checkout.write("samples/game/Cargo.toml", &format!("{manifest}\n{settings}"));
    checkout.write("samples/game/assets/levels/één.txt", "first");
    checkout
}

fn read(checkout: &Checkout, file: &str) -> String {
    fs::read_to_string(checkout.path(file)).unwrap()
}

/// The names in the zip, which is unpacked into `unzipped` as a player would.
fn unzip(checkout: &Checkout) -> Vec<String> {
    let unzip = |args: &[&str]| {
        let mut unzip = Command::new("unzip");
        unzip.args(args).arg("out/game-1.0.zip").env("LC_ALL", "C.UTF-8");
        Outcome::of(unzip.current_dir(checkout.path(""))).expect(0, "")
    };
    unzip(&["-o", "-d", "unzipped"]);
    unzip(&["-Z1"]).lines().map(String::from).collect()
}

#[test]
#[ignore = "needs unzip"]
fn the_zip_holds_a_program_that_runs_and_its_assets() {
    let checkout = checkout("name = 'My Game'");
    checkout.write("samples/game/assets/.DS_Store", "");
    assert!(checkout.xtask(SHIP).expect(0, "").contains("My Game"));

    assert_eq!(unzip(&checkout), ["LICENSES.txt", "assets/levels/één.txt", "game", "icon.png"]);
    for folder in ["unzipped", "out/game-1.0"] {
        let program = checkout.path(folder).join("game");
        assert_eq!(Outcome::of(Command::new(&program).arg("hi")).expect(0, ""), "hi\n");
        assert!(!fs::read(program).unwrap().windows(7).any(|bytes| bytes == b".symtab"));
        assert_eq!(read(&checkout, &format!("{folder}/assets/levels/één.txt")), "first");
    }
}

#[test]
fn every_licence_is_there_even_from_a_package_with_no_file() {
    let checkout = checkout("");
    checkout.write("app/fonts/COPYING", "The font's terms");
    checkout.write("samples/game/assets/fonts/OFL.txt", "\u{feff}Our font's\r\nterms\r\n");
    checkout.write("samples/game/assets/other/bare.ttf", "");
    checkout.xtask(SHIP).expect(0, "warning: assets/other/bare.ttf names no licence");

    let licences = read(&checkout, "out/game-1.0/LICENSES.txt");
    for part in [
        "bluetick 0.0.0: MIT; copyright Ada",
        "Permission is hereby granted",
        "The Rust standard library",
        "The font's terms",
        "\nOur font's\nterms\n",
    ] {
        assert!(licences.contains(part), "{part} is not in {licences}");
    }
}

#[test]
#[ignore = "needs unzip"]
fn shipping_again_replaces_only_what_was_shipped() {
    let checkout = checkout("");
    checkout.xtask(SHIP).expect(0, "");
    fs::write(checkout.path("out/game-1.0/notes.txt"), "mine").unwrap();
    fs::remove_dir_all(checkout.path(ROOT).join("samples/game/assets")).unwrap();
    checkout.xtask(SHIP).expect(0, "");
    assert!(!checkout.path("out/game-1.0/assets").exists());
    assert_eq!(read(&checkout, "out/game-1.0/notes.txt"), "mine");
    assert_eq!(unzip(&checkout), ["LICENSES.txt", "game", "icon.png"]);

    fs::write(checkout.path("out/game-1.0/LICENSES.txt"), "edited").unwrap();
    checkout.xtask(SHIP).expect(1, "LICENSES.txt has changed");
    assert_eq!(read(&checkout, "out/game-1.0/LICENSES.txt"), "edited");
}

#[test]
fn nothing_of_the_users_is_replaced() {
    let checkout = checkout("");
    fs::create_dir_all(checkout.path("out/game-1.0")).unwrap();
    for (file, said) in [
        ("out/game-1.0/game", "holds files that did not come from"),
        ("out/game-1.0.zip", "game-1.0.zip did not come from"),
    ] {
        fs::write(checkout.path(file), "mine").unwrap();
        checkout.xtask(SHIP).expect(1, said);
        assert_eq!(read(&checkout, file), "mine");
        fs::remove_file(checkout.path(file)).unwrap();
    }
    checkout.xtask("ship game --for linux --out .").expect(1, "holds files");
    let mut among_assets = checkout.command("ship game --for linux --out");
    among_assets.arg(format!("{ROOT}/samples/game/assets/out"));
    Outcome::of(&mut among_assets).expect(2, "among the assets");
}

#[test]
fn a_failed_build_leaves_the_last_one() {
    let checkout = checkout("");
    checkout.xtask(SHIP).expect(0, "");
    checkout.write("samples/game/src/main.rs", &GAME.replace("flags.join", "flags.jion"));
    checkout.xtask(SHIP).expect(1, "no method named `jion`");
    assert!(checkout.path("out/game-1.0/game").exists());
}

#[test]
fn a_mistake_in_the_manifest_is_named() {
    for (settings, said) in [
        ("title = 'x'", "unknown field `title`, expected one of `name`"),
        ("name = 7", "`name` must be text"),
        ("name = ' '", "not blank"),
        ("identifier = 'my game'", "com.example"),
        ("icon = 'art\\none.png'", "game/art/none.png: No such file"),
        ("icon = 'Cargo.toml'", "as PNG"),
    ] {
        checkout(settings).xtask(SHIP).expect(1, said);
    }
}

#[test]
fn what_cannot_be_built_says_why_and_writes_nothing() {
    let checkout = checkout("");
    checkout.xtask("ship pong --for linux --out out").expect(2, "no game `pong`; there are game");
    checkout.xtask("ship game --for macos --out out").expect(1, "needs a Mac");
    checkout.write("samples/game/assets/aux.wav", "");
    checkout.xtask("ship --for windows --out out").expect(1, "no file called aux.wav");
    checkout.write("samples/game/assets/Levels/één.txt", "");
    checkout.xtask("ship --for windows --out out").expect(1, "Levels/één.txt and levels/één.txt");
    assert!(!checkout.path("out").exists() && !checkout.path("out.zip").exists());
}
