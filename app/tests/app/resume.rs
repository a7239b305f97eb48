//! Playing on from a recording, and turning one into a script.

use crate::recording::{file, log};
use crate::rerun::{Reader, post, reads_and_effects};
use crate::saving::Bath;
use crate::*;
use std::path::Path;

fn start<S: State>(first: impl FnOnce() -> S, files: &[(&str, &Path)]) -> Harness {
    let arguments = files.iter().flat_map(|&(flag, path)| [flag.as_ref(), path]);
    Harness::start(App::new("test").arguments(arguments), first).unwrap()
}

#[test]
fn the_player_takes_over_with_the_devices_as_they_stand() {
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test").seed(9), Bath::default, &path).unwrap();
    game.step(10).press(Key::Left).move_stick(0, Side::Left, Vec2::Y).step(40);
    let saved = game.save().unwrap();
    game.finish().unwrap();
    let mut straight = Harness::new(Bath::default);
    straight.restore(&saved).release(Key::Left).move_stick(0, Side::Left, Vec2::ZERO);

    let mut game = start(Bath::default, &[("--resume", &path)]);
    game.step(5).press(Key::Up).tap(Key::Right).step(46);
    let input = game.context().input();
    assert!(
        input.released(Key::Left) && input.pressed(Key::Up) && input.direction() == Vec2::NEG_Y
    );
    assert_eq!(game.step(49).checksum(), straight.press(Key::Up).step(50).checksum());
}

#[test]
fn a_run_that_ended_by_quitting_goes_on_and_its_new_recording_verifies() {
    let ((_a, old), (_b, new)) = (file(), file());
    let mut game = Harness::record(App::new("test"), Reader::default, &old).unwrap();
    assert!(post(game.step(4), 7).step(4).close().step(1).is_over());
    game.finish().unwrap();

    let reads = Counter(Arc::new(50.into()));
    let mut game =
        start(|| Reader { reads, ..Reader::default() }, &[("--resume", &old), ("--record", &new)]);
    assert_eq!(reads_and_effects(post(&mut game, 99).step(9)), [50, 0]);
    assert_eq!(
        log(post(&mut game, 8).step(3)),
        "read 0, post 7 at 4, read 1, post 8 at 9, read 50"
    );
    assert!(reads_and_effects(&game) == [51, 1] && game.close().step(1).is_over());
    let outcome = game.finish().unwrap();
    let replay = Harness::replay(App::new("test"), Reader::default, &new).unwrap();
    assert_eq!(replay.finish().unwrap(), outcome);
}

#[test]
fn a_game_that_has_changed_is_given_what_still_fits() {
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test"), Reader::default, &path).unwrap();
    post(game.step(4), 7).step(8);
    game.finish().unwrap();

    let changed = Updates(|ctx| {
        let said = match ctx.tick().count() {
            2 => format!("{:?}", ctx.outside(|| (8_u32, 9_u32))?),
            6 | 7 => ctx.outside(|| 55_u32)?.to_string(),
            _ => return Ok(()),
        };
        say(ctx, said);
        Ok(())
    });
    assert!(Harness::replay(App::new("test"), || changed.clone(), &path).is_err());
    let mut game = start(|| changed, &[("--resume", &path)]);
    assert_eq!((log(game.step(20)).as_str(), game.ticks()), ("(8, 9), 1, 55", 20));
}

#[test]
fn catching_up_is_not_heard_and_the_music_then_goes_on() {
    let band = Updates(|ctx| {
        let ramp = ctx.audio_mut().load_fn("ramp", Duration::from_secs(1), |t| t)?;
        at(ctx, 0).then(|| ctx.play(ramp));
        Ok(())
    });
    let (_folder, path) = file();
    Harness::record(App::new("test"), || band.clone(), &path).unwrap().step(30);
    let mut game = start(|| band, &[("--resume", &path)]);
    let mut mixer = game.mixer(6000).unwrap();
    assert!(listen(&mut game, &mut mixer, 30).iter().all(|&sample| sample == 0.0));
    let level = *listen(&mut game, &mut mixer, 6).last().unwrap();
    assert!((level - 0.6).abs() < 0.01, "{level}");
}

#[test]
fn a_written_script_plays_the_same_game_and_follows_a_restore() {
    let ((_a, recording), (_b, live), (_c, replayed)) = (file(), file(), file());
    let mut game = start(Bath::default, &[("--record", &recording), ("--write-script", &live)]);
    let saved = game.step(5).tap(Key::Up).step(5).save().unwrap();
    game.press(Key::Down).step(9).restore(&saved);
    game.move_stick(1, Side::Left, vec2(0.31, -0.77)).step(30).set_focus(false).step(30);
    let checksum = game.checksum();
    game.finish().unwrap();

    let mut replay =
        start(Bath::default, &[("--replay", &recording), ("--write-script", &replayed)]);
    replay.step(999);
    replay.finish().unwrap();
    let text = std::fs::read_to_string(&live).unwrap();
    assert_eq!(text, std::fs::read_to_string(replayed).unwrap());
    assert!(text.contains("--seed 0\n5 down Up\n6 up Up\n10 pad 1 connect\n"), "{text}");
    assert!(text.contains("# Left out here and from here on: the window's losing the focus"));
    assert_eq!(start(Bath::default, &[("--script", &live)]).step(70).checksum(), checksum);
}

#[test]
fn a_name_or_a_flag_stays_in_the_scripts_comment() {
    let (_folder, path) = file();
    let flags = ["--name", "x\n1 down A\r2 down B", "--write-script", path.to_str().unwrap()];
    let app = App::new("a\n0 down C").flag::<String>("name", "NAME", "").arguments(flags);
    Harness::start(app, Bath::default).unwrap().step(1);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.split_terminator(['\n', '\r']).all(|line| line.starts_with('#')), "{text}");
}

#[test]
fn a_recording_in_format_1_can_be_played_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1.btr");
    let mut game = start(Bath::default, &[("--resume", &path)]);
    assert_eq!((game.step(100).ticks(), game.context().dt()), (100, 0.02));
}
