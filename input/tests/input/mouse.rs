use bluetick_input::InputEvent::{CursorLeft, CursorMoved, MouseMotion, Wheel};
use bluetick_input::MouseButton;
use glam::{Vec2, vec2};

use crate::Game;

#[test]
fn wheel_and_motion_are_counted_once() {
    let mut game = Game::default();
    game.queue.extend([Wheel(Vec2::Y), Wheel(Vec2::Y), Wheel(Vec2::Y)]);
    game.queue.extend([MouseMotion(vec2(3.0, 0.0)), MouseMotion(vec2(4.0, 0.0))]);
    let steps = [(); 3].map(|()| (game.step().wheel().y, game.input.mouse_motion()));
    assert_eq!(steps, [(3.0, vec2(7.0, 0.0)), (0.0, Vec2::ZERO), (0.0, Vec2::ZERO)]);
}

#[test]
fn slow_motion_adds_up_and_then_is_still() {
    let mut game = Game::default();
    let total: f32 =
        (0..1001).map(|_| game.push(MouseMotion(Vec2::X / 32.0)).step().mouse_motion().x).sum();
    assert!((total - 1001.0 / 32.0).abs() <= 1.0 / 32.0, "{total}");
    assert_eq!(game.queue.step(), []);
}

#[test]
fn each_click_lands_where_it_happened() {
    let mut game = Game::default();
    game.push(CursorMoved(vec2(10.0, 10.0))).tap(MouseButton::Left);
    game.push(CursorMoved(vec2(20.5, 20.0))).tap(MouseButton::Left);
    game.push(CursorMoved(vec2(30.0, 30.0)));
    let steps =
        [(); 4].map(|()| (game.step().pressed(MouseButton::Left), game.input.mouse_position().x));
    assert_eq!(steps, [(true, 10.0), (false, 30.0), (true, 20.5), (false, 30.0)]);
}

#[test]
fn the_cursor_keeps_its_place_when_it_leaves() {
    let mut game = Game::default();
    assert!(!game.step().mouse_inside());
    let place = vec2(5.0, 6.0);
    let events = [CursorMoved(place), CursorLeft, CursorMoved(place)];
    let steps = events.map(|it| (game.push(it).step().mouse_inside(), game.input.mouse_position()));
    assert_eq!(steps, [(true, place), (false, place), (true, place)]);
}

#[test]
fn nan_and_infinity_are_ignored() {
    let mut game = Game::default();
    for bad in [Vec2::NAN, Vec2::INFINITY, vec2(1.0, f32::NAN)] {
        game.queue.extend([CursorMoved(bad), MouseMotion(bad), Wheel(bad)]);
        game.stick(bad.x, bad.y);
    }
    assert_eq!(game.queue.step(), []);
    assert_eq!(game.push(Wheel(Vec2::Y)).step().wheel(), Vec2::Y);
}
