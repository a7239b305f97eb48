//! Rollback matches between harnesses.

mod effects;
mod faults;
mod lobby;
mod menus;
mod playing;

use crate::*;
use bluetick::rollback::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

#[derive(Clone)]
struct Ship {
    player: usize,
    shots: u32,
}

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.player);
        me.move_by(actions.axis2(Act::Move) * 4.0);
        self.shots += u32::from(actions.pressed(Act::Fire));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 8.0, Color::WHITE);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.shots);
    }
}

type Rule = Rc<dyn Fn(&mut Context, &mut Scene) -> Result>;

/// A ship for each of four players, and a rule of the test's own that runs before they move.
#[derive(Clone)]
struct Duel {
    scene: Scene,
    rule: Rule,
    left: Vec<(usize, u64)>,
}

fn duel(rule: impl Fn(&mut Context, &mut Scene) -> Result + 'static) -> Duel {
    Duel { scene: Scene::new(), rule: Rc::new(rule), left: Vec::new() }
}

impl Default for Duel {
    fn default() -> Self {
        duel(|_, _| Ok(()))
    }
}

impl State for Duel {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let keys = Bindings::new().bind(Act::Move, Binding::WASD).bind(Act::Fire, Key::Space);
        ctx.set_bindings(keys.bind_for(1, Act::Move, Binding::ARROWS));
        for player in 0..4 {
            let place = vec2(100.0 + ctx.random(0.0..9.0), 100.0 * (player + 1) as f32);
            self.scene.add(Ship { player, shots: 0 }, place);
        }
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.rule)(ctx, &mut self.scene)?;
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        self.left.extend(event.get::<PlayerLeft>().map(|it| (it.player, ctx.tick().count())));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app() -> App {
    App::new("Duel").rollback(Rollback::players(2..=4).input_delay(1))
}

fn slow() -> Link {
    Link::new().round_trip(Duration::from_millis(200))
}

fn bad() -> Link {
    Link::new().round_trip(Duration::from_millis(150)).jitter(Duration::from_millis(30)).loss(0.1)
}

/// Two machines some way into a match, each six ticks from the other.
fn pair(game: Duel) -> Peers {
    let mut peers = Peers::start(2, slow(), app(), || game.clone()).unwrap();
    peers.step(300);
    peers
}

/// Each player's place and shots, as a machine has them.
fn ships(game: &Harness) -> Vec<(Vec2, u32)> {
    let scene = &game.state::<Duel>().scene;
    scene.iter::<Ship>().map(|(id, ship)| (scene.position_of(id).unwrap(), ship.shots)).collect()
}
