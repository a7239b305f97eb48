//! Machines that step together, and the seeded link between them.

pub use crate::game::*;
use bluetick_clock::Rate;
use bluetick_input::InputQueue;
use std::collections::BTreeMap;

pub struct Machine {
    pub scene: Scene,
    pub step: Step,
    pub session: Session,
    pub keys: InputQueue,
    pub events: Vec<NetEvent>,
    pub hashes: BTreeMap<u64, u64>,
    /// Its steps for each of the rig's, before its session changes the pace.
    pub speed: f64,
    owed: f64,
}

impl Machine {
    pub fn new(hosts: bool, protocol: &Protocol, rate: Rate) -> Self {
        let (mut scene, mut step) = (Scene::new(), Step::new(1));
        step.begin(Tick::new(0, rate));
        step.set_data(Log::default());
        let keys = Bindings::new().bind(Act::Move, Binding::ARROWS).bind(Act::Fire, Key::Space);
        step.input_mut().set_bindings(keys);
        let start = if hosts { Session::host } else { Session::join };
        let mut session = start(protocol, &mut step).unwrap();
        session.start_hashing();
        session.share(&mut scene, &mut step).unwrap();
        let (keys, events, hashes) = Default::default();
        Self { scene, step, session, keys, events, hashes, speed: 1.0, owed: 0.0 }
    }

    pub fn try_step(&mut self, arrived: &[Traffic]) -> Result<Vec<Traffic>, SyncError> {
        let Self { scene, step, session, events, .. } = self;
        step.begin(step.tick().next());
        step.input_mut().apply(self.keys.step());
        session.begin_step(Some(scene), step, arrived)?;
        Step::deliver_all(step, |step, event| {
            events.extend(event.get::<NetEvent>().cloned());
            if let Some(Chat(text)) = event.get() {
                say(step, text);
            }
            if let Some(FromPlayer { player, message: Chat(text), .. }) = event.get() {
                say(step, format!("{player}: {text}"));
            }
            Ok::<(), SceneError>(())
        })?;
        scene.tick(step)?;
        let traffic = session.end_step(Some(scene), step)?;
        self.hashes.extend(session.hashes().iter().copied());
        Ok(traffic)
    }

    /// What has been said since the last call.
    pub fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.step.data_mut::<Log>().0)
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.events.first(), Some(NetEvent::Connected(_)))
    }

    pub fn at(&self, object: impl Into<ObjectId>) -> Vec2 {
        self.scene.position_of(object).unwrap()
    }

    pub fn node(&mut self, object: impl Into<ObjectId>) -> bluetick_scene::NodeMut<'_> {
        self.scene.node_mut(object).unwrap()
    }

    /// Every shared object, as the game sees it.
    fn world(&self) -> BTreeMap<ObjectId, (String, Transform)> {
        let dots = self.scene.iter::<Dot>().map(|(id, it)| (id.id(), format!("{it:?}")));
        let ships = self.scene.iter::<Ship>().map(|(id, it)| (id.id(), format!("{it:?}")));
        let described = dots.chain(ships).map(|(id, data)| {
            let (node, spin) = (self.scene.node(id).unwrap(), self.scene.behaviour::<Spin>(id));
            let rest = (node.parent(), node.owner(), node.depth(), node.is_visible(), spin);
            (id, (format!("{data} {rest:?}"), node.local_transform()))
        });
        described.collect()
    }

    /// For a world that has come to rest.
    #[track_caller]
    pub fn assert_copies(&self, server: &Self) {
        assert!(!self.hashes.is_empty());
        assert!(self.hashes.iter().all(|(tick, hash)| server.hashes[tick] == *hash));
        assert_eq!(self.hashes.values().last(), server.hashes.values().last());
        let (ours, theirs) = (self.world(), server.world());
        assert!(ours.keys().eq(theirs.keys()));
        for ((data, here), (expected, there)) in ours.values().zip(theirs.values()) {
            assert_eq!(data, expected);
            let near = here.position.abs_diff_eq(there.position, 0.04)
                && math::turn(here.rotation, there.rotation).abs() < 1e-3
                && here.scale.abs_diff_eq(there.scale, 1e-3);
            assert!(near, "{here:?} is not {there:?}");
        }
    }
}

/// What happens to packets, each way. Times are in ticks.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub loss: f32,
    pub duplicates: f32,
    pub delay: u64,
    pub jitter: u64,
}

pub const PERFECT: Conditions = Conditions { loss: 0.0, duplicates: 0.0, delay: 0, jitter: 0 };
/// 150 ms each way, give or take 33.
pub const LOSSY: Conditions = Conditions { loss: 0.2, duplicates: 0.1, delay: 7, jitter: 4 };

