//! Fluent files.

use crate::*;
use bluetick::render::{AssetFolder, Assets};
use bluetick::ui::{Translations, Ui};

const ENGLISH: &str = "language-name = English\nonly = Only here\nhello = Hello, { $name }!\ncoins = { $n ->\n  [one] a coin\n *[other] { $n } coins\n}\n";
const POLISH: &str =
    "coins = { $n ->\n  [one] moneta\n  [few] { $n } monety\n *[many] { $n } monet\n}\n";

fn load(files: &[(&str, &[u8])]) -> Result<Translations, String> {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::new());
    for (name, bytes) in [("en.ftl", ENGLISH.as_bytes())].iter().chain(files) {
        let path = folder.path().join("lang").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    assets.set_folder(AssetFolder::at(folder.path()));
    Translations::load(&mut assets, "lang", "en").map_err(|error| error.to_string())
}

#[test]
fn plurals_follow_the_language_and_what_is_missing_falls_back() {
    let mut words =
        load(&[("pl/game.ftl", POLISH.as_bytes()), ("._pl.ftl", b"\0"), ("notes.txt", b"")])
            .unwrap();
    let coins =
        |words: &Translations| [1, 3, 5].map(|n| words.phrase("coins").with("n", n).to_string());
    assert_eq!(coins(&words), ["a coin", "3 coins", "5 coins"]);
    words.choose(["C", "fr", "pl_PL.UTF-8"]);
    assert_eq!(coins(&words), ["moneta", "3 monety", "5 monet"]);
    assert_eq!(
        ["only", "absent", "hello"].map(|id| words.phrase(id).to_string()),
        ["Only here", "absent", "Hello, {$name}!"]
    );
    assert_eq!(words.phrase("hello").with("name", "{ only }").to_string(), "Hello, { only }!");
    assert_eq!(words.phrase("coins").with("n", 0.1_f32).to_string(), "0.1 monet");
    assert_eq!(Vec::from_iter(words.languages()), [("en", "English"), ("pl", "pl")]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", POLISH.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16, POLISH.trim_end().as_bytes()] {
        let mut words = load(&[("PL.FTL", bytes)]).unwrap();
        words.choose(["pl"]);
        assert_eq!(words.phrase("coins").with("n", 2).to_string(), "2 monety");
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    for (name, text, words) in [
        ("de.ftl", &b"a = b\n\nplay: Spielen\n"[..], "lang/de.ftl: line 3"),
        ("de.ftl", b"a = b\na = c\n", "\"a\""),
        ("de.ftl", b"a = b\nb = M\xfcnze\n", "line 2 is not UTF-8"),
        ("german.ftl", b"a = b\n", "not a language's tag"),
    ] {
        let error = load(&[(name, text)]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

struct Settings(Ui, Translations);

impl State for Settings {
    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.set_data(self.1.clone());
        let mut menu = self.0.menu(ctx, "");
        menu.row(|menu| _ = [menu.button("1"), menu.button("2")]);
        menu.label(ctx.phrase("hello").with("name", "Ada"));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }
}

#[test]
fn a_language_written_from_the_right_mirrors_a_menu() {
    let mut words = load(&[("he.ftl", "hello = שלום, { $name }!".as_bytes())]).unwrap();
    words.choose(["he-IL"]);
    let mut game = Harness::new(|| Settings(Ui::new(), words));
    assert_eq!(
        [Key::Right, Key::Left].map(|key| game
            .step(1)
            .tap(key)
            .step(1)
            .focus()
            .unwrap()
            .to_owned()),
        ["1", "2"]
    );
    let measure = |text: &str| game.context().assets().measure(&Text::new(text));
    assert_eq!(measure("שלום, \u{2068}Ada\u{2069}!"), measure("שלום, Ada!"));
    assert!(game.shows("\u{2068}Ada\u{2069}"));
}
