//! A short platformer that runs all four phases of a tick. The arrows run, Space jumps, and Down
//! drops through a plank. Collect the coins. F1 shows the keys, and `--level caves.txt` plays a
//! level from the asset folder.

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

/// The level's width and height, as game-wide data.
#[derive(Clone, Copy)]
struct Size(Vec2);

fn main() -> ExitCode {
    app().command_line().run(Play::default)
}

fn app() -> App {
    App::new("Platformer")
        .size(960, 540)
        .resolution(Resolution::letterbox(640, 360))
        .flag::<String>("level", "FILE", "play a level from the asset folder, such as caves.txt")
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
        let level = Rect::from_corners(Vec2::ZERO, me.data::<Size>().0);
        let follow = Follow::new().dead_zone(vec2(80.0, 0.0)).limits(level);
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
        let level = match ctx.flag::<String>("level") {
            Some(name) => ctx.assets_mut().load_text(name)?,
            None => LEVEL.into(),
        };
        let (mut size, mut start) = (Vec2::ZERO, None);
        for (y, row) in level.lines().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                let at = (vec2(x as f32, y as f32) + 0.5) * TILE;
                match letter {
                    '#' => _ = self.scene.add(Tile::Stone, at),
                    '=' => _ = self.scene.add(Tile::Plank, at),
                    'o' => _ = self.scene.add(Coin, at),
                    '@' => start = Some(at),
                    ' ' => continue,
                    _ => {
                        return Err(Error::new(format!(
                            "line {} of the level has {letter:?}: use #, =, o, @ and spaces",
                            y + 1
                        )));
                    }
                }
                size = size.max(at + TILE / 2.0);
            }
        }
        self.start = start.ok_or(Error::new("the level has no @ for the hero"))?;
        ctx.set_data(Size(size));
        self.scene.add(Hero::default(), self.start);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::F1) {
            ctx.push_local(Help);
        }
        let coins = self.scene.count::<Coin>();
        self.scene.update(ctx);
        self.scene.resolve(ctx);
        // The game's own phase: a fall into the pit starts the hero again.
        self.scene.for_each(ctx, |hero: &mut Hero, me| {
            if me.position().y > me.data::<Size>().0.y + 200.0 {
                *hero = Hero::default();
                me.teleport(self.start);
            }
        });
        self.scene.end_tick(ctx)?;

        if coins > 0 && self.scene.count::<Coin>() == 0 {
            let seconds = ctx.tick().time();
            ctx.effect(move || println!("All collected in {seconds:.2} s"));
        }
        Ok(())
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

/// It is this machine's own, and no part of the game that is rolled back or compared.
struct Help;

impl State for Help {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().any_pressed() {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.rect(Rect::from_corners(Vec2::ZERO, frame.size()), Color::BLACK.with_alpha(0.7));
        let keys =
            "The arrows run, and Space jumps.\nDown drops through a plank.\nAny key goes on.";
        frame.draw(Text::new(keys).at(frame.size() / 2.0).centered().size(20.0));
    }

    fn covers_screen(&self) -> bool {
        false
    }
}

#[test]
fn the_help_holds_a_level_from_the_asset_folder() {
    let mut game =
        Harness::start(app().arguments(["--level", "caves.txt"]), Play::default).unwrap();
    game.tap(Key::F1).press(Key::Right).step(90);
    assert!(game.shows("Space jumps") && game.shows("Coins left: 5"));
    assert!(game.tap(Key::Enter).step(90).shows("Coins left: 4") && !game.shows("Space jumps"));
}

#[test]
fn the_hero_takes_a_coin_climbs_the_wall_and_comes_back_from_the_pit() {
    let hero = |game: &Harness| {
        let scene = &game.state::<Play>().scene;
        scene.position_of(scene.first::<Hero>().unwrap().0).unwrap()
    };
    let mut game = Harness::start(app(), Play::default).unwrap();
    assert!(game.step(1).shows("Coins left: 9"));
    assert!(game.press(Key::Right).step(150).shows("Coins left: 8"));
    assert_eq!(hero(&game), vec2(470.0, 274.0));
    game.tap(Key::Space).step_until(200, |game| hero(game).x > 690.0).release(Key::Right);
    game.step_until(200, |game| hero(game) == game.state::<Play>().start);
}
