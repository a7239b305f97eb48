//! Tweens and sequences.

use crate::rig::*;
use bluetick_scene::motion::{Ease, Sequence, Tween};

#[test]
fn easings_have_their_well_known_values() {
    use Ease::*;
    // At a quarter of the time: in, out, and both.
    for (eases, values) in [
        ([InQuad, OutQuad, InOutQuad], [0.0625, 0.4375, 0.125]),
        ([InCubic, OutCubic, InOutCubic], [0.0156, 0.5781, 0.0625]),
        ([InQuart, OutQuart, InOutQuart], [0.0039, 0.6836, 0.0313]),
        ([InSine, OutSine, InOutSine], [0.0761, 0.3827, 0.1464]),
        ([InExpo, OutExpo, InOutExpo], [0.0055, 0.8232, 0.0156]),
        ([InCirc, OutCirc, InOutCirc], [0.0318, 0.6614, 0.0670]),
        ([InBack, OutBack, InOutBack], [-0.0641, 0.8174, -0.0438]),
        ([InElastic, OutElastic, InOutElastic], [-0.0055, 0.9116, -0.0078]),
        ([InBounce, OutBounce, InOutBounce], [0.0273, 0.4727, 0.1172]),
    ] {
        for (ease, value) in eases.into_iter().zip(values) {
            assert!((ease.at(0.25) - value).abs() < 1e-4, "{ease:?} gives {}", ease.at(0.25));
            assert_eq!(
                [-1.0, 0.0, f32::NAN, 1.0, 2.0].map(|t| ease.at(t)),
                [0.0, 0.0, 0.0, 1.0, 1.0]
            );
        }
    }
}

#[test]
fn a_tween_stops_repeats_or_returns() {
    let values = |mut tween: Tween<f32>| ([(); 5].map(|()| tween.tick()), tween.is_finished());
    let tween = Tween::new(0.0, 8.0, 2);
    assert_eq!(values(tween), ([4.0, 8.0, 8.0, 8.0, 8.0], true));
    assert_eq!(values(tween.repeat()), ([4.0, 8.0, 4.0, 8.0, 4.0], false));
    for either in [tween.ping_pong(), tween.ping_pong().repeat(), tween.repeat().ping_pong()] {
        assert_eq!(values(either), ([4.0, 8.0, 4.0, 0.0, 4.0], false));
    }
    assert_eq!(values(Tween::new(0.0, 8.0, 0).repeat()).0, [8.0; 5]);
    assert_eq!(values(Tween::new(1e8, 0.1, 3).ease(Ease::OutBack)).0[2], 0.1);
}

#[test]
fn a_tween_is_drawn_between_ticks_until_it_stops() {
    let mut tween = Tween::new(0.0, 8.0, 2);
    assert_eq!(tween.value_at(0.5), 0.0);
    let halfway = [(); 3].map(|()| (tween.tick(), tween.value_at(0.5)).1);
    assert_eq!(halfway, [2.0, 6.0, 8.0]);
}

#[test]
fn a_sequence_gives_each_cue_once_a_round() {
    let steps = Sequence::new(0.0)
        .cue('a')
        .to(4.0, 2, Ease::Linear)
        .cue('b')
        .cue('c')
        .wait(1)
        .to(9.0, 0, Ease::Linear)
        .cue('d');
    let run = |mut steps: Sequence<f32, char>| {
        [(); 5].map(|()| format!("{}{}", String::from_iter(steps.tick()), steps.value()))
    };
    assert_eq!(run(steps.clone()), ["a2", "bc4", "d9", "9", "9"]);
    assert_eq!(run(steps.repeat()), ["a2", "bc4", "d9", "a2", "bc4"]);
    assert_eq!(run(Sequence::new(1.0).cue('a')), ["a1", "1", "1", "1", "1"]);
    assert_eq!(run(Sequence::new(1.0).cue('a').repeat()), ["a1"; 5]);
}

#[test]
fn a_sequence_keeps_its_bits() {
    let mut steps = Sequence::<_, ()>::new((Vec2::ZERO, Color::RED));
    for ease in [Ease::InOutSine, Ease::OutExpo, Ease::OutElastic, Ease::InCirc] {
        steps = steps.to((vec2(7.3, -1.1), Color::BLUE), 17, ease).to(
            (Vec2::ZERO, Color::RED),
            5,
            ease,
        );
    }
    let mut sum = Checksum::default();
    while !steps.is_finished() {
        steps.tick();
        sum.add(&(steps.value(), &steps));
    }
    assert_eq!(sum.value(), 8_360_432_793_849_778_581);
}
