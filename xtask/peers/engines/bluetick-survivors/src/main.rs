//! `survivors`, written as the manual teaches.

#[path = "../../common.rs"]
mod common;
#[path = "../../survivors.rs"]
mod rules;

use bluetick::clock::CatchUp;
use bluetick::prelude::*;
use bluetick::render::Particles;
use bluetick::tiles::{Cell, Layer, TileMap, TileSet, TileShape};
use common::{HEIGHT, SpriteMeter, WIDTH};
use rules::*;
use std::cell::RefCell;

const ENEMY: Texture = Texture::named("enemy");
const SHOT: Texture = Texture::named("shot");
const PLAYER: Texture = Texture::named("player");
const POP: Sound = Sound::named("pop");
const BURST: Particles = Particles::new()
    .life(SPARK_SECONDS..SPARK_SECONDS)
    .speed(50.0..150.0)
    .size(4.0..4.0)
    .square()
    .color(Color::GOLD)
    .depth(2.0);
const ENEMIES: u32 = 1;
const SHOTS: u32 = 2;

#[derive(Clone, Default)]
struct Score {
    player: Vec2,
    hits: u32,
    kills: u32,
}

#[derive(Clone)]
struct Player {
    steps: u32,
    shots_a_step: u32,
}

impl Object for Player {
    fn update(&mut self, me: &mut Me<Self>) {
        let position = player_at(self.steps).into();
        me.set_position(position);
        me.data_mut::<Score>().player = position;
        for index in 0..self.shots_a_step {
            me.add(Shot::new(self.steps * self.shots_a_step + index, 0), position);
        }
        self.steps += 1;
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(PLAYER));
    }
}

#[derive(Clone)]
struct Enemy(i32);

impl Object for Enemy {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(ENEMY_RADIUS).layers(ENEMIES))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let way = (me.data::<Score>().player - me.position()).normalize_or_zero();
        me.move_by(way * ENEMY_SPEED * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(ENEMY));
    }
}

#[derive(Clone)]
struct Shot {
    velocity: Vec2,
    age: u32,
    ready_at: u32,
}

impl Shot {
    fn new(index: u32, age: u32) -> Self {
        Self {
            velocity: Vec2::from(direction(index)) * SHOT_SPEED,
            age,
            ready_at: age + age % COOLDOWN,
        }
    }
}

impl Object for Shot {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(SHOT_RADIUS).sensor().layers(SHOTS).mask(ENEMIES))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.velocity * me.dt());
        self.age += 1;
        me.set_for_deletion(self.age >= SHOT_LIFE);
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if self.age < self.ready_at {
            return;
        }
        self.ready_at = self.age + COOLDOWN;
        let (place, score) = (me.position(), me.data_mut::<Score>());
        let hurt = damage(score.hits);
        score.hits += 1;
        me.add(Number { text: hurt.to_string(), age: 0 }, place);
        let Some(Enemy(health)) = me.get_mut(contact.other()) else { return };
        *health -= hurt;
        if *health <= 0 {
            me.remove(contact.other());
            me.emit_burst(&BURST, SPARKS);
            me.play(POP);
            let score = me.data_mut::<Score>();
            score.kills += 1;
            let start = score.player + Vec2::from(direction(score.kills)) * EDGE;
            me.add(Enemy(HEALTH), start);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.set_depth(1.0);
        canvas.draw(Sprite::new(SHOT));
    }
}

#[derive(Clone)]
struct Number {
    text: String,
    age: u32,
}

impl Object for Number {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(-Vec2::Y);
        self.age += 1;
        me.set_for_deletion(self.age >= NUMBER_LIFE);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.set_depth(3.0);
        canvas.draw(Text::new(&self.text).size(NUMBER_SIZE).centered());
    }
}

fn ground(art: Texture) -> Result<TileMap> {
    let mut set = TileSet::new();
    let tiles =
        set.add_sheet(SpriteSheet::new(art, CELL, CELL, 1), KINDS_OF_TILE, &TileShape::NONE)?;
    let mut map = TileMap::new(set);
    let layer = map.add_layer(Layer::new("ground", CELLS, CELLS, Vec2::splat(CELL as f32)))?;
    for (x, y) in (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| (x, y))) {
        map.set(Cell::new(layer, x as i32, y as i32), tiles[tile(x, y) as usize]);
    }
    map.style_mut(layer).depth = -1.0;
    Ok(map)
}

struct Play {
    enemies: usize,
    scene: Scene,
    kills: u32,
    meter: RefCell<SpriteMeter>,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let (scene, assets) = (&mut self.scene, ctx.assets_mut());
        assets.set_default_filter(Filter::Nearest);
        for (name, (side, pixels)) in [
            ("enemy", disc(ENEMY_RADIUS, ENEMY_COLOR)),
            ("shot", disc(SHOT_RADIUS, SHOT_COLOR)),
            ("player", disc(ENEMY_RADIUS, PLAYER_COLOR)),
        ] {
            assets.texture_from_pixels(name, side, side, &pixels)?;
        }
        let art =
            assets.texture_from_pixels("tiles", CELL, CELL * KINDS_OF_TILE, &tile_pixels())?;
        ctx.audio_mut().load_bytes(POP, &pop())?;
        ctx.set_data(Score::default());

        scene.add(ground(art)?, Vec2::splat(-0.5 * (CELLS * CELL) as f32));
        for index in 0..self.enemies as u32 {
            scene.add(Enemy(HEALTH), Vec2::from(enemy_start(index)));
        }
        let shots_a_step = shots_a_step(self.enemies);
        for index in 0..shots_a_step * SHOT_LIFE {
            let shot = Shot::new(index, index / shots_a_step);
            let place = shot.velocity * shot.age as f32 / 60.0;
            scene.add(shot, place);
        }
        let player = scene.add(Player { steps: 0, shots_a_step }, Vec2::ZERO);
        scene.camera_mut(0).set_zoom(ZOOM);
        scene.follow(0, player, Follow::new());
        Ok(scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.meter.get_mut().step();
        self.kills = ctx.data::<Score>().kills;
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(fields) = self.meter.borrow_mut().frame() {
            common::finish("the window's", &format!("{fields},\"kills\":{}", self.kills));
        }
        self.scene.draw(frame);
    }
}

fn main() -> ExitCode {
    let (enemies, frames) = common::size_and_frames("survivors");
    let meter = RefCell::new(SpriteMeter::new(enemies, frames));
    // One step for each frame, however slow the driver is.
    let app = App::new("survivors").catch_up(CatchUp::Cap(Duration::from_nanos(16_666_667)));
    let app = app.size(WIDTH, HEIGHT).vsync(false).frame_limit(60);
    app.run(move || Play { enemies, scene: Scene::new(), kills: 0, meter })
}
