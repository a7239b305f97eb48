//! What is sent, and what a slow client costs.

use crate::rig::*;

fn bytes_in(rig: &mut Rig, client: u64, ticks: u64) -> usize {
    let before = rig.sent[&client];
    rig.run(ticks);
    rig.sent[&client] - before
}

fn crowd(rig: &mut Rig, count: usize, velocity: Vec2) {
    (0..count).for_each(|x| _ = rig[0].scene.add(dot(velocity), vec2(x as f32 * 7.0, 0.0)));
}

#[test]
fn an_unchanged_object_costs_nothing_and_a_moved_one_under_eight_bytes() {
    let costs = [(0, 0), (2000, 0), (2000, 200)].map(|(still, moving)| {
        let mut rig = Rig::with_clients(1, Conditions { delay: 9, ..PERFECT });
        crowd(&mut rig, still, Vec2::ZERO);
        crowd(&mut rig, moving, vec2(2.0, 1.0));
        rig.run(300);
        bytes_in(&mut rig, 1, 100) as f32 / 100.0
    });
    assert!((costs[1] - costs[0]).abs() < 2.0 && costs[2] / 200.0 < 8.0, "{costs:?}");
}

#[test]
fn a_small_budget_is_kept_and_gives_fewer_whole_updates() {
    let mut rig = Rig::new(protocol().byte_budget(8000), LOSSY, 5);
    crowd(&mut rig, 400, Vec2::X);
    rig.connect();
    let sent = bytes_in(&mut rig, 1, 1200);
    assert!(sent <= 20 * 8000 + 2 * MAX_PACKET_BYTES, "{sent}");
    assert!((10..100).contains(&rig[1].hashes.len()), "{}", rig[1].hashes.len());
    rig[0].scene.iter_mut::<Dot>().for_each(|(_, dot)| dot.velocity = Vec2::ZERO);
    rig.run(300);
    rig.assert_all_equal();
}

#[test]
fn a_stalled_client_neither_holds_up_the_others_nor_grows_the_server() {
    let mut rig = Rig::with_clients(2, PERFECT);
    crowd(&mut rig, 100, Vec2::X);
    rig.run(60);
    rig[2].speed = 0.0;
    let applied = rig[1].hashes.len();
    rig.run(600);
    assert!(rig[1].hashes.len() - applied >= 595);

    rig.leave(1);
    rig.run(300);
    rig[0].hashes.clear();
    let growth = allocation_counter::measure(|| {
        for _ in 0..6000 {
            rig.run(1);
            rig[0].hashes.clear();
        }
    });
    assert!(growth.bytes_current < 10_000, "{growth:?}");
    rig[2].speed = 1.0;
    rig.run_until(120, |rig| rig[0].step.server_tick() - rig[2].step.server_tick() < 12);
}

#[test]
fn a_client_that_cannot_keep_up_with_its_messages_is_dropped() {
    let mut rig = Rig::with_clients(2, PERFECT);
    rig[2].speed = 0.0;
    for _ in 0..300 {
        rig[0].step.broadcast(Chat("x".repeat(4000)));
        rig.run(1);
    }
    rig.run(20);
    assert_eq!((rig[1].log().len(), rig[0].events.last()), (300, Some(&NetEvent::Left(2))));
}
