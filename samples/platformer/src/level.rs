//! Levels as text, and the things in them that stay put.

use crate::hero::Hero;
use crate::machines::{Crate, Door, Plate, Shuttle};
use bluetick::prelude::*;

pub const TILE: f32 = 32.0;
pub const FIRST: &str = "
#                                                                      #    #
#                             o o                                      #    #
#                   o        =====                                     #    #
#            o     ===                                                 #    #
#           ===           ###        o                   #P#           #    #
#      o                  ###   ===  ###           o                   #    #
#     ===        o        ###                                               #
# @   o        ####       ###     o       ^   __               C   T   D  o #
#####################   ########################L      ######################
#####################   ########################       ######################";

const STONE: Color = Color::hex(0x4a5a78);

/// What the level's text says of the whole, as game-wide data.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Vec2,
    pub start: Vec2,
}

/// Adds an object for each letter.
pub fn build(level: &str, scene: &mut Scene) -> Result<Layout> {
    let (mut size, mut start) = (Vec2::ZERO, None);
    for (y, row) in level.lines().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let at = (vec2(x as f32, y as f32) + 0.5) * TILE;
            match letter {
                '#' => _ = scene.add(Tile::Stone, at),
                '=' => _ = scene.add(Tile::Plank, at),
                '_' => _ = scene.add(Tile::Kerb, at),
                '^' => _ = scene.add(Hill, at + vec2(0.0, TILE / 2.0)),
                'o' => _ = scene.add(Coin, at),
                'L' => _ = scene.add(Shuttle::lift(at), at),
                'P' => _ = scene.add(Shuttle::press(at), at),
                'C' => _ = scene.add(Crate::default(), at),
                'T' => _ = scene.add(Plate::default(), at),
                'D' => _ = scene.add(Door::shut_at(at), at),
                '@' => start = Some(at),
                ' ' => continue,
                _ => {
                    return Err(Error::new(format!(
                        "line {} of the level has {letter:?}: use spaces and any of #=_^oLPCTD@",
                        y + 1
                    )));
                }
            }
            size = size.max(at + TILE / 2.0);
        }
    }
    Ok(Layout { size, start: start.ok_or(Error::new("the level has no @ for the hero"))? })
}

#[derive(Clone)]
enum Tile {
    Stone,
    Plank,
    /// Low enough to walk up.
    Kerb,
}

impl Object for Tile {
    fn body(&self) -> Option<Body> {
        let block = Body::rect(Vec2::splat(TILE)).fixed();
        Some(match self {
            Self::Stone => block,
            Self::Plank => block.one_way(Vec2::NEG_Y),
            Self::Kerb => Body::rect(vec2(TILE, 6.0)).offset(vec2(0.0, 13.0)).fixed(),
        })
    }

    fn draw(&self, canvas: &mut Draw) {
        let (top, height, color) = match self {
            Self::Stone => (-16.0, TILE - 1.0, STONE),
            Self::Plank => (-16.0, 8.0, Color::hex(0xa8784a)),
            Self::Kerb => (10.0, 5.0, STONE),
        };
        canvas.rect(Rect::new(-TILE / 2.0, top, TILE - 1.0, height), color);
    }
}

/// Two humps, as one concave body.
#[derive(Clone)]
struct Hill;

const HILL: [Vec2; 5] =
    [vec2(-80.0, 0.0), vec2(-40.0, -22.0), vec2(-8.0, -8.0), vec2(32.0, -36.0), vec2(80.0, 0.0)];

impl Object for Hill {
    fn body(&self) -> Option<Body> {
        Some(Body::outline(&HILL).fixed())
    }

    fn draw(&self, canvas: &mut Draw) {
        for top in HILL.windows(2) {
            let corners = [top[0], top[1], top[1].with_y(1.0), top[0].with_y(1.0)];
            canvas.polygon(&corners, Color::hex(0x4a7858));
        }
    }
}

#[derive(Clone)]
pub struct Coin;

impl Object for Coin {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(7.0).sensor().fixed())
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.set_for_deletion(me.is::<Hero>(contact.other()));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 7.0, Color::GOLD);
    }
}
