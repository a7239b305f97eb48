//! Real processes that play each other over bad links.

use bluetick::scene::Rng;
use bluetick_rigs::{Process, Relay, Trace};
use std::fmt::Write;
use std::process::Command;
use std::time::Duration;

/// About five presses and releases a second.
fn script(seed: u64, ticks: u64) -> String {
    let (mut rng, mut text) = (Rng::new(seed), String::new());
    for tick in (0..ticks).step_by(24).map(|tick| tick + seed * 5) {
        let key = ["A", "D", "Space"][rng.range(0..3)];
        _ = writeln!(text, "{tick} down {key}\n{} up {key}", tick + rng.range(3..20));
    }
    text
}

/// `BLUETICK_TICKS` makes it longer. With `--nocapture` it shows what it measured.
fn play(count: usize) {
    let ticks: u64 = std::env::var("BLUETICK_TICKS").map_or(300, |it| it.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = |peer: usize, kind: &str| folder.path().join(format!("{peer}.{kind}"));
    std::fs::write(path(0, "key"), "a long random key\n").unwrap();
    let start = |peer: usize, role: &[String]| {
        std::fs::write(path(peer, "script"), script(peer as u64, ticks)).unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_volley"));
        game.args(role)
            .args(["--headless", "--ticks", &ticks.to_string(), "--key-file"])
            .arg(path(0, "key"));
        ["script", "record", "trace"]
            .iter()
            .for_each(|kind| _ = game.arg(format!("--{kind}")).arg(path(peer, kind)));
        Process::spawn(&mut game)
    };
    let mut peers = vec![start(0, &["--host=0".into(), format!("--players={count}")])];
    let address = peers[0].wait_for_some("its address", |host| {
        host.stderr().split_once("hosting on ")?.1.split_once('\n')?.0.parse().ok()
    });
    let relay =
        |_| Relay::start(address, Duration::from_millis(150), Duration::from_millis(30), 0.1);
    let relays = Vec::from_iter((1..count).map(relay));
    peers.extend(
        (1..).zip(&relays).map(|(peer, it)| start(peer, &[format!("--join={}", it.address())])),
    );

    let limit = Duration::from_secs(120 + ticks / 30);
    peers
        .iter_mut()
        .for_each(|peer| assert!(peer.wait_within(limit).success(), "{}", peer.stderr()));
    let (line, confirmed) = (peers[0].stdout(), Trace::read(path(0, "trace")).syncs);
    assert!(
        line.starts_with(&format!("ticks={ticks} checksum=")) && confirmed.len() as u64 == ticks
    );
    let mut replay = Command::new(env!("CARGO_BIN_EXE_volley"));
    replay.args(["--headless", "--replay"]).arg(path(0, "record"));
    assert_eq!(Process::spawn(&mut replay).succeed().trim(), line.trim());

    let recording = std::fs::read(path(0, "record")).unwrap();
    let sent = [[0; 2]].into_iter().chain(relays.into_iter().map(Relay::finish));
    for ((peer, process), sent) in peers.iter().enumerate().zip(sent) {
        let Trace { steps, syncs, rollbacks, .. } = Trace::read(path(peer, "trace"));
        assert!(process.stdout() == line && syncs == confirmed && !rollbacks.is_empty());
        assert!(std::fs::read(path(peer, "record")).unwrap() == recording);
        let seconds = (steps[steps.len() - 1].at_us - steps[0].at_us) as f64 / 1e6;
        let depths = || rollbacks.iter().map(|&(_, depth)| depth);
        println!(
            "{peer} of {count}: {seconds:.1} s, {} rollbacks of {:.1} ticks and at most {:?}, \
             {:.0?} bytes a second up and down, a recording of {} bytes",
            rollbacks.len(),
            depths().sum::<u64>() as f64 / rollbacks.len() as f64,
            depths().max(),
            sent.map(|bytes| bytes as f64 / seconds),
            recording.len(),
        );
    }
}

#[test]
fn two_peers_agree_on_every_tick() {
    play(2);
}

#[test]
fn four_peers_agree_on_every_tick() {
    play(4);
}
