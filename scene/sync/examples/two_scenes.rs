//! A server and a client in one program, with no socket: every third packet between them is lost.

use bluetick_scene::prelude::*;
use bluetick_sync::{Online, Protocol, Session, SyncError, Traffic};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Ball {
    velocity: Vec2,
}

impl Object for Ball {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.velocity * me.dt());
    }
}

struct Machine {
    session: Session,
    scene: Scene,
    step: Step,
}

impl Machine {
    fn new(
        start: fn(&Protocol, &mut Step) -> Result<Session, SyncError>,
    ) -> Result<Self, SyncError> {
        let mut step = Step::default();
        let session = start(&Protocol::new().object::<Ball>(), &mut step)?;
        Ok(Self { session, scene: Scene::new(), step })
    }

    fn step(&mut self, arrived: &[Traffic]) -> Result<Vec<Traffic>, SyncError> {
        let Self { session, scene, step } = self;
        step.begin(step.tick().next());
        session.begin_step(Some(scene), step, arrived)?;
        Step::deliver_all(step, |_, _event| Ok::<(), SceneError>(()))?;
        scene.tick(step)?;
        session.end_step(Some(scene), step)
    }
}

fn main() -> Result<(), SyncError> {
    let (mut server, mut client) = (Machine::new(Session::host)?, Machine::new(Session::join)?);
    let ball = server.scene.add(Ball { velocity: vec2(60.0, 0.0) }, Vec2::ZERO);

    let (mut traffic, mut survives) = (Vec::new(), [true, true, false].into_iter().cycle());
    for tick in 1..=120 {
        for machine in [&mut client, &mut server] {
            traffic = machine.step(&traffic)?;
            traffic.retain(|_| survives.next() == Some(true));
        }
        if let Some(shown) = client.scene.position_of(ball).filter(|_| tick % 20 == 0) {
            println!("tick {tick}: the client shows tick {}, {shown}", client.step.server_tick());
        }
    }
    Ok(())
}
