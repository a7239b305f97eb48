use crate::rig::*;

#[test]
fn the_generator_is_splitmix64() {
    let mut rng = Rng::new(1_234_567);
    let published =
        [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
    assert_eq!([(); 3].map(|()| rng.bits()), published);
}

/// Recordings depend on these. They follow from the bits above and the rules in the manual.
#[test]
fn what_is_made_of_the_bits_never_changes() {
    let rng = || Rng::new(1_234_567);
    assert_eq!(rng().range(0..100), 35);
    assert_eq!(rng().range(-10..=9), -3);
    assert_eq!(rng().range(0.0..1.0), 5_873_360.0 / 16_777_216.0);
    let mut cards = [0, 1, 2, 3];
    rng().shuffle(&mut cards);
    assert_eq!(cards, [2, 3, 0, 1]);
}

#[test]
fn ranges_are_covered_evenly_and_never_left() {
    let mut rng = Rng::new(3);
    let mut counts = [0; 6];
    (0..60_000).for_each(|_| counts[rng.range(1..=6) - 1] += 1);
    assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
    assert!((2_400..2_600).contains(&(0..10_000).filter(|_| rng.chance(0.25)).count()));
    for _ in 0..1000 {
        assert_eq!(rng.range(1.0..1.0f32.next_up()), 1.0);
        assert!(Rect::new(1.0, 2.0, 3.0, 4.0).contains(rng.range(vec2(1.0, 2.0)..vec2(4.0, 6.0))));
        assert!(rng.direction().is_normalized());
    }
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn empty_and_full_ranges_do_not_panic() {
    let mut rng = Rng::new(3);
    assert_eq!((rng.range(5..5), rng.range(5..=1), rng.range(2.0..1.0)), (5, 5, 2.0));
    assert_eq!(rng.clone().range(0..=u64::MAX), rng.bits());
    assert_eq!(rng.pick::<u8>(&[]), None);
}

#[test]
fn a_scene_has_a_generator_of_its_own_from_the_games_seed() {
    let draw = |seed, games_own_draws| {
        let (mut scene, mut step) = (Scene::new(), Step::new(seed));
        let dot = scene.add(STILL, Vec2::ZERO);
        scene.end_tick(&mut step).unwrap();
        (0..games_own_draws).for_each(|_| _ = step.rng().bits());
        scene.call(&mut step, dot, |_, me| me.rng().bits())
    };
    assert_eq!(draw(1, 0), draw(1, 5));
    assert_ne!(draw(1, 0), draw(2, 0));
}
