//! Finding, naming and unloading assets.

use std::fs;
use std::path::Path;
use std::process::Command;

use bluetick_render::glam::vec2;
use bluetick_render::{AssetFolder, Assets, Color, Font, Image, RenderError, Text, Texture};
use bluetick_rigs::{Process, child};

/// Writes `art/ship.png`, three pixels by two.
fn ship_in(folder: &Path) {
    fs::create_dir_all(folder.join("art")).unwrap();
    Image::from_fn(3, 2, |_, _| Color::RED).save_png(folder.join("art/ship.png")).unwrap();
}

fn assets_in(folder: &Path) -> Assets {
    let mut assets = Assets::new();
    assets.set_folder(AssetFolder::at(folder));
    assets
}

#[test]
fn a_name_is_the_same_on_every_machine() {
    // The published 64-bit FNV-1a hash of "foobar".
    let json = serde_json::to_string(&Texture::named("foobar")).unwrap();
    assert_eq!(json, 0x85944171f73967e8_u64.to_string());
}

#[test]
fn one_file_is_loaded_once_however_it_is_spelt() {
    let folder = tempfile::tempdir().unwrap();
    ship_in(folder.path());
    let mut assets = assets_in(folder.path());
    let ship = assets.load_texture("art\\ship.png").unwrap();
    assert_eq!(
        (ship, assets.texture_size(ship)),
        (Texture::named("art/ship.png"), Some(vec2(3.0, 2.0)))
    );

    fs::remove_file(folder.path().join("art/ship.png")).unwrap();
    for spelling in ["art/ship.png", "./art//ship.png", "art/../art/ship.png"] {
        assert_eq!(assets.load_texture(spelling).unwrap(), ship);
    }
    assert_eq!([assets.unload_texture(ship), assets.unload_texture(ship)], [true, false]);
    assert_eq!(assets.texture_size(ship), None);
    assert!(assets.load_texture("art/ship.png").is_err());
}

