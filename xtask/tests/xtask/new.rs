use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::{Checkout, Outcome, ROOT};

/// The game's package, as cargo reads its manifest.
fn package(checkout: &Checkout, folder: &str) -> Value {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(checkout.path(folder));
    let metadata: Value = serde_json::from_str(&Outcome::of(&mut cargo).expect(0, "")).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    packages
        .find(|package| (package["name"] == "xtask") == folder.ends_with("xtask"))
        .unwrap()
        .clone()
}

#[test]
fn names_and_paths_stay_text() {
    let checkout = Checkout::new();
    let folder = "games/7 \"Up\" {{source}}";
    Outcome::of(checkout.command("new").arg(folder)).expect(0, "");

    let package = package(&checkout, folder);
    assert_eq!(package["name"], "game-7-up-source");
    assert_eq!(package["metadata"]["bluetick"]["name"], "7 \"Up\" {{source}}");
    let engine = checkout.path(ROOT).join("app");
    assert_eq!(package["dependencies"][0]["path"], engine.to_str().unwrap());
    let read = |file| fs::read_to_string(checkout.path(folder).join(file)).unwrap();
    assert!(read("src/main.rs").contains(r#""7 \"Up\" {{source}}""#));
    assert!(read("clippy.toml").contains("f32::sin"));
}

#[test]
fn the_engine_can_come_from_git() {
    let checkout = Checkout::new();
    checkout.xtask("new mine --git me@host:engine").expect(2, "whole URL");
    checkout.xtask("new mine --git file:///a\"b").expect(0, "");
    for folder in ["mine", "mine/xtask"] {
        assert_eq!(package(&checkout, folder)["dependencies"][0]["source"], "git+file:///a%22b");
    }
}

#[test]
fn only_an_empty_folder_outside_the_checkout_is_taken() {
    let checkout = Checkout::new();
    fs::create_dir(checkout.path("mine")).unwrap();
    checkout.xtask("new mine").expect(0, "");

    fs::write(checkout.path("mine/src/main.rs"), "my work").unwrap();
    checkout.xtask("new mine").expect(1, "mine is not empty");
    checkout.xtask("new nowhere/../mine").expect(1, "is not empty");
    checkout.xtask("new mine/src/main.rs").expect(1, "cannot use mine/src/main.rs");
    assert_eq!(fs::read_to_string(checkout.path("mine/src/main.rs")).unwrap(), "my work");

    Outcome::of(checkout.command("new").arg(format!("{ROOT}/mine"))).expect(2, "inside");
}
