//! Two machines pull on a rope over a bad link. Each guesses at the other, and they end alike.

use bluetick_rollback::{INPUT_BYTES, Inputs, Session, Terms};
use bluetick_transport::{Link, Network, Transport};
use std::time::Duration;

const STEP: Duration = Duration::from_millis(16);
const TICKS: u32 = 600;

fn play(rope: i64, inputs: Inputs) -> i64 {
    let pull = |seat: usize| inputs[seat].map_or(0, |input| i64::from(input[0]));
    rope + pull(1) - pull(0)
}

fn main() {
    let network = Network::new(Link::new().round_trip(10 * STEP).jitter(2 * STEP).loss(0.1));
    let terms = Terms::new("tug of war", "1", STEP);
    let ends =
        [(network.host(), Session::host(terms.clone())), (network.join(), Session::join(terms))];
    // Each machine has the rope as it was before each tick, and counts its rollbacks.
    let mut machines = ends.map(|(end, session)| (end, session, vec![0], 0));

    for step in 0..2 * TICKS {
        network.advance(STEP);
        for (rhythm, (end, session, ropes, rollbacks)) in [17, 29].into_iter().zip(&mut machines) {
            session.receive(end.now(), &end.receive());
            if session.players() == 2 {
                session.start(Vec::new(), None, 12);
            }
            if let Some(timeline) = session.timeline() {
                let reached = timeline.next();
                *rollbacks += u32::from(timeline.rewind().is_some());
                ropes.truncate(timeline.next() as usize + 1);
                let mut play_next = |inputs| ropes.push(play(ropes[ropes.len() - 1], inputs));
                (timeline.next()..reached).for_each(|_| play_next(timeline.advance()));
                if reached < TICKS && timeline.can_advance() {
                    timeline.add_input(|_| [(step / rhythm % 3) as u8; INPUT_BYTES]);
                    play_next(timeline.advance());
                }
                let confirmed = Vec::from_iter(std::iter::from_fn(|| timeline.confirm()));
                confirmed
                    .into_iter()
                    .for_each(|tick| session.add_checksum(ropes[tick as usize + 1] as u64));
            }
            end.send(&session.send());
        }
    }
    for (_, _, ropes, rollbacks) in &machines {
        println!(
            "After {} ticks and {rollbacks} rollbacks, the rope is at {:?}.",
            ropes.len() - 1,
            ropes.last()
        );
    }
}
