//! A run as the source of a harness test.

use super::Tape;
use crate::game::{HostEvent, Kind, StepInput};
use bluetick_input::{Button, Input, MAX_PADS, Side};
use std::fmt::Write;

/// `states` names the first state, and the one that is on top after so many steps.
pub(crate) fn test_source(tape: &Tape, steps: u64, [first, top]: [&str; 2]) -> String {
    let mut arguments = vec![format!("--seed={}", tape.start.seed)];
    arguments.extend(tape.start.flags.iter().map(|(name, value)| match &**value {
        "" => format!("--{name}"),
        _ => format!("--{name}={value}"),
    }));
    let mut text = format!(
        "#[test]\nfn a_run_of_{steps}_ticks() -> Result {{\n    \
         let mut game = Harness::start(app().arguments({arguments:?}), {first}::default)?;\n"
    );
    let (mut input, mut written, mut left_out) = (Input::default(), 0, Vec::new());
    for step in 0..steps {
        let record = tape.get(step);
        let before = input.clone();
        input.apply(&record.input.changes);
        let calls = calls(&before, &input, &record.input);
        if !calls.is_empty() {
            let wait = std::mem::replace(&mut written, step).abs_diff(step);
            let wait = if wait == 0 { String::new() } else { format!(".step({wait})") };
            _ = writeln!(text, "    game{wait}{calls};");
        }
        let at_start = tape.at_start.answers.iter().filter(|_| step == 0);
        let is_asked = record
            .noted
            .answers
            .iter()
            .chain(at_start)
            .any(|it| !matches!(it.kind, Kind::Bindings | Kind::Layout));
        let is_other_pad = (1..MAX_PADS).any(|slot| input.pad(slot).is_connected());
        for (is_there, what) in [
            (is_asked || !record.input.posts.is_empty(), "saves, and other values from outside"),
            (
                input.touches().next().is_some() || input.wheel() != glam::Vec2::ZERO,
                "touches and the wheel",
            ),
            (is_other_pad, "any pad but the first"),
            (!record.input.tunings.is_empty(), "a tuned number"),
            (record.input.shortcut.is_some(), "a jump to a checkpoint"),
        ] {
            if is_there && !left_out.contains(&what) {
                left_out.push(what);
                _ = writeln!(text, "    // Left out from tick {step} on: {what}.");
            }
        }
    }
    let rest = steps - written;
    text + &format!("    assert!(game.step({rest}).is_top::<{top}>());\n    Ok(())\n}}\n")
}

/// What a harness must be told for a step to go from one input to the other.
fn calls(before: &Input, after: &Input, step: &StepInput) -> String {
    let mut calls = String::new();
    for event in &step.events {
        _ = match *event {
            HostEvent::Screen(screen) => {
                let ([x, y], factor) = (screen.physical_size().to_array(), screen.scale_factor());
                write!(calls, ".resize(Screen::new({x}, {y}).with_scale_factor({factor:?}))")
            }
            HostEvent::Focused(focused) => write!(calls, ".set_focus({focused})"),
            _ => Ok(()),
        };
    }
    if let at = after.mouse_position()
        && at != before.mouse_position()
    {
        _ = write!(calls, ".move_mouse(vec2({:?}, {:?}))", at.x, at.y);
    }
    for side in [Side::Left, Side::Right] {
        if let tilt = after.pad(0).stick(side)
            && tilt != before.pad(0).stick(side)
        {
            _ = write!(calls, ".move_stick(0, Side::{side:?}, vec2({:?}, {:?}))", tilt.x, tilt.y);
        }
    }
    let pressed = after.all_pressed().map(|button| ("press", button));
    for (verb, button) in pressed.chain(after.all_released().map(|button| ("release", button))) {
        _ = match button {
            Button::Key(key) => write!(calls, ".{verb}(Key::{key:?})"),
            Button::Mouse(button) => write!(calls, ".{verb}(MouseButton::{button:?})"),
            Button::Pad(button) => write!(calls, ".{verb}(PadButton::{button:?})"),
            _ => Ok(()),
        };
    }
    let typed = "\u{8}".repeat(after.erased()) + after.text();
    if !typed.is_empty() {
        _ = write!(calls, ".type_text({typed:?})");
    }
    calls
}
