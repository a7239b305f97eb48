//! Assets in saved games and recordings.

use crate::recording::{file, log};
use crate::*;
use bluetick::render::AssetFolder;
use bluetick_replay::{Header, Reader, Writer};
use std::path::Path;

/// A folder with one asset of each kind.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), "a\nb\n").unwrap();
    std::fs::write(folder.path().join("table.bin"), [1, 2]).unwrap();
    write_picture(folder.path(), 2);
    write_sound(folder.path(), 80);
    folder
}

fn write_picture(folder: &Path, width: u32) {
    Image::from_fn(width, 1, |_, _| Color::RED).save_png(folder.join("ship.png")).unwrap();
}

/// Mono, 8 bits, at 8,000 frames a second.
fn write_sound(folder: &Path, frames: u32) {
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    let format = numbers(&[16, 0x1_0001, 8000, 8000, 0x8_0001]);
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        numbers(&[36 + frames]),
        b"WAVEfmt ".into(),
        format,
        b"data".into(),
        numbers(&[frames]),
        vec![200; frames as usize],
    ];
    std::fs::write(folder.join("jump.wav"), parts.concat()).unwrap();
}

fn with_assets(folder: &Path, update: fn(&mut Context) -> Result) -> Runs {
    let folder = AssetFolder::at(folder);
    runs(move |ctx| {
        ctx.assets_mut().set_folder(folder.clone());
        update(ctx)
    })
}

fn load_all(ctx: &mut Context) -> Result {
    if at(ctx, 3) {
        let (ship, jump) =
            (ctx.assets_mut().load_texture("ship.png")?, ctx.load_sound("jump.wav")?);
        let level = ctx.assets_mut().load_text("./level.txt")?;
        let table = ctx.assets_mut().load_bytes("table.bin")?;
        let seen = (ctx.assets().texture_size(ship), ctx.audio().duration(jump), level, table);
        say(ctx, format!("{seen:?}"));
        ctx.add_to_checksum(seen);
    }
    Ok(())
}

