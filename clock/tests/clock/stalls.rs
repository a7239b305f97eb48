use crate::{frame, ms};
use bluetick_clock::{CatchUp, Clock, ClockError};
use std::time::Duration;

#[test]
fn an_eight_hour_jump_is_six_steps_and_is_reported() {
    let mut clock = Clock::default();
    let jump = Duration::from_hours(8);
    assert_eq!(frame(&mut clock, jump), 6);
    assert_eq!(clock.dropped(), jump - ms(100));
    assert_eq!(frame(&mut clock, ms(17)), 1);
}

#[test]
fn steps_slower_than_real_time_do_not_spiral() {
    let mut clock = Clock::default();
    let mut steps = 1;
    for _ in 0..1000 {
        steps = frame(&mut clock, ms(25 * steps as u64));
        assert!((1..=6).contains(&steps));
    }
    assert_eq!(steps, 6);
}

#[test]
fn untaken_steps_count_against_the_cap() {
    let mut clock = Clock::with_rate(100).unwrap();
    clock.advance(ms(85));
    assert_eq!(frame(&mut clock, ms(80)), 10);
    assert_eq!((clock.dropped(), clock.alpha()), (ms(60), 0.5));
}

#[test]
fn steps_longer_than_the_cap_still_come() {
    let mut clock = Clock::with_rate(1).unwrap();
    assert_eq!((0..1000).map(|_| frame(&mut clock, ms(30))).sum::<usize>(), 30);
    assert_eq!(clock.dropped(), Duration::ZERO);
}

#[test]
fn the_cap_is_settable_but_not_to_zero() {
    let mut clock = Clock::default();
    clock.set_catch_up(CatchUp::Cap(ms(500))).unwrap();
    assert_eq!(clock.set_catch_up(CatchUp::Cap(ms(0))), Err(ClockError::CatchUp));
    assert_eq!(frame(&mut clock, ms(2000)), 30);
}

#[test]
fn full_catch_up_is_all_or_nothing() {
    let mut clock = Clock::default();
    clock.set_catch_up(CatchUp::FullUnlessOver(ms(10_000))).unwrap();
    assert_eq!(frame(&mut clock, ms(25)), 1);
    assert_eq!(frame(&mut clock, ms(10_000)), 600);
    assert_eq!(frame(&mut clock, ms(10_001)), 0);
    assert_eq!((clock.dropped(), clock.alpha()), (ms(10_001), 0.5));
}

#[test]
fn a_reset_in_a_step_forgets_what_is_owed_and_the_load() {
    let mut clock = Clock::default();
    clock.advance(ms(75));
    clock.next_tick().unwrap();
    clock.reset_elapsed_time();
    assert_eq!(clock.next_tick(), None);
    assert_eq!(frame(&mut clock, ms(2000)), 0);
    assert_eq!((clock.dropped(), clock.alpha()), (Duration::ZERO, 0.5));
    assert_eq!(frame(&mut clock, ms(50)), 3);
}

#[test]
fn the_longest_times_do_not_overflow() {
    let mut clock = Clock::with_step(Duration::from_nanos(999_999_937)).unwrap();
    clock.set_time_scale(1000.0).unwrap();
    assert_eq!(frame(&mut clock, Duration::MAX), 100);
    assert_eq!(frame(&mut clock, Duration::MAX), 100);
    assert_eq!(clock.dropped(), Duration::MAX);
    clock.set_catch_up(CatchUp::Cap(Duration::MAX)).unwrap();
    clock.advance(Duration::MAX);
    clock.advance(Duration::MAX);
    assert!(clock.next_tick().is_some());
}
