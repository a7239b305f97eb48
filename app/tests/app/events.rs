use crate::*;
use bluetick::Poster;
use bluetick::render::Screen;

/// Says each event and update, and answers a word with the word less its first letter.
#[derive(Default)]
pub struct Echo {
    pub poster: Option<Poster<String>>,
}

impl State for Echo {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.poster = Some(ctx.poster());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        say(ctx, format!("tick {}", ctx.tick().count()));
        if ctx.input().pressed(Key::E) {
            ctx.raise("xy".to_string());
        }
        if ctx.input().pressed(Key::M) {
            ctx.push(Updates(|ctx| Ok(_ = ctx.input().pressed(Key::B).then(|| ctx.pop()))));
        }
        Ok(())
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(word) = event.get::<String>() {
            ctx.add_to_checksum(word);
            say(ctx, word);
            match word.as_str() {
                "again" => ctx.raise(word.clone()),
                _ if word.len() > 1 => ctx.raise(word[1..].to_string()),
                _ => {}
            }
        } else if let Some(event) = event.get::<WindowEvent>() {
            ctx.add_to_checksum(ctx.screen().physical_size());
            say(ctx, format!("{event:?} {}", ctx.screen().size()));
        }
        Ok(())
    }
}

pub fn post(game: &Harness, word: &'static str) {
    let poster = game.state::<Echo>().poster.clone().unwrap();
    std::thread::spawn(move || poster.post(&word.into()).unwrap()).join().unwrap();
}

#[test]
fn pending_events_then_the_tick_then_those_raised_meanwhile() {
    let mut game = Harness::new(Echo::default);
    post(&game, "abc");
    game.tap(Key::E).resize(Screen::new(400, 200).with_scale_factor(2.0));
    assert_eq!(said_in(&mut game, 2), "Resized [200, 100], abc, tick 0, bc, xy, c, y, tick 1");
}

#[test]
fn a_post_waits_while_its_state_is_under_a_menu() {
    let mut game = Harness::new(Echo::default);
    post(game.tap(Key::M).step(1), "z");
    assert_eq!(said_in(game.step(5).tap(Key::B), 2), "z, tick 7");
}

#[test]
fn a_fixed_resolution_outlasts_a_resize() {
    let app = App::new("test").resolution(Resolution::pixel_art(320, 180));
    let mut game = Harness::start(app, Echo::default).unwrap();
    assert_eq!(said_in(game.resize(Screen::new(1366, 768)), 1), "Resized [320, 180], tick 0");
}

#[test]
fn a_chain_that_never_ends_stops_the_game_and_names_the_type() {
    let mut game = Harness::new(Echo::default);
    post(&game, "again");
    assert!(game.try_step(1).unwrap_err().to_string().contains("String events never ends"));
}

#[test]
fn a_flood_of_posts_is_spread_over_steps_and_none_is_lost() {
    let mut game = Harness::new(Echo::default);
    let poster = game.state::<Echo>().poster.clone().unwrap();
    (0..25_000).for_each(|_| poster.post(&"z".into()).unwrap());
    let counts = [(); 4].map(|()| said_in(&mut game, 1).matches('z').count());
    assert_eq!(counts, [10_000, 10_000, 5_000, 0]);

    assert!(poster.post(&"z".repeat(9 << 20)).unwrap_err().to_string().contains("8 MiB"));
    drop(game);
    assert_eq!(poster.post(&"z".into()).unwrap_err().to_string(), "the game has ended");
}
