//! Transitions between states.

use crate::*;
use bluetick::render::Transition;
use std::cell::RefCell;

thread_local! {
    static DRAWN: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Draws its name and the game-wide number. R replaces, P pushes, L opens a local state and B goes back.
#[derive(Clone)]
struct Named(&'static str);

impl State for Named {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_data(self.0.len());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().any_pressed() {
            ctx.transition(Transition::cross_fade(4));
        }
        match [Key::R, Key::P, Key::L, Key::B].map(|key| ctx.input().pressed(key)) {
            [true, ..] => ctx.replace(Named("next")),
            [_, true, ..] => ctx.push(Named("pushed")),
            [_, _, true, _] => ctx.push_local(Named("local")),
            [.., true] => ctx.pop(),
            _ => {}
        }
        ctx.add_to_checksum(ctx.is_in_transition());
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.text(self.0, Vec2::ZERO, 16.0, Color::WHITE);
        DRAWN.with_borrow_mut(|drawn| drawn.push(format!("{} {}", self.0, frame.data::<usize>())));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn drawn(game: &mut Harness) -> String {
    DRAWN.take();
    game.draw(0.5);
    DRAWN.take().join(", ")
}

#[test]
fn a_state_that_has_left_is_drawn_as_it_was_for_so_many_ticks() {
    let mut game = Harness::new(|| Named("a"));
    game.check_rollback().step(1).tap(Key::R).step(1);
    assert!(game.shows("next") && game.draw(1.0).len() == 1);
    let saved = game.save().unwrap();
    for _ in 0..2 {
        assert_eq!(drawn(game.step(3)), "a 1, next 4");
        assert!(game.context().is_in_transition());
        assert_eq!(drawn(game.step(1)), "next 4");
        assert!(!game.context().is_in_transition());
        game.restore(&saved);
    }
}

#[test]
fn a_push_a_pop_and_a_local_state_have_them_too() {
    let mut game = Harness::new(|| Named("a"));
    assert_eq!(drawn(game.step(1).tap(Key::P).step(1)), "a 6, pushed 6");
    assert_eq!(drawn(game.step(1).tap(Key::B).step(1)), "pushed 6, a 6");
    assert_eq!(drawn(game.step(1).tap(Key::L).step(9)), "local 6");
    assert_eq!(drawn(game.tap(Key::B).step(1)), "local 6, a 6");
    assert_eq!(drawn(game.step(4)), "a 6");
}

#[test]
fn only_the_top_state_is_drawn_as_such_before_and_after_a_transition() {
    struct Sheet(&'static str);

    impl State for Sheet {
        fn update(&mut self, ctx: &mut Context) -> Result {
            if ctx.input().pressed(Key::Space) {
                ctx.transition(bluetick::render::Transition::fade(10, Color::BLACK));
                ctx.push(Sheet("upper"));
            }
            Ok(())
        }

        fn draw(&self, frame: &mut Frame) {
            DRAWN.with_borrow_mut(|drawn| drawn.push(format!("{} {}", self.0, frame.is_top())));
        }

        fn covers_screen(&self) -> bool {
            false
        }
    }

    let mut game = Harness::new(|| Sheet("lower"));
    assert_eq!(drawn(game.step(1)), "lower true");
    assert_eq!(drawn(game.tap(Key::Space).step(3)), "lower true, lower false, upper true");
    assert_eq!(drawn(game.step(10)), "lower false, upper true");
}