#[test]
fn a_replay_that_diverges_names_the_asset_that_changed() {
    let (_folder, path) = file();
    type Change = fn(&Path);
    let changes: [(Change, &str); 5] = [
        (|folder| write_picture(folder, 3), "ship.png"),
        (|folder| write_sound(folder, 90), "jump.wav"),
        (|folder| std::fs::write(folder.join("level.txt"), "c").unwrap(), "level.txt"),
        (|folder| std::fs::write(folder.join("table.bin"), "c").unwrap(), "table.bin"),
        (|folder| std::fs::write(folder.join("ship.png"), "no picture").unwrap(), "ship.png"),
    ];
    for (change, name) in changes {
        let folder = folder();
        let game = || with_assets(folder.path(), load_all);
        let mut recorded = Harness::record(App::new("test"), game, &path).unwrap();
        let said = log(recorded.check_rollback().step(20));
        assert_eq!(said, r#"(Some(Vec2(2.0, 1.0)), Some(10ms), "a\nb\n", [1, 2])"#);
        recorded.finish().unwrap();

        std::fs::write(folder.path().join("level.txt"), "\u{feff}a\r\nb\r\n").unwrap();
        assert_eq!(log(&Harness::replay(App::new("test"), game, &path).unwrap()), said);
        change(folder.path());
        let said = Harness::replay(App::new("test"), game, &path).unwrap_err().to_string();
        let named = format!("the asset {name:?} has changed");
        assert!(said.contains(&named) && said.contains("at tick 3"), "{said}");
        assert_eq!(said.matches("the asset \"").count(), 1, "{said}");
    }
}

/// Gives a recording another header, as another build or device would have written.
fn edit_header(path: &Path, edit: impl FnOnce(Header) -> Header) {
    let bytes = std::fs::read(path).unwrap();
    let mut reader = Reader::new(&bytes[..]).unwrap();
    let mut writer = Writer::new(Vec::new(), &edit(reader.header().clone())).unwrap();
    // Only the first step is kept, since its whole checksum is known when it is the last.
    let step = reader.next_step().unwrap().unwrap();
    writer.begin_step(step.changes()).unwrap();
    writer.end_step(step.full_checksum().unwrap()).unwrap();
    std::fs::write(path, writer.finish().unwrap()).unwrap();
}

#[test]
fn a_replay_that_diverges_names_the_versions_that_differ() {
    let (_folder, path) = file();
    Harness::record(App::new("test").version("1"), || Updates(|_| Ok(())), &path).unwrap().step(1);
    let diverge = |version| {
        let changed = Updates(|ctx| Ok(_ = ctx.rng().bits()));
        Harness::replay(App::new("test").version(version), || changed, &path)
            .unwrap_err()
            .to_string()
    };
    assert!(!diverge("1").contains("version"));
    assert!(diverge("2").contains(r#"by version "1" of the game, not "2""#));
    edit_header(&path, |header| header.with_engine_version("7.7"));
    let expected =
        format!(r#"by version "7.7" of the engine, not "{}""#, env!("CARGO_PKG_VERSION"));
    assert!(diverge("1").contains(&expected), "{}", diverge("1"));
}

#[test]
fn a_replay_has_the_texture_limit_of_the_device_that_recorded() {
    fn load(ctx: &mut Context, width: u32) -> Result {
        let image = Image::from_fn(width, 1, |_, _| Color::RED);
        let fits = ctx.assets_mut().texture_from_image("wide", image).is_ok();
        ctx.add_to_checksum(fits);
        Ok(())
    }
    // No device takes the first, so this is the run of one that does not take the second.
    let (too_wide, wide) = (Updates(|ctx| load(ctx, 20_000)), Updates(|ctx| load(ctx, 3000)));
    let (_folder, path) = file();
    Harness::record(App::new("test"), || too_wide, &path).unwrap().step(1);
    assert!(Harness::replay(App::new("test"), || wide.clone(), &path).is_err());

    edit_header(&path, |header| {
        let start = header.extra().strip_suffix(b"\x01\x80\x80\x01\x00").unwrap().to_vec();
        header.with_extra([&start[..], b"\x01\x80\x10\x00"].concat())
    });
    assert_eq!(Harness::replay(App::new("test"), || wide, &path).unwrap().ticks(), 1);
}

fn load_by_two_spellings(ctx: &mut Context) -> Result {
    let (dotted, plain) = (ctx.load_sound("./jump.wav")?, ctx.load_sound("jump.wav")?);
    let voice = ctx.play(Sound::named("./jump.wav"));
    let heard = ctx.audio().is_playing(voice);
    ctx.audio_mut().unload(plain);
    say(ctx, format!("{} {heard} {}", dotted == plain, ctx.audio().is_playing(voice)));
    Ok(())
}

#[test]
fn every_spelling_of_a_sounds_name_is_one_sound_but_in_a_replay_of_format_1() {
    let (assets, (_folder, path)) = (folder(), file());
    let game = || with_assets(assets.path(), load_by_two_spellings);
    let mut recorded = Harness::record(App::new("test"), game, &path).unwrap();
    assert_eq!(log(recorded.step(1)), "true true false");
    let checksum = recorded.checksum();

    // 1280 by 720 at a scale of 1, and no flags.
    let header = Header::new("test", "").with_extra(*b"\x80\x0A\xD0\x05\x00\x00\x80\x3F\x00");
    let mut writer = Writer::new(Vec::new(), &header).unwrap();
    writer.begin_step(&[]).unwrap();
    writer.end_step(checksum).unwrap();
    recorded.finish().unwrap();
    std::fs::write(&path, writer.finish().unwrap()).unwrap();
    assert_eq!(log(&Harness::replay(App::new("test"), game, &path).unwrap()), "false true true");
}
