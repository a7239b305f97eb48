//! The program online, as several processes that talk over loopback UDP.

use crate::rig::{Match, host, program};
use arena::Play;
use arena::world::{Seat, Shot};
use bluetick::prelude::*;
use bluetick_rigs::{Process, Trace};
use std::collections::BTreeMap;

#[test]
fn a_server_and_three_bots_agree_on_every_tick_as_one_is_killed_and_another_joins() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("key"), "a long key for this test alone\n").unwrap();
    let command = |name: &str| {
        let mut command = program();
        command.arg("--headless").arg("--key-file").arg(path("key")).arg("--trace").arg(path(name));
        command
    };
    let (mut server, address) = host(command("server").arg("--record").arg(path("server.btr")));
    let join = |name| (name, Process::spawn(command(name).args(["--join", &address])));
    let play = |(name, client): &mut (&str, Process), ticks: usize| {
        let applied = || Trace::read(path(name)).syncs.len();
        let goal = applied() + ticks;
        client.wait_for("more of the match", || applied() >= goal);
    };

    let mut clients = Vec::from(["first", "second", "killed"].map(join));
    clients.iter_mut().for_each(|client| play(client, 60));
    clients[2].1.kill();
    let killed_at = Trace::read(path("server")).steps.len() as u64;
    clients.push(join("late"));
    // Long enough for the server to give up on the killed one.
    (0..8).for_each(|_| play(&mut clients[3], 100));
    clients[..2].iter_mut().for_each(|client| play(client, 1));

    let seen = clients.iter().map(|(name, _)| (*name, Trace::read(path(name))));
    let seen: Vec<(&str, Trace)> = seen.collect();
    let newest = seen.iter().filter_map(|(_, trace)| trace.syncs.last()).map(|it| it.tick).max();
    let has_sent = |tick| Trace::read(path("server")).syncs.last().is_some_and(|it| it.tick > tick);
    server.wait_for("the server's trace", || has_sent(newest.unwrap()));
    server.kill();

    let sent = Trace::read(path("server"));
    let worlds: BTreeMap<u64, &str> = sent.syncs.iter().map(|it| (it.tick, &*it.world)).collect();
    assert!(worlds.len() * 3 >= sent.steps.len(), "at least 20 updates a second");
    for (name, trace) in &seen {
        for sync in &trace.syncs {
            assert_eq!(worlds.get(&sync.tick), Some(&&*sync.world), "{name} at tick {}", sync.tick);
        }
        assert!(trace.syncs.windows(2).any(|pair| pair[0].world != pair[1].world));
    }
    assert!(seen[3].1.syncs[0].tick >= killed_at, "the last one was late");
    for trace in [&sent, &seen[0].1] {
        let last = trace.steps.last().unwrap();
        assert!(last.at_us > last.tick * 1_000_000 / 70, "steps keep to the wall clock");
    }
    check_who_played(&path("server.btr"));
}

/// The server's recording shows that the bots fought, and that three of them are left.
fn check_who_played(recording: &std::path::Path) {
    let app = arena::app().arguments(["--replay".as_ref(), recording]);
    let mut game = Harness::start(app, Play::default).unwrap();
    let mut shooters = Vec::new();
    while !game.step(1).is_over() {
        let fired = game.scene().iter::<Shot>().filter_map(|(_, it)| game.pilot(it.by).taken_by);
        shooters.extend(fired);
    }
    let seated = Seat::ALL.into_iter().filter_map(|seat| game.pilot(seat).taken_by);
    let seated: Vec<usize> = seated.collect();
    assert_eq!(seated.len(), 3);
    assert!(seated.iter().filter(|player| shooters.contains(player)).count() >= 2, "{seated:?}");
}

#[test]
#[cfg(unix)]
fn a_server_that_is_told_to_stop_says_goodbye_and_finishes_its_files() {
    for interrupt in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let [recording, trace] = ["run", "trace"].map(|name| folder.path().join(name));
        let (mut server, address) =
            host(program().args(["--headless", "--record"]).arg(&recording));
        let mut client = Process::spawn(
            program().args(["--headless", "--join", &address, "--trace"]).arg(&trace),
        );
        client.wait_for("the match", || !Trace::read(&trace).syncs.is_empty());
        server.terminate(interrupt);
        let summary = server.succeed();
        // A host that went silent would be a failure.
        client.succeed();
        let mut replay = Process::spawn(program().args(["--headless", "--replay"]).arg(&recording));
        assert_eq!((replay.succeed(), replay.stderr()), (summary, String::new()));
    }
}

#[test]
fn seats_that_cannot_be_had_are_bad_usage() {
    let (_server, address) = host(program().arg("--headless"));
    for (flag, address, why) in [("--join", &*address, "seats one"), ("--host", "0", "nobody")] {
        let mut game =
            Process::spawn(program().args(["--headless", "--players", "2", flag, address]));
        assert_eq!(game.wait().code(), Some(2));
        assert!(game.stderr().contains(why), "{}", game.stderr());
    }
}
