//! The small game that the tests play.

pub use bluetick_input::InputEvent;
pub use bluetick_scene::prelude::*;
pub use bluetick_sync::*;
pub use serde::{Deserialize, Serialize};

pub fn protocol() -> Protocol {
    let objects = Protocol::new().game("ships", "1").object::<Dot>().object::<Ship>();
    objects.object::<Talker>().behaviour::<Spin>().server_only::<Secret>().message::<Chat>()
}

#[derive(Clone, Default)]
pub struct Log(pub Vec<String>);

pub fn say(me: &mut impl Services, line: impl Into<String>) {
    me.data_mut::<Log>().0.push(line.into());
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

/// Moves by its velocity each tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dot {
    pub velocity: Vec2,
    pub friend: Option<ObjectId>,
    pub look: Option<Texture>,
}

pub fn dot(velocity: Vec2) -> Dot {
    Dot { velocity, ..Dot::default() }
}

impl Object for Dot {
    fn update(&mut self, me: &mut Me<Self>) {
        if self.velocity != Vec2::ZERO {
            me.move_by(self.velocity);
        }
    }
}

/// Its player moves it a unit a tick, and the server lets its owner move it up to `limit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub player: usize,
    pub shots: u32,
    pub limit: f32,
}

pub fn ship(player: usize) -> Ship {
    Ship { player, shots: 0, limit: f32::MAX }
}

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.player);
        me.move_by(actions.axis2(Act::Move));
        self.shots += u32::from(actions.pressed(Act::Fire) && !me.is_client());
    }

    fn on_owner_move(&mut self, me: &mut Me<Self>, to: Transform) {
        if to.position.distance(me.previous_position()) <= self.limit {
            me.set_local_transform(to);
        }
    }
}

/// Logs every hook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Talker(pub u8);

impl Object for Talker {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(5.0))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        say(me, format!("add {}", self.0));
        me.attach(me.id(), Spin(0.0));
    }

    fn update(&mut self, me: &mut Me<Self>) {
        say(me, format!("update {}", self.0));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        say(me, format!("contact {}", self.0));
    }

    fn on_sync(&mut self, me: &mut Me<Self>, new: Self) {
        say(me, format!("sync {} to {}", self.0, new.0));
        *self = new;
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        say(me, format!("remove {}", self.0));
        me.add(Spark, me.position());
        me.add(Dot::default(), me.position());
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spin(pub f32);

impl Behaviour for Spin {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        if self.0 != 0.0 {
            me.turn_by(self.0);
        }
    }
}

/// Not registered, and so local.
#[derive(Clone)]
pub struct Spark;

impl Object for Spark {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(Vec2::Y);
    }
}

#[derive(Clone)]
pub struct Secret;
impl Object for Secret {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chat(pub String);
impl Object for Chat {}
