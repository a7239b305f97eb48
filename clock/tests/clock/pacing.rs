use crate::{drawn, frame, ms};
use bluetick_clock::{Clock, Pacer, Smoother, Stats};
use std::time::Duration;

#[test]
fn early_and_late_frames_move_evenly_once_smoothed() {
    // Each frame is 1.5 ms short or long; or each starts 1.5 ms off the beat, which is twice that.
    for noise in [1_500_000, 3_000_000] {
        let (mut clock, mut smoother) = (Clock::default(), Smoother::default());
        let start_of = |n: u64| Duration::from_nanos(n * 1_000_000_000 / 60 + n % 2 * noise);
        for n in 0..6000 {
            let before = drawn(&clock);
            frame(&mut clock, smoother.smooth(start_of(n + 1) - start_of(n)));
            assert!(n < 30 || (drawn(&clock) - before - 1.0).abs() < 0.02, "frame {n}");
        }
        assert!(clock.count().abs_diff(6000) <= 1);
    }
}

#[test]
fn a_hitch_passes_through_and_leaves_no_trace() {
    let mut smoother = Smoother::default();
    let frames = [[10; 20].as_slice(), &[20, 10, 10, 5000, 10]].concat();
    assert!(frames.iter().all(|&time| smoother.smooth(ms(time)) == ms(time)));
}

#[test]
fn a_new_frame_rate_is_followed_at_once() {
    let mut smoother = Smoother::default();
    assert!([[7; 20], [33; 20]].concat().iter().all(|&t| smoother.smooth(ms(t)) == ms(t)));
}

/// Frames in ten seconds, when each takes `work` and every sleep runs 0.2 ms over.
fn frames_in_ten_seconds(mut pacer: Pacer, work: Duration) -> u32 {
    let (mut now, mut frames) = (Duration::ZERO, 0);
    while now < ms(10_000) {
        pacer.begin_frame(now);
        frames += 1;
        now += work;
        if now < pacer.next_frame() {
            now = pacer.next_frame() + Duration::from_micros(200);
        }
    }
    frames
}

#[test]
fn the_slower_of_vsync_and_the_limit_sets_the_pace() {
    for (vsync, display, limit, frames) in [
        (false, None, None, 10_000),
        (false, Some(60.0), Some(100), 1000),
        (true, None, None, 600),
        (true, Some(f64::NAN), Some(0), 600),
        (true, Some(144.0), None, 1445),
        (true, Some(144.0), Some(30), 300),
        (true, None, Some(240), 600),
    ] {
        let mut pacer = Pacer::default();
        pacer.set_vsync(vsync);
        pacer.set_display_rate(display);
        pacer.set_frame_limit(limit);
        assert_eq!(frames_in_ten_seconds(pacer, ms(1)), frames, "{vsync} {display:?} {limit:?}");
    }
}

#[test]
fn vsync_that_blocks_is_never_made_to_wait() {
    let mut pacer = Pacer::default();
    pacer.set_vsync(true);
    pacer.set_display_rate(Some(100.0));
    for blank in (0..2000).map(|n| ms(10 * n)) {
        assert!(pacer.next_frame() <= blank);
        pacer.begin_frame(blank);
    }
}

#[test]
fn no_burst_follows_a_hitch() {
    let mut pacer = Pacer::default();
    pacer.set_frame_limit(Some(100));
    pacer.begin_frame(ms(0));
    pacer.begin_frame(ms(503));
    assert_eq!(pacer.next_frame(), ms(513));
}

#[test]
fn stats_give_rates_and_percentiles_of_the_recent_past() {
    let mut stats = Stats::default();
    assert_eq!((stats.steps_per_second(), stats.step_time(50.0)), (0.0, Duration::ZERO));
    (0..1000).for_each(|n| stats.record_step(ms(10 * n), ms(if n < 500 { 99 } else { n % 10 })));
    assert_eq!(stats.steps_per_second(), 100.0);
    assert_eq!([0.0, 50.0, 99.0, 200.0].map(|p| stats.step_time(p)), [0, 4, 9, 9].map(ms));

    // Steps have stopped, as under a pause, and frames go on.
    (0..4).for_each(|n| stats.record_frame(ms(10_000 + 2000 * n), ms(1)));
    assert_eq!((stats.steps_per_second(), stats.frames_per_second()), (0.0, 0.5));
}

#[test]
fn steps_that_come_in_bunches_read_at_their_true_rate() {
    let mut stats = Stats::default();
    for step in 0..30_000 {
        stats.record_step(ms(step / 250 * 25) + Duration::from_micros(step % 250), Duration::ZERO);
    }
    assert!((stats.steps_per_second() - 10_000.0).abs() < 300.0, "{}", stats.steps_per_second());
}
