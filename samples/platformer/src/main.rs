//! A short platformer that runs all four phases of a tick. The arrows run, Space jumps, and Down
//! drops through a plank. Collect the coins.

use bluetick::prelude::*;

const TILE: f32 = 32.0;
const LEVEL: &str = "
#                                      #
#                             o o      #
#                   o        =====     #
#            o     ===                 #
#           ===           ###        o #
#      o                  ###   ===  ###
#     ===        o        ###          #
# @   o        ####       ###     o    #
#####################   ################
#####################   ################";
const SIZE: Vec2 = vec2(40.0 * TILE, 11.0 * TILE);

fn main() -> ExitCode {
    App::new("Platformer")
        .size(960, 540)
        .resolution(Resolution::letterbox(640, 360))
        .command_line()
        .run(Play::default)
}

#[derive(Clone)]
enum Tile {
    Stone,
    Plank,
}

impl Object for Tile {
    fn body(&self) -> Option<Body> {
        let block = Body::rect(Vec2::splat(TILE)).fixed();
        Some(match self {
            Self::Stone => block,
            Self::Plank => block.one_way(Vec2::NEG_Y),
        })
    }

    fn draw(&self, canvas: &mut Draw) {
        let (height, color) = match self {
            Self::Stone => (TILE - 1.0, Color::hex(0x4a5a78)),
            Self::Plank => (8.0, Color::hex(0xa8784a)),
        };
        canvas.rect(Rect::new(-TILE / 2.0, -TILE / 2.0, TILE - 1.0, height), color);
    }
}

#[derive(Clone)]
struct Coin;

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

#[derive(Clone, Default)]
struct Hero {
    velocity: Vec2,
    grounded: bool,
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(20.0, 28.0)))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_depth(1.0);
        me.attach(me.id(), Watched);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let steer = me.input().direction();
        self.velocity = vec2(steer.x * 220.0, self.velocity.y + 1500.0 * me.dt());
        if self.grounded && me.input().pressed(Key::Space) {
            self.velocity.y = -600.0;
        }
        if steer.x != 0.0 {
            me.set_scale(vec2(steer.x.signum(), 1.0));
        }
        let options = SlideOptions::new().drop_through(steer.y > 0.5);
        let slide = me.move_and_slide_with(self.velocity * me.dt(), options);
        (self.velocity, self.grounded) = (slide.clip(self.velocity), slide.is_grounded());
    }

    fn draw(&self, canvas: &mut Draw) {
        let body = Rectangle::new(Rect::centered(Vec2::ZERO, vec2(20.0, 28.0))).rounded(5.0);
        canvas.draw(body.color(Color::hex(0xff5c5c)));
        canvas.circle(vec2(4.0, -6.0), 3.0, Color::WHITE);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.velocity, self.grounded));
    }
}

/// Keeps the camera on its object, wherever the tick has left it.
#[derive(Clone)]
struct Watched;

impl Behaviour for Watched {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let follow =
            Follow::new().dead_zone(vec2(80.0, 0.0)).limits(Rect::from_corners(Vec2::ZERO, SIZE));
        let (target, view, dt) = (me.position(), me.screen().size(), me.dt());
        follow.step(me.camera_mut(0), target, view, dt);
    }
}

#[derive(Default)]
struct Play {
    scene: Scene,
    start: Vec2,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        for (y, row) in LEVEL.lines().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                let at = (vec2(x as f32, y as f32) + 0.5) * TILE;
                match letter {
                    '#' => _ = self.scene.add(Tile::Stone, at),
                    '=' => _ = self.scene.add(Tile::Plank, at),
                    'o' => _ = self.scene.add(Coin, at),
                    '@' => self.start = at,
                    _ => {}
                }
            }
        }
        self.scene.add(Hero::default(), self.start);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.scene.update(ctx);
        self.scene.resolve(ctx);
        // The game's own phase: a fall into the pit starts the hero again.
        self.scene.for_each(ctx, |hero: &mut Hero, me| {
            if me.position().y > SIZE.y + 200.0 {
                *hero = Hero::default();
                me.teleport(self.start);
            }
        });
        Ok(self.scene.end_tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x141c2c));
        self.scene.draw(frame);
        let status = match self.scene.count::<Coin>() {
            0 => "All collected!".into(),
            left => format!("Coins left: {left}"),
        };
        frame.text(&status, vec2(40.0, 8.0), 16.0, Color::WHITE);
    }
}

#[test]
fn the_hero_takes_a_coin_climbs_the_wall_and_comes_back_from_the_pit() {
    let hero = |game: &Harness| {
        let scene = &game.state::<Play>().scene;
        scene.position_of(scene.first::<Hero>().unwrap().0).unwrap()
    };
    let mut game = Harness::new(Play::default);
    assert!(game.step(1).shows("Coins left: 9"));
    assert!(game.press(Key::Right).step(150).shows("Coins left: 8"));
    assert_eq!(hero(&game), vec2(470.0, 274.0));
    game.tap(Key::Space).step_until(200, |game| hero(game).x > 690.0).release(Key::Right);
    game.step_until(200, |game| hero(game) == game.state::<Play>().start);
}
