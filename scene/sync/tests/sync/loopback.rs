//! Real sockets, all on 127.0.0.1.

use crate::rig::*;
use bluetick_clock::Rate;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

const KEY: Option<&str> = Some("correct horse battery staple");

struct End {
    machine: Machine,
    udp: Udp,
}

impl End {
    fn host(key: Option<&str>) -> Self {
        let mut machine = Machine::new(true, &protocol(), Rate::default());
        (0..2000).for_each(|x| _ = machine.scene.add(Dot::default(), vec2(x as f32, 0.0)));
        Self { machine, udp: Udp::host("0", key).unwrap() }
    }

    fn join(address: SocketAddr, key: Option<&str>, protocol: Protocol) -> Self {
        let udp = Udp::join(&address.to_string(), key).unwrap();
        Self { machine: Machine::new(false, &protocol, Rate::default()), udp }
    }

    fn step(&mut self) {
        let traffic = self.machine.try_step(&self.udp.receive()).unwrap();
        self.udp.send(&traffic);
    }

    fn ending(&self) -> Option<&DisconnectReason> {
        if let NetEvent::Disconnected(reason) = self.machine.events.last()? {
            Some(reason)
        } else {
            None
        }
    }
}

/// Repeats `pass` about 60 times a second until it gives `true`.
#[track_caller]
fn until(mut pass: impl FnMut() -> bool) {
    let began = Instant::now();
    while !pass() {
        assert!(began.elapsed() < Duration::from_secs(40), "it never happened");
        std::thread::sleep(Duration::from_millis(16));
    }
}

#[track_caller]
fn play(host: &mut End, client: &mut End, done: impl Fn(&End, &End) -> bool) {
    until(|| {
        client.step();
        host.step();
        done(host, client)
    });
}

/// Passes datagrams between one client and the host, and keeps a copy of each.
struct Relay {
    socket: UdpSocket,
    host: SocketAddr,
    client: Option<SocketAddr>,
    up: Vec<Vec<u8>>,
    down: Vec<Vec<u8>>,
}

impl Relay {
    fn new(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        Self { socket, host, client: None, up: Vec::new(), down: Vec::new() }
    }

    fn pass(&mut self) {
        let mut buffer = [0; 4000];
        while let Ok((size, from)) = self.socket.recv_from(&mut buffer) {
            // The client speaks first.
            let client = *self.client.get_or_insert(from);
            let (to, copies) = match from == self.host {
                true => (client, &mut self.down),
                false => (self.host, &mut self.up),
            };
            copies.push(buffer[..size].into());
            self.socket.send_to(&buffer[..size], to).unwrap();
        }
    }

    #[track_caller]
    fn play(
        &mut self,
        host: &mut End,
        client: &mut End,
        mut done: impl FnMut(&mut End, &mut End) -> bool,
    ) {
        until(|| {
            for end in [&mut *client, &mut *host] {
                end.step();
                self.pass();
            }
            done(host, client)
        });
    }
}

fn relayed() -> (End, Relay, End) {
    let mut host = End::host(KEY);
    let mut relay = Relay::new(host.udp.address());
    let mut client = End::join(relay.socket.local_addr().unwrap(), KEY, protocol());
    relay.play(&mut host, &mut client, |_, client| client.machine.is_connected());
    (host, relay, client)
}

#[test]
fn through_a_relay_datagrams_are_small_and_cannot_be_read() {
    let (mut host, mut relay, mut client) = relayed();
    assert!(host.udp.address().ip().is_loopback() && client.udp.address().ip().is_loopback());
    client.machine.assert_copies(&host.machine);
    let secret = "attack at dawn, ".repeat(500);
    host.machine.step.broadcast(Chat(secret.clone()));
    relay.play(&mut host, &mut client, |_, client| client.machine.log() == [secret.clone()]);

    let all = || relay.up.iter().chain(&relay.down);
    assert!((1200..=1300).contains(&all().map(Vec::len).max().unwrap()));
    assert!(!all().any(|datagram| datagram.windows(6).any(|part| part == b"attack")));
}

#[test]
fn damaged_and_repeated_datagrams_are_ignored() {
    let (mut host, mut relay, mut client) = relayed();
    let ends = [(relay.host, relay.up.clone()), (relay.client.unwrap(), relay.down.clone())];
    for prefix in 0..=255 {
        for (to, old) in &ends {
            let old = &old[usize::from(prefix) % old.len()];
            let made_up = [17, 23, 40, 1400].map(|size| [vec![prefix], vec![255; size]].concat());
            for datagram in made_up.iter().chain([old, &[&[prefix], &old[1..]].concat(), &vec![]]) {
                relay.socket.send_to(datagram, to).unwrap();
            }
        }
        if prefix % 8 == 7 {
            relay.play(&mut host, &mut client, |_, _| true);
        }
    }
    let dot = host.machine.scene.add(Dot::default(), Vec2::ONE);
    relay.play(&mut host, &mut client, |_, client| client.machine.scene.contains(dot));
    client.machine.assert_copies(&host.machine);
    assert_eq!(host.machine.events, [NetEvent::Joined(1)]);
}

