use crate::support::*;
use bluetick_clock::Rate;

fn clip(per_second: u32, lengths: &[u64]) -> AnimationClip {
    let frame = |&ms| (Sprite::new(Texture::named("a")), Duration::from_millis(ms));
    AnimationClip::new(Rate::per_second(per_second).unwrap(), lengths.iter().map(frame))
}

#[test]
fn each_direction_and_repeat_shows_its_frames_and_ends_once() {
    use Direction::*;
    for (direction, times, frames, ends) in [
        (Forward, 0, "012012012", &[3, 6][..]),
        (Reverse, 0, "210210210", &[3, 6]),
        (PingPong, 0, "012101210", &[4, 8]),
        (PingPongReverse, 0, "210121012", &[4, 8]),
        (Forward, 2, "012012222", &[6]),
        (Reverse, 1, "210000000", &[3]),
        (PingPong, 1, "012222222", &[3]),
        (PingPong, 2, "012100000", &[5]),
        (PingPongReverse, 3, "210121000", &[7]),
    ] {
        let clip = clip(10, &[100; 3]).direction(direction).repeat(times);
        assert_eq!((0..9).map(|it| clip.frame(it).to_string()).collect::<String>(), frames);
        assert_eq!((0..9).filter(|&it| clip.reaches_end(it)).collect::<Vec<_>>(), ends);
        assert_eq!(
            (0..9).find(|&it| clip.is_finished(it)),
            ends.first().copied().filter(|_| times > 0)
        );
    }
    let still = clip(10, &[100]).direction(PingPong).repeat(2);
    assert_eq!((still.frame(5), still.is_finished(1), still.is_finished(2)), (0, false, true));
}

#[test]
fn a_frame_is_reached_once_a_round_however_short_and_nothing_drifts() {
    let clip = clip(60, &[70, 1, 29]);
    let reached = |frame| (0..60_000).filter(|&ticks| clip.reaches(frame, ticks)).count();
    assert_eq!([0, 1, 2].map(reached), [10_000; 3]);
    assert!(clip.reaches(0, 0) && clip.reaches(1, 5) && clip.frame(5) == 2);
    assert_eq!(clip.frame(6 * 10_u64.pow(15) + 5), 2);
    let once = clip.repeat(1);
    assert_eq!((0..99).filter(|&ticks| once.reaches(0, ticks)).count(), 1);
    assert_eq!(once.frame(u64::MAX), 2);
}
