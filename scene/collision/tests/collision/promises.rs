//! The manual's promises for characters, over random levels. `BLUETICK_LEVELS` says how many of
//! each kind.

use crate::hero::*;
use crate::levels::{self, LEDGE, Lift, ROOM};
use crate::support::*;
use bluetick_collision::{Body, Slide, SlideOptions, Space, Vec2};
use fastrand::Rng;

type Outcome = Result<(), String>;

macro_rules! promise {
    ($holds:expr, $($fault:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}

/// Levels with a case that the first few hundred lack.
const RARE: [u64; 13] =
    [13282, 19722, 26853, 30516, 32109, 33546, 37338, 39066, 43095, 45219, 72792, 90624, 97035];

fn in_every_level(play: fn(&mut Rng, Body) -> Outcome) {
    let count = std::env::var("BLUETICK_LEVELS").map_or(300, |count| count.parse().unwrap());
    let fault = |seed: u64| {
        let shape = shapes()[seed as usize % 3].clone();
        play(&mut Rng::with_seed(seed), shape).err().map(|fault| format!("level {seed}: {fault}"))
    };
    let faults: Vec<_> =
        (0..count).chain(RARE.into_iter().filter(|&it| it >= count)).filter_map(fault).collect();
    let first = faults[..faults.len().min(12)].join("\n");
    assert!(faults.is_empty(), "{} faults in {count} levels\n{first}", faults.len());
}

/// From a crawl to 900.
fn any_speed(rng: &mut Rng) -> f32 {
    libm::powf(1800.0, rng.f32().sqrt()) / 2.0
}

fn any_options(rng: &mut Rng) -> SlideOptions {
    let mut length = || if rng.bool() { 0.0 } else { between(rng, 1.0, 8.0) };
    SlideOptions::new().step_height(length()).corner_nudge(length())
}

#[test]
fn it_stays_in_the_room_and_out_of_solids_and_comes_to_rest_grounded() {
    in_every_level(|rng, shape| roam(rng, shape, 0));
}

#[test]
fn lifts_put_it_neither_out_of_the_room_nor_into_a_solid() {
    in_every_level(|rng, shape| roam(rng, shape, 4));
}

fn roam(rng: &mut Rng, shape: Body, lifts: usize) -> Outcome {
    let mut room = levels::room(rng, lifts);
    let (space, origin) = (&mut room.space, room.origin);
    let (is_carried, lifts_go_first) = (rng.bool(), rng.bool());
    let options = any_options(rng).carried(is_carried);
    let mut hero = Hero::new(space, shape, origin.x, origin.y).with(options);
    let (mut tick, mut was_crushed) = (0, false);
    for _ in 0..10 {
        let speed = any_speed(rng) * [-1.0, 0.0, 1.0][rng.usize(..3)];
        let mut places = vec![hero.position(space)];
        for _ in 0..60 {
            tick += 1;
            let (before, is_falling) = (hero.position(space), hero.velocity.y >= 0.0);
            let ledges: Vec<_> = room.ledges.iter().map(|&id| space.bounds(id).unwrap()).collect();
            let move_lifts =
                |space: &mut Space| room.lifts.iter().for_each(|it| it.place(space, tick));
            if lifts_go_first {
                move_lifts(space);
            }
            let slide = hero.slide(space, speed);
            let at = slide.position();
            let depth = hero.depth(space, |tag| tag != LEDGE);
            promise!(
                (at - origin).abs().max_element() < ROOM - 5.0,
                "left the room in tick {tick}: {slide:?}"
            );
            promise!(
                depth < 0.04 || slide.is_crushed(),
                "is {depth} deep in tick {tick}: {slide:?}"
            );
            promise!(lifts > 0 || !slide.is_crushed(), "is crushed in tick {tick}: {slide:?}");
            let is_still = at.distance(before) < 1e-3 && is_falling && lifts == 0;
            promise!(!is_still || slide.is_grounded(), "hangs in tick {tick}: {slide:?}");
            was_crushed |= slide.is_crushed();
            for (min, max) in ledges {
                // Far enough from its ends that it cannot have gone round one.
                let room =
                    at.distance(before) * 2.0 + (speed * DT).abs() + 12.0 * lifts.min(1) as f32;
                let is_over = before.x - min.x > room && max.x - before.x > room;
                let has_passed = before.y + 10.0 <= min.y + 0.001 && at.y + 10.0 > min.y + 0.05;
                promise!(
                    !(is_over && has_passed) || was_crushed,
                    "fell through a ledge in tick {tick}: {slide:?}"
                );
            }
            if !lifts_go_first {
                move_lifts(space);
            }
            space.settle();
            places.push(at);
        }
        let last = &places[places.len() - 9..];
        let moves: Vec<_> = last.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let turns_back = |pair: &&[Vec2]| {
            pair[0].dot(pair[1]) < -0.9 * pair[0].length() * pair[1].length()
                && pair[0].length() > 1e-3
        };
        let (way, net) =
            (moves.iter().map(|it| it.length()).sum::<f32>(), last[0].distance(last[8]));
        let shakes = moves.windows(2).filter(turns_back).count() > 1 && net < way / 2.0;
        promise!(!shakes || lifts > 0, "shakes at speed {speed} before tick {tick}: {last:?}");
        if rng.bool() {
            hero.velocity.y = -between(rng, 100.0, 900.0);
        }
    }
    Ok(())
}

#[test]
fn on_walkable_ground_it_keeps_its_speed_and_its_footing_and_meets_no_wall() {
    in_every_level(|rng, shape| {
        let (mut space, ground) = levels::hills(rng, true);
        let (left, right) = (ground[0].x + 25.0, ground[ground.len() - 1].x - 25.0);
        let start = ground[ground.len() / 2];
        let mut hero = Hero::new(&mut space, shape, start.x, start.y - 26.0).with(any_options(rng));
        promise!(hero.run(&mut space, 0.0, 40).is_grounded(), "does not land");
        for _ in 0..6 {
            let speed = any_speed(rng) * if rng.bool() { 1.0 } else { -1.0 };
            for _ in 0..80 {
                let (from, across) = (hero.position(&space), speed * DT);
                if !(left..right).contains(&(from.x + across)) {
                    break;
                }
                let slide = hero.tick(&mut space, speed);
                let slip = (slide.position().x - from.x - across).abs();
                let is_walking = slide.is_grounded() && !slide.hit_wall() && !slide.hit_ceiling();
                promise!(is_walking && slip < 0.002, "from {from} by {across}: {slide:?}");
                promise!(hero.depth(&space, |_| true) < 0.04, "sank from {from} by {across}");
            }
            let stop = hero.tick(&mut space, 0.0).position();
            let later = hero.run(&mut space, 0.0, 10);
            promise!(
                later.is_grounded() && later.position().distance(stop) < 1e-3,
                "slid from {stop}: {later:?}"
            );
        }
        Ok(())
    });
}

#[test]
fn it_rides_a_lift_the_same_whichever_moves_first() {
    in_every_level(|rng, shape| {
        let seed = rng.u64(..);
        let [first, second] =
            [true, false].map(|order| ride(&mut Rng::with_seed(seed), &shape, order));
        for (tick, (a, b)) in first?.into_iter().zip(second?).enumerate() {
            promise!(a.distance(b) < 0.05, "is at {a} or {b} in tick {tick}");
        }
        Ok(())
    });
}

/// Gives where the rider is after each tick.
fn ride(rng: &mut Rng, shape: &Body, lift_goes_first: bool) -> Result<Vec<Vec2>, String> {
    let (mut space, is_one_way, is_tiled) = (Space::new(), rng.bool(), rng.bool());
    let (thickness, origin) = (between(rng, 0.5, 16.0), point(rng, 1000.0));
    let lift = Lift::any(rng, &mut space, Body::circle(1.0), origin, 20.0);
    space.remove(lift.id);
    let width = if is_tiled { 16.0 } else { 160.0 };
    let plank = Body::rotating_rect(vec2(width, thickness)).fixed();
    let plank = if is_one_way { plank.one_way(Vec2::NEG_Y) } else { plank };
    let offsets = (0..(160.0 / width) as u32).map(|i| (i as f32 + 0.5) * width - 80.0);
    let mut add =
        |x| put(&mut space, plank.clone().offset(vec2(x, thickness / 2.0)), origin.x, origin.y);
    let lifts: Vec<_> = offsets.map(|x| Lift { id: add(x), ..lift }).collect();
    let options = any_options(rng).carried(true);
    let mut hero =
        Hero::new(&mut space, shape.clone(), origin.x + between(rng, -30.0, 30.0), origin.y - 10.0)
            .with(options);
    hero.tick(&mut space, 0.0);

    let speed = if lift.tilt == 0.0 && rng.bool() { between(rng, -15.0, 15.0) } else { 0.0 };
    let (start, mut places) = (hero.position(&space) - origin, Vec::new());
    for tick in 1..=120 {
        let mut slide = Slide::default();
        for is_lifts_turn in [lift_goes_first, !lift_goes_first] {
            match is_lifts_turn {
                true => lifts.iter().for_each(|lift| lift.place(&mut space, tick)),
                false => slide = hero.slide(&mut space, speed),
            }
        }
        space.settle();
        let is_riding = slide.is_grounded() && !slide.hit_wall() && !slide.is_crushed();
        promise!(is_riding, "lost {lift:?} in tick {tick}: {slide:?}");
        promise!(hero.depth(&space, |_| true) < 0.04, "sank into {lift:?} in tick {tick}");
        let on_lift = hero.position(&space) - space.position(lifts[0].id).unwrap();
        let slip = on_lift.distance(start + vec2(speed * DT * tick as f32, 0.0));
        promise!(slip < 0.02 || lift.tilt != 0.0, "slipped by {slip} on {lift:?} in tick {tick}");
        places.push(hero.position(&space));
    }
    Ok(places)
}
