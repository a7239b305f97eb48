use crate::ball::Ball;
use crate::player::Player;
use crate::{MIDDLE, Match, app};
use bluetick::prelude::*;

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/match.btr");

fn seats(game: &Harness) -> Vec<(usize, bool, Vec2)> {
    let scene = &game.state::<Match>().scene;
    let seat = |(id, it): (Handle<Player>, &Player)| {
        (it.seat, it.is_bot(), scene.position_of(id).unwrap())
    };
    scene.iter::<Player>().map(seat).collect()
}

#[test]
fn the_bots_play_rallies_until_one_wins() {
    let mut game = Harness::start(app(), Match::default).unwrap();
    let (mut crossings, mut was_left) = (0, true);
    while game.state::<Match>().winner().is_none() {
        assert!(game.step(1).ticks() < 10 * 60 * 60, "the match never ends");
        let scene = &game.state::<Match>().scene;
        if let Some(ball) = scene.position_of_first::<Ball>() {
            crossings += usize::from(std::mem::replace(&mut was_left, ball.x < MIDDLE) != was_left);
        }
    }
    assert!(crossings > 20 && game.shows("wins!"), "{crossings} crossings");
    assert_eq!(game.step(245).state::<Match>().score, [0; 2]);
}

#[test]
fn a_player_takes_a_seat_and_stays_on_that_side() {
    let mut game = Harness::start(app(), Match::default).unwrap();
    game.check_rollback();
    game.press(Key::D).press(Key::Space).tap(Key::J).step(120);
    let [(0, false, first), (1, true, _), (2, false, _)] = seats(&game)[..] else {
        panic!("{:?}", seats(&game))
    };
    assert!((300.0..MIDDLE).contains(&first.x), "{first}");
    game.release(Key::D).release(Key::Space).step(601);
    assert!(seats(&game).iter().all(|&(_, is_bot, _)| is_bot));
}

#[test]
fn two_machines_meet_through_the_lobby() {
    use bluetick::rollback::{Link, Peers};
    let mut peers = Peers::new(Link::new());
    for _ in 0..2 {
        peers.add(app(), Match::default).unwrap().step(1).tap(Key::F2);
    }
    peers.step(5)[0].click("Host");
    peers.step(5)[1].click("Address").type_text("host").step(1).tap(Key::Enter);
    peers.step(5)[1].click("Join");
    peers.step(60)[0].click("Start");
    peers.step(120);
    assert!((0..2).all(|machine| peers[machine].state::<Match>().is_online));
}

#[test]
fn committed_recording_verifies() {
    let game = Harness::replay(app(), Match::default, RECORDING).unwrap();
    assert!(game.ticks() >= 2000 && seats(&game).len() == 4);
}
