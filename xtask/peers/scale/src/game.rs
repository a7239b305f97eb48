//! A scene, and what a tick does with it.

use crate::measure::Sim;
use bluetick_render::DrawList;
use bluetick_scene::prelude::*;

#[derive(Default)]
pub struct Game {
    pub scene: Scene,
    pub step: Step,
    pub list: DrawList,
    pub saved: Scene,
}

impl Game {
    pub fn tick(&mut self) {
        self.step.begin(self.step.tick().next());
        self.scene.tick(&mut self.step).expect("the scene is valid");
    }

    pub fn draw(&mut self) {
        self.list.begin(self.step.screen());
        self.scene.draw(&mut Frame::new(&mut self.list, &self.step, 0.5));
    }

    pub fn save(&mut self) {
        self.saved = self.scene.clone();
    }

    pub fn each_tick(mut self, work: impl FnMut(&mut Self) + 'static) -> Box<dyn Sim> {
        self.tick();
        Box::new((self, work))
    }
}

impl<F: FnMut(&mut Game)> Sim for (Game, F) {
    fn tick(&mut self) {
        self.1(&mut self.0);
    }

    fn check(&mut self) -> u64 {
        self.0.scene.len() as u64
    }
}
