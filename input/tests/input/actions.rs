use bluetick_input::{
    Action, Actions, Binding, Bindings, InputEvent, Key, MAX_PLAYERS, MouseButton, PadButton, Side,
};
use glam::{Vec2, vec2};

use crate::{Act, Game};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Numbered(u8);

impl Action for Numbered {
    const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
}

fn game(bindings: Bindings<Act>) -> Game {
    let mut game = Game::default();
    game.input.set_bindings(bindings);
    game
}

fn fire_on(binding: impl Into<Binding>) -> Bindings<Act> {
    Bindings::new().bind(Act::Fire, binding)
}

fn fire(actions: Actions) -> [bool; 3] {
    [actions.pressed(Act::Fire), actions.held(Act::Fire), actions.released(Act::Fire)]
}

const PRESSED: [bool; 3] = [true, true, false];
const HELD: [bool; 3] = [false, true, false];
const RELEASED: [bool; 3] = [false, false, true];
const IDLE: [bool; 3] = [false; 3];

#[test]
fn an_action_is_held_while_any_of_its_buttons_is() {
    let mut game = game(fire_on(Key::Space).bind(Act::Fire, MouseButton::Left));
    assert_eq!(fire(game.down(Key::Space).step().player(0)), PRESSED);
    assert_eq!(fire(game.down(MouseButton::Left).step().player(0)), HELD);
    assert_eq!(fire(game.up(Key::Space).step().player(0)), HELD);
    assert_eq!(fire(game.up(MouseButton::Left).step().player(0)), RELEASED);
    assert_eq!(fire(game.step().player(0)), IDLE);
}

#[test]
fn a_trembling_stick_bound_as_a_button_is_one_press() {
    let mut game = game(fire_on(PadButton::LeftStickRight));
    let steps = [0.49, 0.51, 0.49, 0.51].map(|x| fire(game.stick(x, 0.0).step().player(0)));
    assert_eq!(steps, [IDLE, PRESSED, HELD, HELD]);
}

#[test]
fn each_player_has_their_own_pad_unless_alone() {
    let two = fire_on(PadButton::South).bind_for(1, Act::Fire, PadButton::South);
    let mut two = game(two.bind_for(MAX_PLAYERS - 1, Act::Fire, PadButton::South));
    let input = two.pad_down(1, PadButton::South).step();
    let players = [0, 1, MAX_PLAYERS - 1, MAX_PLAYERS];
    assert_eq!(players.map(|player| fire(input.player(player))), [IDLE, PRESSED, IDLE, IDLE]);

    let mut alone = game(fire_on(PadButton::South));
    assert_eq!(fire(alone.pad_down(1, PadButton::South).step().player(0)), PRESSED);
}

#[test]
fn axes_come_from_keys_sticks_and_triggers() {
    let mut game = game(
        (Bindings::new().bind(Act::Move, Binding::WASD).bind(Act::Move, Binding::LEFT_STICK))
            .bind(Act::Turn, Binding::axis(Key::Q, Key::E))
            .bind(Act::Fire, Binding::amount(PadButton::RightTrigger)),
    );
    game.push(InputEvent::Trigger { slot: 0, side: Side::Right, value: 0.25 });
    let player = game.stick(0.0, -0.6).down(Key::Q).step().player(0);
    assert_eq!(player.axis2(Act::Move), vec2(0.0, -0.5));
    assert_eq!([Act::Turn, Act::Fire, Act::OpenMap].map(|it| player.axis(it)), [-1.0, 0.25, 0.0]);
    assert!(player.pressed(Act::Turn) && !player.held(Act::Fire));

    let player = game.down(Key::W).down(Key::D).down(Key::E).step().player(0);
    assert_eq!((player.axis2(Act::Move), player.axis(Act::Turn)), (vec2(0.707, -0.707), 0.0));
}

#[test]
fn rebinding_acts_at_once_and_a_key_that_is_down_is_no_press() {
    let mut game = game(fire_on(Key::Space));
    game.down(Key::F).step();
    game.input.set_bindings(fire_on(Key::F));
    assert_eq!(fire(game.input.player(0)), HELD);
    assert_eq!(fire(game.step().player(0)), HELD);
    game.input.set_bindings(fire_on(Key::Space));
    assert_eq!(fire(game.input.player(0)), RELEASED);
}

#[test]
fn rebinding_something_else_keeps_this_step_s_press() {
    let mut game = game(fire_on(Key::Space));
    game.down(Key::Space).step();
    game.input.set_bindings(fire_on(Key::Space).bind(Act::OpenMap, Key::M));
    assert_eq!(fire(game.input.player(0)), PRESSED);
}

#[test]
fn a_menu_s_press_does_not_become_the_game_s() {
    let mut game = Game::default();
    game.input.set_bindings(Bindings::new().bind(Numbered(2), Key::Enter));
    assert!(game.down(Key::Enter).step().player(0).pressed(Numbered(2)));
    game.input.set_bindings(fire_on(Key::Enter));
    assert_eq!(fire(game.input.player(0)), HELD);
}

#[test]
fn a_player_can_be_replaced_for_a_step() {
    let firing = Actions::default().with_held(Act::Fire, true);
    for player in [0, MAX_PLAYERS - 1] {
        let mut game = game(fire_on(Key::Space));
        for expected in [PRESSED, HELD] {
            game.step();
            game.input.set_player(player, firing);
            game.input.set_bindings(fire_on(Key::F));
            assert_eq!(fire(game.input.player(player)), expected);
        }
        assert_eq!(fire(game.step().player(player)), RELEASED);
    }
}

