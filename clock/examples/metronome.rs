//! The clock alone: ten steps a second under a loop that "draws" 25 frames a second.

use bluetick_clock::{Clock, ClockError, Pacer};
use std::time::Instant;

fn main() -> Result<(), ClockError> {
    let mut clock = Clock::with_rate(10)?;
    let mut pacer = Pacer::default();
    pacer.set_frame_limit(Some(25));
    let (mut previous, mut current) = (0.0, 0.0);

    let start = Instant::now();
    let mut last = start.elapsed();
    while clock.count() < 10 {
        std::thread::sleep(pacer.next_frame().saturating_sub(start.elapsed()));
        let now = start.elapsed();
        pacer.begin_frame(now);
        clock.advance(now - last);
        last = now;

        while let Some(tick) = clock.next_tick() {
            previous = current;
            current += 60.0 * tick.dt();
        }
        let drawn = previous + (current - previous) * clock.alpha();
        println!("{:1$}o", "", drawn as usize);
    }
    Ok(())
}
