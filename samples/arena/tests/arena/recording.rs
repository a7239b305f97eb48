use crate::rig::{Match, program, start};
use arena::world::Seat::{Azure, Coral};
use arena::{Act, Bot, Play, sound};
use bluetick::input::InputEvent;
use bluetick::prelude::*;
use bluetick_rigs::Process;

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/match.btr");

/// Plays a minute and a half through the devices: one person on the keys and the mouse, and one on
/// a pad. Bots tell their hands what to do, in every other step.
fn play(game: &mut Harness) {
    let [mut first, mut second] = [Azure, Coral].map(|seat| Bot::new(seat, Rng::new(1)));
    for tick in 0..90 * 60 {
        // Asking a bot must leave no mark on the scene that is being recorded.
        let mut copy = game.scene().clone();
        let (keys, pad) = (first.decide(&mut copy), second.decide(&mut copy));
        if tick % 2 == 0 {
            use_keyboard(game, keys);
            use_pad(game, pad);
        }
        if tick == 1200 || tick == 1260 {
            game.tap(Key::Escape);
        }
        game.step(1);
    }
}

fn use_keyboard(game: &mut Harness, actions: Actions) {
    let steer = actions.axis2(Act::Move);
    for (key, way) in [(Key::A, -steer.x), (Key::D, steer.x), (Key::W, -steer.y), (Key::S, steer.y)]
    {
        game.send(InputEvent::Key { key, down: way > 0.3 });
    }
    game.send(InputEvent::Key { key: Key::ShiftLeft, down: actions.held(Act::Dash) });
    game.send(InputEvent::MouseButton { button: MouseButton::Left, down: actions.held(Act::Fire) });
    if game.pilot(Azure).ship.is_some() {
        let target = game.position(Azure) + actions.axis2(Act::Aim) * 200.0;
        game.move_mouse(game.scene().view(0).world_to_screen(target, game.context().screen()));
    }
}

fn use_pad(game: &mut Harness, actions: Actions) {
    game.move_stick(0, Side::Left, actions.axis2(Act::Move));
    game.move_stick(0, Side::Right, actions.axis2(Act::Aim));
    for (side, act) in [(Side::Left, Act::Dash), (Side::Right, Act::Fire)] {
        game.send(InputEvent::Trigger { slot: 0, side, value: actions.held(act).into() });
    }
}

/// With `BLUETICK_ACCEPT=1` this rewrites the committed recording, for when the rules have changed.
#[test]
fn a_match_is_recorded_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.btr");
    let mut game = start(&["--players", "2", "--seed", "11", "--record", path.to_str().unwrap()]);
    play(&mut game);
    let checksum = game.checksum();
    game.finish().unwrap();

    assert_eq!(Harness::replay(arena::app(), Play::default, &path).unwrap().checksum(), checksum);
    if std::env::var("BLUETICK_ACCEPT").is_ok_and(|accept| accept == "1") {
        std::fs::copy(path, COMMITTED).unwrap();
    }
}

#[test]
fn the_committed_recording_verifies_on_one_thread_and_on_several() {
    let game = Harness::replay(arena::app(), Play::default, COMMITTED).unwrap();
    assert_eq!(game.ticks(), 90 * 60);
    assert!(game.times_played(sound::POINT) > 3, "the people score");
    assert_eq!(game.times_played(sound::FANFARE), 1, "the match is won");
    let outcome = game.finish().unwrap().to_string();

    for threads in ["1", "4"] {
        let mut replay = program();
        replay.args(["--headless", "--replay", COMMITTED]).env("RAYON_NUM_THREADS", threads);
        assert_eq!(Process::spawn(&mut replay).succeed().lines().last(), Some(&*outcome));
    }
}

#[test]
fn the_committed_recordings_first_seconds_can_be_rolled_back() {
    let last_line = |flags: &[&str]| {
        let mut replay = program();
        replay.args(["--headless", "--replay", COMMITTED, "--ticks", "1300"]).args(flags);
        Process::spawn(&mut replay).succeed()
    };
    assert_eq!(last_line(&["--check-rollback"]), last_line(&[]));
}
