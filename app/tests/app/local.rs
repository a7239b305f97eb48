//! Local states over a shared game.

use crate::recording::{file, log};
use crate::*;
use bluetick::Poster;

const MUSIC: Sound = Sound::named("music");
const BLIP: Sound = Sound::named("blip");
const ICON: Texture = Texture::named("icon");

#[derive(Clone, Copy)]
struct Score(u32);

/// Plays music, scores a point a step, and opens its menu on Escape.
#[derive(Clone, Default)]
struct Match {
    goes_on: bool,
    menu_steps: Counter,
}

impl State for Match {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_data(Score(0));
        ctx.set_data(Log::default());
        ctx.audio_mut().load_samples(MUSIC, 6000, 1, &[0.25; 600])?;
        let music = ctx.play(MUSIC.looping().bus(Bus::MUSIC));
        ctx.set_data(music);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.data_mut::<Score>().0 += 1;
        let next_voice = at(ctx, 30).then(|| ctx.play(MUSIC.volume(0.0)));
        let seen = (ctx.random(0..1000), ctx.input().direction(), ctx.audio().voice_count());
        ctx.add_to_checksum((seen, next_voice, ctx.audio().bus_volume(Bus::MUSIC)));
        ctx.add_to_checksum(ctx.assets().texture_size(ICON));
        if ctx.input().pressed(Key::Escape) {
            let poster = ctx.poster();
            ctx.push_local(Menu { poster, steps: self.menu_steps.clone() });
        }
        Ok(())
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        say(ctx, format!("{event:?}"));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.text("match", Vec2::ZERO, 10.0, Color::WHITE);
    }

    fn steps_when_covered(&self) -> bool {
        self.goes_on
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// Does all that could disturb a match, and cannot be saved.
struct Menu {
    poster: Poster<u8>,
    steps: Counter,
}

impl State for Menu {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.audio_mut().load_samples(BLIP, 6000, 1, &[0.5; 200])?;
        ctx.assets_mut().texture_from_pixels(ICON, 1, 1, &[255; 4])?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.steps.bump();
        ctx.rng().bits();
        ctx.raise("the menu's own");
        ctx.data_mut::<Score>().0 += 1000;
        ctx.outside(|| 5)?;
        match ctx.input().all_pressed().next().map(|key| key.to_string()).as_deref() {
            Some("B") => _ = ctx.play(BLIP),
            Some("M") => ctx.audio_mut().set_bus_volume(Bus::MUSIC, 0.5),
            Some("P") => self.poster.post(&1)?,
            Some("S") => ctx.push(Updates(|ctx| {
                Ok(_ = ctx.input().pressed(Key::X).then(|| (0..3).for_each(|_| ctx.pop())))
            })),
            Some("Escape") => ctx.pop(),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let words = format!("menu {}", frame.data::<Score>().0);
        frame.text(&words, Vec2::ZERO, 10.0, Color::WHITE);
        frame.draw(Sprite::new(ICON));
    }

    fn covers_screen(&self) -> bool {
        false
    }
}

fn going_on() -> Match {
    Match { goes_on: true, ..Match::default() }
}

fn use_the_menu(game: &mut Harness) -> &mut Harness {
    for key in [Key::Escape, Key::Left, Key::B, Key::M, Key::Escape] {
        game.tap(key).step(4);
    }
    game.step(20)
}

#[test]
fn a_local_state_is_stepped_once_and_leaves_no_mark_on_the_match() {
    let untouched = Harness::new(going_on).step(40).checksum();
    let mut game = Harness::new(going_on);
    assert_eq!(use_the_menu(game.check_rollback()).checksum(), untouched);
    assert_eq!((game.context().data::<Score>().0, log(&game).as_str()), (40, ""));
    assert_eq!((game.state::<Match>().menu_steps.get(), game.times_played(BLIP)), (16, 1));
}

#[test]
fn it_covers_the_match_as_any_state_does_and_is_drawn_over_it() {
    let mut game = Harness::new(Match::default);
    game.check_rollback().step(4).tap(Key::Escape).step(20);
    assert!(game.is_top::<Menu>() && game.shows("match") && game.shows("menu 1005"));
    assert_eq!(game.draw(1.0).len(), 3, "its own texture is drawn");
    assert!(game.tap(Key::S).step(2).is_top::<Updates>() && !game.shows("match"));

    assert!(game.tap(Key::X).step(3).is_top::<Match>() && !game.is_over());
    assert_eq!(game.context().data::<Score>().0, 7);
}

#[test]
fn its_voices_and_volumes_are_heard_with_the_matchs() {
    let mut game = Harness::new(going_on);
    let mut mixer = game.mixer(6000).unwrap();
    game.check_rollback();
    let mut level = |game: &mut Harness, steps| *listen(game, &mut mixer, steps).last().unwrap();
    assert_eq!(level(game.tap(Key::Escape), 3), 0.25);
    assert_eq!(level(game.tap(Key::B), 1), 0.75);
    assert_eq!(level(game.tap(Key::M), 5), 0.125);
    assert_eq!(level(game.tap(Key::Escape), 5), 0.125, "the volume outlasts the menu");
}

#[test]
fn it_reaches_the_match_by_a_post_and_replays() {
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test"), Match::default, &path).unwrap();
    game.check_rollback().tap(Key::Escape).step(3).tap(Key::P).step(3);
    assert_eq!(log(&game), "", "the post waits for the match to step");
    assert_eq!(log(game.tap(Key::Escape).step(2)), "Event(\"u8\")");
    assert!(game.tap(Key::Escape).step(2).close().step(1).is_over());
    let (said, outcome) = (log(&game), game.finish().unwrap());

    let replay = Harness::replay(App::new("test"), Match::default, &path).unwrap();
    assert!(replay.is_top::<Menu>());
    assert_eq!((log(&replay), replay.finish().unwrap()), (said, outcome));
}

#[test]
fn a_whole_save_holds_the_local_states_too() {
    let mut game = Harness::new(Match::default);
    let before = game.save().unwrap();
    let error = game.tap(Key::Escape).step(1).save().unwrap_err().to_string();
    assert!(error.contains("Menu does not implement State::save"), "{error}");
    assert!(game.restore(&before).is_top::<Match>());
    assert!(game.tap(Key::Escape).step(1).is_top::<Menu>());

    let opens =
        Updates(|ctx| Ok(_ = at(ctx, 0).then(|| ctx.push_local(crate::rerun::Reader::default()))));
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test"), || opens.clone(), &path).unwrap();
    let saved = game.step(1).save().unwrap();
    crate::rerun::post(&mut game, 7).step(8).restore(&saved).step(12);
    assert_eq!(crate::rerun::reads_and_effects(&game), [3, 3]);
    game.finish().unwrap();
    assert_eq!(Harness::replay(App::new("test"), || opens, &path).unwrap().ticks(), 13);
}
