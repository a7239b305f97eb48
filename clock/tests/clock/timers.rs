use bluetick_clock::{Rate, Timer};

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
