use crate::show::art::{self, label};
use crate::sound;
use bluetick::prelude::*;

const CONTROLS: [[&str; 3]; 4] = [
    ["Move", "W A S D", "left stick"],
    ["Aim", "mouse or arrows", "right stick"],
    ["Fire", "click or Space", "right trigger"],
    ["Dash", "right click or Shift", "left trigger"],
];

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Music,
    Quit,
}

const CHOICES: [Choice; 3] = [Choice::Resume, Choice::Music, Choice::Quit];

/// The menu over a match.
#[derive(Clone, Default)]
pub struct Pause {
    row: usize,
    music: bool,
}

fn button(row: usize) -> Rect {
    Rect::centered(vec2(640.0, 250.0 + 52.0 * row as f32), vec2(300.0, 44.0))
}

impl State for Pause {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.music = !ctx.audio().is_bus_paused(Bus::MUSIC);
        ctx.audio_mut().set_bus_volume(Bus::MUSIC, 0.4);
        ctx.play(sound::MENU);
        ctx.window_mut().set_cursor_visible(true);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        let any = |keys: [Key; 2], pad: [PadButton; 2]| {
            keys.iter().any(|&key| input.pressed(key)) || pad.iter().any(|&it| input.pressed(it))
        };
        let up = any([Key::Up, Key::W], [PadButton::Up, PadButton::LeftStickUp]);
        let down = any([Key::Down, Key::S], [PadButton::Down, PadButton::LeftStickDown]);
        let back = any([Key::Escape, Key::Backspace], [PadButton::Start, PadButton::East]);
        let accept = any([Key::Enter, Key::Space], [PadButton::South, PadButton::West]);
        let click = input.pressed(MouseButton::Left);
        let pointed = (0..CHOICES.len())
            .find(|&row| button(row).contains(input.mouse_position()))
            .filter(|_| click || input.mouse_motion() != Vec2::ZERO);

        let stepped = self.row + CHOICES.len() + usize::from(down) - usize::from(up);
        let row = pointed.unwrap_or(stepped % CHOICES.len());
        if std::mem::replace(&mut self.row, row) != row {
            ctx.play(sound::MENU.pitch(1.5));
        }
        let chosen = (accept || click && pointed.is_some()).then_some(CHOICES[row]);
        match if back { Some(Choice::Resume) } else { chosen } {
            Some(Choice::Resume) => {
                ctx.audio_mut().set_bus_volume(Bus::MUSIC, 1.0);
                ctx.window_mut().set_cursor_visible(false);
                ctx.pop();
            }
            Some(Choice::Music) if self.music => ctx.audio_mut().pause_bus(Bus::MUSIC),
            Some(Choice::Music) => ctx.audio_mut().resume_bus(Bus::MUSIC),
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        self.music = !ctx.audio().is_bus_paused(Bus::MUSIC);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        art::dialog(frame, Rect::new(370.0, 120.0, 540.0, 450.0), art::FENCE);
        let title = if frame.is_online() { "The match goes on" } else { "Paused" };
        frame.draw(label(title, vec2(640.0, 176.0), 40.0, art::TEXT));
        for (row, choice) in CHOICES.into_iter().enumerate() {
            let words = match choice {
                Choice::Resume => "Resume",
                Choice::Music if self.music => "Music: on",
                Choice::Music => "Music: off",
                Choice::Quit => "Quit",
            };
            let (fill, ink) =
                if row == self.row { (art::FENCE, art::VOID) } else { (art::GRID, art::TEXT) };
            frame.draw(Rectangle::new(button(row)).rounded(8.0).color(fill));
            frame.draw(label(words, button(row).center(), 22.0, ink));
        }
        for (row, [action, keys, pad]) in CONTROLS.into_iter().enumerate() {
            let y = 420.0 + 30.0 * row as f32;
            frame.text(action, vec2(440.0, y), 17.0, art::TEXT);
            frame.text(keys, vec2(530.0, y), 17.0, art::FAINT);
            frame.text(pad, vec2(740.0, y), 17.0, art::FAINT);
        }
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.row, self.music));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
