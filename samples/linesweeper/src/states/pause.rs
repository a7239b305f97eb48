use super::{Leave, menu::Menu};
use crate::controls::Act;
use crate::look::{self, MIDDLE};
use crate::sound;
use bluetick::prelude::*;

/// The menu over a match that is waiting. Only the top state steps, so nothing else stops it.
#[derive(Clone, Default)]
pub struct Pause {
    menu: Menu<4>,
    /// Drawing cannot see the audio, so this remembers the music's switch for it.
    music: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Restart,
    Music,
    Title,
}

impl State for Pause {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.music = ctx.audio().bus_volume(Bus::MUSIC) > 0.0;
        ctx.audio_mut().pause_bus(Bus::MUSIC);
        ctx.play(sound::PAUSE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        use Choice::*;
        let player = ctx.input().player(0);
        let dismissed = player.pressed(Act::Pause) || player.pressed(Act::Back);
        let choice = self.menu.choose(ctx, [Resume, Restart, Music, Title]);
        match if dismissed { Some(Resume) } else { choice } {
            Some(Resume) => {
                ctx.audio_mut().resume_bus(Bus::MUSIC);
                ctx.pop();
            }
            Some(Restart) => ctx.pop_with(Leave::Restart),
            Some(Title) => ctx.pop_with(Leave::ToTitle),
            Some(Music) => {
                self.music = !self.music;
                ctx.audio_mut().set_bus_volume(Bus::MUSIC, f32::from(self.music));
            }
            None => {}
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        look::card(frame, "Paused", 130.0, 290.0);
        let music = if self.music { "Music: on" } else { "Music: off" };
        self.menu.draw(frame, MIDDLE.y - 74.0, ["Resume", "Restart", music, "Back to title"]);
        look::legend(frame, 522.0);
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.menu, self.music));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
