//! Animations that go there and back once.

use bluetick_render::{Animation, Assets};

const PLAIN: Animation = Animation::new(0..3, 1);
const BOTH: [Animation; 2] = [PLAIN.ping_pong().once(), PLAIN.once().ping_pong()];

fn frames(animation: Animation) -> [u32; 7] {
    std::array::from_fn(|ticks| animation.frame(ticks as u64))
}

fn json(animation: Animation) -> String {
    serde_json::to_string(&animation).unwrap()
}

#[test]
fn ping_pong_and_once_combine_in_either_order() {
    for animation in BOTH.into_iter().flat_map(|it| [it, it.once(), it.ping_pong()]) {
        assert_eq!(frames(animation), [0, 1, 2, 1, 0, 0, 0]);
        assert_eq!(animation.frame(u64::MAX), 0);
        assert_eq!([4, 5].map(|ticks| animation.is_finished(ticks)), [false, true]);
        assert_eq!(serde_json::from_str::<Animation>(&json(animation)).unwrap(), animation);
    }
    let short = |cells| Animation::new(cells, 2).ping_pong().once();
    assert_eq!(frames(short(4..6)), [4, 4, 5, 5, 4, 4, 4]);
    assert_eq!([4..5, 4..4].map(|cells| frames(short(cells))), [[4; 7]; 2]);
    assert_eq!([1, 2].map(|ticks| short(4..5).is_finished(ticks)), [false, true]);
}

#[test]
fn in_format_1_the_later_call_undoes_the_earlier() {
    let mut assets = Assets::new();
    assets.set_format_1_rules(true);
    assert_eq!(BOTH.map(frames), [[0, 1, 2, 2, 2, 2, 2], [0, 1, 2, 1, 0, 1, 2]]);
    assert_eq!([BOTH[0].is_finished(3), BOTH[1].is_finished(99)], [true, false]);
    assert_eq!(BOTH.map(json), [PLAIN.once(), PLAIN.ping_pong()].map(json));
    assets.set_format_1_rules(false);
    assert_eq!(BOTH.map(frames), [[0, 1, 2, 1, 0, 0, 0]; 2]);
}
