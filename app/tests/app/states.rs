use crate::*;

/// Says each hook, draws its name and its alpha, and works the stack as the keys tell it.
#[derive(Clone, Copy)]
struct Page {
    name: &'static str,
    covers: bool,
    keeps_stepping: bool,
}

const fn page(name: &'static str) -> Page {
    Page { name, covers: true, keeps_stepping: false }
}

const MENU: Page = Page { covers: false, ..page("menu") };

impl State for Page {
    fn init(&mut self, ctx: &mut Context) -> Result {
        say(ctx, format!("init {}", self.name));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for key in ctx.input().all_pressed() {
            match key.to_string().as_str() {
                "M" => ctx.push(MENU),
                "O" => ctx.push(page("options")),
                "R" => ctx.replace(page("other")),
                "B" | "C" => ctx.pop(),
                "A" => ctx.pop_with(42u32),
                "Q" => ctx.quit(),
                _ => {}
            }
        }
        if self.keeps_stepping && ctx.tick().count() == 5 {
            ctx.replace(page("results"));
        }
        say(ctx, format!("update {}{}", self.name, if ctx.is_top() { "" } else { " below" }));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.text(&format!("{} {}", self.name, frame.alpha()), Vec2::ZERO, 10.0, Color::WHITE);
    }

    fn on_suspend(&mut self, ctx: &mut Context) -> Result {
        say(ctx, format!("suspend {}", self.name));
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, answer: Answer) -> Result {
        assert!(answer.get::<i64>().is_none());
        say(ctx, format!("resume {} {:?}", self.name, answer.take::<u32>()));
        Ok(())
    }

    fn on_focus(&mut self, ctx: &mut Context, focused: bool) -> Result {
        say(ctx, format!("focus {} {focused}", self.name));
        Ok(())
    }

    fn covers_screen(&self) -> bool {
        self.covers
    }

    fn steps_when_covered(&self) -> bool {
        self.keeps_stepping
    }
}

fn drawn(game: &mut Harness) -> String {
    game.draw(0.5).iter().filter_map(|item| item.text()).collect::<Vec<_>>().join(", ")
}

#[test]
fn changes_wait_for_the_end_of_the_update_and_only_the_top_updates() {
    let mut game = Harness::new(|| page("play"));
    assert_eq!(said_in(game.tap(Key::M), 2), "update play, suspend play, init menu, update menu");
    assert_eq!(said_in(game.tap(Key::R), 2), "update menu, init other, update other");
    assert_eq!(said_in(game.tap(Key::A), 2), "update other, resume play Some(42), update play");
    game.tap(Key::M).step(1);
    assert_eq!(said_in(game.tap(Key::B), 1), "update menu, resume play None");
}

#[test]
fn two_pops_take_two_states() {
    let mut game = Harness::new(|| page("play"));
    game.tap(Key::O).step(1).tap(Key::M).step(1);
    let said = said_in(game.tap(Key::B).tap(Key::C), 1);
    assert_eq!(said, "update menu, resume options None, resume play None");
}

#[test]
fn quitting_or_the_last_pop_ends_the_game_after_that_step() {
    for key in [Key::Q, Key::B] {
        let mut game = Harness::new(|| page("play"));
        assert_eq!(said_in(game.tap(key), 5), "update play");
        assert!(game.is_over() && game.ticks() == 1);
    }
}

#[test]
fn drawing_starts_at_the_topmost_state_that_covers_the_screen() {
    let mut game = Harness::new(|| page("play"));
    assert_eq!(drawn(&mut game), "", "nothing is drawn before the first step");
    assert_eq!(drawn(game.tap(Key::M).step(1)), "play 0.5, menu 1");
    assert_eq!(drawn(game.step(1)), "play 1, menu 0.5");
    assert_eq!(drawn(game.tap(Key::O).step(2)), "options 0.5");
    assert_eq!(drawn(game.tap(Key::M).step(2)), "options 1, menu 0.5");
}

#[test]
fn a_state_may_step_under_its_menu_with_no_input_and_end_itself_there() {
    let mut game = Harness::new(|| Page { keeps_stepping: true, ..page("match") });
    game.tap(Key::M).step(1);
    assert_eq!(said_in(game.tap(Key::R), 1), "update match below, update menu, init other");
    game.step(3);
    // The menu's pop comes too late: it went with the match.
    assert_eq!(
        said_in(game.tap(Key::B), 2),
        "update match below, update other, init results, update results"
    );
}

#[test]
fn a_state_can_ignore_keys_still_held_from_its_menu() {
    struct Walk(f32);

    impl State for Walk {
        fn update(&mut self, ctx: &mut Context) -> Result {
            self.0 += ctx.input().direction().x;
            ctx.input().pressed(Key::M).then(|| ctx.push(MENU));
            Ok(())
        }

        fn on_resume(&mut self, ctx: &mut Context, _: Answer) -> Result {
            ctx.ignore_held();
            Ok(())
        }
    }

    let mut game = Harness::new(|| Walk(0.0));
    game.tap(Key::M).step(1).press(Key::Right).step(1).tap(Key::B).step(9);
    assert!(game.is_top::<Walk>() && game.state::<Walk>().0 == 0.0);
    assert_eq!(game.release(Key::Right).step(1).press(Key::Right).step(3).state::<Walk>().0, 3.0);
}

