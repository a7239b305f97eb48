//! Real X11 events, through winit. The child process prints what each step sees.

use std::process::Command;
use std::time::{Duration, Instant};

use bluetick_input::{Bindings, Input, Key, WinitAdapter};
use bluetick_rigs::{Desktop, MouseButton, Process, child};
use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};

use crate::{Act, Game};

#[derive(Default)]
struct Watcher {
    window: Option<Window>,
    adapter: WinitAdapter,
    game: Game,
    /// Handles no event until a line comes on standard input.
    loads_slowly: bool,
}

impl ApplicationHandler for Watcher {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.window = Some(events.create_window(Window::default_attributes()).unwrap());
        self.game.input.set_bindings(Bindings::new().bind(Act::Fire, Key::W));
        if self.loads_slowly {
            std::io::stdin().lines().next();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::Focused(focused) = event {
            println!("focus {focused}");
        }
        self.adapter.window_event(&event, |event| self.game.queue.push(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.adapter.device_event(&event, |event| self.game.queue.push(event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        report(self.game.step());
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + Duration::from_millis(10)));
    }
}

fn report(input: &Input) {
    for button in input.all_pressed() {
        println!(
            "pressed {button}, labelled {}, at {}",
            input.label(button),
            input.mouse_position()
        );
    }
    input.all_released().for_each(|button| println!("released {button}"));
    input.text().chars().for_each(|letter| println!("typed {letter}"));
    if input.player(0).pressed(Act::Fire) {
        println!("fire");
    }
    for (name, value) in [("wheel", input.wheel()), ("motion", input.mouse_motion())] {
        if value != Vec2::ZERO {
            println!("{name} {} {}", value.x, value.y);
        }
    }
}

fn watch() {
    run(Watcher::default());
}

fn run(mut watcher: Watcher) {
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    events.run_app(&mut watcher).unwrap();
}

fn open(desktop: &Desktop, mut command: Command) -> (Process, bluetick_rigs::Window) {
    let mut game = Process::spawn(desktop.apply(&mut command));
    let window = desktop.window_of(&mut game);
    window.activate();
    game.wait_for_line("focus true");
    (game, window)
}

/// What follows `prefix` in each line, once everything sent so far has been seen.
fn seen(desktop: &Desktop, game: &mut Process, prefix: &str) -> Vec<String> {
    desktop.tap("F9");
    game.wait_for_line("released F9");
    game.stdout().lines().filter_map(|line| Some(line.strip_prefix(prefix)?.to_owned())).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn on_azerty_a_key_is_bound_by_position_and_types_by_layout() {
    let command = child(watch);
    let desktop = Desktop::start();
    desktop.set_layout("fr");
    let (mut game, _window) = open(&desktop, command);
    desktop.key_down("Shift_L");
    desktop.tap("24");
    desktop.key_up("Shift_L");
    desktop.tap("25");
    game.wait_for_line("pressed W, labelled Z,");
    game.wait_for_line("fire");
    desktop.tap("ctrl+c");
    assert_eq!(seen(&desktop, &mut game, "typed "), ["A", "z"]);
    assert_eq!(seen(&desktop, &mut game, "pressed Q, labelled A").len(), 1);
    assert_eq!(seen(&desktop, &mut game, "pressed C,").len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn auto_repeat_types_and_never_presses() {
    let command = child(watch);
    let desktop = Desktop::start();
    let (mut game, _window) = open(&desktop, command);
    desktop.key_down("a");
    (0..4).for_each(|_| _ = game.wait_for_line("typed a"));
    desktop.key_up("a");
    assert_eq!(seen(&desktop, &mut game, "pressed A").len(), 1);
    assert_eq!(seen(&desktop, &mut game, "released A").len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_releases_and_regaining_it_presses_nothing() {
    let command = child(watch);
    let desktop = Desktop::start();
    let (mut game, window) = open(&desktop, command);
    window.move_mouse_to(100, 50);
    desktop.key_down("d");
    desktop.mouse_down(MouseButton::Left);
    game.wait_for_line("pressed MouseLeft");
    window.minimise();
    game.wait_for_line("released MouseLeft");
    window.restore();
    game.wait_for_line("focus true");
    // The key is still down, and X goes on repeating it.
    (0..3).for_each(|_| _ = game.wait_for_line("typed d"));
    desktop.key_up("d");
    desktop.mouse_up(MouseButton::Left);
    for once in ["pressed D", "released D", "pressed MouseLeft", "released MouseLeft"] {
        assert_eq!(seen(&desktop, &mut game, once).len(), 1, "{once}");
    }
    desktop.tap("d");
    game.wait_for_line("pressed D");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_pressed_while_the_game_loads_is_a_press() {
    let mut command = child(|| run(Watcher { loads_slowly: true, ..Watcher::default() }));
    let desktop = Desktop::start();
    let mut game = Process::spawn(desktop.apply(&mut command));
    desktop.window_of(&mut game).activate();
    desktop.key_down("a");
    game.send_line("loaded");
    game.wait_for_line("typed a");
    desktop.key_up("a");
    assert_eq!(seen(&desktop, &mut game, "pressed A").len(), 1);
}

#[test]
fn an_input_method_composes_and_then_commits() {
    let mut watcher = Watcher::default();
    let mut step = |event| {
        watcher.adapter.window_event(&WindowEvent::Ime(event), |it| watcher.game.queue.push(it));
        let input = watcher.game.step();
        format!("{}|{}|{:?}", input.text(), input.composition(), input.composition_caret())
    };
    assert_eq!(step(Ime::Preedit("にほ".into(), Some((3, 3)))), "|にほ|Some(3)");
    assert_eq!(step(Ime::Disabled), "||None");
    assert_eq!(step(Ime::Commit("日本".into())), "日本||None");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_gives_place_motion_and_one_notch_a_click() {
    let command = child(watch);
    let desktop = Desktop::start();
    let (mut game, window) = open(&desktop, command);
    window.move_mouse_to(100, 50);
    desktop.move_mouse_by(3, 0);
    desktop.move_mouse_by(4, 0);
    desktop.click(MouseButton::Right);
    game.wait_for_line("pressed MouseRight, labelled MouseRight, at [107, 50]");
    (0..3).for_each(|_| desktop.click(MouseButton::WheelUp));
    let mut total = |name| {
        let number = |word: &str| word.parse().unwrap();
        let pair =
            |line: &String| line.split_once(' ').map(|(x, y)| Vec2::new(number(x), number(y)));
        seen(&desktop, &mut game, name).iter().filter_map(pair).sum::<Vec2>()
    };
    assert_eq!((total("wheel "), total("motion ")), (Vec2::new(0.0, 3.0), Vec2::new(7.0, 0.0)));
}
