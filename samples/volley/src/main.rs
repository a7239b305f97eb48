//! Beach volleyball for two to four players, at one machine or online. A bot has
//! each seat until its player moves, and the third and fourth join by moving.

mod ball;
mod beach;
mod controls;
mod net;
mod player;
mod sound;
#[cfg(test)]
mod tests;

use ball::{Ball, Landed};
use bluetick::prelude::*;
use bluetick::rollback::{Lobby, Rollback};
use controls::Act;
use player::{Player, TEAM_COLORS};

const SIZE: Vec2 = vec2(960.0, 540.0);
const SAND: f32 = 470.0;
const MIDDLE: f32 = SIZE.x / 2.0;
const WINNING_SCORE: u32 = 7;
const SEATS: usize = 4;

fn main() -> ExitCode {
    app().command_line().run(Match::default)
}

fn app() -> App {
    App::new("Volley")
        .size(960, 540)
        .resolution(Resolution::letterbox(960, 540))
        .rollback(Rollback::players(2..=SEATS))
}

#[derive(Clone, Default)]
struct Match {
    scene: Scene,
    score: [u32; 2],
    /// The team that won the last rally, and the ticks until it serves.
    serve: Option<(usize, u32)>,
    is_online: bool,
}

impl Match {
    fn winner(&self) -> Option<usize> {
        self.score.iter().position(|&points| points >= WINNING_SCORE)
    }

    fn is_seated(&self, seat: usize) -> bool {
        self.scene.iter::<Player>().any(|(_, player)| player.seat == seat)
    }

    fn serve(&mut self, team: usize) {
        if self.winner().is_some() {
            self.score = [0; 2];
        }
        if let Some((old, _)) = self.scene.first::<Ball>() {
            self.scene.remove(old);
        }
        self.scene.add(Ball::default(), vec2(player::home(team).x, 130.0));
    }
}

impl State for Match {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_bindings(controls::bindings());
        sound::load(ctx)?;
        beach::build(&mut self.scene)?;
        net::build(&mut self.scene)?;
        for seat in 0..2 {
            self.scene.add(Player::new(seat), player::home(seat));
        }
        self.serve = Some((0, 45));
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.is_online = ctx.is_in_match();
        if !self.is_online && ctx.input().pressed(Key::F2) {
            ctx.push(Lobby::new());
        }
        for seat in 2..SEATS {
            if Act::is_used(ctx.input().player(seat)) && !self.is_seated(seat) {
                self.scene.add(Player::new(seat), player::home(seat).with_y(100.0));
            }
        }
        match self.serve.take() {
            Some((team, 0)) => self.serve(team),
            serve => self.serve = serve.map(|(team, ticks)| (team, ticks - 1)),
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(&Landed { side }) = event.get() {
            let team = 1 - side;
            self.score[team] += 1;
            self.serve = Some((team, if self.winner().is_some() { 240 } else { 75 }));
            ctx.play(if self.winner().is_some() { sound::FANFARE } else { sound::POINT });
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        beach::draw_backdrop(frame);
        self.scene.draw(frame);
        frame.overlay(Viewport::FULL);
        for (team, points) in self.score.into_iter().enumerate() {
            let place = vec2(MIDDLE + [-52.0, 52.0][team], 44.0);
            let plate = Rect::centered(place, vec2(84.0, 60.0));
            frame.draw(Rectangle::new(plate).rounded(18.0).color(TEAM_COLORS[team]));
            frame.draw(Text::new(&points.to_string()).size(44.0).centered().at(place));
        }
        if let Some(team) = self.winner() {
            let words = ["Coral wins!", "Teal wins!"][team];
            frame.draw(Text::new(words).size(72.0).centered().at(vec2(MIDDLE, 200.0)));
        }
        let keys = match self.is_online {
            true => "WASD and Space, or a pad",
            false => {
                "WASD and Space  ·  arrows and Enter  ·  IJKL  ·  number pad  ·  pads  ·  F2 plays online"
            }
        };
        let ink = Color::hex(0x7a4a3a);
        frame.draw(Text::new(keys).size(14.0).centered().at(vec2(MIDDLE, 522.0)).color(ink));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.score, self.serve));
    }
}
