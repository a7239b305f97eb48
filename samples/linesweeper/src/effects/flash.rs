use crate::look::{self, CELL};
use crate::rules::Piece;
use bluetick::prelude::*;
use serde::Serialize;

const TICKS: u32 = 14;

/// A light that fades quickly: on a piece that has locked, or along the way that it was dropped.
#[derive(Clone, Serialize)]
pub struct Flash {
    piece: Piece,
    rows_dropped: Option<u32>,
    age: u32,
}

impl Flash {
    pub fn lock(piece: Piece) -> Self {
        Self { piece, rows_dropped: None, age: 0 }
    }

    pub fn trail(piece: Piece, rows: u32) -> Self {
        Self { piece, rows_dropped: Some(rows), age: 0 }
    }
}

impl Object for Flash {
    fn update(&mut self, me: &mut Me<Self>) {
        self.age += 1;
        me.set_for_deletion(self.age >= TICKS);
    }

    fn draw(&self, canvas: &mut Draw) {
        let left = 1.0 - (self.age as f32 + canvas.alpha()) / TICKS as f32;
        let (cells, color) = (self.piece.cells(), look::color_of(self.piece.kind));
        for (x, y) in cells {
            let center = look::center_of((x, y));
            match self.rows_dropped {
                None => {
                    let face = Rectangle::new(Rect::centered(center, Vec2::splat(CELL - 2.0)));
                    let light = Color::WHITE.with_alpha(0.55 * left * left);
                    canvas.draw(face.rounded(4.0).color(light).blend(Blend::Additive));
                }
                Some(rows) if !cells.contains(&(x, y - 1)) => {
                    let size = vec2(1.0, rows as f32 * (0.4 + 0.6 * left)) * CELL;
                    let foot = center - Vec2::Y * CELL / 2.0;
                    canvas.draw(look::beam(foot, size, color.with_alpha(0.55 * left)));
                }
                Some(_) => {}
            }
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
