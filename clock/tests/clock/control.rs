use crate::{frame, ms};
use bluetick_clock::Clock;
use std::time::Duration;

#[test]
fn time_scale_changes_the_pace_and_never_dt() {
    for (scale, steps) in [(0.1, 60), (0.5, 300), (16.0, 9600)] {
        let mut clock = Clock::default();
        clock.set_time_scale(scale).unwrap();
        for _ in 0..200 {
            clock.advance(ms(50));
            while let Some(tick) = clock.next_tick() {
                assert_eq!(tick.dt(), 1.0 / 60.0);
            }
        }
        assert_eq!((clock.count(), clock.dropped()), (steps, Duration::ZERO));
    }
}

#[test]
fn a_bad_time_scale_is_refused_and_changes_nothing() {
    let mut clock = Clock::default();
    for scale in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1001.0] {
        let message = clock.set_time_scale(scale).unwrap_err().to_string();
        assert!(message.starts_with(&format!("a time scale of {scale} is out of range")));
    }
    assert_eq!(clock.time_scale(), 1.0);
}

#[test]
fn a_paused_clock_holds_still_and_resumes_where_it_was() {
    let mut clock = Clock::default();
    frame(&mut clock, ms(25));
    clock.pause();
    assert_eq!(frame(&mut clock, ms(5000)), 0);
    assert_eq!((clock.alpha(), clock.until_next_tick()), (0.5, None));
    clock.resume();
    assert_eq!(frame(&mut clock, ms(25)), 2);
    assert_eq!(clock.dropped(), Duration::ZERO);
}

#[test]
fn single_step_lets_one_through_each_time() {
    let mut clock = Clock::default();
    clock.single_step();
    assert!(clock.is_paused());
    assert_eq!(frame(&mut clock, ms(100)), 1);
    assert_eq!(frame(&mut clock, ms(100)), 0);
    clock.single_step();
    clock.single_step();
    assert_eq!(frame(&mut clock, ms(0)), 2);
}
