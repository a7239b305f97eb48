//! World sync of objects that never change.

use crate::game::Game;
use crate::measure::Sim;
use bluetick_scene::prelude::*;
use bluetick_sync::{Protocol, Session, Traffic};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Rock(u32);

impl Object for Rock {}

struct Machine {
    game: Game,
    session: Session,
    arrived: Vec<Traffic>,
}

impl Machine {
    fn new(hosts: bool) -> Self {
        let (mut game, start) =
            (Game::default(), if hosts { Session::host } else { Session::join });
        let session = start(&Protocol::new().object::<Rock>(), &mut game.step).unwrap();
        Self { game, session, arrived: Vec::new() }
    }

    fn step(&mut self, other: &mut Self) {
        let Self { game: Game { scene, step, .. }, session, arrived } = self;
        step.begin(step.tick().next());
        session.begin_step(Some(scene), step, &std::mem::take(arrived)).unwrap();
        scene.tick(step).unwrap();
        other.arrived.extend(session.end_step(Some(scene), step).unwrap());
    }
}

/// The first is timed.
struct Pair([Machine; 2]);

impl Sim for Pair {
    fn prepare(&mut self) {
        let [timed, other] = &mut self.0;
        other.step(timed);
    }

    fn tick(&mut self) {
        let [timed, other] = &mut self.0;
        timed.step(other);
    }

    fn check(&mut self) -> u64 {
        self.0[0].game.scene.len() as u64
    }
}

fn connect(n: usize) -> [Machine; 2] {
    let (mut server, mut client) = (Machine::new(true), Machine::new(false));
    for index in 0..n as u32 {
        server
            .game
            .scene
            .add(Rock(index), vec2((index % 1000) as f32, (index / 1000) as f32) * 16.0);
    }
    while client.game.scene.len() < n {
        client.step(&mut server);
        server.step(&mut client);
    }
    [client, server]
}

pub fn client(n: usize) -> Box<dyn Sim> {
    Box::new(Pair(connect(n)))
}

pub fn server(n: usize) -> Box<dyn Sim> {
    let [client, server] = connect(n);
    Box::new(Pair([server, client]))
}
