//! Measures what sync costs a server with 16 clients and 10,000 objects, of which 500 move and
//! turn. It prints one line of JSON. Run it with `cargo bench -p bluetick-sync`.
//!
//! The clients are real, on loopback, and hear the server late by 0 to 15 ticks, so that no two can
//! be sent the same update. The server's time includes encryption and its socket, and the
//! session's does not. Each is of the median tick and, for a busy machine, of the fastest.

use bluetick_scene::prelude::*;
use bluetick_sync::{Protocol, Session, SyncError, Traffic, Udp};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const CLIENTS: usize = 16;
const OBJECTS: usize = 10_000;
const MOVING: usize = 500;
const TICKS: usize = 150;
/// What encryption adds to a packet once its sequence number has reached three bytes.
const SEAL_BYTES: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
struct Rock {
    velocity: Vec2,
    health: u32,
}

impl Object for Rock {
    fn update(&mut self, me: &mut Me<Self>) {
        if self.velocity != Vec2::ZERO {
            me.move_by(self.velocity * me.dt());
            me.turn_by(me.dt());
        }
    }
}

struct Machine {
    session: Session,
    udp: Udp,
    scene: Scene,
    step: Step,
    /// What has been received and is being held back, by step.
    late: VecDeque<Vec<Traffic>>,
}

#[derive(Default)]
struct Cost {
    /// Of the session alone, and with the socket.
    session: Duration,
    total: Duration,
    bytes: usize,
    largest: usize,
}

impl Machine {
    fn new(udp: Udp, hosts: bool, lateness: usize) -> Result<Self, SyncError> {
        let (start, mut step) =
            (if hosts { Session::host } else { Session::join }, Step::default());
        let session = start(&Protocol::new().object::<Rock>(), &mut step)?;
        Ok(Self {
            session,
            udp,
            scene: Scene::new(),
            step,
            late: vec![Vec::new(); lateness].into(),
        })
    }

    /// A client with no scene still takes in every update, and leaves more time for the server.
    fn step(&mut self, has_scene: bool) -> Result<Cost, SyncError> {
        let Self { session, udp, scene, step, late } = self;
        step.begin(step.tick().next());
        let began = Instant::now();
        late.push_back(udp.receive());
        let received = Instant::now();
        let arrived = late.pop_front().unwrap_or_default();
        session.begin_step(has_scene.then_some(scene), step, &arrived)?;
        let before_tick = Instant::now();
        scene.tick(step)?;
        let after_tick = Instant::now();
        let traffic = session.end_step(has_scene.then_some(scene), step)?;
        let session = (before_tick - received) + after_tick.elapsed();
        udp.send(&traffic);
        let total = (before_tick - began) + after_tick.elapsed();

        let sizes = traffic.iter().map(|traffic| match traffic {
            Traffic::Packet(_, packet) => packet.len() + SEAL_BYTES,
            _ => 0,
        });
        Ok(Cost { session, total, bytes: sizes.clone().sum(), largest: sizes.max().unwrap_or(0) })
    }
}

/// The server's cost in each tick, once things have settled.
fn measure(server: &mut Machine, clients: &mut [Machine]) -> Result<Vec<Cost>, SyncError> {
    let tick = |_| {
        for (index, client) in clients.iter_mut().enumerate() {
            client.step(index == 0)?;
        }
        server.step(true)
    };
    Ok((0..2 * TICKS).map(tick).collect::<Result<Vec<_>, _>>()?.split_off(TICKS))
}

fn bytes_per_client_and_tick(costs: &[Cost]) -> f64 {
    costs.iter().map(|cost| cost.bytes).sum::<usize>() as f64 / (CLIENTS * TICKS) as f64
}

/// The time of the tick at this place, from the fastest up.
fn ms(costs: &mut [Cost], place: usize, time: fn(&Cost) -> Duration) -> f64 {
    costs.sort_by_key(time);
    time(&costs[place]).as_secs_f64() * 1000.0
}

fn main() -> Result<(), SyncError> {
    let key = Some("a key, so that encryption counts");
    let mut server = Machine::new(Udp::host("0", key)?, true, 0)?;
    let address = server.udp.address().to_string();
    let join = |lateness| Machine::new(Udp::join(&address, key)?, false, lateness);
    let mut clients = (0..CLIENTS).map(join).collect::<Result<Vec<_>, _>>()?;
    let empty = bytes_per_client_and_tick(&measure(&mut server, &mut clients)?);

    let mut rng = Rng::new(1);
    let mut point = |reach: f32| vec2(rng.range(-reach..reach), rng.range(-reach..reach));
    for _ in 0..OBJECTS {
        server.scene.add(Rock { velocity: Vec2::ZERO, health: 100 }, point(4000.0));
    }
    let still = bytes_per_client_and_tick(&measure(&mut server, &mut clients)?);

    let movers = server.scene.iter_mut::<Rock>().step_by(OBJECTS / MOVING);
    movers.for_each(|(_, rock)| rock.velocity = point(200.0));
    let mut costs = measure(&mut server, &mut clients)?;
    assert_eq!(clients[0].scene.len(), OBJECTS);

    println!(
        "{{\"workload\":\"sync\",\"clients\":{CLIENTS},\"objects\":{OBJECTS},\"moving\":{MOVING},\
         \"optimised\":{},\"bytes_empty_world\":{empty:.1},\"bytes_still_world\":{still:.1},\
         \"bytes_per_moved\":{:.2},\"largest_datagram\":{},\"session_ms\":{:.3},\"server_ms\":{:.3},\
         \"fastest_session_ms\":{:.3},\"fastest_server_ms\":{:.3}}}",
        !cfg!(debug_assertions),
        bytes_per_client_and_tick(&costs) / MOVING as f64,
        costs.iter().map(|cost| cost.largest).max().unwrap_or(0),
        ms(&mut costs, TICKS / 2, |cost| cost.session),
        ms(&mut costs, TICKS / 2, |cost| cost.total),
        ms(&mut costs, 0, |cost| cost.session),
        ms(&mut costs, 0, |cost| cost.total),
    );
    Ok(())
}
