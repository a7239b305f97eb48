//! Finds a way through the game, by trying keys and going back with `Harness::restore`.

use super::*;
use crate::boss::Phase;
use crate::machines::Plate;
use bluetick::SavedGame;
use std::collections::HashSet;
use std::fmt::Write;

/// How many ticks it keeps to one choice of keys.
const STRIDE: u64 = 8;
const KEYS: [Key; 3] = [Key::Left, Key::Right, Key::Space];

/// Whether each of [`KEYS`] is down.
type Choice = [bool; 3];

const CHOICES: [Choice; 6] = {
    let (on, off) = (true, false);
    [[off, on, off], [off, on, on], [off; 3], [off, off, on], [on, off, off], [on, off, on]]
};

fn hold(game: &mut Harness, choice: Choice) {
    for (key, is_down) in KEYS.into_iter().zip(choice) {
        if is_down {
            game.press(key)
        } else {
            game.release(key)
        };
    }
    game.step(STRIDE);
}

/// What is left to do, in about pixels.
fn cost(play: &Play, hero: Vec2) -> f32 {
    let scene = &play.scene;
    let beacon = scene.iter::<Lamp>().find(|(_, lamp)| lamp.is_beacon).unwrap().0;
    let beacon = scene.position_of(beacon).unwrap();
    // A crate that has yet to reach its plate comes first.
    let goal = places::<Plate>(scene).find_map(|plate| {
        places::<Crate>(scene).find(|it| (0.0..150.0).contains(&(plate.x - it.x)))
    });
    let goal = goal.map_or(beacon, |it| it - vec2(13.0, 0.0));
    let way = match scene.first::<Boss>() {
        Some((id, boss)) if boss.phase == Phase::Dazed => {
            let above = scene.position_of(id).unwrap() - vec2(0.0, 24.0);
            boss.health as f32 * 3000.0 - 1500.0 + hero.distance(above)
        }
        Some((_, boss)) if boss.phase != Phase::Waiting => {
            let distance = hero.distance(beacon);
            boss.health as f32 * 3000.0 + distance.max(90.0)
        }
        boss => {
            let health = boss.map_or(0.0, |(_, boss)| boss.health as f32);
            health * 3000.0 + hero.distance(goal) + goal.distance(beacon)
        }
    };
    let pushed: f32 = places::<Crate>(scene).map(|place| place.x).sum();
    way - 3.0 * pushed - 30.0 * play.coins_taken() as f32
}

/// A beam search for keys that light this level's beacon within 50 seconds, and lose no heart. After
/// each stride it keeps the best few games in the air, and as many on the ground.
fn search(game: &mut Harness, start: SavedGame, width: usize) -> Option<Vec<Choice>> {
    let mut beam = vec![(start, Vec::new())];
    for _ in 0..50 * 60 / STRIDE {
        let mut found = Vec::new();
        for ((saved, path), choice) in beam.iter().flat_map(|it| CHOICES.map(|choice| (it, choice)))
        {
            hold(game.restore(saved), choice);
            let (play, path) = (game.state::<Play>(), [&path[..], &[choice]].concat());
            let Some((_, hero, place)) = play.heroes().find(|it| it.1.hearts == HEARTS) else {
                continue;
            };
            if play.leaving.is_some() {
                return Some(path);
            }
            let changes = path.windows(2).filter(|pair| pair[0] != pair[1]).count();
            let likeness = ((place / 8.0).as_ivec2(), hero.is_grounded, hero.velocity.y < 0.0);
            found.push((cost(play, place) + changes as f32, likeness, game.save().unwrap(), path));
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut seen, mut kept) = (HashSet::new(), [0; 2]);
        found.retain(|&(_, likeness, ..)| {
            let (is_new, kept) = (seen.insert(likeness), &mut kept[usize::from(likeness.1)]);
            *kept += usize::from(is_new);
            is_new && *kept <= width
        });
        beam = found.into_iter().map(|(.., saved, path)| (saved, path)).collect();
    }
    None
}

fn solve(game: &mut Harness, name: &str) -> Vec<Choice> {
    let start = game.save().unwrap();
    let path = [4, 8, 16].into_iter().find_map(|width| {
        let start = game.restore(&start).save().unwrap();
        search(game, start, width)
    });
    game.restore(&start);
    path.unwrap_or_else(|| panic!("the bot cannot win {name}"))
}

/// With `BLUETICK_ACCEPT=1`, it writes its way to `playthrough.script`.
#[test]
fn each_level_can_be_won_without_a_scratch() {
    let mut game = Harness::start(app(), Title::default).unwrap();
    let mut script =
        "# From the title to the ending, and out. See README.md.\n30 tap Enter\n".to_owned();
    game.step(30).tap(Key::Enter).step(50);
    for (level, name) in LEVELS.into_iter().enumerate() {
        writeln!(script, "\n# {name}").unwrap();
        let mut last = Choice::default();
        for choice in solve(&mut game, name).into_iter().chain([Choice::default()]) {
            for (place, key) in KEYS.into_iter().enumerate().filter(|it| last[it.0] != choice[it.0])
            {
                let verb = if choice[place] { "down" } else { "up" };
                writeln!(script, "{} {verb} {key:?}", game.ticks()).unwrap();
            }
            hold(&mut game, choice);
            last = choice;
        }
        game.step_until(200, |game| game.try_state::<Play>().is_none_or(|it| it.run.level > level));
        game.step(40);
    }
    script += "\n# the ending\n";
    for (wait, key) in [(200, Key::Space), (60, Key::Up), (20, Key::Enter)] {
        writeln!(script, "{} tap {key:?}", game.step(wait).ticks()).unwrap();
        game.tap(key);
    }
    assert!(game.step(1).is_over());
    if std::env::var("BLUETICK_ACCEPT").is_ok_and(|accept| accept == "1") {
        std::fs::write(file("playthrough.script"), script).unwrap();
    }
}
