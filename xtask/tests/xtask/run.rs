use crate::{Checkout, GAME, Outcome};

#[test]
fn with_no_display_a_game_runs_headless_and_its_screenshot_is_named() {
    let checkout = Checkout::new();
    let picture = checkout.path("target/screenshots/game.png").display().to_string();
    let flags = checkout.xtask("run game -- --seed 4").expect(0, &format!("is in {picture}"));
    assert_eq!(flags, format!("--headless --ticks 300 --screenshot {picture} --seed 4\n"));

    let own = checkout.xtask("run game -- --ticks=5 --screenshot own.png");
    assert_eq!(own.expect(0, "no display"), "--headless --ticks=5 --screenshot own.png\n");
    assert!(checkout.path("own.png").exists());

    assert!(!checkout.xtask("run game -- --replay a.btr").expect(0, "").contains("--ticks"));
    assert_eq!(checkout.xtask("run game -- --headless").expect(0, ""), "--headless\n");
}

#[test]
fn with_a_display_the_flags_and_the_status_pass_unchanged() {
    let checkout = Checkout::new();
    // The stand-in opens no window, so the name leads nowhere.
    let run = Outcome::of(checkout.command("run game -- --exit 7").env("WAYLAND_DISPLAY", "none"));
    assert_eq!(run.expect(7, ""), "--exit 7\n");
}

#[test]
fn examples_run_by_name() {
    let checkout = Checkout::new();
    for example in ["app/examples/jump.rs", "app/examples/alone.rs", "render/examples/alone.rs"] {
        checkout.write(example, GAME);
    }
    assert!(checkout.xtask("run jump").expect(0, "jump.png").starts_with("--headless"));
    assert_eq!(checkout.xtask("run bluetick-render/alone").expect(0, ""), "\n");
    checkout.xtask("run alone").expect(2, "several examples are called `alone`");
    checkout.xtask("run gane").expect(2, "no sample or example `gane`\n  samples: game\n");
    checkout.xtask("run").expect(2, "bluetick/alone");
}

#[test]
fn a_sample_and_the_tests_share_the_builds_of_other_crates() {
    let checkout = Checkout::new();
    let depend = |folder: &str, name: &str, rest: &str| {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n{rest}");
        checkout.write(&format!("{folder}/Cargo.toml"), &manifest);
    };
    checkout.package("../heavy", "heavy", "lib", "");
    depend("../heavy", "heavy", "[features]\nextra = []");
    let optional = "[features]\nmore = ['heavy/extra']\n[dependencies]\nheavy.path = '../../heavy'";
    depend("render", "bluetick-render", optional);
    depend("samples/game", "game", "[dependencies]\nbluetick-render.path = '../../render'");

    checkout.xtask("run game").expect(0, "Compiling heavy");
    let tests = checkout.xtask("test");
    assert!(tests.stderr.contains("Compiling game") && !tests.stderr.contains("Compiling heavy"));
    tests.expect(0, "");
}
