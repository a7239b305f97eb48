use crate::{drawn, frame, ms};
use bluetick_clock::{Clock, ClockError, Rate};
use std::time::Duration;

#[test]
fn an_hour_in_millisecond_slices_is_exactly_216_000_steps() {
    let mut clock = Clock::default();
    assert_eq!((0..3_600_000).map(|_| frame(&mut clock, ms(1))).sum::<usize>(), 216_000);
    assert_eq!((clock.alpha(), clock.dropped()), (0.0, Duration::ZERO));
}

#[test]
fn a_100_ms_frame_is_six_steps() {
    assert_eq!(frame(&mut Clock::default(), ms(100)), 6);
}

#[test]
fn a_tick_tells_what_came_before_it() {
    let mut clock = Clock::with_step(ms(10)).unwrap();
    clock.advance(ms(35));
    let ticks: Vec<_> =
        std::iter::from_fn(|| clock.next_tick()).map(|t| (t.count(), t.time(), t.dt())).collect();
    assert_eq!(ticks, [(0, 0.0, 0.01), (1, 0.01, 0.01), (2, 0.02, 0.01)]);
    assert_eq!(clock.alpha(), 0.5);
}

#[test]
fn motion_is_even_on_a_59_94_hz_display() {
    let mut clock = Clock::default();
    let start_of = |frame: u64| Duration::from_nanos(frame * 100_000_000_000 / 5994);
    for n in 0..35_964 {
        let before = drawn(&clock);
        frame(&mut clock, start_of(n + 1) - start_of(n));
        assert!((drawn(&clock) - before - 1.001).abs() < 0.01, "frame {n}");
    }
    assert!(clock.count().abs_diff(36_000) <= 1);
}

#[test]
fn alpha_stays_below_one() {
    let mut clock = Clock::with_rate(1).unwrap();
    (0..9).for_each(|_| clock.advance(ms(100)));
    assert_eq!(frame(&mut clock, ms(100) - Duration::from_nanos(1)), 0);
    assert!(clock.alpha() < 1.0);
}

#[test]
fn waiting_as_told_owes_a_step() {
    let mut clock = Clock::default();
    clock.set_time_scale(0.7).unwrap();
    for _ in 0..100 {
        let wait = clock.until_next_tick().unwrap();
        assert_eq!(frame(&mut clock, wait - Duration::from_nanos(1)), 0);
        assert_eq!(frame(&mut clock, Duration::from_nanos(1)), 1);
    }
}

#[test]
fn rates_out_of_range_are_refused() {
    assert_eq!(
        Clock::with_rate(0).unwrap_err().to_string(),
        "a rate of 0 steps a second is out of range: use 1 to 10000"
    );
    assert_eq!(Clock::with_rate(10_001).unwrap_err(), ClockError::Rate(10_001));
    for step in [Duration::ZERO, Duration::from_micros(99), ms(1001), Duration::MAX] {
        assert_eq!(Clock::with_step(step).unwrap_err(), ClockError::Step(step));
    }
}

#[test]
fn a_rate_comes_back_from_its_fraction() {
    for rate in [Rate::default(), Rate::from_step(ms(15)).unwrap(), Rate::per_second(1).unwrap()] {
        let (numerator, denominator) = rate.fraction();
        assert_eq!(Rate::from_fraction(numerator, denominator), Some(rate));
    }
    for (numerator, denominator) in [(0, 60), (1, 0), (2, 1), (2, 120), (u64::MAX, u64::MAX)] {
        assert_eq!(Rate::from_fraction(numerator, denominator), None);
    }
}
