//! Virtual pads, through gilrs. The child process prints what each step sees.

use std::process::Command;
use std::time::Duration;

use bluetick_input::{Gamepads, MAX_PADS, Pad, PadButton, Rumble, Side};
use bluetick_rigs::{self as rigs, PadAxis, Pads, Process, child};

use crate::Game;

/// Start rumbles a pad for a moment, Select for a minute, and Guide stops it.
fn watch() {
    let (mut gamepads, mut game) = (Gamepads::open(), Game::default());
    // gilrs starts to listen on a thread of its own, and misses a pad that is plugged before that.
    std::thread::sleep(Duration::from_millis(500));
    println!("watching");
    loop {
        let before = game.input.clone();
        gamepads.poll(|event| game.queue.push(event));
        game.step();
        for slot in 0..MAX_PADS {
            let pad = game.input.pad(slot);
            report(slot, pad, before.pad(slot));
            let rumbles = [
                (PadButton::Start, Rumble::new(slot, 1.0, 0.5).with_weak(0.5)),
                (PadButton::Select, Rumble::new(slot, 1.0, 60.0)),
                (PadButton::Guide, Rumble::new(slot, 0.0, 0.0)),
            ];
            rumbles.iter().filter(|it| pad.pressed(it.0)).for_each(|it| gamepads.rumble(it.1));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn report(slot: usize, pad: Pad, before: Pad) {
    if pad.is_connected() != before.is_connected() {
        println!("{slot} connected {}", pad.is_connected());
    }
    for &button in PadButton::ALL.iter().filter(|&&it| pad.held(it) != before.held(it)) {
        println!("{slot} {button} {}", if pad.pressed(button) { "pressed" } else { "released" });
    }
    let analogue = |pad: Pad| [Side::Left, Side::Right].map(|it| (pad.stick(it), pad.trigger(it)));
    if analogue(pad) != analogue(before) {
        let [(left, left_pull), (right, right_pull)] = analogue(pad);
        println!("{slot} sticks {left} {right}, triggers {left_pull} {right_pull}.");
    }
}

/// Pad 0 is there from the start.
fn start(mut command: Command) -> (Pads, Process) {
    let mut pads = Pads::start();
    pads.plug(0);
    let mut game = Process::spawn(pads.apply(&mut command));
    game.wait_for_line("0 connected true");
    (pads, game)
}

#[test]
#[ignore = "needs umockdev"]
fn every_button_arrives_under_its_own_name() {
    use rigs::PadButton::*;
    let (mut pads, mut game) = start(child(watch));
    let buttons = [South, East, West, North, LeftBumper, RightBumper, Select, Start, Mode];
    let names = "South East West North LeftBumper RightBumper Select Start Guide \
        LeftStickClick RightStickClick";
    for (button, name) in buttons.into_iter().chain([LeftStick, RightStick]).zip(names.split(' ')) {
        pads.press(0, button);
        pads.release(0, button);
        game.wait_for_line(&format!("0 Pad{name} pressed"));
        game.wait_for_line(&format!("0 Pad{name} released"));
    }
    for (axis, less, more) in [(PadAxis::DpadX, "Left", "Right"), (PadAxis::DpadY, "Up", "Down")] {
        for (value, line) in [(-1.0, format!("{less} pressed")), (1.0, format!("{less} released"))]
        {
            pads.set_axis(0, axis, value);
            game.wait_for_line(&format!("0 Pad{line}"));
        }
        pads.set_axis(0, axis, 0.0);
        game.wait_for_line(&format!("0 Pad{more} released"));
    }
    assert_eq!(game.stdout().matches("pressed").count(), 15);
}

#[test]
#[ignore = "needs umockdev"]
fn a_dpad_that_is_mapped_to_half_axes_has_four_directions_and_a_rest() {
    let mut command = child(watch);
    let mapping = "030000005e0400008e02000010010000,Retro,a:b0,\
        dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1,";
    command.env("SDL_GAMECONTROLLERCONFIG", mapping);
    let (mut pads, mut game) = start(command);
    for (axis, less, more) in [(PadAxis::LeftX, "Left", "Right"), (PadAxis::LeftY, "Up", "Down")] {
        for (value, direction) in [(-1.0, less), (1.0, more)] {
            pads.set_axis(0, axis, value);
            game.wait_for_line(&format!("0 Pad{direction} pressed"));
            pads.set_axis(0, axis, 0.0);
            game.wait_for_line(&format!("0 Pad{direction} released"));
        }
    }
    assert_eq!(game.stdout().matches("pressed").count(), 4);
}

#[test]
#[ignore = "needs umockdev"]
fn under_steam_input_a_player_has_one_pad() {
    for (variable, list) in [
        ("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x054c/0x05c4,0x045e/0x028e"),
        ("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x28de/0x11ff"),
    ] {
        let mut pads = Pads::start();
        pads.plug(0);
        let mut game = Process::spawn(pads.apply(child(watch).env(variable, list)));
        game.wait_for_line("watching");
        pads.plug_model(1, 0x28de, 0x11ff);
        game.wait_for_line("0 connected true");
        pads.press(0, rigs::PadButton::East);
        pads.press(1, rigs::PadButton::South);
        game.wait_for_line("0 PadSouth pressed");
        let seen = ["connected", "pressed"].map(|word| game.stdout().matches(word).count());
        assert_eq!(seen, [1, 1], "{variable}");
    }
}

#[test]
#[ignore = "needs umockdev"]
fn sticks_have_one_dead_zone_and_triggers_their_whole_travel() {
    let (mut pads, mut game) = start(child(watch));
    for (axis, value, line) in [
        (PadAxis::LeftX, 0.6, "sticks [0.5, 0] [0, 0]"),
        (PadAxis::RightY, 1.0, "sticks [0.5, 0] [0, 1]"),
        (PadAxis::RightX, -1.0, "[-0.707, 0.707]"),
        (PadAxis::LeftTrigger, 0.2, "triggers 0.2 0."),
        (PadAxis::RightTrigger, 1.0, "triggers 0.2 1."),
        (PadAxis::RightTrigger, 0.0, "PadRightTrigger released"),
    ] {
        pads.set_axis(0, axis, value);
        game.wait_for_line(line);
    }
}

#[test]
#[ignore = "needs umockdev"]
fn a_replugged_pad_starts_at_rest_in_its_own_slot() {
    let (mut pads, mut game) = start(child(watch));
    pads.plug(1);
    game.wait_for_line("1 connected true");
    pads.press(0, rigs::PadButton::South);
    pads.set_axis(0, PadAxis::LeftX, 1.0);
    game.wait_for_line("0 sticks [1, 0]");
    pads.unplug(0);
    for line in ["0 connected false", "0 PadSouth released", "0 sticks [0, 0]"] {
        game.wait_for_line(line);
    }
    pads.press(1, rigs::PadButton::East);
    game.wait_for_line("1 PadEast pressed");
    pads.plug(0);
    game.wait_for_line("0 connected true");
    pads.set_axis(0, PadAxis::LeftY, -1.0);
    game.wait_for_line("0 sticks [0, -1]");
    assert_eq!(game.stdout().matches("connected").count(), 4);
    assert_eq!(game.stdout().matches("0 PadSouth released").count(), 1);
}

#[test]
#[ignore = "needs umockdev"]
fn rumble_reaches_its_own_pad_and_stops() {
    let (mut pads, mut game) = start(child(watch));
    pads.plug(1);
    game.wait_for_line("1 connected true");
    let mut expected = Vec::new();
    for (button, motors) in [
        (rigs::PadButton::Start, &[(65535, 32767), (0, 0)][..]),
        (rigs::PadButton::Select, &[(65535, 65535)]),
        (rigs::PadButton::Mode, &[(0, 0)]),
    ] {
        pads.press(1, button);
        expected.extend_from_slice(motors);
        game.wait_for("the motors to change", || pads.rumbles(1).len() >= expected.len());
        assert_eq!(pads.rumbles(1), expected);
    }
    assert_eq!(pads.rumbles(0), []);
}

#[test]
#[ignore = "needs umockdev"]
fn if_gilrs_cannot_start_there_is_one_warning_and_no_pads() {
    struct Warnings;
    impl log::Log for Warnings {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            println!("warning: {}", record.args());
        }
        fn flush(&self) {}
    }

    let mut command = child(|| {
        log::set_logger(&Warnings).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
        let mut gamepads = Gamepads::open();
        for _ in 0..3 {
            gamepads.poll(|event| panic!("{event:?}"));
            gamepads.rumble(Rumble::new(0, 1.0, 1.0));
        }
    });
    // Without udev gilrs needs /dev/input, which a machine with no devices lacks.
    let pads = Pads::start();
    let output = Process::spawn(pads.apply(command.env("GILRS_DISABLE_UDEV", "1"))).succeed();
    assert_eq!(output.matches("warning: running without gamepads").count(), 1, "{output}");
}
