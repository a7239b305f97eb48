//! Many buttons, particles and sounds.

use crate::game::Game;
use crate::measure::Sim;
use bluetick_render::Particles;
use bluetick_scene::prelude::*;
use bluetick_ui::Ui;

const SPARKS: Particles = Particles::new().life(0.5..1.0);

pub fn buttons(n: usize) -> Box<dyn Sim> {
    let mut ui = Ui::new();
    Game::default().each_tick(move |Game { step, list, .. }| {
        step.begin(step.tick().next());
        ui.menu(step, "Chest").grid(20, |menu| (0..n).for_each(|index| _ = menu.button(index)));
        list.begin(step.screen());
        ui.draw(&mut Frame::new(list, step, 1.0));
    })
}

#[derive(Clone)]
struct Comet;

impl Object for Comet {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::X);
        me.emit_stream(&SPARKS.following(), 20.0);
    }
}

fn anywhere(game: &mut Game) -> Vec2 {
    game.step.random(Vec2::ZERO..vec2(1280.0, 720.0))
}

pub fn trails(n: usize) -> Box<dyn Sim> {
    let mut game = Game::default();
    for _ in 0..n {
        let at = anywhere(&mut game);
        game.scene.add(Comet, at);
    }
    game.each_tick(|game| (game.tick(), game.draw()).0)
}

pub fn bursts(n: usize) -> Box<dyn Sim> {
    Game::default().each_tick(move |game| {
        for _ in 0..n / 60 {
            let (at, angle) = (anywhere(game), game.step.random(0.0..6.0));
            game.scene.emit_burst_at(&SPARKS.direction(angle..angle + 0.5), 10, at);
        }
        (game.tick(), game.draw()).0
    })
}

pub fn sounds(n: usize) -> Box<dyn Sim> {
    let mut game = Game::default();
    let hum = game.step.audio_mut().load_samples("hum", 48_000, 1, &[0.1; 24_000]).unwrap();
    game.each_tick(move |game| {
        for _ in 0..n {
            let at = anywhere(game);
            game.scene.play_at(&mut game.step, hum, at);
        }
        game.tick();
        game.step.finish();
    })
}
