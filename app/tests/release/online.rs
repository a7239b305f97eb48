//! A host and a guest. Their recordings hold the packets that each received, in sync format 1.

use crate::{last_line, replay};
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

#[derive(Clone, Serialize, Deserialize)]
struct Ship {
    player: usize,
    fired: u32,
}

impl Object for Ship {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.add_child(me.id(), Flag, vec2(0.0, -8.0));
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.player);
        me.move_by(actions.axis2(Act::Move) * 1.5);
        if actions.pressed(Act::Fire) {
            self.fired += 1;
            let shot = me.add(Shot(40), me.position());
            me.attach(shot, Curve(0.05));
            me.broadcast(Chat(format!("{} fired", self.player)));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.player, self.fired));
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Flag;
impl Object for Flag {}

#[derive(Clone, Serialize, Deserialize)]
struct Shot(u32);

impl Object for Shot {
    fn update(&mut self, me: &mut Me<Self>) {
        self.0 -= 1;
        me.move_by(me.forward() * 4.0);
        me.set_for_deletion(self.0 == 0);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Curve(f32);

impl Behaviour for Curve {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        me.turn_by(self.0);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Chat(String);

#[derive(Default)]
struct Play {
    scene: Scene,
    heard: Vec<String>,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let bindings = Bindings::new().bind(Act::Move, Binding::ARROWS);
        ctx.set_bindings(bindings.bind(Act::Fire, Key::Space));
        self.scene.add(Ship { player: 0, fired: 0 }, Vec2::ZERO);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::T) {
            let words = ctx.outside(|| String::from("good game"))?;
            ctx.send_to_server(Chat(words));
        }
        if ctx.input().pressed(Key::L) {
            ctx.leave();
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, _: &mut Context, event: Event) -> Result {
        self.heard.extend(event.get::<NetEvent>().map(|event| format!("{event:?}")));
        self.heard.extend(event.get::<Chat>().map(|chat| chat.0.clone()));
        self.heard.extend(event.get::<FromPlayer<Chat>>().map(|from| from.message.0.clone()));
        if let Some(&NetEvent::Joined(player)) = event.get() {
            let ship = self.scene.add(Ship { player, fired: 0 }, vec2(0.0, 100.0));
            self.scene.node_mut(ship).unwrap().set_owner(Some(player));
        }
        Ok(())
    }

    fn shared_scene(&mut self) -> Option<&mut Scene> {
        Some(&mut self.scene)
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.heard);
    }
}

fn app() -> App {
    let objects = Protocol::new().object::<Ship>().object::<Flag>().object::<Shot>();
    App::new("online").version("1").online(objects.behaviour::<Curve>().message::<Chat>())
}

const HOST_HEARD: [&str; 5] = ["Joined(1)", "0 fired", "1 fired", "good game", "Left(1)"];
const GUEST_HEARD: [&str; 4] = ["Connected(1)", "Joined(1)", "0 fired", "1 fired"];

fn heard(game: &Harness) -> &[String] {
    &game.state::<Play>().heard
}

/// Steps both until the host has heard this many things, and for a second more.
fn until_heard(count: usize, host: &mut Harness, guest: &mut Harness) {
    let began = std::time::Instant::now();
    let mut extra = 60;
    while extra > 0 {
        assert!(began.elapsed() < Duration::from_secs(20), "the host heard {:?}", heard(host));
        guest.step(1);
        extra -= u32::from(heard(host.step(1)).len() >= count);
    }
}

/// The input of `host.btr` and `guest.btr`, over loopback.
fn play() -> [Harness; 2] {
    let start = |flags: [&str; 2]| Harness::start(app().arguments(flags), Play::default).unwrap();
    let mut host = start(["--host", "0"]);
    let address = host.context().address().unwrap().to_string();
    let mut guest = start(["--join", &address]);
    until_heard(1, &mut host, &mut guest);
    until_heard(2, host.press(Key::Right).tap(Key::Space), guest.press(Key::Down));
    until_heard(3, &mut host, guest.press(Key::Left).tap(Key::Space));
    until_heard(4, host.release(Key::Right), guest.tap(Key::T));
    until_heard(5, &mut host, guest.tap(Key::L));
    [host, guest]
}

#[test]
fn the_hosts_recording_verifies() {
    let game = replay(app(), Play::default, "host.btr");
    assert_eq!(heard(&game), HOST_HEARD);
    assert_eq!(last_line(game), "ticks=302 checksum=39ebfac2acb8e4ed");
}

#[test]
fn the_guests_recording_verifies() {
    let game = replay(app(), Play::default, "guest.btr");
    assert_eq!(heard(&game), GUEST_HEARD);
    assert_eq!(last_line(game), "ticks=302 checksum=07c7bfa0ee6807f9");
}

#[test]
fn the_same_input_plays_the_same_match() {
    let [host, guest] = play();
    assert_eq!(heard(&host), HOST_HEARD);
    assert_eq!(heard(&guest), GUEST_HEARD);
}
