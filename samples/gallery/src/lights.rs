//! Lights, with shadows from a tile map and from a body.

use crate::{Page, SIZE, art};
use bluetick::motion::{Ease, Sequence};
use bluetick::prelude::*;
use bluetick::render::{Bloom, Light, Lighting, Particles, Vignette};
use bluetick::tiles::{Cell, Layer, TileMap, TileSet, TileShape, TileType};
use std::f32::consts::PI;

const PLAN: &str = "
    ##############################
    ##############################
    ##.......######.............##
    ##.......######.............##
    ##...t.............#....#...##
    ##..........................##
    ##.......######.......b.....##
    ####..#########.............##
    ####..#########....#....#...##
    ##..........................##
    ##..........................##
    ##...#...#...#....####..######
    ##......t.........##........##
    ##...#...#...#....##.....p..##
    ##................##........##
    ##############################
    ##############################";

const FLAME: Particles = Particles::new()
    .life(0.4..0.8)
    .speed(6.0..20.0)
    .direction(-2.0..-1.1)
    .radius(2.5)
    .size(6.0..11.0)
    .size_curve(&[0.7, 1.0, 0.2])
    .gravity(vec2(0.0, -30.0))
    .color_curve(&[Color::WHITE.with_alpha(0.5), Color::WHITE.with_alpha(0.6), Color::TRANSPARENT])
    .soft()
    .blend(Blend::Additive)
    .depth(10.0);
const EMBERS: Particles = FLAME.life(0.8..1.8).speed(10.0..30.0).size(1.0..1.5).square();

#[derive(Clone, Default)]
pub struct Crypt(Scene);

impl Page for Crypt {
    const CAPTION: &str = "Lights: point and cone, with soft shadows from a tile map and a body";

    fn init(&mut self, ctx: &mut Context) -> Result {
        let (scene, mut tiles) = (&mut self.0, TileSet::new());
        let kind = |cell| TileType::new(art::TILES, art::SHEET.cell(cell));
        let floors = [0, 1, 2, 3]
            .map(|cell| tiles.add(kind(cell)))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let (top, face) = (
            tiles.add(kind(4).with_shape(TileShape::full()))?,
            tiles.add(kind(5).with_shape(TileShape::full()))?,
        );
        let mut map = TileMap::new(tiles);
        let layer = map.add_layer(Layer::new("crypt", 30, 17, Vec2::splat(16.0)))?;
        let rows: Vec<_> = PLAN.split_whitespace().map(str::as_bytes).collect();
        for (x, y) in (0..17).flat_map(|y| (0..30).map(move |x| (x, y))) {
            let tile = match (rows[y][x], rows.get(y + 1).map(|row| row[x])) {
                (b'#', Some(b'#') | None) => top,
                (b'#', _) => face,
                _ => floors[(art::noise(x as u32, y as u32) * 4.0) as usize],
            };
            map.set(Cell::new(layer, x as i32, y as i32), tile);
            let color = match rows[y][x] {
                b't' => 0xff9040,
                b'b' => 0x40a8ff,
                b'p' => 0xe060ff,
                _ => continue,
            };
            scene.add(Brazier(Color::hex(color)), vec2(x as f32, y as f32) * 16.0 + 8.0);
        }
        let map = scene.add(map, Vec2::ZERO);
        scene.node_mut(map).iter_mut().for_each(|map| map.set_depth(-1.0));

        let (west, east) = (vec2(90.0, 160.0), vec2(400.0, 160.0));
        let round = Sequence::new((west, 0.0))
            .to((east, 0.0), 360, Ease::InOutSine)
            .to((east, -PI), 90, Ease::InOutQuad)
            .to((west, -PI), 360, Ease::InOutSine)
            .to((west, 0.0), 90, Ease::InOutQuad);
        scene.add(Guard(round.repeat()), west);
        scene.set_lighting(Lighting::new(Color::hex(0x20203c)).penetration(18.0).up_to_depth(5.0));
        *scene.camera_mut(0) = Camera::at(SIZE / 4.0).with_zoom(2.0);
        ctx.assets_mut().set_default_filter(Filter::Nearest);
        Ok(scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.0.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
        frame.effect(Bloom::new().threshold(0.8).strength(0.6));
        frame.effect(Vignette::new(0.6));
    }
}

#[derive(Clone)]
struct Brazier(Color);

impl Object for Brazier {
    fn update(&mut self, me: &mut Me<Self>) {
        me.emit_stream(&FLAME.colors(self.0, self.0.lerp(Color::WHITE, 0.3)), 45.0);
        me.emit_stream(&EMBERS.color(self.0.lerp(Color::WHITE, 0.5)), 5.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        let time = canvas.time() as f32 + canvas.transform().position.x;
        let flicker = 0.06 * math::sin(time * 11.0) + 0.04 * math::sin(time * 17.0);
        canvas.circle(vec2(0.0, 2.0), 5.5, Color::hex(0x302838));
        canvas.draw(
            Light::point(Vec2::ZERO, 150.0).color(self.0).intensity(1.5 + flicker).softness(5.0),
        );
    }
}

/// Its sequence gives its place, and the way that its lantern points.
#[derive(Clone)]
struct Guard(Sequence<(Vec2, f32)>);

impl Object for Guard {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(6.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.0.tick();
        me.set_position(self.0.value().0);
    }

    fn draw(&self, canvas: &mut Draw) {
        let way = Vec2::from_angle(self.0.value_at(canvas.alpha()).1);
        canvas.draw(Sprite::new(art::SLIME).depth(6.0));
        canvas.draw(
            Light::cone(Vec2::ZERO, 190.0, way, 0.9)
                .color(Color::hex(0xe8ffd0))
                .intensity(0.9)
                .softness(2.0),
        );
    }
}