#[test]
fn losing_focus_is_told_before_the_update_and_releases_keys() {
    let mut game = Harness::new(|| page("play"));
    game.press(Key::D).step(1);
    assert_eq!(said_in(game.set_focus(false), 1), "focus play false, update play");
    assert!(game.context().input().released(Key::D));
}

#[test]
fn closing_quits_unless_the_top_state_says_otherwise() {
    struct Careful;

    impl State for Careful {
        fn on_close(&mut self, ctx: &mut Context) -> Result {
            ctx.push(MENU);
            Ok(())
        }
    }

    let mut game = Harness::new(|| Careful);
    assert!(!game.close().step(3).is_over() && game.is_top::<Page>());
    assert!(game.close().step(1).is_over());
}

#[test]
fn an_error_ends_the_game_with_its_message() {
    let mut game = Harness::new(|| {
        Updates(|_| Err(Error::from("x".parse::<u8>().unwrap_err()).context("level 3")))
    });
    assert_eq!(game.try_step(9).unwrap_err().to_string(), "level 3: invalid digit found in string");
    assert!(game.is_over());
}

#[test]
fn states_that_push_for_ever_are_stopped() {
    struct Mirror;

    impl State for Mirror {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.push(Mirror);
            Ok(())
        }
    }

    let error = Harness::start(App::new("test"), || Mirror).err().unwrap();
    assert!(error.to_string().contains("Mirror keeps changing the stack"));
}

#[test]
fn a_scene_filled_in_init_is_whole_at_once_and_holds_still_under_a_menu() {
    #[derive(Clone)]
    struct Dot;

    impl Object for Dot {
        fn update(&mut self, me: &mut Me<Self>) {
            me.move_by(vec2(4.0, 0.0));
        }

        fn draw(&self, canvas: &mut Draw) {
            canvas.circle(Vec2::ZERO, 1.0, Color::WHITE);
        }
    }

    struct Play(Scene);

    impl State for Play {
        fn init(&mut self, ctx: &mut Context) -> Result {
            self.0.add(Dot, Vec2::ZERO);
            Ok(self.0.end_tick(ctx)?)
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.input().pressed(Key::M).then(|| ctx.push(MENU));
            Ok(self.0.tick(ctx)?)
        }

        fn draw(&self, frame: &mut Frame) {
            self.0.draw(frame);
        }
    }

    let mut game = Harness::new(|| {
        Updates(|ctx| {
            ctx.replace(Play(Scene::new()));
            Ok(())
        })
    });
    let mut places = Vec::new();
    for key in [Key::X, Key::Y, Key::M, Key::X, Key::B, Key::Y] {
        game.tap(key).step(1);
        places.extend([0.0, 0.5].map(|alpha| game.draw(alpha)[0].position().x));
    }
    assert_eq!(places, [0.0, 0.0, 0.0, 2.0, 4.0, 6.0, 8.0, 8.0, 8.0, 8.0, 8.0, 10.0]);
}

#[test]
fn a_state_sees_one_release_of_what_was_let_go_while_it_was_covered() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Fire;
    impl Action for Fire {
        const ALL: &[Self] = &[Self];
    }
    fn menu(ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::B) {
            ctx.pop();
        }
        Ok(())
    }
    fn play(ctx: &mut Context) -> Result {
        ctx.set_bindings(Bindings::new().bind(Fire, Key::Space));
        let input = ctx.input().clone();
        let released =
            [bluetick::input::Button::from(Key::Space), PadButton::South.into(), Key::X.into()];
        let released = (released.map(|it| input.released(it)), input.player(0).released(Fire));
        if released != ([false; 3], false) {
            say(ctx, format!("{released:?}"));
        }
        if input.pressed(Key::M) {
            ctx.push(Updates(menu));
        } else if input.pressed(Key::L) {
            ctx.push_local(Updates(menu));
        }
        Ok(())
    }
    for (opens, is_let_go) in [(Key::M, true), (Key::M, false), (Key::L, true), (Key::L, false)] {
        let mut game =
            Harness::start(App::new("a").arguments(["--check-rollback"]), || Updates(play))
                .unwrap();
        game.press(Key::Space).press(PadButton::South).step(2).tap(opens).step(2).tap(Key::X);
        if is_let_go {
            game.release(Key::Space).release(PadButton::South);
        }
        assert_eq!(said_in(&mut game, 3), "");
        let mut said = [said_in(game.tap(Key::B), 4), String::new()];
        said[1] = said_in(game.release(Key::Space).release(PadButton::South), 12);
        said.rotate_left(usize::from(!is_let_go));
        assert_eq!(said, ["([true, true, false], true)", ""]);
    }
}