#[test]
fn a_handle_finds_its_file_in_the_first_folder_that_has_it() {
    const SHIP: Texture = Texture::named("art/ship.png");
    const MONO: Font = Font::named("mono.ttf");
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    ship_in(first.path());
    fs::create_dir(second.path().join("art")).unwrap();
    fs::write(second.path().join("art/ship.png"), "hidden by the first").unwrap();
    fs::write(second.path().join("mono.ttf"), dejavu::sans_mono::regular()).unwrap();
    let mut assets = Assets::new();
    assets.set_folder(AssetFolder::at("nowhere").or(first.path()).or(second.path()));

    assert_eq!(assets.load_texture(SHIP).unwrap(), SHIP);
    assert_eq!(assets.texture_size(SHIP), Some(vec2(3.0, 2.0)));
    assert_eq!(assets.load_font(MONO).unwrap(), MONO);
    assert!(assets.measure(&Text::new("i").font(MONO)).x > assets.measure(&Text::new("i")).x);

    let message = assets.load_texture(Texture::named("mono.ttf")).unwrap_err().to_string();
    assert!(message.contains("mono.ttf: it is not a PNG"), "{message}");
    for name in ["Art/Ship.png", "art", "ship.png"] {
        let message = assets.load_texture(Texture::named(name)).unwrap_err().to_string();
        let folder = second.path().to_str().unwrap();
        assert!(message.contains(file!()) && message.contains(folder), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_handle_is_found_through_a_link_and_a_loop_of_links_ends() {
    let [folder, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    ship_in(outside.path());
    for (link, to) in [("a", &folder), ("b", &folder), ("c", &outside), ("d", &outside)] {
        std::os::unix::fs::symlink(to, folder.path().join(link)).unwrap();
    }
    let mut assets = assets_in(folder.path());
    let found = ["c/art/ship.png", "d/art/ship.png", "gone.png"]
        .map(|name| assets.load_texture(Texture::named(name)).is_ok());
    assert_eq!(found, [true, true, false]);
}

#[test]
fn a_handle_stands_for_its_name_in_what_is_made_from_memory() {
    const DOT: Texture = Texture::named("dot");
    let mut assets = Assets::new();
    for error in [
        assets.texture_from_pixels(DOT, 1, 1, &[]).unwrap_err(),
        assets.texture_from_bytes(DOT, &[]).unwrap_err(),
        assets.texture_from_image(DOT, Image::from_fn(0, 0, |_, _| Color::RED)).unwrap_err(),
        assets.font_from_bytes(Font::DEFAULT, &[]).unwrap_err(),
    ] {
        assert!(error.to_string().contains(concat!("given at ", file!())), "{error}");
    }
    assert_eq!(assets.texture_from_pixels(DOT, 1, 1, &[9; 4]).unwrap(), DOT);
    assets.texture_from_pixels("dot", 2, 1, &[9; 8]).unwrap();
    assert_eq!(assets.texture_size(DOT), Some(vec2(2.0, 1.0)));

    assets.font_from_bytes(Font::DEFAULT, dejavu::sans_mono::regular()).unwrap();
    assert_eq!(assets.measure(&Text::new("iii")), assets.measure(&Text::new("WWW")));
}

#[test]
fn a_bad_file_names_its_path_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    ship_in(folder.path());
    let font = dejavu::sans_mono::regular();
    fs::write(folder.path().join("mono.ttf"), font).unwrap();
    fs::write(folder.path().join("cut.ttf"), &font[..font.len() - 1000]).unwrap();
    let mut assets = assets_in(folder.path());
    for (error, name, cause) in [
        (assets.load_texture("mono.ttf").unwrap_err(), "mono.ttf", "not a PNG or JPEG"),
        (assets.load_font("art/ship.png").unwrap_err(), "art/ship.png", "not a TTF or OTF"),
        (assets.load_font("cut.ttf").unwrap_err(), "cut.ttf", "cut short"),
        (assets.load_font("gone.ttf").unwrap_err(), "gone.ttf", "cannot find"),
        (assets.load_texture("art").unwrap_err(), "art", "cannot find"),
    ] {
        let message = error.to_string();
        assert!(
            message.contains(folder.path().join(name).to_str().unwrap()) && message.contains(cause),
            "{message}"
        );
    }

    let mono = assets.load_font("./mono.ttf").unwrap();
    assert_eq!(mono, Font::named("mono.ttf"));
    assert_eq!(
        assets.measure(&Text::new("iii").font(mono)),
        assets.measure(&Text::new("WWW").font(mono))
    );
}

#[test]
fn the_folder_is_found_however_the_game_is_started() {
    let original = child(|| {
        let mut assets = Assets::new();
        let ship = assets.load_texture("art/ship.png").unwrap();
        assert_eq!(assets.texture_size(ship), Some(vec2(3.0, 2.0)));
        println!("{}", assets.load_texture("gone.png").unwrap_err());
    });
    for (program, assets, under_cargo) in [
        ("elsewhere/debug/game", "assets", true),
        ("target/debug/game", "assets", false),
        ("shipped/game", "shipped/assets", false),
        ("Game.app/Contents/MacOS/game", "Game.app/Contents/Resources/assets", false),
    ] {
        // Beside the test program, so that it can be linked and need not be copied.
        let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let (program, assets) = (root.path().join(program), root.path().join(assets));
        ship_in(&assets);
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        fs::hard_link(original.get_program(), &program).unwrap();

        let mut command = Command::new(&program);
        command
            .args(original.get_args())
            .current_dir(std::env::temp_dir())
            .env_remove("CARGO_MANIFEST_DIR");
        command.envs(original.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if under_cargo {
            command.env("CARGO_MANIFEST_DIR", root.path());
        } else if program.starts_with(root.path().join("target")) {
            fs::write(root.path().join("Cargo.toml"), "").unwrap();
        }
        let output = Process::spawn(&mut command).succeed();
        for tried in [program.with_file_name("assets"), assets] {
            assert!(output.contains(tried.join("gone.png").to_str().unwrap()), "{output}");
        }
    }
}

#[test]
fn a_missing_handle_gives_its_line_and_the_files_that_are_not_loaded() {
    let folder = tempfile::tempdir().unwrap();
    ship_in(folder.path());
    for name in ["mono.ttf", "level.txt", "jump.wav", "art/hero.PNG", "Hero.png", ".DS_Store"] {
        let bytes = if name == "mono.ttf" { dejavu::sans_mono::regular() } else { b"text" };
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut assets = assets_in(folder.path());
    assets.load_texture("art/ship.png").unwrap();
    assets.load_font("mono.ttf").unwrap();
    assets.load_text("level.txt").unwrap();
    assets.find_sound(None, |name| name == "jump.wav", |_| false).unwrap();
    for (line, error) in [
        (line!(), assets.load_texture(Texture::named("hero.png")).unwrap_err()),
        (line!(), assets.load_font(Font::named("hero.ttf")).unwrap_err()),
        (line!(), assets.find_sound(None, |_| false, |name| name == "jump.wav").unwrap_err()),
    ] {
        let message = error.to_string();
        assert!(message.contains(&format!("{}:{line}:", file!())), "{message}");
        assert!(message.ends_with("not loaded yet:\n  Hero.png\n  art/hero.PNG"), "{message}");
    }

    (10..40).for_each(|n| fs::write(folder.path().join(format!("z{n}.png")), "").unwrap());
    let error = assets.load_texture(Texture::named("hero.png")).unwrap_err();
    assert!(error.to_string().ends_with("z26.png\n  z27.png\n  and 12 more"), "{error}");
    assert!(matches!(error, RenderError::NoMatch { unloaded, .. } if unloaded.len() == 20));
}

#[test]
fn a_web_font_is_named_with_what_to_convert_it_to() {
    for (signature, name) in [(b"wOFF", "WOFF"), (b"wOF2", "WOFF2")] {
        let bytes = [&signature[..], &[0; 44]].concat();
        assert_eq!(
            Assets::new().font_from_bytes("web", &bytes).unwrap_err().to_string(),
            format!("cannot load the font web: its type is {name}; convert it to a TTF or OTF")
        );
    }
}
