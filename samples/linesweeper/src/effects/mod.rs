//! What the rules' happenings look like. None of it has any effect on the match.

mod callout;
mod flash;
mod particles;

pub use particles::Particles;

use crate::look::{self, CELL};
use crate::rules::{Board, COLUMNS, Happening, Piece, SWEEP_TICKS};
use bluetick::prelude::*;
use flash::Flash;

/// What is left of a jolt after a tick.
const SPRING: f32 = 0.78;
/// Ticks from the end of a match to its menu, so that a last frantic press chooses nothing.
const ENDING_TICKS: u32 = 60;

/// The sparks, flashes and words of one match, and the shaking of its well.
#[derive(Clone)]
pub struct Effects {
    /// Its camera does the shaking.
    pub scene: Scene,
    particles: Handle<Particles>,
    /// How far the well is pushed down, in pixels.
    jolt: f32,
    /// Ticks since the match ended.
    ending: Option<u32>,
}

impl Effects {
    pub(crate) fn new() -> Self {
        let mut scene = Scene::new();
        let particles = scene.add(Particles::default(), Vec2::ZERO);
        Self { scene, particles, jolt: 0.0, ending: None }
    }

    pub(crate) fn show(&mut self, ctx: &mut Context, happening: Happening, board: &Board) {
        match happening {
            Happening::Dropped(piece, rows) => self.slam(ctx, piece, rows),
            Happening::Locked(piece) => _ = self.scene.add(Flash::lock(piece), Vec2::ZERO),
            Happening::Scored(clear) => {
                self.jolt += 1.5 * clear.lines as f32;
                self.shatter(ctx, board);
                callout::announce_clear(&mut self.scene, clear);
            }
            Happening::LevelUp(level) => callout::announce_level(&mut self.scene, level),
            Happening::ToppedOut => (self.jolt, self.ending) = (10.0, Some(0)),
            Happening::Shifted | Happening::Turned | Happening::Held => {}
        }
    }

    /// Nothing here collides, so this leaves out the scene's `resolve`.
    pub(crate) fn step(&mut self, ctx: &mut Context) -> Result {
        self.jolt = (self.jolt * SPRING - 0.01).max(0.0);
        *self.scene.camera_mut(0) = Camera::at(look::MIDDLE - Vec2::Y * self.jolt);
        self.ending = self.ending.map(|ticks| ticks + 1);
        self.scene.update(ctx);
        Ok(self.scene.end_tick(ctx)?)
    }

    /// How far the stack has turned to stone since the match ended, from 0 to 1.
    pub(crate) fn stone(&self) -> f32 {
        self.ending.unwrap_or(0) as f32 / ENDING_TICKS as f32
    }

    /// Whether the match is over, and has been seen to be.
    pub(crate) fn has_ended(&self) -> bool {
        self.ending >= Some(ENDING_TICKS)
    }

    /// The scene adds itself.
    pub(crate) fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.jolt, self.ending));
    }

    fn slam(&mut self, ctx: &mut Context, piece: Piece, rows: u32) {
        self.jolt = 2.5 + 0.2 * rows as f32;
        self.scene.add(Flash::trail(piece, rows), Vec2::ZERO);
        let Some(particles) = self.scene.get_mut(self.particles) else { return };
        for cell in piece.cells() {
            let foot = look::center_of(cell) + Vec2::Y * CELL / 2.0;
            particles.puff(ctx.rng(), foot, look::color_of(piece.kind));
        }
    }

    /// Each block of the full rows bursts as the sweep reaches it.
    fn shatter(&mut self, ctx: &mut Context, board: &Board) {
        let Some(particles) = self.scene.get_mut(self.particles) else { return };
        for (cell @ (x, _), kind) in board.blocks().filter(|&((_, y), _)| board.is_full(y)) {
            let delay = (x + 1) * SWEEP_TICKS as i32 / (COLUMNS + 2);
            particles.burst(ctx.rng(), look::center_of(cell), look::color_of(kind), delay);
        }
    }
}
