use super::*;
use crate::progress::Progress;
use bluetick::rollback::{Link, Peers};

fn title() -> Harness {
    let mut game = Harness::start(app(), Title::default).unwrap();
    game.check_rollback().step(1);
    game
}

#[test]
fn committed_recording_lights_every_beacon() {
    let game = Harness::replay(app(), Title::default, file("recordings/match.btr")).unwrap();
    assert_eq!(game.times_played(sounds::BEACON), LEVELS.len());
}

#[test]
fn the_playthrough_passes_the_rollback_check_and_leaves_a_save() {
    let store = tempfile::tempdir().unwrap();
    let kept = format!("--store={}", store.path().display());
    let script = format!("--script={}", file("playthrough.script"));
    let mut game = Harness::start(app().arguments([&kept, &script]), Title::default).unwrap();
    game.check_rollback().step_until(20_000, Harness::is_top::<ending::Ending>);
    assert!(game.step(90).shows("The light is back"));
    game.step_until(600, Harness::is_over);
    game.finish().unwrap();

    let mut game = Harness::start(app().arguments([&kept]), Title::default).unwrap();
    assert_eq!(game.context().data::<Progress>().records.len(), LEVELS.len());
    assert!(game.step(1).shows("The Last Beacon") && game.shows("Best: 0:"));
    game.tap(Key::Down).step(2).tap(Key::Left).step(2).click("Play").step(2);
    assert_eq!(game.state::<Play>().run.level, 3);
}

#[test]
fn the_menus_change_the_language_and_a_key() {
    let mut game = title();
    game.click("Play").step(40).tap(Key::Escape).step(2).click("Options").step(1);
    assert!(!game.shows("Resume"));
    game.click("English")
        .step(1)
        .click("Steuerung")
        .click("Spieler 1: Springen")
        .tap(Key::J)
        .step(2);
    game.click("Zurück").step(1).click("Weiter").press(Key::J).step(9);
    assert!(game.shows("Die Wiese") && hero(&game).y < standing(3.0, 6.0).y);
    assert!(game.tap(Key::Escape).step(2).click("Beenden").click("Ja").step(2).shows("Spielen"));
}

#[test]
fn a_pad_and_fingers_each_run_jump_and_pause() {
    let mut game = title();
    let from = hero(game.tap(PadButton::South).step(40));
    game.move_stick(0, Side::Left, Vec2::X).press(PadButton::South).step(15);
    assert!((hero(&game) - from).cmpgt(vec2(15.0, -99.0)).all() && hero(&game).y < from.y - 40.0);
    assert!(game.tap(PadButton::Start).step(2).shows("Paused"));

    let mut game = title();
    let controls = game.click("Play").step(40).context().input().touch_controls();
    let [stick, jump, _, pause] = Vec::from_iter(controls.map(|it| it.center()))[..] else {
        panic!("there are four controls")
    };
    game.touch(0, stick).step(1).touch(0, stick + vec2(40.0, 0.0)).touch(1, jump).step(15);
    assert!(hero(&game).x > from.x + 15.0 && hero(&game).y < from.y - 40.0);
    assert!(game.touch(2, pause).step(3).shows("Paused"));
    assert_eq!(game.context().input().touch_controls().count(), 0);
}

#[test]
fn a_friend_who_falls_or_is_left_behind_is_fetched() {
    let friend = |game: &Harness| places::<Hero>(scene(game)).nth(1).unwrap();
    let mut game = title();
    let from = friend(game.click("Two players").click("Play").step(9));
    assert!(friend(game.press(Key::D).step(20).release(Key::D)).x > from.x + 30.0);
    put(&mut game, 0, standing(38.0, 5.0));
    assert!(friend(game.step(9)).abs_diff_eq(hero(&game), 0.1));
    put(&mut game, 1, standing(41.0, 0.0));
    assert!(friend(game.step(70)).abs_diff_eq(hero(&game), 0.1));
}

#[test]
fn two_machines_meet_in_the_lobby_and_play_in_their_own_languages() {
    let link = Link::new().round_trip(Duration::from_millis(150)).loss(0.1);
    let mut peers = Peers::new(link);
    peers.add(app(), Title::default).unwrap().step(1).click("Play online").step(1).click("Host");
    let guest = peers.add(app(), Title::default).unwrap().step(1).click("Options").step(1);
    guest.click("English").step(1).click("Zurück").step(1).click("Online spielen").step(1);
    guest.type_text("7").step(1).click("Beitreten");
    peers.step(120)[0].click("Start");
    assert!(peers.step(100)[0].shows("The Meadow") && peers[1].shows("Die Wiese"));

    for round in 0..40 {
        let machine = &mut peers[round % 2];
        machine.press(Key::Right).release(Key::Space).step(1).press(Key::Space);
        peers.step(20);
    }
    for machine in 0..2 {
        peers[machine].release(Key::Right);
    }
    peers.step(200);
    let [here, there] = [0, 1].map(|it| Vec::from_iter(places::<Hero>(scene(&peers[it]))));
    assert!(here == there && here.iter().all(|place| place.x > 400.0), "{here:?}");
    peers[1].tap(Key::Escape);
    assert!(peers.step(5)[1].shows("Weiter") && !peers[0].shows("Resume"));
}
