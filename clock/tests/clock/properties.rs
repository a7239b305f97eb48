use crate::{drawn, frame};
use bluetick_clock::{Clock, Smoother};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::time::Duration;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn frames_under_the_cap_lose_no_time(
        rate in prop_oneof![1..20u32, 1..=10_000u32],
        frames in vec(0..=100_000_000u64, 1..100),
    ) {
        let mut clock = Clock::with_rate(rate).unwrap();
        let mut total = 0;
        for nanos in frames {
            frame(&mut clock, Duration::from_nanos(nanos));
            total += nanos;
            prop_assert_eq!(clock.count(), total * u64::from(rate) / 1_000_000_000);
        }
        prop_assert_eq!(clock.dropped(), Duration::ZERO);
    }

    #[test]
    fn all_time_is_stepped_banked_or_reported(
        step in 100_000..=1_000_000_000u64,
        frames in vec(0..400_000_000u64, 1..100),
    ) {
        let mut clock = Clock::with_step(Duration::from_nanos(step)).unwrap();
        for &nanos in &frames {
            let steps = frame(&mut clock, Duration::from_nanos(nanos));
            prop_assert!(steps as u64 <= 100_000_000u64.div_ceil(step));
        }
        let kept = frames.iter().sum::<u64>() - clock.dropped().as_nanos() as u64;
        prop_assert_eq!(clock.count(), kept / step);
        prop_assert!((f64::from(clock.alpha()) - (kept % step) as f64 / step as f64).abs() < 1e-6);
    }

    #[test]
    fn drawn_time_never_goes_back(moves in vec((0..8u8, 0..300_000u64, 0.01..8.0f64), 1..200)) {
        let mut clock = Clock::default();
        for (action, micros, scale) in moves {
            let before = drawn(&clock);
            match action {
                0 => clock.pause(),
                1 | 2 => clock.resume(),
                3 => clock.single_step(),
                4 => clock.reset_elapsed_time(),
                5 => clock.set_time_scale(scale).unwrap(),
                _ => {}
            }
            frame(&mut clock, Duration::from_micros(micros));
            prop_assert!(drawn(&clock) >= before);
            prop_assert!((0.0..1.0).contains(&clock.alpha()));
        }
    }

    #[test]
    fn smoothing_keeps_its_remainder(
        frames in vec(prop_oneof![9 => 10_000..24_000u64, 1 => 0..2_000_000u64], 1..500),
    ) {
        let mut smoother = Smoother::default();
        let (mut wall, mut smoothed) = (Duration::ZERO, Duration::ZERO);
        for elapsed in frames.into_iter().map(Duration::from_micros) {
            wall += elapsed;
            smoothed += smoother.smooth(elapsed);
            prop_assert!(wall.abs_diff(smoothed) <= Duration::from_millis(8));
        }
    }
}
