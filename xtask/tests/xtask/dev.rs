use bluetick_rigs::Process;

use crate::Checkout;

/// Says what it is told of builds, makes way for a new one, and ends as its standard input says.
const GAME: &str = r#"
fn main() {
    let folder = std::path::PathBuf::from(std::env::var_os("BLUETICK_HANDOVER").unwrap());
    println!("VERSION on {} with {:?}", bluetick::NAME, std::env::args().nth(1));
    std::thread::spawn(|| std::process::exit(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()));
    let mut last = String::new();
    loop {
        let build = std::fs::read_to_string(folder.join("build")).unwrap();
        if build.starts_with("built") {
            std::process::exit(75);
        } else if build != last {
            println!("{build:?}");
        }
        last = build;
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}"#;

/// A checkout whose engine has the feature, and whose game has these lines in its manifest.
fn checkout(lines: &str, source: &str) -> Checkout {
    let checkout = Checkout::new();
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\nlicense = 'MIT'\n");
    checkout
        .write("app/Cargo.toml", &(package("bluetick") + "[features]\ninspector = []\nui = []"));
    checkout.write(
        "app/src/lib.rs",
        "pub const NAME: &str = if cfg!(feature = \"inspector\") { \"debug\" } else { \"plain\" };",
    );
    checkout.write(
        "samples/game/Cargo.toml",
        &(package("game") + "[dependencies]\nbluetick.path = '../../app'\n" + lines),
    );
    checkout.write("samples/game/src/main.rs", source);
    checkout
}

#[test]
#[ignore = "needs the packages of a window"]
fn the_game_is_rebuilt_at_each_change_and_outlives_a_bad_build_and_its_own_failure() {
    let checkout = checkout("", &GAME.replace("VERSION", "one"));
    let save = |source: &str| checkout.write("samples/game/src/main.rs", source);
    let mut dev = Process::spawn(&mut checkout.command("dev game -- --mute"));
    assert_eq!(dev.wait_for_line("one"), "one on debug with Some(\"--mute\")");
    save(&GAME.replace("VERSION", "two"));
    dev.wait_for_line("two on debug");

    save("fn main() { let number: u8 = \"text\"; }");
    assert!(dev.wait_for_line("failed").contains("mismatched types"));
    dev.wait_for_stderr("mismatched types");
    save(&GAME.replace("VERSION", "three"));
    dev.wait_for_line("three on debug");
    checkout.write("app/src/lib.rs", "pub const NAME: &str = \"another engine\";");
    dev.wait_for_line("three on another engine");

    dev.send_line("101");
    dev.wait_for_stderr("It starts again when its source changes");
    save(&GAME.replace("VERSION", "four"));
    dev.wait_for_line("four");
    dev.send_line("0");
    dev.succeed();
}

#[test]
fn the_debugger_is_there_to_develop_with_and_is_never_shipped() {
    const PRINT: &str =
        "fn main() { print!(\"{} {}\", bluetick::NAME, cfg!(feature = \"music\")); }";
    let features =
        "[features]\ndefault = ['music', 'tools']\nmusic = []\ntools = ['bluetick/inspector']";
    let with = checkout(features, PRINT);
    with.xtask("ship game --for linux --out out").expect(0, "");
    let shipped = Process::spawn(&mut std::process::Command::new(with.path("out/game"))).succeed();
    assert_eq!(
        (&*shipped, &*with.xtask("run game -- --headless").expect(0, "")),
        ("plain true", "debug true")
    );

    let without = checkout("[features]\nmusic = []", PRINT);
    assert_eq!(without.xtask("run game -- --headless --inspect").expect(0, ""), "debug false");
    let always = checkout("bluetick.features = ['inspector']", PRINT);
    always.xtask("ship game --for linux --out out").expect(1, "players would get the debugger");
}