#[test]
fn a_whole_connection_that_is_sent_again_does_not_join() {
    let (mut host, mut relay, client) = relayed();
    drop(client);
    until(|| {
        relay.pass();
        host.step();
        host.machine.events.len() == 2
    });
    for datagram in &relay.up {
        relay.socket.send_to(datagram, relay.host).unwrap();
        host.step();
    }
    assert_eq!(host.machine.events, [NetEvent::Joined(1), NetEvent::Left(1)]);
}

#[test]
fn no_nonce_is_used_twice_even_if_requests_are_repeated() {
    let mut host = End::host(KEY);
    let mut relay = Relay::new(host.udp.address());
    let mut client = End::join(relay.socket.local_addr().unwrap(), KEY, protocol());
    client.step();
    until(|| (relay.pass(), !relay.up.is_empty()).1);
    let request = relay.up[0].clone();
    let repeat = |relay: &Relay| {
        for request in [&request, &request, &[&request[..], b"more"].concat()] {
            relay.socket.send_to(request, relay.host).unwrap();
        }
    };
    repeat(&relay);
    relay.play(&mut host, &mut client, |_, client| client.machine.is_connected());
    drop(client);
    let mut steps_since_leaving = 0;
    until(|| {
        relay.pass();
        repeat(&relay);
        host.step();
        steps_since_leaving += usize::from(host.machine.events.len() == 2);
        steps_since_leaving > 5
    });

    let challenges = relay.down.iter().filter(|datagram| datagram[0] & 0xF == 2).count();
    assert!(challenges >= 4 && relay.down.len() > challenges + 4, "{challenges}");
    let encrypted = relay.up.iter().filter(|datagram| datagram[0] != 0).cloned().collect();
    for datagrams in [relay.down, encrypted] {
        let nonce = |datagram: &Vec<u8>| {
            let bytes = &datagram[1..][..usize::from(datagram[0] >> 4)];
            bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let nonces: Vec<_> = datagrams.iter().map(nonce).collect();
        assert!(nonces.is_sorted_by(|a, b| a < b), "{nonces:?}");
    }
}

#[test]
fn only_the_hosts_key_gets_in_and_a_silent_end_is_given_up() {
    let mut host = End::host(KEY);
    let [mut right, mut wrong, mut none] =
        [KEY, Some("guess"), None].map(|key| End::join(host.udp.address(), key, protocol()));
    play(&mut host, &mut right, |_, client| client.machine.is_connected());
    let (_silent_host, _relay, mut orphan) = relayed();
    until(|| {
        [&mut host, &mut wrong, &mut none, &mut orphan].into_iter().for_each(End::step);
        [&wrong, &none, &orphan].iter().all(|it| it.ending().is_some())
            && host.machine.events.len() > 1
    });
    assert_eq!([wrong.ending(), none.ending()], [Some(&DisconnectReason::NoAnswer); 2]);
    assert_eq!(orphan.ending(), Some(&DisconnectReason::TimedOut));
    assert_eq!(host.machine.events, [NetEvent::Joined(1), NetEvent::Left(1)]);
    assert!(matches!(Udp::host("0", Some(" \n")), Err(SyncError::EmptyKey)));
}

#[test]
fn a_refusal_and_a_hosts_ending_reach_the_client() {
    let mut host = End::host(None);
    let mut other = End::join(host.udp.address(), None, protocol().game("golf", "1"));
    play(&mut host, &mut other, |_, client| client.ending().is_some());
    let why = r#"the host refused this player: it plays "ships", and you play "golf""#;
    assert_eq!(other.ending().unwrap().to_string(), why);

    let mut client = End::join(host.udp.address(), None, protocol());
    play(&mut host, &mut client, |_, client| client.machine.is_connected());
    host.machine.step.broadcast(Chat("goodbye".into()));
    host.step();
    drop(host);
    until(|| {
        client.step();
        client.ending().is_some()
    });
    assert_eq!(
        (client.machine.log(), client.ending()),
        (vec!["goodbye".into()], Some(&DisconnectReason::Ended))
    );
}

#[test]
fn a_stall_of_five_seconds_at_either_end_is_survived() {
    let mut pairs = [(); 2].map(|()| {
        let mut host = End::host(KEY);
        let mut client = End::join(host.udp.address(), KEY, protocol());
        host.machine.scene.add(dot(Vec2::X), Vec2::ZERO);
        play(&mut host, &mut client, |_, client| client.machine.is_connected());
        (host, client)
    });
    let began = Instant::now();
    until(|| {
        pairs[0].0.step();
        pairs[1].1.step();
        began.elapsed() > Duration::from_secs(5)
    });
    for (host, client) in &mut pairs {
        let now = host.machine.step.server_tick();
        play(host, client, |host, client| {
            let shown = client.machine.step.server_tick();
            shown > now + 10 && host.machine.step.server_tick() - shown < 25
        });
        assert!(client.ending().is_none() && host.machine.events == [NetEvent::Joined(1)]);
    }
}