/// The server is machine 0, and a client's number is also its connection's.
pub struct Rig {
    pub machines: BTreeMap<u64, Machine>,
    pub conditions: Conditions,
    pub protocol: Protocol,
    /// The bytes that the server has sent to each.
    pub sent: BTreeMap<u64, usize>,
    /// When it lands, and at which machine.
    in_flight: Vec<(u64, u64, Traffic)>,
    rng: Rng,
    now: u64,
    joined: u64,
}

impl Rig {
    pub fn new(protocol: Protocol, conditions: Conditions, seed: u64) -> Self {
        let machines = [(0, Machine::new(true, &protocol, Rate::default()))].into();
        let (sent, in_flight, now, joined) = Default::default();
        Self { machines, conditions, protocol, sent, in_flight, rng: Rng::new(seed), now, joined }
    }

    /// With clients that are players 1, 2 and so on.
    pub fn with_clients(count: usize, conditions: Conditions) -> Self {
        let mut rig = Self::new(protocol(), conditions, 7);
        (0..count).for_each(|_| _ = rig.connect());
        rig
    }

    pub fn add(&mut self, client: Machine) -> u64 {
        self.joined += 1;
        self.machines.insert(self.joined, client);
        self.joined
    }

    pub fn join(&mut self) -> u64 {
        self.add(Machine::new(false, &self.protocol, Rate::default()))
    }

    pub fn connect(&mut self) -> u64 {
        let client = self.join();
        self.run_until(1200, |rig| rig[client].is_connected());
        client
    }

    pub fn leave(&mut self, client: u64) {
        self.machines.remove(&client);
        self.in_flight.retain(|(_, to, it)| {
            *to != client && !matches!(it, Traffic::Packet(from, _) if *from == client)
        });
        self.deliver(0, Traffic::Closed(client, DisconnectReason::TimedOut));
    }

    pub fn deliver(&mut self, to: u64, traffic: Traffic) {
        self.in_flight.push((self.now, to, traffic));
    }

    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.now += 1;
            for number in self.machines.keys().copied().collect::<Vec<_>>() {
                let machine = &mut self[number];
                machine.owed += machine.speed * machine.session.pace();
                while self[number].owed >= 1.0 {
                    self[number].owed -= 1.0;
                    self.step(number);
                }
            }
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..limit {
            if done(self) {
                return;
            }
            self.run(1);
        }
        panic!("it did not happen within {limit} ticks");
    }

    /// Steps one machine, and gives what it sent.
    pub fn step(&mut self, number: u64) -> Vec<Traffic> {
        let landed = self.in_flight.extract_if(.., |(at, to, _)| *to == number && *at <= self.now);
        let arrived: Vec<_> = landed.map(|(.., traffic)| traffic).collect();
        let sent = self[number].try_step(&arrived).unwrap();
        for traffic in sent.clone() {
            match traffic {
                Traffic::Packet(to, packet) => self.launch(number, to, packet),
                Traffic::Closed(to, _) => {
                    self.deliver(to, Traffic::Closed(number, DisconnectReason::Ended))
                }
                _ => unreachable!(),
            }
        }
        sent
    }

    fn launch(&mut self, from: u64, to: u64, packet: Vec<u8>) {
        assert!(packet.len() <= MAX_PACKET_BYTES);
        *self.sent.entry(to).or_default() += packet.len();
        let Conditions { loss, duplicates, delay, jitter } = self.conditions;
        // A machine that has stopped has a socket that soon fills.
        let waiting =
            self.in_flight.iter().filter(|(at, it, _)| *it == to && *at < self.now).count();
        if self.rng.range(0.0..1.0) < loss || waiting > 100 || !self.machines.contains_key(&to) {
            return;
        }
        for _ in 0..=usize::from(self.rng.range(0.0..1.0) < duplicates) {
            let at = self.now + delay + self.rng.range(0..=jitter);
            self.in_flight.push((at, to, Traffic::Packet(from, packet.clone())));
        }
    }

    /// Adds a ship for a player and waits until they have it.
    pub fn grant(&mut self, ship: Ship) -> Handle<Ship> {
        let player = ship.player;
        let ship = self[0].scene.add(ship, Vec2::ZERO);
        self[0].node(ship).set_owner(Some(player));
        self.run_until(200, |rig| rig[player as u64].scene.contains(ship));
        ship
    }

    #[track_caller]
    pub fn assert_all_equal(&self) {
        self.machines.values().skip(1).for_each(|client| client.assert_copies(&self[0]));
    }
}

impl std::ops::Index<u64> for Rig {
    type Output = Machine;

    fn index(&self, number: u64) -> &Machine {
        &self.machines[&number]
    }
}

impl std::ops::IndexMut<u64> for Rig {
    fn index_mut(&mut self, number: u64) -> &mut Machine {
        self.machines.get_mut(&number).unwrap()
    }
}
