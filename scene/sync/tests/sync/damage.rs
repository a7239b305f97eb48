//! Packets that are damaged, made up, repeated or too many.

use crate::rig::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn config() -> Config {
    Config {
        cases: 300,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(7),
        ..Config::default()
    }
}

/// A game with a little of everything in it.
fn busy() -> Rig {
    let mut rig = Rig::with_clients(2, PERFECT);
    let ship = rig.grant(ship(1));
    let dot = rig[0].scene.add_child(ship, dot(Vec2::X), Vec2::ONE);
    rig[0].scene.attach(dot, Spin(0.1));
    rig[0].step.broadcast(Chat("hello".into()));
    rig[1].step.send_to_server(Chat("hello".into()));
    rig
}

fn packets(traffic: Vec<Traffic>) -> Vec<Vec<u8>> {
    let bytes = |traffic| if let Traffic::Packet(_, bytes) = traffic { Some(bytes) } else { None };
    traffic.into_iter().filter_map(bytes).collect()
}

/// A packet that holds one message for the unreliable channel, whole.
fn unreliable(message: &[u8]) -> Vec<u8> {
    let length = (message.len() as u16 + 4) | 0x4000;
    [&[1, 0, 1, 0, 1][..], &length.to_be_bytes(), &[0, 0, 0, 1], message].concat()
}

fn is_finite(machine: &Machine) -> bool {
    let dots = machine.scene.iter::<Dot>().map(|(dot, _)| dot.id());
    let mut ids = dots.chain(machine.scene.iter::<Ship>().map(|(ship, _)| ship.id()));
    ids.all(|id| machine.scene.node(id).unwrap().local_transform().position.is_finite())
}

/// Small numbers get further into a decoder than evenly random ones.
fn noise(most: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![3 => 0..5u8, 1 => any::<u8>()], 0..most)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_packet_never_panics_or_upsets_another_client(
        from in 0..2u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
        cut in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        let mut rig = busy();
        rig.conditions.loss = 1.0;
        let sent = rig.step(from).into_iter().filter(|it| !matches!(it, Traffic::Packet(2, _)));
        rig.conditions = PERFECT;
        for mut packet in packets(sent.collect()) {
            edits.iter().for_each(|(at, byte)| *at.get_mut(&mut packet) = *byte);
            packet.truncate(cut.map_or(usize::MAX, |cut| cut.index(packet.len())));
            rig.deliver(1 - from, Traffic::Packet(from, packet));
        }
        rig.run(30);
        prop_assert!(is_finite(&rig[0]) && !rig[2].session.is_over());
        prop_assert!(rig[2].hashes.iter().all(|(tick, hash)| rig[0].hashes[tick] == *hash));
    }

    #[test]
    fn noise_never_moves_what_the_server_owns(all in prop::collection::vec(noise(60), 1..8)) {
        let mut rig = Rig::with_clients(1, PERFECT);
        rig[0].scene.add(Dot::default(), Vec2::ONE);
        rig.run(1);
        let before = rig[0].hashes.values().last().copied();
        for bytes in all {
            rig.deliver(0, Traffic::Packet(1, unreliable(&bytes)));
            rig.deliver(0, Traffic::Packet(1, bytes.clone()));
            rig.deliver(0, Traffic::Packet(99, bytes));
            rig.run(1);
        }
        prop_assert_eq!(rig[0].hashes.values().last().copied(), before);
        prop_assert!(!rig[0].events.contains(&NetEvent::Joined(2)));
    }

    #[test]
    fn a_made_up_update_is_applied_whole_or_not_at_all(patches in noise(40)) {
        let mut rig = Rig::with_clients(1, PERFECT);
        let dots = [Vec2::X, Vec2::Y].map(|at| rig[0].scene.add(Dot::default(), at));
        rig.run(20);
        let sequence = rig[0].step.tick().count() as u8 + 2;
        // It first moves the dot in slot 0, in a way that is well formed.
        let update = [&[sequence, 1, 0, 2, 64, 0, 0][..], &patches].concat();
        rig.deliver(1, Traffic::Packet(0, unreliable(&update)));
        rig[0].speed = 0.0;
        rig.run(20);
        prop_assert!(is_finite(&rig[1]));
        if rig[1].hashes.contains_key(&(u64::from(sequence) - 1)) {
            prop_assert_eq!(rig[1].at(dots[0]), vec2(4.0, 0.0));
        } else {
            prop_assert_eq!(dots.map(|dot| rig[1].at(dot)), [Vec2::X, Vec2::Y]);
        }
    }
}

