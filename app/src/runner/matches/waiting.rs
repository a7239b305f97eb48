use crate::game::LobbyStatus;
use crate::{Context, Result, State};
use bluetick_render::{Paint, Text};
use bluetick_scene::Frame;

/// What a window shows between `--host`, `--join` or `--room` and the match.
#[derive(Clone)]
pub(super) struct Waiting {
    awaited: Option<usize>,
    text: String,
}

impl Waiting {
    pub fn new(awaited: Option<usize>) -> Self {
        Self { awaited, text: String::new() }
    }
}

impl State for Waiting {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.text = match (ctx.lobby()?, self.awaited) {
            (LobbyStatus::Waiting { players, address: Some(address), .. }, Some(awaited)) => {
                format!("Hosting on {address}\n{players} of {awaited} players")
            }
            (LobbyStatus::Waiting { .. }, _) => "Waiting for the host to start".into(),
            _ => "Connecting".into(),
        };
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let size = frame.size();
        frame.draw(Text::new(&self.text).size(size.y / 20.0).centered().at(size / 2.0));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
