use crate::recording::Home;
use crate::*;

#[derive(Clone)]
struct Bubble;

impl Object for Bubble {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(10.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.input().direction() + me.random(Vec2::NEG_ONE..Vec2::ONE));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        me.set_for_deletion(true);
        me.raise(me.id());
    }
}

#[derive(Clone, Default)]
pub struct Bath(Scene);

impl State for Bath {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.add(Bubble, ctx.random(Vec2::ZERO..Vec2::splat(100.0)));
        if ctx.tick().count() % 20 == 19 {
            ctx.push(Updates(|ctx| {
                ctx.pop();
                Ok(())
            }));
        }
        Ok(self.0.tick(ctx)?)
    }

    fn on_suspend(&mut self, ctx: &mut Context) -> Result {
        ctx.raise("left pending");
        Ok(())
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        say(ctx, format!("{:?}", event.get::<ObjectId>()));
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

#[test]
fn a_restored_game_runs_the_same_again() {
    let mut game = Harness::new(Bath::default);
    game.press(Key::Left).step(40);
    assert!(game.is_top::<Updates>());
    let saved = game.save().unwrap();
    let run = |game: &mut Harness| {
        let said = said_in(game.step(10).release(Key::Left), 50);
        (said, game.context().data::<Log>().0.len(), game.ticks(), game.checksum())
    };

    let first = run(&mut game);
    assert!(first.0.contains("Some(#"));
    assert_eq!(run(game.restore(&saved)), first);
    assert_eq!(run(Harness::new(Bath::default).restore(&saved)), first);
}

#[test]
fn checking_rollback_changes_nothing_in_a_sound_game() {
    let (mut checked, mut plain) = (Harness::new(Bath::default), Harness::new(Bath::default));
    assert_eq!(
        said_in(checked.check_rollback().tap(Key::Up), 100),
        said_in(plain.tap(Key::Up), 100)
    );
    assert_eq!(checked.checksum(), plain.checksum());

    let mut home = Harness::new(|| Home { best: 1, jump: Key::J });
    assert_eq!(said_in(home.check_rollback().tap(Key::J), 5), "jump 2");
}

#[test]
fn checking_rollback_names_the_first_tick_that_reads_what_is_not_saved() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let sneaks = [
        Updates(|ctx| {
            ctx.add_to_checksum((ctx.tick().count() >= 23).then(std::time::SystemTime::now));
            Ok(())
        }),
        Updates(|ctx| {
            ctx.add_to_checksum(
                (ctx.tick().count() >= 23).then(|| CALLS.fetch_add(1, Ordering::Relaxed)),
            );
            Ok(())
        }),
    ];
    for sneak in sneaks {
        let error = Harness::new(|| sneak).check_rollback().try_step(100).unwrap_err();
        assert!(error.to_string().starts_with("tick 23 came out differently"), "{error}");
    }
}

#[test]
fn a_state_that_has_not_opted_in_is_named() {
    let error = Harness::new(crate::events::Echo::default).save().err().unwrap();
    assert!(error.to_string().contains("Echo does not implement State::save"), "{error}");
}

#[test]
fn a_restore_brings_back_waiting_window_events_and_undoes_a_pause_or_a_failure() {
    let mut game = Harness::new(|| {
        Updates(|ctx| {
            say(ctx, format!("{} {}", ctx.screen().size().x, ctx.input().any_pressed()));
            ctx.input().pressed(Key::P).then(|| ctx.pause_clock());
            ctx.input().pressed(Key::F).then(|| ctx.pop());
            if ctx.input().pressed(Key::F) { Err(Error::new("failed")) } else { Ok(()) }
        })
    });
    let saved = game.resize(bluetick::render::Screen::new(50, 50)).save().unwrap();
    for key in [Key::P, Key::F] {
        assert_eq!(game.tap(key).try_step(3).is_err(), key == Key::F);
        assert_eq!(said_in(game.restore(&saved), 2), "50 false, 50 false");
        game.restore(&saved);
    }
}
