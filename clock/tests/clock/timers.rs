use bluetick_clock::{Interval, Rate, Timer};

#[test]
fn a_one_shot_timer_fires_once_until_restarted() {
    let mut timer = Timer::after(2);
    assert_eq!((timer.tick(), timer.progress(), timer.is_finished()), (false, 0.5, false));
    assert_eq!((timer.tick(), timer.progress(), timer.is_finished()), (true, 1.0, true));
    assert!(!timer.tick());
    timer.restart();
    assert_eq!([timer.tick(), timer.tick()], [false, true]);
}

#[test]
fn a_timer_of_no_ticks_fires_at_the_first_chance() {
    assert!(Timer::after(0).tick());
    let mut every = Timer::every(0);
    assert!(every.tick() && every.tick());
}

#[test]
fn the_default_timer_has_finished() {
    let mut timer = Timer::default();
    assert_eq!((timer.is_finished(), timer.tick(), timer.progress()), (true, false, 1.0));
}

#[test]
fn seconds_become_the_nearest_number_of_ticks() {
    let ticks = [0.1, 0.7, -1.0, f32::NAN].map(|seconds| Rate::default().ticks_in(seconds));
    assert_eq!(ticks, [6, 42, 0, 0]);
}

#[test]
fn an_interval_fires_on_the_first_tick_at_or_after_each_of_its_times() {
    for (millis, rate) in [(125, 60), (100, 60), (100, 144), (7, 60), (1, 1), (2500, 50)] {
        let mut interval = Interval::every(millis as f64 / 1000.0, Rate::per_second(rate).unwrap());
        let mut fired = 0;
        for tick in 1..=3600 {
            fired += u64::from(interval.tick());
            assert_eq!(fired, tick * 1000 / (millis * u64::from(rate)), "{millis} ms at {rate}");
        }
    }
}

#[test]
fn an_interval_of_no_time_is_one_tick_and_an_endless_one_never_fires() {
    for (seconds, firings) in [(0.0, 1), (-1.0, 1), (f32::NAN, 1), (f32::INFINITY, 0)] {
        let mut interval = Interval::every(seconds, Rate::default());
        assert_eq!([interval.tick(), interval.tick()], [firings; 2]);
    }
    let mut interval = Interval::every(0.125, Rate::default());
    assert_eq!(
        (interval.tick() + interval.tick() + interval.tick(), interval.progress()),
        (0, 0.4)
    );
    interval.restart();
    assert_eq!(interval.progress(), 0.0);
}