#[test]
fn a_bot_s_actions_equal_a_player_s_in_whatever_order_they_are_built() {
    let bindings = fire_on(Key::Space).bind(Act::Move, Binding::ARROWS);
    let mut game = game(bindings.bind(Act::Turn, Binding::axis(Key::Q, Key::E)));
    let player = game.down(Key::Space).down(Key::Up).down(Key::E).step().player(0);
    let bot = Actions::default().with_axis(Act::OpenMap, 1.0).with_axis(Act::Turn, f32::INFINITY);
    let bot = bot.with_axis2(Act::Move, vec2(f32::NAN, -5.0)).with_axis2(Act::OpenMap, Vec2::ZERO);
    let bot = Act::ALL.iter().fold(bot, |bot, &it| bot.with_held(it, it != Act::OpenMap));
    assert_eq!(bot, player);
    assert_eq!(fire(bot.after(bot)), HELD);
}

#[test]
fn bindings_can_be_edited_up_to_their_limits() {
    let mut bindings = fire_on(Key::A).bind(Act::Fire, Key::B).bind(Act::Fire, Key::A);
    assert!(bindings.get(0, Act::Fire).eq([Key::A.into(), Key::B.into()]));
    bindings.remove(0, Act::Fire, Key::A);
    assert_eq!(bindings, fire_on(Key::B));
    bindings.clear(0, Act::Fire);
    assert_eq!(bindings, Bindings::new());

    let error = bindings.add(MAX_PLAYERS, Act::Fire, Key::A).unwrap_err();
    assert_eq!(error.to_string(), "more than 32 players");
    let error = Key::ALL.iter().try_for_each(|&key| bindings.add(0, Act::Fire, key)).unwrap_err();
    assert_eq!(error.to_string(), "more than 16 bindings for one action");
    let mut axes = Bindings::new();
    let error =
        Numbered::ALL.iter().try_for_each(|&it| axes.add(0, it, Binding::WASD)).unwrap_err();
    assert_eq!(error.to_string(), "more than 6 actions with axes for one player");
    assert_eq!(Numbered::ALL.iter().flat_map(|&it| axes.get(0, it)).count(), 6);
}

#[test]
#[should_panic(expected = "Numbered(9) must be listed in Action::ALL")]
fn an_action_that_is_not_listed_is_named() {
    Actions::default().held(Numbered(9));
}

#[test]
fn the_only_pad_can_go_to_the_second_player() {
    let mut game = Game::default();
    game.queue.push(bluetick_input::InputEvent::PadConnected(2));
    game.input.apply(game.queue.step());
    game.input.set_bindings(Bindings::new().bind(Act::Fire, PadButton::South));
    assert_eq!([0, 1].map(|player| game.input.pad_of(player)), [Some(2), None]);

    let both = Bindings::new().bind(Act::Fire, PadButton::South);
    game.input.set_bindings(both.bind_for(1, Act::Fire, PadButton::South));
    game.input.set_pad_of(0, None);
    game.input.set_pad_of(1, Some(0));
    game.down(PadButton::South);
    game.input.apply(game.queue.step());
    assert_eq!([0, 1].map(|player| game.input.player(player).pressed(Act::Fire)), [false, true]);
    assert_eq!([0, 1, 99].map(|player| game.input.pad_of(player)), [None, Some(0), None]);
}

#[test]
fn ignoring_held_buttons_lets_go_of_their_actions_but_not_of_a_stick_or_a_bot() {
    let mut game = Game::default();
    game.input.set_bindings(
        Bindings::new()
            .bind_all(Act::Move, [Binding::WASD, Binding::LEFT_STICK])
            .bind(Act::Fire, Key::Space)
            .bind(Act::OpenMap, Key::M),
    );
    game.down(Key::D).down(Key::M).stick(0.0, 0.6).step();
    game.down(Key::Space).up(Key::M).step();
    game.input.set_player(1, Actions::default().with_held(Act::Fire, true));
    game.input.ignore_held();

    let (input, player) = (&game.input, game.input.player(0));
    assert_eq!([player.axis2(Act::Move), input.direction()], [vec2(0.0, 0.5); 2]);
    assert!(!player.held(Act::Fire) && !player.released(Act::Move));
    assert!(player.released(Act::OpenMap) && input.released(Key::M));
    assert!(input.player(1).pressed(Act::Fire));

    assert!(!game.up(Key::Space).step().player(0).released(Act::Fire));
    assert!(game.down(Key::Space).step().player(0).pressed(Act::Fire));
}

#[test]
fn packing_keeps_what_is_held_and_every_axis_but_no_press() {
    let push = |all: Actions, n: u8| {
        all.with_axis2(Numbered(n), vec2(-0.1, 0.15) * f32::from(n)).with_held(Numbered(n), n > 3)
    };
    for count in 0..=6 {
        let actions = (1..=count).fold(Actions::default(), push);
        assert_eq!(Actions::unpack(actions.pack()), actions);
        assert_eq!(actions.after(actions).pack(), actions.pack());
    }
    assert_eq!(Actions::default().pack(), [0; 38]);
}

#[test]
fn no_packed_bytes_give_an_axis_longer_than_1() {
    let mut lengths = Vec::new();
    for byte in 0..=u8::MAX {
        let actions = Actions::unpack([byte; 38]);
        lengths.extend(Numbered::ALL.iter().map(|&axis| actions.axis2(axis).length()));
    }
    assert!(lengths.iter().all(|&it| it <= 1.001) && lengths.iter().any(|&it| it > 0.5));
}