#[test]
fn packets_that_are_sent_again_later_change_nothing() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let ship = rig.grant(ship(1));
    rig[1].keys.push(InputEvent::down(Key::Space));
    rig[1].keys.push(InputEvent::down(Key::Right));
    rig[1].step.send_to_server(Chat("once".into()));
    let old: Vec<_> = (0..20).map(|_| [1, 0].map(|from| packets(rig.step(from)))).collect();
    rig[1].keys.push(InputEvent::FocusLost);
    rig.run(30);
    let before = *rig[0].hashes.values().last().unwrap();
    for [up, down] in old {
        up.into_iter().for_each(|packet| rig.deliver(0, Traffic::Packet(1, packet)));
        down.into_iter().for_each(|packet| rig.deliver(1, Traffic::Packet(0, packet)));
        rig.run(1);
        assert_eq!(rig[0].hashes.values().last(), Some(&before));
        rig.assert_all_equal();
    }
    assert_eq!((rig[0].log(), rig[0].scene.get(ship).unwrap().shots), (vec!["1: once".into()], 1));
}

/// A packet with one input, in which player 1 puts the first object at (x/16, 0).
fn input_packet(number: u8, epoch: u8, x: u8) -> Vec<u8> {
    unreliable(&[0, number, 1, 0, 0, 0, 1, 0, 1, epoch, 0, x * 2, 0, 0, 0, 0])
}

#[test]
fn an_owned_transform_counts_only_from_the_owner_and_within_the_limits() {
    let oversized = [input_packet(120, 1, 16), vec![0; MAX_PACKET_BYTES]].concat();
    let flood = [vec![vec![0]; 300], vec![input_packet(120, 1, 16)]].concat();
    for (from, packets, x) in [
        (1, vec![input_packet(120, 1, 16)], 1.0),
        (2, vec![input_packet(120, 1, 16)], 0.0),
        (1, vec![input_packet(120, 0, 16)], 0.0),
        (1, vec![oversized], 0.0),
        (1, flood, 0.0),
    ] {
        let mut rig = Rig::with_clients(2, PERFECT);
        let ship = rig.grant(ship(1));
        (rig[1].speed, rig[2].speed) = (0.0, 0.0);
        packets.into_iter().for_each(|packet| rig.deliver(0, Traffic::Packet(from, packet)));
        rig.run(10);
        assert_eq!(rig[0].at(ship).x, x);
    }
}

#[test]
fn a_slice_with_an_index_past_its_count_is_dropped() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let slice = [&[2, 9, 0, 9, 5, 2, 0x44, 0xB0][..], &[0; 1200]].concat();
    rig.deliver(0, Traffic::Packet(1, slice.clone()));
    rig.deliver(1, Traffic::Packet(0, slice));
    rig[0].scene.add(Dot::default(), Vec2::ONE);
    rig.run(20);
    rig.assert_all_equal();
}

#[test]
fn a_connection_that_never_greets_is_closed() {
    let mut rig = Rig::with_clients(0, PERFECT);
    rig.deliver(0, Traffic::Packet(5, vec![]));
    let closed =
        (0..700).position(|_| rig.step(0).contains(&Traffic::Closed(5, DisconnectReason::Ended)));
    assert_eq!(closed, Some(599));
}
