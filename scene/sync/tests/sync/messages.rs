//! Messages, joins, leaves and refusals.

use crate::rig::*;
use NetEvent::{Connected, Disconnected, Joined, Left};
use bluetick_clock::Rate;

#[test]
fn messages_go_both_ways_once_and_in_order_on_a_lossy_link() {
    let mut rig = Rig::with_clients(2, LOSSY);
    let text = |n: usize| if n == 50 { "x".repeat(MAX_MESSAGE_BYTES - 3) } else { n.to_string() };
    for n in 0..100 {
        rig[0].step.broadcast(Chat(text(n)));
        rig.run(1);
    }
    rig[0].step.send_to(2, Chat("psst".into()));
    rig[1].step.broadcast(Chat("a client cannot".into()));
    rig.run(300);
    let all: Vec<_> = (0..100).map(text).collect();
    assert!(rig[0].log() == all && rig[1].log() == all);
    assert!(rig[2].log() == [all, vec!["psst".into()]].concat());

    (0..100).for_each(|n| rig[2].step.send_to_server(Chat(text(n))));
    rig.run(300);
    assert!(rig[0].log().into_iter().eq((0..100).map(|n| format!("2: {}", text(n)))));
}

#[test]
fn a_message_never_arrives_before_the_world_that_it_speaks_of() {
    let mut rig = Rig::with_clients(1, LOSSY);
    for _ in 0..20 {
        let dot = rig[0].scene.add(Dot::default(), Vec2::ZERO);
        rig[0].step.send_to(1, Chat("look".into()));
        rig.run_until(200, |rig| !rig[1].log().is_empty());
        assert!(rig[1].scene.contains(dot));
    }
}

#[test]
fn offline_a_message_is_an_event() {
    let mut step = Step::default();
    step.broadcast(Chat("all".into()));
    step.send_to_server(Chat("up".into()));
    let mut heard = Vec::new();
    Step::deliver_all(&mut step, |_, event| {
        heard.push((event.is::<Chat>(), event.get::<FromPlayer<Chat>>().map(|from| from.player)));
        Ok::<(), SceneError>(())
    })
    .unwrap();
    assert_eq!((heard, step.local_player()), (vec![(true, None), (false, Some(0))], Some(0)));
}

#[test]
fn a_message_that_cannot_be_sent_fails_the_step() {
    let mut rig = Rig::with_clients(1, PERFECT);
    rig[0].step.broadcast(5u8);
    rig[1].step.send_to_server(Chat("x".repeat(MAX_MESSAGE_BYTES)));
    let [unknown, long] = [0, 1].map(|at| rig[at].try_step(&[]).unwrap_err().to_string());
    assert_eq!(unknown, "a u8 cannot be sent: register it with Protocol::message");
    assert!(long.ends_with("its 65539 bytes are over the limit of 65536"), "{long}");
}

#[test]
fn everyone_hears_of_joins_and_leaves() {
    let mut rig = Rig::with_clients(3, LOSSY);
    rig.leave(2);
    rig.run(120);
    assert_eq!(rig[0].events, [Joined(1), Joined(2), Joined(3), Left(2)]);
    for client in [1, 3] {
        assert_eq!(rig[client].events[0], Connected(client as usize));
        assert_eq!(rig[client].events[1..], rig[0].events);
        assert!(rig[client].step.clients().eq([1, 3]));
    }
}

#[test]
fn a_client_that_does_not_match_is_told_why() {
    let (usual, slow) = (Rate::default(), Rate::per_second(30).unwrap());
    let fewer = Protocol::new().game("ships", "1").object::<Dot>().object::<Talker>();
    for (theirs, rate, why) in [
        (protocol().game("golf", "1"), usual, r#"it plays "ships", and you play "golf""#),
        (protocol().game("ships", "2"), usual, r#"it has version "1", and you have "2""#),
        (protocol(), slow, "it runs at 60 steps a second, and you run at 30 steps a second"),
        (fewer, usual, "it has registered the object Ship, and you have not"),
        (
            protocol().message::<Vec<Chat>>(),
            usual,
            "you have registered the message Vec<Chat>, and it has not",
        ),
        (protocol(), usual, "the game is full, with 1 clients"),
    ] {
        let mut rig = Rig::new(protocol().max_clients(1), LOSSY, 1);
        rig[0].scene.add(Dot::default(), Vec2::ZERO);
        rig.connect();
        let client = rig.add(Machine::new(false, &theirs, rate));
        rig.run(300);
        assert_eq!(rig[client].events, [Disconnected(DisconnectReason::Refused(why.into()))]);
        assert!(rig[client].scene.is_empty() && rig[0].events == [Joined(1)]);
    }
}

#[test]
fn types_may_be_registered_in_any_order_and_twice() {
    let mut rig = Rig::new(protocol().server_players(4), PERFECT, 0);
    let theirs = Protocol::new().message::<Chat>().behaviour::<Spin>().object::<Talker>();
    rig.protocol = theirs.object::<Ship>().object::<Dot>().object::<Ship>().game("ships", "1");
    rig[0].scene.add(ship(0), Vec2::ONE);
    rig.connect();
    rig.assert_all_equal();
    assert_eq!(rig[1].step.local_player(), Some(4));
}
